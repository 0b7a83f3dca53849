---@meta
-- Croft's API for scripts, as annotations for the Lua language server. Croft does not run this file.

---@alias WireType "points"|"raster"|"curves"|"meshes"|"table"
---@alias ValueType "bool"|"int"|"float"|"vector"|"rotation"|"string"
---@alias ParamType "bool"|"int"|"float"|"vector"|"range"|"string"|"choice"|"asset"|"attribute"
---A number, the name of a parameter, or a function that works it out.
---@alias Amount number|string|fun(before: number): number
---@alias Vector Vec|number[]

---It never changes.
---@class Vec
---@field x number
---@field y number
---@field z number
---@operator add(Vec|number): Vec
---@operator sub(Vec|number): Vec
---@operator mul(Vec|number): Vec
---@operator div(Vec|number): Vec
---@operator unm: Vec
local Vec = {}

---@return number
function Vec:length() end

---Of length 1, unless it has none.
---@return Vec
function Vec:normalized() end

---@param other Vector
---@return number
function Vec:dot(other) end

---@param other Vector
---@return Vec
function Vec:cross(other) end

---@param other Vector
---@param fraction number
---@return Vec
function Vec:lerp(other, fraction) end

---@param x number
---@param y number
---@param z? number
---@return Vec
function vec(x, y, z) end

---A unit quaternion. `a * b` turns by b and then by a.
---@class Rotation
---@field x number
---@field y number
---@field z number
---@field w number
---@operator mul(Rotation): Rotation
---@operator mul(Vec): Vec
local Rotation = {}

---@return Rotation
function Rotation:inverse() end

rotation = {}

---Counter-clockwise from above.
---@param degrees number
---@return Rotation
function rotation.yaw(degrees) end

---In degrees about the fixed X axis, then Y, then Z.
---@param x number
---@param y number
---@param z number
---@return Rotation
function rotation.angles(x, y, z) end

---@param axis Vector
---@param degrees number
---@return Rotation
function rotation.about(axis, degrees) end

---Points X that way, and keeps Y level.
---@param direction Vector
---@return Rotation
function rotation.facing(direction) end

---A point, a curve, a mesh or a row of a table. Its attributes are its other fields.
---@class Row
---@field id integer
---@field parent integer
---@field [string] any
local Row = {}

---The same for one row, node and purpose, whatever else is drawn. From 0 to 1, unless a range is given.
---@param purpose string
---@param low? number
---@param high? number
---@return number
function Row:random(purpose, low, high) end

---@param attribute string
---@return boolean
function Row:has(attribute) end

---@class Point: Row
---@field x number
---@field y number
---@field z number
---@field position Vec
---@field rotation Rotation
---@field yaw number In degrees. Setting it makes the point upright.
---@field scale Vec|number
---@field sx number
---@field sy number
---@field sz number
---@field bounds_min Vec
---@field bounds_max Vec
---@field density number From 0 to 1.
---@field steepness number From 0 to 1.
---@field color Vec
---@field seed number

---@class Station
---@field position Vec
---@field direction Vec
---@field left_width number
---@field right_width number
---@field curve? Curve From `nearest`.
---@field side? integer From `nearest`: 1 if the place that was asked about is to the left, and -1 to the right.

---All but its attributes need an input that is read whole.
---@class Curve: Row
---@field closed boolean
---@field curve_length number
local Curve = {}

---@param distance number Along it.
---@return Station
function Curve:at(distance) end

---@return Vec[]
function Curve:control_points() end

---@class Mesh: Row
---@field bounds_min Vec
---@field bounds_max Vec
local Mesh = {}

---@return Vec[][]
function Mesh:triangles() end

---A place is a point, a vector, or x and y, which measure in plan. `#input`, `input[n]` and `list` need all of it.
---@class Input
---@field name string Of the item, if the input is `many`.
---@field [integer] Point|Curve|Mesh|Input
---@operator len: integer
local Input = {}

---A raster's value.
---@param x number
---@param y number
---@return number
---@overload fun(self: Input, place: Point|Vector): number
function Input:at(x, y) end

---The other points within a radius, nearest first.
---@param place Point|Vector
---@param radius? number By default, the input's reach.
---@return Point[]
---@overload fun(self: Input, x: number, y: number, radius?: number): Point[]
function Input:near(place, radius) end

