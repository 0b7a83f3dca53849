#pragma once

#include "croft/core/rotation.hpp"
#include "croft/script/stack.hpp"

namespace croft::script {

/// `vec` and `rotation`. Their values never change, so they may be kept anywhere.
void open_geometry(lua_State* lua);

void push_vector(lua_State* lua, Vec3 vector);
void push_rotation(lua_State* lua, Quat rotation);

/// A `vec`, or a list of two or three numbers. Every part is finite.
Vec3 vector_at(lua_State* lua, int index, std::string_view what);
Quat rotation_at(lua_State* lua, int index, std::string_view what);

}  // namespace croft::script
