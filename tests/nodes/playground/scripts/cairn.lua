node.param("count", "int", { default = 2, min = 0, max = 9 })
node.prefab(function()
  for level = 1, params.count do
    outputs.parts:add({ key = level, asset = "oak", x = math.random(), z = level })
  end
end)
