#include <fmt/core.h>

#include <algorithm>

#include "croft/core/spelling.hpp"
#include "croft/script/handles.hpp"

namespace croft::script {
namespace {

constexpr const char* kOutputClass = "output";
constexpr double kCostOfARow = 50;

// A call of an output's add() or keep(): the output, perhaps a row to start from, and perhaps a table of values.
class Addition {
 public:
  explicit Addition(lua_State* lua)
      : lua_(lua), session_(Session::of(lua)), job_(session_.job()), output_(self(lua)), from_(find_row(lua, 2)) {
    if (session_.results == nullptr) {
      throw Error("nothing can be added here; give the results with `return`");
    }
    values_ = from_ != nullptr ? 3 : 2;
    lua_settop(lua, values_);
    if (lua_isnil(lua, values_)) {
      lua_newtable(lua);
      lua_replace(lua, values_);
    } else if (!lua_istable(lua, values_)) {
      throw Error(fmt::format("the values are {}; give a table, such as {{ x = 1 }}", described(lua, values_)));
    }
    session_.charge(kCostOfARow);
  }

  int add() {
    const bool per_point = is_tiled(*job_.declared().form);
    if (per_point && ++session_.emitted > job_.emits) {
      throw Error(
          fmt::format("it adds more than the {} points that the node declares for one call; write {{ emits = {} "
                      "}} or more after the function",
                      job_.emits, session_.emitted));
    }
    const std::uint64_t source = from_ != nullptr ? source_rows().id(from_->row) : 0;
    const bool has_parent = from_ != nullptr && source_rows().schema().is_of_points();
    RowSet& rows = session_.results->rows;
    const std::uint64_t parent = per_point ? rows.id(session_.element.row) : has_parent ? source : 0;
    const std::uint32_t row = rows.add(session_.element.row, new_id(source), parent);
    if (from_ != nullptr) {
      rows.copy_values(row, source_rows(), from_->row);
    }
    // It belongs to the tile of the point that the call is for, and may stand on no other point's ground.
    for (const Field field : {Field::anchor_x, Field::anchor_y, Field::surface}) {
      if (const double own = rows.get(session_.element.row, field); per_point && rows.get(row, field) != own) {
        rows.set(row, field, own);
      }
    }
    make_shape(row);
    return finish(row, true);
  }

  int keep() {
    if (is_tiled(*job_.declared().form)) {
      throw Error("keep() is for node.whole and node.iterate; here, return the output that the point goes to");
    }
    if (from_ == nullptr || from_->input == RowHandle::kResults || job_.inputs[from_->input].declared.kind != kind()) {
      throw Error(fmt::format("keep() takes one of an input's {}; use add() for anything else", unit_name(kind(), 2)));
    }
    Results& results = *session_.results;
    const std::uint32_t row = results.rows.add(0, source_rows().id(from_->row), source_rows().parent(from_->row));
    results.rows.copy_values(row, source_rows(), from_->row);
    for (const auto& [name, type] : source_rows().schema().attributes()) {
      if (session_.printed.empty() && !name.empty() && results.rows.schema().find(name) == nullptr) {
        session_.printed.push_back(
            {session_.here(),
             fmt::format(
                 R"(keep() leaves out {0}, which the first input lacks; declare it, as node.attribute({0}, "{1}"))",
                 in_quotes(name), type_name(type))});
      }
    }
    const Data& data = session_.input(from_->input).data();
    if (const auto* curves = std::get_if<Curves>(&data)) {
      results.curves[row] = curves->shared(from_->row);
    } else if (const auto* meshes = std::get_if<Meshes>(&data)) {
      results.meshes[row] = meshes->shared(from_->row);
    }
    return finish(row, false);
  }

 private:
  static std::uint32_t self(lua_State* lua) {
    const std::optional<std::uint32_t> output = find_output(lua, 1);
    return output ? *output : throw Error("this is a method; call it with a colon, as in outputs.points:add { x = 1 }");
  }

  const DeclaredOutput& declared() const { return job_.declared().outputs[output_]; }
  DataKind kind() const { return declared().kind; }
  const RowSet& source_rows() const { return rows_behind(session_, *from_); }

