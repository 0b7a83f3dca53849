-- A count is true of a whole area and of no tile, so this takes the free form.
node.summary("Picks an exact number of points at random.")

node.input("points", "points", { doc = "The points to pick from." })
node.param("count", "int", { default = 10, min = 0, max = 100000, doc = "How many." })
node.output("picked", "points", { doc = "That many, or all if there are fewer." })
node.output("others", "points", { doc = "The rest of those in the area." })

node.whole(function()
  -- A shuffle would pick other points whenever one was added. With a rank each, a new point displaces at most one.
  local points = inputs.points:list()
  local rank = {}
  for _, point in ipairs(points) do
    rank[point.id] = point:random("rank")
  end
  table.sort(points, function(a, b)
    return rank[a.id] < rank[b.id]
  end)

  for place, point in ipairs(points) do
    local output = place <= params.count and outputs.picked or outputs.others
    output:keep(point)
  end
end)
