node.summary("A stone tower, whose floors, windows and roof follow its height.")

node.param("height", "float", { default = 60, min = 30, max = 100, unit = "m", doc = "To the tip of its roof." })
node.attribute("floor", "int")

local STOREY = 4.2
local STONES = { "sandstone", "limestone", "brickwork" }

-- A part's id comes from its key, so a hand edit to it holds when the tower grows.
local function block(key, asset, z, width, height)
  return outputs.parts:add({ key = key, asset = asset, z = z, scale = vec(width, width, height) })
end

-- Evenly along each of the four sides, facing out.
local function around(key, asset, z, width, count, scale, floor)
  for side = 0, 3 do
    local turn = rotation.yaw(90 * side)
    for place = 1, count do
      outputs.parts:add({
        key = key .. " " .. side .. " " .. place,
        asset = asset,
        position = turn * vec(width / 2, width * (place / (count + 1) - 0.5), z),
        rotation = turn,
        scale = scale,
        floor = floor,
      })
    end
  end
end

local function on_corners(key, asset, z, width, scale)
  for corner = 0, 3 do
    local position = rotation.yaw(90 * corner) * vec(width / 2, width / 2, z)
    outputs.parts:add({ key = key .. " " .. corner, asset = asset, position = position, scale = scale })
  end
end

local function battlements(stone, z, width, height)
  block("parapet", stone, z, width + 1.4, height - 1.2)
  around("merlon", stone, z + height - 1.2, width + 0.6, 3, vec(0.8, 1.1, 1.2))
  on_corners("corner", stone, z + height - 1.2, width + 0.2, 1.2)
end

local function tiles(_, z, width, height)
  block("eaves", "trim", z, width + 1, 0.5)
  block("roof", "tiles", z + 0.5, width + 2, height - 0.5)
end

local function spire(stone, z, width, height)
  block("eaves", "trim", z, width + 1.2, 0.7)
  block("roof", node.random("metal") < 0.7 and "slates" or "copper", z + 0.7, width - 0.6, height - 0.7)
  on_corners("turret", stone, z - 2, width, vec(1.7, 1.7, 4.5))
  on_corners("pinnacle", "slates", z + 2.5, width, vec(2.1, 2.1, 4))
end

node.prefab(function()
  local height = params.height
  local stone = STONES[1 + math.floor(node.random("stone") * #STONES)]
  local width = 5.5 + height * node.random("width", 0.06, 0.09)
  local roof, roof_height = battlements, 3
  if height > 72 then
    roof, roof_height = spire, height * node.random("pitch", 0.18, 0.26)
  elseif height > 48 then
    roof, roof_height = tiles, width * node.random("pitch", 0.45, 0.8)
  end
  local floors = math.floor((height - roof_height) / STOREY)
  local storey = (height - roof_height) / floors
  local floors_of_a_stage = math.floor(node.random("stage", 3, 6))

  block("footing", "trim", -6, width + 1.2, 7.2)
  outputs.parts:add({ key = "door", asset = "door", x = width / 2 + 0.6 })
  for floor = 1, floors do
    local z = (floor - 1) * storey
    if floor % floors_of_a_stage == 1 and floor > 1 and floor < floors then
      block("cornice " .. floor, "trim", z - 0.25, width + 0.7, 0.5).floor = floor
      width = width - 0.7
    end
    block("floor " .. floor, stone, z, width, storey).floor = floor
    -- The higher the floor, the more it opens up.
    local is_belfry = floor == floors
    local count = floor == 1 and 0 or is_belfry and 3 or floor > floors / 2 and 2 or 1
    around("window " .. floor, "window", z + 0.8, width, count, is_belfry and 1.25 or 0.9, floor)
  end
  roof(stone, height - roof_height, width, roof_height)
end)
