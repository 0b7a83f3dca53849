#pragma once

#include <initializer_list>
#include <string_view>

#include "croft/graph/setting.hpp"
#include "croft/script/sandbox.hpp"

// Reading from Lua's stack, and writing to it. `what` names the value in the Error for one of another form.

namespace croft::script {

using Functions = std::initializer_list<luaL_Reg>;

/// As a user would say it: "a table", "the text \"oak\"", "nil".
std::string described(lua_State* lua, int index);

std::string_view text_at(lua_State* lua, int index, std::string_view what);
/// Finite, and never -0.
double number_at(lua_State* lua, int index, std::string_view what);
/// A plain value, or lists and maps of those, all placed at the running line.
Setting setting_at(lua_State* lua, int index, std::string_view what);

inline void push_text(lua_State* lua, std::string_view text) { lua_pushlstring(lua, text.data(), text.size()); }

/// Adds to the table on top.
void add_functions(lua_State* lua, Functions functions);
/// Pushes the metatable for one kind of userdata, which scripts cannot get at.
void push_new_class(lua_State* lua, const char* name, Functions functions);

template <class T>
T& push_object(lua_State* lua, const T& value, const char* class_name) {
  T* object = new (lua_newuserdatauv(lua, sizeof(T), 0)) T(value);
  luaL_setmetatable(lua, class_name);
  return *object;
}

/// Pushes a list of the table's keys, in an order that is the same in every run, and returns their number.
lua_Integer push_sorted_keys(lua_State* lua, int table);
/// Pushes the key that comes next in that order, if there is one. The table need not hold the one at `key` any more.
bool push_key_after(lua_State* lua, int table, int key);

}  // namespace croft::script
