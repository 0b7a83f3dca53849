node.summary("Lays points out like the seeds of a sunflower.")

node.param("count", "int", { default = 200, min = 0, max = 100000, doc = "How many." })
node.param("center", "vector", { default = { 0, 0, 0 }, unit = "m", doc = "The middle." })
node.output("points", "points", { doc = "The points, facing outwards." })

node.iterate("count", function(index)
  local turn = rotation.yaw(index * 137.508)
  outputs.points:add({ position = params.center + turn * vec(math.sqrt(index), 0), rotation = turn })
end)
