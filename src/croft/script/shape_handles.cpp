#include <fmt/core.h>

#include <algorithm>

#include "croft/algorithms/curves/spline.hpp"
#include "croft/algorithms/mesh/mesh_builder.hpp"
#include "croft/graph/setting_color.hpp"
#include "croft/script/geometry.hpp"
#include "croft/script/handles.hpp"

namespace croft::script {
namespace {

constexpr double kCostOfAVertex = 50;

// Null unless it is a row of an input of such shapes.
template <class Shape>
const Shape* find_shape(const Session& session, const RowHandle* handle) {
  const auto* all = handle != nullptr && handle->input != RowHandle::kResults
                        ? std::get_if<Shapes<Shape>>(&session.input(handle->input).data())
                        : nullptr;
  return all != nullptr ? &(*all)[handle->row] : nullptr;
}

template <class Shape>
const Shape& self_shape(lua_State* lua) {
  const auto* shape = find_shape<Shape>(Session::of(lua), find_row(lua, 1));
  return shape != nullptr ? *shape : throw Error("this is a method; call it with a colon, as in curve:at(10)");
}

void append_vector(lua_State* lua, Vec3 vector) {
  Sandbox::of(lua).charge(kCostOfAVertex);
  push_vector(lua, vector);
  lua_rawseti(lua, -2, static_cast<lua_Integer>(lua_rawlen(lua, -2)) + 1);
}

int place_along(lua_State* lua) {
  const Path& path = self_shape<Curve>(lua).paths[0];
  const RowHandle& handle = *find_row(lua, 1);
  check_is_whole(Session::of(lua).job().inputs[handle.input]);
  const auto& [ruler, frames] = Session::of(lua).input(handle.input).measures(handle.row);
  push_station(lua, path, frames, ruler.station_at(number_at(lua, 2, "the distance")));
  return 1;
}

int control_points(lua_State* lua) {
  const Path& path = self_shape<Curve>(lua).paths[0];
  check_is_whole(Session::of(lua).job().inputs[find_row(lua, 1)->input]);
  lua_newtable(lua);
  for (const PathVertex& vertex : path.vertices) {
    if (vertex.control != 0) {
      append_vector(lua, vertex.position);
    }
  }
  return 1;
}

int mesh_triangles(lua_State* lua) {
  const Mesh& mesh = self_shape<Mesh>(lua);
  lua_newtable(lua);
  for (std::size_t face = 0; face < mesh.face_count(); ++face) {
    lua_createtable(lua, 3, 0);
    std::ranges::for_each(mesh.face(face), [&](Vec3 corner) { append_vector(lua, corner); });
    lua_rawseti(lua, -2, static_cast<lua_Integer>(face) + 1);
  }
  return 1;
}

// Calls `read` with each entry of a list on top of the stack. Pops the list.
template <class Read>
void read_list(lua_State* lua, std::string_view what, const Read& read) {
  if (!lua_istable(lua, -1)) {
    throw Error(fmt::format("{} is {}; it must be a list", what, described(lua, -1)));
  }
  for (lua_Integer at = 1; lua_geti(lua, -1, at) != LUA_TNIL; ++at) {
    const int top = lua_gettop(lua);
    Sandbox::of(lua).charge(kCostOfAVertex);
    read();
    lua_settop(lua, top - 1);
  }
  lua_pop(lua, 2);
}

std::vector<Vec3> places_under(lua_State* lua, int table, const char* key) {
  std::vector<Vec3> places;
  lua_getfield(lua, table, key);
  read_list(lua, key, [&] {
    const RowHandle* row = find_row(lua, -1);
    const RowSet* rows = row != nullptr ? &rows_behind(Session::of(lua), *row) : nullptr;
    const Vec3 place = places.emplace_back(rows != nullptr && rows->schema().is_of_points()
                                               ? rows->vector(row->row, Field::x)
                                               : vector_at(lua, lua_gettop(lua), "a place"));
    if (length(place) >= kWorldLimit) {
      throw Error(fmt::format("a place is more than {} km from the origin; move it nearer", kWorldLimit / 1000));
    }
  });
  return places;
}

bool is_set(lua_State* lua, int table, const char* key) {
  lua_getfield(lua, table, key);
  const bool set = lua_toboolean(lua, -1) != 0;
  lua_pop(lua, 1);
  return set;
}

Material material_at(lua_State* lua, int table) {
  Vec3 color{0.5, 0.5, 0.5};
  if (lua_getfield(lua, table, "color") != LUA_TNIL) {
    Setting written = setting_at(lua, -1, "color");
    written.key = "color";
    color = linear_color(written);
  }
  lua_pop(lua, 1);
  return {.color = {color.x, color.y, color.z, 1}};
}

}  // namespace

void push_station(lua_State* lua, const Path& path, const Frames& frames, Station station) {
  Sandbox::of(lua).charge(kCostOfAVertex);
  const PathVertex vertex = vertex_at(path, station);
  lua_createtable(lua, 0, 8);
  push_vector(lua, vertex.position);
  lua_setfield(lua, -2, "position");
  push_vector(lua, frames.direction(station));
  lua_setfield(lua, -2, "direction");
  lua_pushnumber(lua, vertex.left_width);
  lua_setfield(lua, -2, "left_width");
  lua_pushnumber(lua, vertex.right_width);
  lua_setfield(lua, -2, "right_width");
}

bool push_shape_member(lua_State* lua, const RowHandle& handle, std::string_view name) {
  const Session& session = Session::of(lua);
  const auto* curve = find_shape<Curve>(session, &handle);
  const auto* mesh = find_shape<Mesh>(session, &handle);
  if (curve != nullptr && (name == "closed" || name == "curve_length")) {
    check_is_whole(session.job().inputs[handle.input]);
    name == "closed" ? lua_pushboolean(lua, static_cast<int>(curve->closed()))
                     : lua_pushnumber(lua, session.input(handle.input).measures(handle.row).ruler.length());
  } else if (curve != nullptr && (name == "at" || name == "control_points")) {
    lua_pushcfunction(lua, name == "at" ? guarded<place_along> : guarded<control_points>);
  } else if (mesh != nullptr && (name == "bounds_min" || name == "bounds_max")) {
    Sandbox::of(lua).charge(static_cast<double>(mesh->positions.size()));
    push_vector(lua, name == "bounds_min" ? bounds_of(*mesh).min : bounds_of(*mesh).max);
  } else if (mesh != nullptr && name == "triangles") {
    lua_pushcfunction(lua, guarded<mesh_triangles>);
  } else {
    return false;
  }
  return true;
}

Curve curve_at(lua_State* lua, int index, std::uint64_t id) {
  const bool has_width = lua_getfield(lua, index, "width") != LUA_TNIL;
  const Metres half = has_width ? std::clamp(number_at(lua, -1, "width"), 0.0, kWorldLimit) / 2 : 0;
  lua_pop(lua, 1);
  Path controls{.closed = is_set(lua, index, "closed")};
  const bool corner = !is_set(lua, index, "smooth");
  for (const Vec3 place : places_under(lua, index, "through")) {
    controls.vertices.push_back({place, half, half, 0, combine(id, controls.vertices.size()) | 1, corner});
  }
  const std::optional<Path> distinct = tidied(std::move(controls));
  std::optional<Path> path = distinct ? spline_through(*distinct) : std::nullopt;
  if (!path) {
    throw Error("a curve needs two different places in `through`, or three if it is closed; add some");
  }
  return {{std::move(*path)}};
}

Mesh mesh_at(lua_State* lua, int index) {
  const std::vector<Vec3> vertices = places_under(lua, index, "vertices");
  MeshBuilder builder({material_at(lua, index)});
  lua_getfield(lua, index, "faces");
  read_list(lua, "faces", [&] {
    std::vector<Corner> corners;
    read_list(lua, "a face", [&] {
      const lua_Integer vertex = lua_tointeger(lua, -1);
      if (vertex < 1 || std::cmp_greater(vertex, vertices.size())) {
        throw Error(fmt::format("a face holds {}; give the numbers of its vertices, from 1 to {}", described(lua, -1),
                                vertices.size()));
      }
      corners.push_back({vertices[vertex - 1]});
    });
    if (corners.size() < 3) {
      throw Error(fmt::format("a face has {} vertices; give it three or more", corners.size()));
    }
    builder.add_polygon(corners);
  });
  return builder.face_count() > 0 ? builder.finish() : throw Error("the mesh has no faces; list some in `faces`");
}

}  // namespace croft::script
