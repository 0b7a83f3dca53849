#include "croft/script/freezing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "croft/core/spelling.hpp"
#include "croft/script/stack.hpp"

namespace croft::script {
namespace {

constexpr char kContentsKey = 0;
constexpr std::string_view kNoState = "a script carries nothing from one call to the next, so";

int refuse_change(lua_State* lua) {
  lua_pushglobaltable(lua);
  Sandbox::of(lua).stop(
      lua_rawequal(lua, 1, -1) != 0
          ? fmt::format("it sets the global {}; {} make that a local inside the function", described(lua, 2), kNoState)
          : fmt::format("it changes a table from outside the function; {} make the table inside it", kNoState));
}

int frozen_length(lua_State* lua) {
  push_contents(lua, 1);
  lua_len(lua, -1);
  return 1;
}

// Its upvalues are a frozen table and the script's own `__index` for it, which must never be given the contents.
int index_for_frozen(lua_State* lua) {
  lua_pushvalue(lua, lua_upvalueindex(2));
  lua_pushvalue(lua, lua_upvalueindex(1));
  lua_pushvalue(lua, 2);
  lua_call(lua, 2, 1);
  return 1;
}

// Has what the contents lack looked up as the script's own metatable says. `meta` is a copy of that.
void pass_on_misses(lua_State* lua, int table, int contents, int meta) {
  lua_newtable(lua);
  lua_pushvalue(lua, table);
  lua_getfield(lua, meta, "__index") == LUA_TFUNCTION ? lua_pushcclosure(lua, index_for_frozen, 2)
                                                      : lua_remove(lua, -2);
  lua_setfield(lua, -2, "__index");
  lua_setmetatable(lua, contents);
}

// Lua looks for these in a metatable itself, and not by way of its `__index`.
bool is_metamethod(lua_State* lua, int key, int value) {
  return lua_type(lua, key) == LUA_TSTRING && text_at(lua, key, "").starts_with("__") &&
         (lua_istable(lua, value) || lua_isfunction(lua, value) || text_at(lua, key, "") == "__metatable");
}

// `list` holds all that is yet to be visited. Pops a value.
void remember(lua_State* lua, int list) {
  if (lua_istable(lua, -1) || lua_isfunction(lua, -1)) {
    lua_rawseti(lua, list, static_cast<lua_Integer>(lua_rawlen(lua, list)) + 1);
  } else {
    lua_pop(lua, 1);
  }
}

void copy_entry(lua_State* lua, int to) {
  lua_pushvalue(lua, -2);
  lua_pushvalue(lua, -2);
  lua_rawset(lua, to);
}

// Only a key that is absent reaches `__newindex`, so the table on top is emptied into another, which it then reads.
void freeze_table(lua_State* lua, int list) {
  const int table = lua_gettop(lua);
  const int contents = table + 1;
  const int meta = table + 2;
  lua_newtable(lua);
  lua_newtable(lua);
  for (lua_pushnil(lua); lua_next(lua, table) != 0;) {
    copy_entry(lua, contents);
    const bool stays = is_metamethod(lua, -2, -1);
    remember(lua, list);
    lua_pushvalue(lua, -1);
    remember(lua, list);
    if (!stays) {
      lua_pushvalue(lua, -1);
      lua_pushnil(lua);
      lua_rawset(lua, table);
    }
  }
  if (lua_getmetatable(lua, table) != 0) {
    for (lua_pushnil(lua); lua_next(lua, meta + 1) != 0; lua_pop(lua, 1)) {
      copy_entry(lua, meta);
    }
    pass_on_misses(lua, table, contents, meta);
    lua_pushvalue(lua, -1);
    remember(lua, list);
  } else {
    lua_pushboolean(lua, 0);
  }
  lua_setfield(lua, meta, "__metatable");
  const bool has_length = lua_getfield(lua, meta, "__len") != LUA_TNIL;
  lua_pop(lua, 1);
  add_functions(lua, {{"__newindex", guarded<refuse_change>}});
  if (!has_length) {
    add_functions(lua, {{"__len", frozen_length}});
  }
  lua_pushvalue(lua, contents);
  lua_setfield(lua, meta, "__index");
  lua_pushvalue(lua, contents);
  lua_rawsetp(lua, meta, &kContentsKey);
  lua_setmetatable(lua, table);
}

bool is_nan(lua_State* lua, int index) {
  return lua_type(lua, index) == LUA_TNUMBER && std::isnan(lua_tonumber(lua, index));
}

}  // namespace

Frozen::Frozen(lua_State* lua) : store_(lua_newthread(lua)) {
  luaL_ref(lua, LUA_REGISTRYINDEX);
  const int list = lua_gettop(lua);
  lua_pushglobaltable(lua);
  remember(lua, list);
  std::set<const void*> seen;
  for (lua_Integer next = 1; lua_rawgeti(lua, list, next) != LUA_TNIL; ++next) {
    if (seen.insert(lua_topointer(lua, -1)).second) {
      lua_istable(lua, -1) ? freeze_table(lua, list) : visit_function(lua);
    }
    lua_settop(lua, list);
  }
  lua_settop(lua, list - 1);
}

// It is on top, and the list is below it.
void Frozen::visit_function(lua_State* lua) {
  const int function = lua_gettop(lua);
  const Source& source = Sandbox::of(lua).source();
  lua_Debug about;
  lua_pushvalue(lua, function);
  lua_getinfo(lua, ">S", &about);
  const auto is_inside = [&](int line) { return about.linedefined <= line && line <= about.lastlinedefined; };
  for (int upvalue = 1; const char* name = lua_getupvalue(lua, function, upvalue); ++upvalue) {
    if (about.linedefined < 0) {
      throw Error(
          "an iterator is kept outside the function, and would carry its place from one call to the next; call "
          "pairs() or gmatch() inside it");
    }
    const auto lines = source.assignments.find(name);
    if (lines != source.assignments.end() && std::ranges::any_of(lines->second, is_inside)) {
      if (lua_checkstack(store_, 3) == 0) {
        throw Error("the script makes too many functions as it is loaded; make fewer");
      }
      lua_pushvalue(lua, function);
      lua_pushvalue(lua, function + 1);
      lua_xmove(lua, store_, 2);
      watched_.push_back({upvalue, name, {source.file, *std::ranges::find_if(lines->second, is_inside)}});
    }
    remember(lua, function - 1);
  }
}

void Frozen::check() const {
  for (int function = 1; const Watched& one : watched_) {
    lua_getupvalue(store_, function, one.upvalue);
    const bool is_same =
        lua_rawequal(store_, -1, function + 1) != 0 || (is_nan(store_, -1) && is_nan(store_, function + 1));
    lua_pop(store_, 1);
    if (!is_same) {
      throw Error(one.assigned_at, fmt::format("it changes {}, which is declared outside the function; {} declare it "
                                               "inside",
                                               in_quotes(one.name), kNoState));
    }
    function += 2;
  }
}

void push_contents(lua_State* lua, int table) {
  table = lua_absindex(lua, table);
  if (lua_getmetatable(lua, table) != 0) {
    const bool is_frozen = lua_rawgetp(lua, -1, &kContentsKey) == LUA_TTABLE;
    lua_remove(lua, -2);
    if (is_frozen) {
      return;
    }
    lua_pop(lua, 1);
  }
  lua_pushvalue(lua, table);
}

}  // namespace croft::script
