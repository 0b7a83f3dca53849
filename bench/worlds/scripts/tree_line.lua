node.each_point(function(point)
  local z = point.z
  if z > 90 then
    return false
  end
  point.sz = 1 - z / 200
end)
