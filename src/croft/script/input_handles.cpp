#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "croft/algorithms/raster/sampling.hpp"
#include "croft/core/spelling.hpp"
#include "croft/script/geometry.hpp"
#include "croft/script/handles.hpp"

namespace croft::script {
namespace {

constexpr const char* kInputClass = "input";
constexpr double kCostOfASearch = 100;
constexpr double kCostOfAHandle = 10;
// Far less than the engine's own.
constexpr Metres kReachSlack = 1e-7;

// A call of one of an input's methods, whose arguments are read in turn.
class Query {
 public:
  explicit Query(lua_State* state)
      : lua(state),
        session(Session::of(state)),
        index(self(state)),
        input(session.job().inputs[index]),
        data(session.input(index)) {}

  /// A point, a vector, or x and y.
  void read_place() {
    if (const RowHandle* handle = find_row(lua, next_)) {
      const RowSet& rows = rows_behind(session, *handle);
      place = rows.schema().is_of_points() ? rows.vector(handle->row, Field::x)
                                           : throw Error("only a point has a place; give a vector, or x and y");
      if (input.declared.kind == DataKind::points) {
        note_itself(rows, handle->row);
      }
    } else if (lua_type(lua, next_) == LUA_TNUMBER) {
      place = {number_at(lua, next_, "x"), number_at(lua, next_ + 1, "y")};
      has_height = false;
      ++next_;
    } else {
      place = vector_at(lua, next_, "the place");
    }
    ++next_;
  }

  /// By default, as far as the input may be read from the place.
  Metres read_radius() {
    const bool is_given = !lua_isnoneornil(lua, next_);
    const Metres radius = is_given               ? number_at(lua, next_, "the radius")
                          : input.declared.whole ? kInfinity
                                                 : input.reach;
    check_reach(radius);
    session.charge(kCostOfASearch);
    return radius;
  }

  void check_reach(Metres radius) const {
    const Vec2 away = place.plan() - session.element.place;
    const Metres needed = std::max(std::abs(away.x), std::abs(away.y)) + radius;
    if (!input.declared.whole && needed > input.reach + kReachSlack) {
      const std::optional<Amount>& reach = input.declared.reach;
      const std::string remedy = reach && reach->given.is_text()
                                     ? fmt::format("set {} = {:g} or more", reach->given.text, std::ceil(needed))
                                     : fmt::format("declare reach = {:g} or more for it, on line {}", std::ceil(needed),
                                                   input.declared.where.line);
      throw Error(fmt::format("it looks {:.4g} m away in {}, whose reach is {:g} m; {}", needed,
                              in_quotes(input.declared.name), input.reach, remedy));
    }
  }

  lua_State* lua;
  Session& session;
  std::uint32_t index;
  const JobInput& input;
  const InputData& data;
  Vec3 place;
  bool has_height = true;
  std::optional<std::uint64_t> own_id;

 private:
  static std::uint32_t self(lua_State* lua) {
    const auto* index = static_cast<const std::uint32_t*>(luaL_testudata(lua, 1, kInputClass));
    return index != nullptr ? *index
                            : throw Error("this is a method; call it with a colon, as in inputs.ground:at(x, y)");
  }

  // A moved copy has the same id, and is another point. The script may itself have moved this one.
  void note_itself(const RowSet& rows, std::uint32_t row) {
    const Points& points = data.rows().base();
    const auto is_at = [&](Vec3 where) {
      std::vector<std::uint32_t> there;
      data.tree(Measure::in_space).within(where, 0, there);
      return std::ranges::any_of(there, [&](std::uint32_t one) { return points.ids[one] == rows.id(row); });
    };
    if (is_at(place) || is_at(rows.base().position(rows.origin(row)))) {
      own_id = rows.id(row);
    }
  }