  // With a key, it does not depend on what else has been added, nor on the iteration.
  std::uint64_t new_id(std::uint64_t source) {
    const std::uint64_t base = combine(combine(job_.salt, hash_text(declared().name)), source);
    const std::uint64_t of_call = combine(base, session_.element.id);
    const int type = lua_getfield(lua_, values_, "key");
    if (type == LUA_TNIL) {
      return combine(of_call, session_.added[base]++);
    }
    int is_whole = 0;
    const lua_Integer whole = type == LUA_TNUMBER ? lua_tointegerx(lua_, -1, &is_whole) : 0;
    if (is_whole == 0 && type != LUA_TSTRING) {
      throw Error(fmt::format("the key is {}; give a whole number or a text", described(lua_, -1)));
    }
    const std::uint64_t key =
        is_whole != 0 ? mix(~static_cast<std::uint64_t>(whole)) : hash_text(text_at(lua_, -1, ""));
    const std::uint64_t id = combine(is_tiled(*job_.declared().form) ? of_call : base, key);
    if (!session_.keyed.insert(id).second) {
      throw Error(fmt::format("the key {} is used twice; give each its own", described(lua_, -1)));
    }
    return id;
  }

  void make_shape(std::uint32_t row) {
    Results& results = *session_.results;
    if (kind() == DataKind::curves) {
      results.curves[row] = std::make_shared<const Curve>(curve_at(lua_, values_, results.rows.id(row)));
      results.amount += results.curves[row]->paths[0].vertices.size();
    } else if (kind() == DataKind::meshes) {
      results.meshes[row] = std::make_shared<const Mesh>(mesh_at(lua_, values_));
      results.amount += results.meshes[row]->face_count();
    }
  }

  bool is_of_shape(std::string_view key) const {
    return (kind() == DataKind::curves && std::ranges::count(kCurveKeys, key) > 0) ||
           (kind() == DataKind::meshes && std::ranges::count(kMeshKeys, key) > 0);
  }

  int finish(std::uint32_t row, bool is_new) {
    Results& results = *session_.results;
    if (++results.amount > Results::kMostAmount && !is_tiled(*job_.declared().form)) {
      session_.stop(Results::too_many());
    }
    // By the alphabet, a whole vector comes before its parts: `position` before `x`, and `scale` before `sx`.
    const lua_Integer count = push_sorted_keys(lua_, values_);
    for (lua_Integer at = 1; at <= count; ++at) {
      lua_rawgeti(lua_, -1, at);
      const std::string_view key = text_at(lua_, -1, "the name of a value");
      lua_pushvalue(lua_, -1);
      lua_gettable(lua_, values_);
      if (!is_new || (key != "key" && !is_of_shape(key))) {
        set_column(lua_, row, key, lua_gettop(lua_));
      }
      lua_pop(lua_, 2);
    }
    for (const Field field : {Field::x, Field::sx, Field::min_x}) {
      if (from_ != nullptr && kind() == DataKind::points) {
        check_spill(session_, row, field);
      }
    }
    results.send(row, output_);
    push_row(lua_, RowHandle::kResults, row);
    return 1;
  }

  lua_State* lua_;
  Session& session_;
  const Job& job_;
  std::uint32_t output_;
  const RowHandle* from_;
  int values_ = 0;
};

int add_row(lua_State* lua) { return Addition(lua).add(); }
int keep_row(lua_State* lua) { return Addition(lua).keep(); }

int output_member(lua_State* lua) {
  const std::string_view name = text_at(lua, 2, "a method's name");
  if (name != "add" && name != "keep") {
    throw Error(fmt::format("an output has no {}; use add() or keep()", described(lua, 2)));
  }
  lua_pushcfunction(lua, name == "add" ? guarded<add_row> : guarded<keep_row>);
  return 1;
}

}  // namespace

void push_output(lua_State* lua, std::uint32_t output) { push_object(lua, output, kOutputClass); }

std::optional<std::uint32_t> find_output(lua_State* lua, int index) {
  const auto* output = static_cast<const std::uint32_t*>(luaL_testudata(lua, index, kOutputClass));
  return output != nullptr ? std::optional(*output) : std::nullopt;
}

void open_outputs(lua_State* lua) {
  push_new_class(lua, kOutputClass, {{"__index", guarded<output_member>}});
  lua_pop(lua, 1);
}

}  // namespace croft::script
