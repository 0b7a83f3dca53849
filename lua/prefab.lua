node.summary("A stack of things, each a little askew.")

node.param("asset", "asset", { doc = "What is stacked." })
node.param("count", "int", { default = 3, min = 1, max = 50, doc = "How many." })
node.param("step", "float", { default = 1, min = 0, max = 50, unit = "m", doc = "The height of each." })

node.prefab(function()
  for level = 1, params.count do
    outputs.parts:add({ key = level, asset = params.asset, z = (level - 1) * params.step, yaw = math.random(-20, 20) })
  end
end)
