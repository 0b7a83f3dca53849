-- Bounds start centred on their point, so half of each box is under the ground.
node.summary("Lifts each point's bounds until their bottom is at the point.")

-- The top of a box may come to be twice as far from its point.
node.spill({
  bounds = function(before)
    return 2 * before
  end,
})

node.each_point(function(point)
  local lift = vec(0, 0, -point.bounds_min.z)
  point.bounds_min = point.bounds_min + lift
  point.bounds_max = point.bounds_max + lift
end)
