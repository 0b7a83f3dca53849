-- The least that a node can be. A point is kept, with its id and attributes, unless the function returns false.
node.summary("Hands points on as they are.")

node.each_point(function(point) end)
