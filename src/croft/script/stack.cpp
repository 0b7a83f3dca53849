#include "croft/script/stack.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <variant>

#include "croft/core/spelling.hpp"
#include "croft/script/freezing.hpp"
#include "croft/script/geometry.hpp"

namespace croft::script {
namespace {

constexpr int kDeepestSetting = 3;
// Of one list, and of all together: a list may hold another many times.
constexpr lua_Integer kLongestSetting = 256, kLargestSetting = 4096;
constexpr double kCostOfAKey = 20;

// Whole numbers, other numbers, texts, booleans.
using Key = std::variant<lua_Integer, double, std::string_view, bool>;

Key key_at(lua_State* lua, int index) {
  const int type = lua_type(lua, index);
  if (type != LUA_TNUMBER && type != LUA_TSTRING && type != LUA_TBOOLEAN) {
    throw Error(
        "a table's keys can be put in order only if they are numbers, texts or booleans; use a list, or a "
        "point's id as its key");
  }
  return type == LUA_TSTRING              ? Key(text_at(lua, index, ""))
         : type == LUA_TBOOLEAN           ? Key(lua_toboolean(lua, index) != 0)
         : lua_isinteger(lua, index) != 0 ? Key(lua_tointeger(lua, index))
                                          : Key(lua_tonumber(lua, index));
}

// Its texts are the table's own.
std::vector<Key> keys_of(lua_State* lua, int table) {
  std::vector<Key> keys;
  push_contents(lua, table);
  for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
    keys.push_back(key_at(lua, -2));
  }
  lua_pop(lua, 1);
  return keys;
}

void push_key(lua_State* lua, const Key& key) {
  if (const auto* text = std::get_if<std::string_view>(&key)) {
    push_text(lua, *text);
  } else if (const auto* whole = std::get_if<lua_Integer>(&key)) {
    lua_pushinteger(lua, *whole);
  } else if (const auto* number = std::get_if<double>(&key)) {
    lua_pushnumber(lua, *number);
  } else {
    lua_pushboolean(lua, static_cast<int>(std::get<bool>(key)));
  }
}

Setting nested_setting(lua_State* lua, int index, std::string_view what, int depth, lua_Integer& room) {
  Setting setting{.kind = Setting::Kind::boolean, .number = static_cast<double>(lua_toboolean(lua, index))};
  if (lua_type(lua, index) == LUA_TNUMBER) {
    setting = lua_isinteger(lua, index) != 0 ? Setting::of_integer(lua_tointeger(lua, index))
                                             : Setting::of_number(lua_tonumber(lua, index));
  } else if (lua_type(lua, index) == LUA_TSTRING) {
    setting = Setting::of_text(std::string(text_at(lua, index, what)));
  } else if (luaL_testudata(lua, index, "vec") != nullptr) {
    const auto [x, y, z] = vector_at(lua, index, what);
    setting = {.kind = Setting::Kind::list,
               .items = {Setting::of_number(x), Setting::of_number(y), Setting::of_number(z)}};
  } else if (!lua_isboolean(lua, index)) {
    const lua_Integer count = lua_istable(lua, index) ? push_sorted_keys(lua, index) : -1;
    if (count < 0 || count > std::min(kLongestSetting, room) || depth == kDeepestSetting) {
      throw Error(fmt::format("{} holds {}; give numbers, texts, booleans or short lists of those", what,
                              described(lua, index)));
    }
    room -= count;
    setting = {.kind = luaL_len(lua, index) == count && count > 0 ? Setting::Kind::list : Setting::Kind::map};
    for (lua_Integer at = 1; at <= count; ++at) {
      lua_rawgeti(lua, -1, at);
      const std::string key(setting.kind == Setting::Kind::map ? text_at(lua, -1, "a key") : "");
      lua_gettable(lua, index);
      setting.items.emplace_back(nested_setting(lua, lua_gettop(lua), what, depth + 1, room)).key = key;
      lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
  }
  return setting;
}

}  // namespace

std::string described(lua_State* lua, int index) {
  switch (lua_type(lua, index)) {
    case LUA_TNONE:
      return "missing";
    case LUA_TNIL:
      return "nil";
    case LUA_TBOOLEAN:
      return lua_toboolean(lua, index) != 0 ? "true" : "false";
    case LUA_TNUMBER:
      return std::isnan(lua_tonumber(lua, index)) ? "not a number" : fmt::format("{}", lua_tonumber(lua, index));
    case LUA_TSTRING:
      return in_quotes(lua_tostring(lua, index));
    default:
      break;
  }
  if (lua_type(lua, index) != LUA_TUSERDATA || luaL_getmetafield(lua, index, "__name") == LUA_TNIL) {
    return fmt::format("a {}", luaL_typename(lua, index));
  }
  const std::string name = lua_tostring(lua, -1);
  lua_pop(lua, 1);
  return (name.starts_with('i') || name.starts_with('o') ? "an " : "a ") + name;
}

std::string_view text_at(lua_State* lua, int index, std::string_view what) {
  if (lua_type(lua, index) != LUA_TSTRING) {
    throw Error(fmt::format("{} is {}; it must be a text", what, described(lua, index)));
  }
  std::size_t size = 0;
  const char* letters = lua_tolstring(lua, index, &size);
  return {letters, size};
}

double number_at(lua_State* lua, int index, std::string_view what) {
  const double number = lua_type(lua, index) == LUA_TNUMBER ? lua_tonumber(lua, index) : NAN;
  if (!std::isfinite(number)) {
    throw Error(fmt::format("{} is {}; it must be a finite number", what, described(lua, index)));
  }
  return number + 0.0;
}

Setting setting_at(lua_State* lua, int index, std::string_view what) {
  luaL_checkstack(lua, LUA_MINSTACK, nullptr);
  lua_Integer room = kLargestSetting;
  Setting setting = nested_setting(lua, lua_absindex(lua, index), what, 0, room);
  setting.place_at(Sandbox::of(lua).here());
  return setting;
}

void add_functions(lua_State* lua, Functions functions) {
  for (const auto& [name, function] : functions) {
    lua_pushcfunction(lua, function);
    lua_setfield(lua, -2, name);
  }
}

void push_new_class(lua_State* lua, const char* name, Functions functions) {
  luaL_newmetatable(lua, name);
  add_functions(lua, functions);
  lua_pushboolean(lua, 0);
  lua_setfield(lua, -2, "__metatable");
}

lua_Integer push_sorted_keys(lua_State* lua, int table) {
  std::vector<Key> keys = keys_of(lua, table);
  Sandbox::of(lua).charge(kCostOfAKey * static_cast<double>(keys.size()));
  std::ranges::sort(keys);
  lua_createtable(lua, static_cast<int>(keys.size()), 0);
  for (lua_Integer at = 0; const Key& key : keys) {
    push_key(lua, key);
    lua_rawseti(lua, -2, ++at);
  }
  return static_cast<lua_Integer>(keys.size());
}

bool push_key_after(lua_State* lua, int table, int key) {
  std::vector<Key> keys = keys_of(lua, table);
  Sandbox::of(lua).charge(2 * static_cast<double>(keys.size()));
  if (!lua_isnil(lua, key)) {
    std::erase_if(keys, [given = key_at(lua, key)](const Key& one) { return one <= given; });
  }
  if (!keys.empty()) {
    push_key(lua, std::ranges::min(keys));
  }
  return !keys.empty();
}

}  // namespace croft::script
