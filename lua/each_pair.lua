node.summary("Puts a point halfway between each two that are near each other.")

node.input("points", "points", { doc = "The points." })
node.input("others", "points", { reach = "radius", doc = "What they are paired with." })
node.param("radius", "float", { default = 10, min = 0, max = 200, unit = "m", doc = "The longest pair, in plan." })
node.output("points", "points", { doc = "One for each pair." })
node.spill({ move = "radius" })

node.each_pair(function(point, other)
  if point ~= other then
    outputs.points:add({ position = point.position:lerp(other.position, 0.5) })
  end
end)
