-- Cutting every tree within a radius leaves a perfect circle. With lower densities, some survive a random filter.
node.summary("Lowers the density of points, the more so the nearer they are to some others.")

node.input("points", "points", { doc = "The points." })
node.input("to", "points", { reach = "radius", doc = "What they keep away from." })
node.param("radius", "float", { default = 30, min = 0.1, max = 1000, unit = "m", doc = "Where the penalty ends." })
node.param("penalty", "float", { default = 1, min = 0, max = 1, doc = "What is taken off at a distance of 0." })
node.output("points", "points", { doc = "The points, with their new density." })

node.each_point(function(point)
  local nearest, distance = inputs.to:nearest(point)
  if nearest then
    point.density = point.density - params.penalty * (1 - distance / params.radius)
  end
end)