---@param place Point|Vector
---@param radius? number
---@return Point[]
function Input:near_in_plan(place, radius) end

---The nearest other point, or place on a curve, and its distance.
---@param place Point|Vector
---@param radius? number By default, the input's reach.
---@return Point|Station|nil, number
---@overload fun(self: Input, x: number, y: number, radius?: number): Point|Station|nil, number
function Input:nearest(place, radius) end

---@param place Point|Vector
---@param radius? number
---@return Point|Station|nil, number
function Input:nearest_in_plan(place, radius) end

---Whether a closed curve holds the place.
---@param place Point|Vector
---@return boolean
---@overload fun(self: Input, x: number, y: number): boolean
function Input:contains(place) end

---@param by? string A number to sort by.
---@return (Point|Curve|Mesh)[]
function Input:list(by) end

---@param tag string
---@return boolean
function Input:has_tag(tag) end

---Any field of a point or attribute, and these.
---@class Values
---@field key? string|integer Gives it an id that does not depend on what else is added.
---@field through? Vector[] Of a curve.
---@field closed? boolean
---@field smooth? boolean
---@field width? number
---@field vertices? Vector[] Of a mesh.
---@field faces? integer[][] Convex, and counter-clockwise from outside.
---@field [string] any

---@class Output
local Output = {}

---Adds a new one, which starts as a copy of `from` or else of the point that the call is for.
---@param values? Values
---@return Point
---@overload fun(self: Output, from: Row, values?: Values): Point
function Output:add(values) end

---Passes on one of an input's, with its id. For `whole` and `iterate`.
---@param row Row
---@param values? Values
---@return Point
function Output:keep(row, values) end

---A range is `{ low, high }` with those names.
---@type table<string, any>
params = {}
---@type table<string, Input>
inputs = {}
---@type table<string, Output>
outputs = {}

node = {}

---@param text string
function node.summary(text) end

---@param name string
---@param type WireType
---@param options? { doc?: string, optional?: boolean, many?: boolean, reach?: Amount|"whole" }
function node.input(name, type, options) end

---@class ParamOptions
---@field default? boolean|number|string|number[]
---@field doc? string
---@field optional? boolean
---@field min? number
---@field max? number
---@field unit? string
---@field choices? string[] The first is the default.
---@field of? string The input that has the attribute.
---@field holds? ValueType
---@field creates? ValueType In place of `of`: the attribute is added to the outputs.

---@param name string
---@param type ParamType
---@param options? ParamOptions
function node.param(name, type, options) end

---@param name string
---@param type WireType
---@param options? { doc?: string, inherit?: boolean }
function node.output(name, type, options) end

---Adds an attribute to the outputs.
---@param name string
---@param type ValueType
function node.attribute(name, type) end

---How far a point may be moved in plan, how large its scale may be made, and how far its bounds may reach.
---@param limits { move?: Amount, scale?: Amount, bounds?: Amount }
function node.spill(limits) end

---Return nothing to keep the point, false to drop it, or the output that it goes to.
---@param work fun(point: Point): boolean|Output|nil
---@param options? { emits?: Amount } The most that one call adds.
function node.each_point(work, options) end

---For each point of the first input, with each of the second that is within its reach.
---@param work fun(point: Point, other: Point)
---@param options? { emits?: Amount }
function node.each_pair(work, options) end

---Return a number for each output.
---@param work fun(x: number, y: number): ...: number|boolean
function node.each_sample(work) end

---@param count Amount
---@param work fun(index: integer)
function node.iterate(count, work) end

---@param work fun()
function node.whole(work) end

---Adds parts to `outputs.parts`, around the origin, each with an `asset`.
---@param work fun()
function node.prefab(work) end

---The same in every call.
---@param purpose string
---@param low? number
---@param high? number
---@return number
function node.random(purpose, low, high) end

---@param x number
---@param low number
---@param high number
---@return number
function math.clamp(x, low, high) end

---@param from number
---@param to number
---@param fraction number
---@return number
function math.lerp(from, to, fraction) end

---@param low number
---@param high number
---@param x number
---@return number
function math.smoothstep(low, high, x) end

---Halves go away from 0.
---@param x number
---@return integer
function math.round(x) end
