node.summary("Joins points into a line, from the lowest to the highest.")

node.input("points", "points", { doc = "The points." })
node.output("curves", "curves", { inherit = false, doc = "One curve, if there are two points or more." })

node.whole(function()
  local through = {}
  for index, point in ipairs(inputs.points:list("z")) do
    through[index] = point.position
  end
  if #through > 1 then
    outputs.curves:add({ through = through })
  end
end)
