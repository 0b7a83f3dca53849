#pragma once

#include "croft/script/session.hpp"
#include "croft/script/stack.hpp"

// The objects through which a script reads its inputs and writes its outputs.

namespace croft::script {

/// A point, a curve, a mesh or a table's row.
struct RowHandle {
  static constexpr std::uint32_t kResults = ~0U;

  /// Among the job's inputs, or else among the results, where it may be changed.
  std::uint32_t input = kResults;
  std::uint32_t row = 0;
  std::uint64_t call = 0;
};

void open_rows(lua_State* lua);
RowHandle& push_row(lua_State* lua, std::uint32_t input, std::uint32_t row);
/// Null if it is something else.
const RowHandle* find_row(lua_State* lua, int index);
const RowSet& rows_behind(const Session& session, const RowHandle& handle);
/// Writes the value at `index` to a row of the results.
void set_column(lua_State* lua, std::uint32_t row, std::string_view name, int index);
/// Throws an Error if a row of the results has moved or grown, in the vector that holds that field, by more than the
/// node declared.
void check_spill(const Session& session, std::uint32_t row, Field written);

void open_inputs(lua_State* lua);
void push_input(lua_State* lua, std::uint32_t input);
/// Throws an Error unless the script may see all of the input.
void check_is_whole(const JobInput& input);

/// Pushes a member that only a curve or a mesh has. False if the row is neither, or has no such member.
bool push_shape_member(lua_State* lua, const RowHandle& handle, std::string_view name);
/// Pushes a table that describes a place on a curve.
void push_station(lua_State* lua, const Path& path, const Frames& frames, Station station);

void open_outputs(lua_State* lua);
void push_output(lua_State* lua, std::uint32_t output);
std::optional<std::uint32_t> find_output(lua_State* lua, int index);

/// From the keys of the table at `index` that are listed here.
inline constexpr std::array<std::string_view, 4> kCurveKeys{"through", "closed", "smooth", "width"};
inline constexpr std::array<std::string_view, 3> kMeshKeys{"vertices", "faces", "color"};
Curve curve_at(lua_State* lua, int index, std::uint64_t id);
Mesh mesh_at(lua_State* lua, int index);

}  // namespace croft::script