  int next_ = 2;
};

// A method that has been taken from one input may be given another.
Query query_of(lua_State* lua, DataKind kind) {
  Query query(lua);
  if (query.input.declared.kind != kind) {
    throw Error(fmt::format("this is a method of {}; call it on such an input", kind_name(kind)));
  }
  query.read_place();
  return query;
}

int give_rows(const Query& query, std::span<const std::uint32_t> rows) {
  query.session.charge(kCostOfAHandle * static_cast<double>(rows.size()));
  lua_createtable(query.lua, static_cast<int>(rows.size()), 0);
  for (lua_Integer at = 0; const std::uint32_t row : rows) {
    push_row(query.lua, query.index, row);
    lua_rawseti(query.lua, -2, ++at);
  }
  return 1;
}

int raster_value(lua_State* lua) {
  const Query query = query_of(lua, DataKind::raster);
  query.check_reach(0);
  query.session.charge(kCostOfAHandle);
  const auto [x, y, z] = query.place;
  const Region& area = query.input.area;
  if (query.input.declared.whole && (x < area.west || x > area.east || y < area.south || y > area.north)) {
    throw Error(fmt::format(R"(it reads {} at {:g}, {:g}, outside the node's area; give it a larger "area")",
                            in_quotes(query.input.declared.name), x, y));
  }
  lua_pushnumber(lua, sample(std::get<Raster>(query.data.data()), {&x, 1}, {&y, 1})[0]);
  return 1;
}

template <Measure Wanted>
int points_near(lua_State* lua) {
  Query query = query_of(lua, DataKind::points);
  const Measure measure = query.has_height ? Wanted : Measure::in_plan;
  const Points& points = query.data.rows().base();
  std::vector<std::uint32_t> rows;
  query.data.tree(measure).within(query.place, query.read_radius(), rows);
  std::erase_if(rows, [&](std::uint32_t row) { return points.ids[row] == query.own_id; });
  std::ranges::sort(rows, {}, [&](std::uint32_t row) {
    const Vec3 away = measured(points.position(row) - query.place, measure);
    return std::pair(dot(away, away), points.ids[row]);
  });
  return give_rows(query, rows);
}

template <Measure Wanted>
int nearest_point(lua_State* lua) {
  Query query = query_of(lua, DataKind::points);
  const auto found = query.data.tree(query.has_height ? Wanted : Measure::in_plan)
                         .nearest(query.place, query.read_radius(), query.own_id);
  if (!found) {
    lua_pushnil(lua);
    return 1;
  }
  push_row(lua, query.index, found->row);
  lua_pushnumber(lua, found->distance);
  return 2;
}

template <Measure Wanted>
int nearest_on_curves(lua_State* lua) {
  Query query = query_of(lua, DataKind::curves);
  const CurveIndex& curves = query.data.curves();
  const Metres radius = query.read_radius();
  const auto found = query.has_height && Wanted == Measure::in_space
                         ? curves.nearest(query.place, radius)
                         : curves.nearest_in_plan(query.place.plan(), radius);
  if (!found) {
    lua_pushnil(lua);
    return 1;
  }
  const Path& path = curves.path_of(*found);
  const Station station{found->segment, found->fraction};
  found->path == 0 ? push_station(lua, path, query.data.measures(found->curve).frames, station)
                   : push_station(lua, path, Frames(path), station);
  push_row(lua, query.index, found->curve);
  lua_setfield(lua, -2, "curve");
  lua_pushinteger(lua, found->side);
  lua_setfield(lua, -2, "side");
  lua_pushnumber(lua, found->distance);
  return 2;
}

int curves_contain(lua_State* lua) {
  const Query query = query_of(lua, DataKind::curves);
  query.check_reach(0);
  query.session.charge(kCostOfASearch);
  lua_pushboolean(lua, static_cast<int>(query.data.curves().areas().contains(query.place.plan())));
  return 1;
}

int list_rows(lua_State* lua) {
  const Query query(lua);
  check_is_whole(query.input);
  const RowSet& all = query.data.rows();
  std::vector<std::uint32_t> rows(all.size());
  std::iota(rows.begin(), rows.end(), 0);
  if (!lua_isnoneornil(lua, 2)) {
    const std::string_view name = text_at(lua, 2, "what to sort by");
    const Schema::Column* column = all.schema().find(name);
    if (column == nullptr || !is_numeric(column->type)) {
      throw Error(fmt::format("{} has no numeric attribute {}; name one, or use table.sort",
                              in_quotes(query.input.declared.name), in_quotes(name)));
    }
    std::ranges::stable_sort(rows, {}, [&](std::uint32_t row) { return all.get(row, column->first); });
  }
  return give_rows(query, rows);
}

int count_rows(lua_State* lua) {
  const Query query(lua);
  check_is_whole(query.input);
  lua_pushinteger(lua, static_cast<lua_Integer>(query.data.rows().size()));
  return 1;
}

int item_has_tag(lua_State* lua) {
  const ListedItem* item = Query(lua).input.item;
  lua_pushboolean(lua,
                  static_cast<int>(item != nullptr && item->tags.contains(std::string(text_at(lua, 2, "the tag")))));
  return 1;
}

std::span<const luaL_Reg> methods_of(DataKind kind) {
  static constexpr auto kMethods = std::to_array<luaL_Reg>({
      {"near", guarded<points_near<Measure::in_space>>},
      {"near_in_plan", guarded<points_near<Measure::in_plan>>},
      {"nearest", guarded<nearest_point<Measure::in_space>>},
      {"nearest_in_plan", guarded<nearest_point<Measure::in_plan>>},
      {"list", guarded<list_rows>},
      {"nearest", guarded<nearest_on_curves<Measure::in_space>>},
      {"nearest_in_plan", guarded<nearest_on_curves<Measure::in_plan>>},
      {"contains", guarded<curves_contain>},
      {"at", guarded<raster_value>},
  });
  const std::span all(kMethods);
  return kind == DataKind::points   ? all.subspan(0, 5)
         : kind == DataKind::curves ? all.subspan(4, 4)
                                    : all.subspan(kind == DataKind::raster ? 8 : 4, 1);
}

int input_member(lua_State* lua) {
  const std::uint32_t index = *static_cast<const std::uint32_t*>(lua_touserdata(lua, 1));
  const Session& session = Session::of(lua);
  const JobInput& input = session.job().inputs[index];
  if (lua_type(lua, 2) == LUA_TNUMBER) {
    check_is_whole(input);
    const lua_Integer number = lua_tointeger(lua, 2);
    const bool is_there = number >= 1 && std::cmp_less_equal(number, session.input(index).rows().size());
    is_there ? void(push_row(lua, index, static_cast<std::uint32_t>(number - 1))) : lua_pushnil(lua);
    return 1;
  }
  const std::string_view name = text_at(lua, 2, "a method's name");
  const std::span<const luaL_Reg> methods = methods_of(input.declared.kind);
  if (const auto method = std::ranges::find_if(methods, [&](const luaL_Reg& one) { return one.name == name; });
      method != methods.end()) {
    lua_pushcfunction(lua, method->func);
  } else if (name == "has_tag") {
    lua_pushcfunction(lua, guarded<item_has_tag>);
  } else if (name == "name") {
    push_text(lua, input.item != nullptr ? input.item->item_name : input.declared.name);
  } else {
    std::vector<std::string> known{"name", "has_tag"};
    std::ranges::transform(methods, std::back_inserter(known), &luaL_Reg::name);
    throw Error(fmt::format("an input of {} has no {}; {}", kind_name(input.declared.kind), in_quotes(name),
                            suggest(name, known)));
  }
  return 1;
}

}  // namespace

void check_is_whole(const JobInput& input) {
  if (input.declared.kind == DataKind::raster) {
    throw Error("a raster has no rows; read it with :at(x, y)");
  }
  if (!input.declared.whole) {
    throw Error(fmt::format(R"(it asks for all of {}, and sees only what is within its reach; ask for what is near, )"
                            R"(or declare an input with reach = "whole")",
                            in_quotes(input.declared.name)));
  }
}

void push_input(lua_State* lua, std::uint32_t input) { push_object(lua, input, kInputClass); }

void open_inputs(lua_State* lua) {
  push_new_class(lua, kInputClass, {{"__index", guarded<input_member>}, {"__len", guarded<count_rows>}});
  lua_pop(lua, 1);
}

}  // namespace croft::script
