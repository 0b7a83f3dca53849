-- For things with their pivot in the middle, such as fence panels. Scale X by `length` to make their ends meet.
node.summary("Puts a point halfway between each point and the next, facing along the line.")

node.input("points", "points", { doc = "Points along one line." })
node.param("order", "attribute", { default = "distance_along", of = "points", holds = "float", doc = "Their order." })
node.param("closed", "bool", { default = false, doc = "Whether the last is joined to the first." })
node.param("attribute", "attribute", { default = "length", creates = "float", doc = "The name for each length." })
node.output("points", "points", { doc = "With the attributes of the point before." })

node.whole(function()
  local points = inputs.points:list(params.order)
  for index = 1, params.closed and #points or #points - 1 do
    local from, to = points[index], points[index % #points + 1]
    local chord = to.position - from.position
    outputs.points:add(from, {
      position = from.position + chord / 2,
      rotation = rotation.facing(chord),
      [params.attribute] = chord:length(),
    })
  end
end)
