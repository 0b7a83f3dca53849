#pragma once

#include "croft/script/sandbox.hpp"

// The parts of Lua's standard library that scripts have. Each gives the same result in every run and on every machine,
// and pays for its time in instructions.

namespace croft::script {

/// `pairs`, `pcall`, `print` and the other functions with no table of their own.
void open_basics(lua_State* lua);
/// `string` and `table`.
void open_texts_and_lists(lua_State* lua);
/// `math`, and the operator `^`.
void open_maths(lua_State* lua);

/// Pushes a value as a text that holds no address.
std::string_view push_as_text(lua_State* lua, int index);

/// Pushes a new table with only those functions and values of one of Lua's libraries.
void push_part_of(lua_State* lua, lua_CFunction open_library, std::initializer_list<const char*> names);

}  // namespace croft::script
