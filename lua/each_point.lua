node.summary("Makes points smaller the higher they stand, and drops those above a line.")

node.input("points", "points", { doc = "The points." })
node.param("line", "float", { default = 100, min = 1, max = 5000, unit = "m", doc = "The height of the line." })
node.output("points", "points", { doc = "Those below the line." })

node.each_point(function(point)
  if point.z > params.line then
    return false
  end
  point.scale = point.scale * math.clamp(1 - 0.5 * point.z / params.line, 0.5, 1)
end)
