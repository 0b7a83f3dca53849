node.summary("Finds how far the ground rises above that to its west.")

node.input("ground", "raster", { reach = "step", doc = "The heights." })
node.param("step", "float", { default = 4, min = 0, max = 100, unit = "m", doc = "How far west to look." })
node.output("result", "raster", { doc = "The rise, in metres." })

node.each_sample(function(x, y)
  return inputs.ground:at(x, y) - inputs.ground:at(x - params.step, y)
end)
