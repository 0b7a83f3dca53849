#include <fmt/core.h>

#include <algorithm>

#include "croft/core/maths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/core/text.hpp"
#include "croft/graph/built_ins.hpp"
#include "croft/script/geometry.hpp"
#include "croft/script/handles.hpp"

namespace croft::script {
namespace {

constexpr const char* kRowClass = "point";
constexpr double kCostOfAMember = 4;
// A move of exactly the limit may round to a little more, which the engine's own slack covers.
constexpr double kSpillSlack = 1e-6;

const RowHandle& current(lua_State* lua, const void* object) {
  const auto* handle = static_cast<const RowHandle*>(object);
  if (handle->call != Session::of(lua).calls) {
    throw Error("this point is from an earlier call; a script carries nothing from one call to the next");
  }
  return *handle;
}

const RowHandle& self_row(lua_State* lua) {
  const RowHandle* handle = find_row(lua, 1);
  return handle != nullptr ? *handle : throw Error("this is a method; call it with a colon, as in point:random()");
}

Quat rotation_in(const RowSet& rows, std::uint32_t row, std::size_t first) {
  return {rows.get(row, first), rows.get(row, first + 1), rows.get(row, first + 2), rows.get(row, first + 3)};
}

void push_column(lua_State* lua, const RowSet& rows, std::uint32_t row, Schema::Column column) {
  const double number = rows.get(row, column.first);
  switch (column.type) {
    case ValueType::number:
      return lua_pushnumber(lua, number);
    case ValueType::boolean:
      return lua_pushboolean(lua, static_cast<int>(number != 0));
    case ValueType::integer:
      return std::abs(number) < 0x1p62 ? lua_pushinteger(lua, static_cast<lua_Integer>(number))
                                       : lua_pushnumber(lua, number);
    case ValueType::vector:
      return push_vector(lua, {number, rows.get(row, column.first + 1), rows.get(row, column.first + 2)});
    case ValueType::rotation:
      return push_rotation(lua, rotation_in(rows, row, column.first));
    case ValueType::text:
      return push_text(lua, rows.text(row, column.first));
  }
}

// The purpose, and perhaps a range, start at `first`.
int give_random(lua_State* lua, std::uint64_t seed, int first) {
  const double fraction =
      Session::of(lua).job().randoms(text_at(lua, first, R"(the purpose, such as "size",)")).fraction(seed);
  const Range range = lua_gettop(lua) > first
                          ? Range{number_at(lua, first + 1, "low"), number_at(lua, first + 2, "high")}
                          : Range{0, 1};
  lua_pushnumber(lua, range.at(fraction));
  return 1;
}

int random_of_row(lua_State* lua) {
  const RowHandle& handle = self_row(lua);
  return give_random(lua, rows_behind(Session::of(lua), handle).seed(handle.row), 2);
}

int random_of_node(lua_State* lua) { return give_random(lua, 0, 1); }

int has_column(lua_State* lua) {
  const Schema& schema = rows_behind(Session::of(lua), self_row(lua)).schema();
  const std::string_view name = text_at(lua, 2, "the name");
  lua_pushboolean(lua, static_cast<int>(!name.empty() && schema.find(name) != nullptr));
  return 1;
}

// `written` is the type that it is given, if it is not being read.
[[noreturn]] void refuse_column(const Schema& schema, std::string_view name, std::string_view written) {
  std::string remedy = suggest_attribute(name, schema.names());
  if (!written.empty()) {
    remedy = fmt::format(R"({}declare it, as node.attribute({}, "{}"))",
                         remedy.starts_with("did you mean") ? remedy + " If not, " : "", in_quotes(name), written);
  }
  throw Error(fmt::format("there is no attribute {}; {}", in_quotes(name), remedy));
}

std::string_view type_to_hold(lua_State* lua, int index) {
  return lua_type(lua, index) == LUA_TSTRING                 ? "string"
         : lua_isboolean(lua, index)                         ? "bool"
         : lua_type(lua, index) == LUA_TNUMBER               ? "float"
         : luaL_testudata(lua, index, "rotation") != nullptr ? "rotation"
                                                             : "vector";
}

int row_member(lua_State* lua) {
  const RowHandle& handle = current(lua, lua_touserdata(lua, 1));
  Session& session = Session::of(lua);
  session.charge(kCostOfAMember);
  const RowSet& rows = rows_behind(session, handle);
  const std::string_view name = text_at(lua, 2, "an attribute's name");
  if (const Schema::Column* column = name.empty() ? nullptr : rows.schema().find(name)) {
    push_column(lua, rows, handle.row, *column);
  } else if (name == "random" || name == "has") {
    lua_pushcfunction(lua, name == "has" ? guarded<has_column> : guarded<random_of_row>);
  } else if (name == "id" || name == "parent") {
    lua_pushinteger(lua, static_cast<lua_Integer>(name == "id" ? rows.id(handle.row) : rows.parent(handle.row)));
  } else if (name == "yaw" && rows.schema().is_of_points()) {
    const Vec3 ahead = rotate(rotation_in(rows, handle.row, static_cast<std::size_t>(Field::qx)), {1, 0, 0});
    lua_pushnumber(lua, maths::atan2(ahead.y, ahead.x) * kDegreesPerRadian);
  } else if (!push_shape_member(lua, handle, name)) {
    refuse_column(rows.schema(), name, "");
  }
  return 1;
}

int change_row(lua_State* lua) {
  const RowHandle& handle = current(lua, lua_touserdata(lua, 1));
  if (handle.input != RowHandle::kResults) {
    throw Error("an input cannot be changed; change the copy that an output's add() or keep() gives");
  }
  set_column(lua, handle.row, text_at(lua, 2, "an attribute's name"), 3);
  return 0;
}

int are_one_row(lua_State* lua) {
  const RowHandle* a = find_row(lua, 1);
  const RowHandle* b = find_row(lua, 2);
  const auto id = [&](const RowHandle* one) { return rows_behind(Session::of(lua), *one).id(one->row); };
  lua_pushboolean(lua, static_cast<int>(a != nullptr && b != nullptr && id(a) == id(b)));
  return 1;
}

int row_text(lua_State* lua) {
  const RowHandle& handle = self_row(lua);
  push_text(lua, id_text(rows_behind(Session::of(lua), handle).id(handle.row)));
  return 1;
}

double plain_number(lua_State* lua, int index, std::string_view name, Schema::Column column) {
  if (column.type == ValueType::boolean) {
    return lua_isboolean(lua, index)
               ? lua_toboolean(lua, index)
               : throw Error(fmt::format("{} is given {}; it must be true or false", name, described(lua, index)));
  }
  const double number = number_at(lua, index, name);
  if (column.type == ValueType::integer && number != std::floor(number)) {
    throw Error(fmt::format("{} is an int, and is given {}; round it", name, number));
  }
  if (lua_isinteger(lua, index) != 0 && column.type == ValueType::integer && std::abs(number) >= 0x1p53) {
    throw Error(fmt::format("{} is an int, which holds 53 bits; keep an id in a string, as tostring(point)", name));
  }
  const auto field = static_cast<Field>(column.first);
  return field == Field::density || field == Field::steepness ? std::clamp(number, 0.0, 1.0) : number;
}

void set_parts(RowSet& rows, std::uint32_t row, std::size_t first, std::initializer_list<double> parts) {
  for (const double part : parts) {
    rows.set(row, first++, part);
  }
}

double largest_part(Vec3 vector) { return std::max({std::abs(vector.x), std::abs(vector.y), std::abs(vector.z)}); }

void hold_to(double needed, double limit, const std::optional<Amount>& declared, std::string_view key,
             std::string_view deed) {
  if (needed <= limit + kSpillSlack) {
    return;
  }
  const std::string enough = fmt::format("{:g}", std::ceil(needed));
  throw Error(fmt::format("it {} {:.4g}, more than the node declares; {}", deed, needed,
                          declared && declared->given.is_text()
                              ? fmt::format("set {} = {} or more", declared->given.text, enough)
                              : fmt::format("declare node.spill {{ {} = {} }} or more", key, enough)));
}

}  // namespace

void check_spill(const Session& session, std::uint32_t row, Field written) {
  const RowSet& rows = session.results->rows;
  if (written <= Field::z && largest_part(rows.vector(row, Field::x)) >= kWorldLimit) {
    throw Error(fmt::format("it puts a point more than {} km from the origin; move it nearer", kWorldLimit / 1000));
  }
  const Job& job = session.job();
  const Declaration& declared = job.declared();
  if (!is_tiled(*declared.form)) {
    return;
  }
  const Points& before = rows.base();
  const std::uint32_t origin = rows.origin(row);
  if (written <= Field::y) {
    const Vec2 moved = rows.vector(row, Field::x).plan() - before.position(origin).plan();
    hold_to(std::max(std::abs(moved.x), std::abs(moved.y)), job.move, declared.move, "move",
            "moves a point in plan by");
  } else if (Field::sx <= written && written <= Field::sz) {
    hold_to(largest_part(rows.vector(row, Field::sx)), std::max(job.scale, largest_part(before.scale(origin))),
            declared.scale, "scale", "raises a point's scale to");
  } else if (Field::min_x <= written && written <= Field::max_z) {
    hold_to(radius_of({rows.vector(row, Field::min_x), rows.vector(row, Field::max_x)}),
            std::max(job.bounds, radius_of(before.bounds(origin))), declared.bounds, "bounds",
            "makes a point's bounds reach");
  }
}

void set_column(lua_State* lua, std::uint32_t row, std::string_view name, int index) {
  Session& session = Session::of(lua);
  session.charge(kCostOfAMember);
  RowSet& rows = session.results->rows;
  const Schema::Column* found = name.empty() ? nullptr : rows.schema().find(name);
  const bool is_yaw = found == nullptr && name == "yaw" && rows.schema().is_of_points();
  if (found == nullptr && !is_yaw) {
    name == "id" || name == "parent" ? throw Error(fmt::format("a point's {} cannot be set; give add() a `key`", name))
                                     : refuse_column(rows.schema(), name, type_to_hold(lua, index));
  }
  const Schema::Column column = is_yaw ? *rows.schema().find("rotation") : *found;
  const auto field = static_cast<Field>(column.first);
  if (column.type == ValueType::rotation) {
    const Quat turn = is_yaw ? turn_about({0, 0, 1}, number_at(lua, index, name)) : rotation_at(lua, index, name);
    set_parts(rows, row, column.first, {turn.x, turn.y, turn.z, turn.w});
  } else if (column.type == ValueType::vector) {
    const bool spreads = field != Field::x && lua_type(lua, index) == LUA_TNUMBER;
    const Vec3 vector = spreads ? Vec3{1, 1, 1} * number_at(lua, index, name) : vector_at(lua, index, name);
    set_parts(rows, row, column.first, {vector.x, vector.y, vector.z});
  } else if (column.type == ValueType::text) {
    const std::string_view text = text_at(lua, index, name);
    // A column keeps every text that it has been given.
    session.charge(static_cast<double>(16 * text.size()));
    rows.set_text(row, column.first, decode_text(text));
  } else {
    rows.set(row, column.first, plain_number(lua, index, name, column));
  }
  if (field <= Field::max_z) {
    check_spill(session, row, field);
  }
}

RowHandle& push_row(lua_State* lua, std::uint32_t input, std::uint32_t row) {
  return push_object(lua, RowHandle{input, row, Session::of(lua).calls}, kRowClass);
}

const RowHandle* find_row(lua_State* lua, int index) {
  const auto* handle = static_cast<const RowHandle*>(luaL_testudata(lua, index, kRowClass));
  return handle != nullptr ? &current(lua, handle) : nullptr;
}

const RowSet& rows_behind(const Session& session, const RowHandle& handle) {
  return handle.input == RowHandle::kResults ? session.results->rows : session.input(handle.input).rows();
}

void open_rows(lua_State* lua) {
  push_new_class(lua, kRowClass,
                 {{"__index", guarded<row_member>},
                  {"__newindex", guarded<change_row>},
                  {"__eq", guarded<are_one_row>},
                  {"__tostring", guarded<row_text>}});
  lua_getglobal(lua, "node");
  add_functions(lua, {{"random", guarded<random_of_node>}});
  lua_pop(lua, 2);
}

}  // namespace croft::script
