#include "croft/script/geometry.hpp"

#include <fmt/core.h>

#include <cmath>

#include "croft/algorithms/curves/stations.hpp"
#include "croft/core/maths.hpp"
#include "croft/core/spelling.hpp"

namespace croft::script {
namespace {

constexpr const char* kVectorClass = "vec";
constexpr const char* kRotationClass = "rotation";

int give_vector(lua_State* lua, Vec3 vector) {
  push_vector(lua, vector);
  return 1;
}

int give_rotation(lua_State* lua, Quat rotation) {
  push_rotation(lua, rotation);
  return 1;
}

// A number stands for a vector with all parts alike.
Vec3 operand(lua_State* lua, int index) {
  if (lua_type(lua, index) == LUA_TNUMBER) {
    const double number = lua_tonumber(lua, index);
    return {number, number, number};
  }
  return vector_at(lua, index, "an operand");
}

// In this order with every compiler: reading one may run the script's code, or raise an error that it can catch.
std::array<Vec3, 2> operands(lua_State* lua) { return {operand(lua, 1), operand(lua, 2)}; }

int new_vector(lua_State* lua) {
  return give_vector(lua,
                     {number_at(lua, 1, "x"), number_at(lua, 2, "y"), lua_isnone(lua, 3) ? 0 : number_at(lua, 3, "z")});
}
int add_vectors(lua_State* lua) {
  const auto [a, b] = operands(lua);
  return give_vector(lua, a + b);
}
int subtract_vectors(lua_State* lua) {
  const auto [a, b] = operands(lua);
  return give_vector(lua, a - b);
}
int multiply_vectors(lua_State* lua) {
  const auto [a, b] = operands(lua);
  return give_vector(lua, a * b);
}
int negate_vector(lua_State* lua) { return give_vector(lua, -operand(lua, 1)); }
int cross_vectors(lua_State* lua) {
  const auto [a, b] = operands(lua);
  return give_vector(lua, cross(a, b));
}
int normalize_vector(lua_State* lua) { return give_vector(lua, normalized(operand(lua, 1), {})); }
int lerp_vectors(lua_State* lua) {
  const auto [a, b] = operands(lua);
  return give_vector(lua, lerp(a, b, number_at(lua, 3, "the fraction")));
}

int divide_vectors(lua_State* lua) {
  const auto [a, b] = operands(lua);
  return give_vector(lua, {a.x / b.x, a.y / b.y, a.z / b.z});
}

int vector_length(lua_State* lua) {
  lua_pushnumber(lua, length(operand(lua, 1)));
  return 1;
}

int dot_vectors(lua_State* lua) {
  const auto [a, b] = operands(lua);
  lua_pushnumber(lua, dot(a, b));
  return 1;
}

template <class T, const char* const& Class>
int are_equal(lua_State* lua) {
  const auto* a = static_cast<const T*>(luaL_testudata(lua, 1, Class));
  const auto* b = static_cast<const T*>(luaL_testudata(lua, 2, Class));
  lua_pushboolean(lua, static_cast<int>(a != nullptr && b != nullptr && *a == *b));
  return 1;
}

int vector_text(lua_State* lua) {
  const Vec3 vector = operand(lua, 1);
  push_text(lua, fmt::format("vec({}, {}, {})", vector.x, vector.y, vector.z));
  return 1;
}

int give_member(lua_State* lua, std::initializer_list<double> parts, Functions methods) {
  const std::string_view name = text_at(lua, 2, "a part's name");
  const std::string_view letters = std::string_view("xyzw").substr(0, parts.size());
  if (name.size() == 1 && letters.find(name[0]) != std::string_view::npos) {
    lua_pushnumber(lua, parts.begin()[letters.find(name[0])]);
    return 1;
  }
  std::vector<std::string> known{"x", "y", "z"};
  for (const luaL_Reg& method : methods) {
    if (known.emplace_back(method.name) == name) {
      lua_pushcfunction(lua, method.func);
      return 1;
    }
  }
  throw Error(fmt::format("{} has no {}; {}", described(lua, 1), in_quotes(name), suggest(name, known)));
}

int vector_member(lua_State* lua) {
  const Vec3 vector = *static_cast<const Vec3*>(lua_touserdata(lua, 1));
  return give_member(lua, {vector.x, vector.y, vector.z},
                     {{"length", guarded<vector_length>},
                      {"normalized", guarded<normalize_vector>},
                      {"dot", guarded<dot_vectors>},
                      {"cross", guarded<cross_vectors>},
                      {"lerp", guarded<lerp_vectors>}});
}

int refuse_part(lua_State* lua) {
  throw Error(
      fmt::format("{} never changes; make a new one, or set a point's x, y, z, sx, sy or sz", described(lua, 1)));
}

int invert_rotation(lua_State* lua) { return give_rotation(lua, inverse(rotation_at(lua, 1, "the rotation"))); }

int rotation_member(lua_State* lua) {
  const Quat rotation = *static_cast<const Quat*>(lua_touserdata(lua, 1));
  return give_member(lua, {rotation.x, rotation.y, rotation.z, rotation.w}, {{"inverse", guarded<invert_rotation>}});
}

int apply_rotation(lua_State* lua) {
  const Quat rotation = rotation_at(lua, 1, "the left of *");
  const auto* other = static_cast<const Quat*>(luaL_testudata(lua, 2, kRotationClass));
  return other != nullptr ? give_rotation(lua, rotation * *other)
                          : give_vector(lua, rotate(rotation, vector_at(lua, 2, "the right of *")));
}

int rotation_by_yaw(lua_State* lua) { return give_rotation(lua, turn_about({0, 0, 1}, number_at(lua, 1, "the yaw"))); }
int rotation_by_angles(lua_State* lua) {
  return give_rotation(lua, from_angles({number_at(lua, 1, "x"), number_at(lua, 2, "y"), number_at(lua, 3, "z")}));
}
int rotation_about(lua_State* lua) {
  const Vec3 axis = normalized(vector_at(lua, 1, "the axis"));
  return give_rotation(lua, turn_about(axis, number_at(lua, 2, "the angle")));
}
int rotation_facing(lua_State* lua) {
  return give_rotation(lua, rotation_along(normalized(vector_at(lua, 1, "the direction"), {1, 0, 0}), {1, 0}));
}

}  // namespace

void push_vector(lua_State* lua, Vec3 vector) { push_object(lua, vector, kVectorClass); }
void push_rotation(lua_State* lua, Quat rotation) { push_object(lua, rotation, kRotationClass); }

Vec3 vector_at(lua_State* lua, int index, std::string_view what) {
  if (const auto* vector = static_cast<const Vec3*>(luaL_testudata(lua, index, kVectorClass))) {
    if (!std::isfinite(vector->x + vector->y + vector->z)) {
      throw Error(fmt::format("{} has a part that is not a finite number; look for a division by 0", what));
    }
    return *vector + Vec3{};
  }
  const lua_Integer count = lua_istable(lua, index) ? luaL_len(lua, index) : 0;
  if (count != 2 && count != 3) {
    throw Error(fmt::format("{} is {}; it must be a vector, such as vec(1, 2, 3)", what, described(lua, index)));
  }
  std::array<double, 3> parts{};
  for (lua_Integer part = 0; part < count; ++part) {
    lua_geti(lua, index, part + 1);
    parts.at(part) = number_at(lua, -1, what);
    lua_pop(lua, 1);
  }
  return {parts[0], parts[1], parts[2]};
}

Quat rotation_at(lua_State* lua, int index, std::string_view what) {
  const auto* rotation = static_cast<const Quat*>(luaL_testudata(lua, index, kRotationClass));
  if (rotation == nullptr || !std::isfinite(rotation->x + rotation->y + rotation->z + rotation->w)) {
    throw Error(fmt::format("{} is {}; it must be a rotation, such as rotation.yaw(90)", what, described(lua, index)));
  }
  return *rotation;
}

void open_geometry(lua_State* lua) {
  push_new_class(lua, kVectorClass,
                 {{"__index", guarded<vector_member>},
                  {"__newindex", guarded<refuse_part>},
                  {"__add", guarded<add_vectors>},
                  {"__sub", guarded<subtract_vectors>},
                  {"__mul", guarded<multiply_vectors>},
                  {"__div", guarded<divide_vectors>},
                  {"__unm", guarded<negate_vector>},
                  {"__eq", are_equal<Vec3, kVectorClass>},
                  {"__tostring", guarded<vector_text>}});
  push_new_class(lua, kRotationClass,
                 {{"__index", guarded<rotation_member>},
                  {"__newindex", guarded<refuse_part>},
                  {"__mul", guarded<apply_rotation>},
                  {"__eq", are_equal<Quat, kRotationClass>}});
  lua_pop(lua, 2);
  lua_register(lua, "vec", guarded<new_vector>);
  lua_newtable(lua);
  add_functions(lua, {{"yaw", guarded<rotation_by_yaw>},
                      {"angles", guarded<rotation_by_angles>},
                      {"about", guarded<rotation_about>},
                      {"facing", guarded<rotation_facing>}});
  lua_setglobal(lua, "rotation");
}

}  // namespace croft::script
