-- Reads every kind of input near a point, and adds points, so that the laws try all of that.
node.input("points", "points", { reach = 3 })
node.input("road", "curves", { reach = 6 })
node.input("ground", "raster", { reach = 2 })
node.output("near", "points")
node.output("far", "points")
node.attribute("label", "string")
node.spill({ move = 2, scale = 3 })

node.each_point(function(point)
  point.label = point.kind .. #inputs.points:near_in_plan(point)
  local place, distance = inputs.road:nearest_in_plan(point)
  if not place then
    return outputs.far
  end
  local child = outputs.near:add({ x = point.x + 4 * math.random() - 2, rotation = rotation.facing(place.direction) })
  child.z = inputs.ground:at(child) + distance ^ 1.5
  child.scale = point:random("size", 1, 3)
end, { emits = 1 })
