#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "croft/core/hash.hpp"
#include "croft/core/maths.hpp"
#include "croft/script/libraries.hpp"
#include "croft/script/stack.hpp"

namespace croft::script {
namespace {

constexpr char kExponentKey = 0;

int give_number(lua_State* lua, double number) {
  lua_pushnumber(lua, number);
  return 1;
}

template <double (*Function)(double)>
int of_one_number(lua_State* lua) {
  return give_number(lua, Function(luaL_checknumber(lua, 1)));
}

int arc_tangent(lua_State* lua) {
  const double y = luaL_checknumber(lua, 1);
  return give_number(lua, maths::atan2(y, luaL_optnumber(lua, 2, 1)));
}

// Exact for a whole power of the base.
int logarithm(lua_State* lua) {
  const double x = luaL_checknumber(lua, 1);
  if (lua_isnoneornil(lua, 2)) {
    return give_number(lua, maths::log(x));
  }
  const double base = luaL_checknumber(lua, 2);
  const double power = maths::log(x) / maths::log(base);
  return give_number(lua, maths::pow(base, std::round(power)) == x ? std::round(power) : power);
}

// `a ^true^ b` comes here twice in a row: with `true` and b, and then with a and `true`.
int half_of_a_power(lua_State* lua) {
  const int operand = lua_isboolean(lua, 1) ? 2 : 1;
  if (lua_isnumber(lua, operand) == 0) {
    throw Error(fmt::format("one side of ^ is {}; both must be numbers", described(lua, operand)));
  }
  if (operand == 2) {
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &kExponentKey);
    return 1;
  }
  lua_rawgetp(lua, LUA_REGISTRYINDEX, &kExponentKey);
  return give_number(lua, maths::pow(lua_tonumber(lua, 1), lua_tonumber(lua, -1)));
}

int draw_random(lua_State* lua) {
  std::optional<std::uint64_t>& draws = Sandbox::of(lua).draws;
  if (!draws) {
    throw Error("math.random has no point or node to draw for here; call it inside the node's function");
  }
  const double fraction = unit_fraction(mix(*draws += kGoldenStep));
  if (lua_gettop(lua) == 0) {
    return give_number(lua, fraction);
  }
  const lua_Integer low = lua_gettop(lua) > 1 ? luaL_checkinteger(lua, 1) : 1;
  const lua_Integer high = luaL_checkinteger(lua, std::min(lua_gettop(lua), 2));
  const double count = static_cast<double>(high) - static_cast<double>(low) + 1;
  luaL_argcheck(lua, low <= high && count <= 0x1p52, 1, "the range is empty, or too wide");
  lua_pushinteger(lua, low + std::min(static_cast<lua_Integer>(fraction * count), high - low));
  return 1;
}

int refuse_seed(lua_State* /*lua*/) {
  throw Error(
      "math.random is seeded already, from the point and the node; remove math.randomseed, and give the node a "
      "`seed` to change it");
}

// In this order with every compiler, since a script can catch the error for the first that is wrong.
std::array<double, 3> three_numbers(lua_State* lua) {
  return {luaL_checknumber(lua, 1), luaL_checknumber(lua, 2), luaL_checknumber(lua, 3)};
}

int clamp_number(lua_State* lua) {
  const auto [x, low, high] = three_numbers(lua);
  return give_number(lua, std::min(std::max(x, low), high));
}

int lerp_numbers(lua_State* lua) {
  const auto [from, to, share] = three_numbers(lua);
  return give_number(lua, Range{from, to}.at(share));
}

int smooth_step(lua_State* lua) {
  const auto [low, high, x] = three_numbers(lua);
  const double t = low == high ? static_cast<double>(x >= low) : std::clamp((x - low) / (high - low), 0.0, 1.0);
  return give_number(lua, t * t * (3 - 2 * t));
}

int round_number(lua_State* lua) {
  const double rounded = std::round(luaL_checknumber(lua, 1));
  if (std::abs(rounded) < 0x1p53) {
    lua_pushinteger(lua, static_cast<lua_Integer>(rounded));
    return 1;
  }
  return give_number(lua, rounded);
}

}  // namespace

void open_maths(lua_State* lua) {
  push_part_of(lua, luaopen_math,
               {"abs", "ceil", "deg", "floor", "fmod", "huge", "max", "maxinteger", "min", "mininteger", "modf", "pi",
                "rad", "sqrt", "tointeger", "type", "ult"});
  add_functions(lua, {{"acos", of_one_number<maths::acos>},
                      {"asin", of_one_number<maths::asin>},
                      {"atan", arc_tangent},
                      {"clamp", clamp_number},
                      {"cos", of_one_number<maths::cos>},
                      {"exp", of_one_number<maths::exp>},
                      {"lerp", lerp_numbers},
                      {"log", logarithm},
                      {"random", guarded<draw_random>},
                      {"randomseed", guarded<refuse_seed>},
                      {"round", round_number},
                      {"sin", of_one_number<maths::sin>},
                      {"smoothstep", smooth_step},
                      {"tan", of_one_number<maths::tan>}});
  lua_setglobal(lua, "math");

  lua_pushboolean(lua, 1);
  push_new_class(lua, "boolean", {{"__pow", guarded<half_of_a_power>}});
  lua_setmetatable(lua, -2);
  lua_pop(lua, 1);
}

}  // namespace croft::script
