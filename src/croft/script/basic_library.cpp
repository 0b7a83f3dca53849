#include <fmt/core.h>

#include <cmath>

#include "croft/script/libraries.hpp"
#include "croft/script/stack.hpp"

namespace croft::script {
namespace {

constexpr std::size_t kMostPrintedLines = 20;
constexpr double kCostOfACatch = 1000;

// Its upvalues are the table, its keys, and how many of those have been given.
int next_pair(lua_State* lua) {
  for (lua_Integer at = lua_tointeger(lua, lua_upvalueindex(3)) + 1;
       lua_rawgeti(lua, lua_upvalueindex(2), at) != LUA_TNIL; ++at) {
    lua_pushvalue(lua, -1);
    if (lua_gettable(lua, lua_upvalueindex(1)) != LUA_TNIL) {
      lua_pushinteger(lua, at);
      lua_replace(lua, lua_upvalueindex(3));
      return 2;
    }
    lua_pop(lua, 2);
  }
  return 1;
}

int ordered_pairs(lua_State* lua) {
  if (luaL_testudata(lua, 1, "input") != nullptr) {
    throw Error("pairs() is for tables; go through an input with ipairs()");
  }
  if (lua_istable(lua, 1) && luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
    lua_pushvalue(lua, 1);
    lua_call(lua, 1, 3);
    return 3;
  }
  luaL_checktype(lua, 1, LUA_TTABLE);
  lua_settop(lua, 1);
  push_sorted_keys(lua, 1);
  lua_pushinteger(lua, 0);
  lua_pushcclosure(lua, next_pair, 3);
  return 1;
}

int ordered_next(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  lua_settop(lua, 2);
  if (!push_key_after(lua, 1, 2)) {
    lua_pushnil(lua);
    return 1;
  }
  lua_pushvalue(lua, -1);
  lua_gettable(lua, 1);
  return 2;
}

int limited_pcall(lua_State* lua) {
  luaL_checkany(lua, 1);
  const int status = lua_pcall(lua, lua_gettop(lua) - 1, LUA_MULTRET, 0);
  Sandbox& box = Sandbox::of(lua);
  if (box.is_stopped()) {
    return lua_error(lua);
  }
  if (status == LUA_ERRMEM) {
    box.stop("the script needs too much memory; keep less at once");
  }
  box.charge(status == LUA_OK ? 0 : kCostOfACatch);
  luaL_checkstack(lua, 1, nullptr);
  lua_pushboolean(lua, static_cast<int>(status == LUA_OK));
  lua_insert(lua, 1);
  return lua_gettop(lua);
}

int plain_setmetatable(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  luaL_argexpected(lua, lua_isnil(lua, 2) || lua_istable(lua, 2), 2, "nil or table");
  if (luaL_getmetafield(lua, 1, "__metatable") != LUA_TNIL) {
    throw Error("this table's metatable cannot be changed; make a new table");
  }
  for (const char* event : {"__gc", "__mode", "__pow"}) {
    lua_settop(lua, 2);
    if (lua_istable(lua, 2) && lua_getfield(lua, 2, event) != LUA_TNIL) {
      throw Error(fmt::format("scripts have no {}, since results could then differ between runs; remove it", event));
    }
  }
  lua_settop(lua, 2);
  lua_setmetatable(lua, 1);
  return 1;
}

int plain_tostring(lua_State* lua) {
  luaL_checkany(lua, 1);
  push_as_text(lua, 1);
  return 1;
}

int print_as_warning(lua_State* lua) {
  Sandbox& box = Sandbox::of(lua);
  std::string line = "it prints:";
  for (int index = 1; index <= lua_gettop(lua) && box.printed.size() < kMostPrintedLines; ++index) {
    line.append(" ").append(push_as_text(lua, index).substr(0, 200));
    lua_pop(lua, 1);
  }
  if (box.printed.size() < kMostPrintedLines) {
    box.printed.push_back({box.here(), line});
  }
  return 0;
}

int refuse_missing(lua_State* lua) {
  const std::string_view name = lua_type(lua, 2) == LUA_TSTRING ? text_at(lua, 2, "") : "";
  for (const std::string_view gone : {"io", "os", "require", "dofile", "loadfile", "load", "package", "debug",
                                      "coroutine", "collectgarbage", "rawget", "rawset", "rawlen", "xpcall", "utf8"}) {
    if (name == gone) {
      throw Error(
          fmt::format("scripts have no `{}`; use the node's inputs and parameters, and the functions that the "
                      "manual lists",
                      name));
    }
  }
  return 0;
}

}  // namespace

std::string_view push_as_text(lua_State* lua, int index) {
  const int type = lua_type(lua, index);
  if (type == LUA_TNUMBER && std::isnan(lua_tonumber(lua, index))) {
    // Its sign depends on the processor.
    lua_pushliteral(lua, "nan");
  } else if (type <= LUA_TSTRING) {
    luaL_tolstring(lua, index, nullptr);
  } else if (luaL_callmeta(lua, index, "__tostring") == 0) {
    push_text(lua, described(lua, index));
  }
  return text_at(lua, -1, "what __tostring gives");
}

void push_part_of(lua_State* lua, lua_CFunction open_library, std::initializer_list<const char*> names) {
  lua_newtable(lua);
  lua_pushcfunction(lua, open_library);
  lua_call(lua, 0, 1);
  for (const char* name : names) {
    lua_getfield(lua, -1, name);
    lua_setfield(lua, -3, name);
  }
  lua_pop(lua, 1);
}

void open_basics(lua_State* lua) {
  push_part_of(lua, luaopen_base,
               {"assert", "error", "getmetatable", "ipairs", "rawequal", "select", "tonumber", "type", "_VERSION"});
  add_functions(lua, {{"next", guarded<ordered_next>},
                      {"pairs", guarded<ordered_pairs>},
                      {"pcall", guarded<limited_pcall>},
                      {"print", guarded<print_as_warning>},
                      {"setmetatable", guarded<plain_setmetatable>},
                      {"tostring", guarded<plain_tostring>}});
  lua_pushvalue(lua, -1);
  lua_setfield(lua, -2, "_G");
  lua_newtable(lua);
  add_functions(lua, {{"__index", guarded<refuse_missing>}});
  lua_setmetatable(lua, -2);
  lua_rawseti(lua, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
}

}  // namespace croft::script
