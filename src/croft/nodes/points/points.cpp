#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "croft/core/maths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/data/model.hpp"
#include "croft/data/point_rows.hpp"
#include "croft/graph/node.hpp"
#include "croft/graph/setting_attributes.hpp"

namespace croft::nodes::points {
namespace {

constexpr Param<Places> kAt{
    "at",
    "The points. One may also have `rotation` (degrees about X, Y, then Z), `yaw`, `scale`, `bounds_min`, "
    "`bounds_max`, `density`, `steepness`, `color`, `name`, `parent` (another's name), `asset`, `tags` and any "
    "attribute. A child's place is not relative to its parent's.",
    {.min = -kWorldLimit, .max = kWorldLimit, .unit = "m"}};
constexpr Input<Raster> kSurface{
    "surface", "The ground that z is measured from: for a child, under its first ancestor.", {.otherwise = "z = 0"}};
constexpr Output<Points> kPoints{"points", "The points. An id comes from the name, or else from x and y."};

constexpr Param<Vec3> kRotation{"rotation", "", {.min = -3600, .max = 3600, .unit = "degrees"}};
constexpr Param<double> kYaw{"yaw", "", {.min = -3600, .max = 3600, .unit = "degrees"}};
constexpr Param<Vec3> kScale{"scale", "", {.min = -1e4, .max = 1e4, .uniform = true}};
constexpr Param<Vec3> kBoundsMin{"bounds_min", "", {.min = -1e5, .max = 1e5, .unit = "m", .uniform = true}};
constexpr Param<Vec3> kBoundsMax{"bounds_max", "", {.min = -1e5, .max = 1e5, .unit = "m", .uniform = true}};
constexpr Param<double> kDensity{"density", "", {.min = 0, .max = 1}};
constexpr Param<double> kSteepness{"steepness", "", {.min = 0, .max = 1}};
constexpr Param<Vec3> kColor{"color", "", {.min = 0, .max = 1, .uniform = true}};
constexpr Param<std::string> kName{"name", ""};
constexpr Param<std::string> kParent{"parent", ""};
constexpr Param<std::string> kAsset{kAssetAttribute, ""};

template <class T>
T detail(const Place& place, const Param<T>& pin, const T& otherwise = {}) {
  const Setting* given = place.details.find(pin.name);
  return given != nullptr ? read_setting(pin, *given) : otherwise;
}

template <class T>
std::vector<T> details(const Places& places, const Param<T>& pin, T otherwise) {
  std::vector<T> values(places.size());
  std::ranges::transform(places, values.begin(), [&](const Place& place) { return detail(place, pin, otherwise); });
  return values;
}

PointRow row_for(const Place& place, std::span<const Asset> assets) {
  PointRow row{.position = place.at,
               .rotation = turn_about({0, 0, 1}, detail(place, kYaw)) * from_angles(detail(place, kRotation)),
               .scale = detail(place, kScale, {1, 1, 1})};
  const auto asset = std::ranges::find(assets, detail(place, kAsset), &Asset::name);
  const Box usual = asset != assets.end() ? asset->bounds : row.bounds;
  row.bounds = {detail(place, kBoundsMin, usual.min), detail(place, kBoundsMax, usual.max)};
  if (const Vec3 size = row.bounds.size(); std::min({size.x, size.y, size.z}) < 0) {
    throw Error(place.details.where, R"("bounds_min" is above "bounds_max"; give both, the lower one first)");
  }
  return row;
}

// Each point's parent, or the point itself.
std::vector<std::uint32_t> parent_rows(const Places& places) {
  std::map<std::string, std::uint32_t> named;
  std::vector<std::string> names;
  for (std::uint32_t row = 0; row < places.size(); ++row) {
    if (const std::string name = detail(places[row], kName); !name.empty()) {
      if (!named.emplace(names.emplace_back(name), row).second) {
        throw Error(places[row].details.where, fmt::format("two points are named {}; rename one", in_quotes(name)));
      }
    }
  }
  std::vector<std::uint32_t> parents(places.size());
  for (std::uint32_t row = 0; row < places.size(); ++row) {
    const std::string parent = detail(places[row], kParent);
    const auto found = named.find(parent);
    if (!parent.empty() && found == named.end()) {
      throw Error(places[row].details.where,
                  fmt::format("no point is named {}; {}", in_quotes(parent),
                              names.empty() ? R"(give the parent a "name")" : suggest(parent, names)));
    }
    parents[row] = parent.empty() ? row : found->second;
  }
  return parents;
}

std::vector<std::uint32_t> root_rows(const Places& places, std::span<const std::uint32_t> parents) {
  std::vector<std::uint32_t> roots(parents.begin(), parents.end());
  // Each round doubles the generations that have been climbed.
  for (std::size_t climbed = 1; climbed < roots.size(); climbed *= 2) {
    std::ranges::transform(roots, roots.begin(), [&](std::uint32_t row) { return roots[row]; });
  }
  for (const std::uint32_t root : roots) {
    if (!detail(places[root], kParent).empty()) {
      throw Error(places[root].details.where,
                  fmt::format(R"({} is its own ancestor; remove a "parent")", in_quotes(detail(places[root], kName))));
    }
  }
  return roots;
}

Points points_at(const Places& places, std::span<const std::uint32_t> parents, const Setup& setup) {
  std::vector<PointRow> rows;
  std::vector<Setting> maps;
  std::map<std::uint64_t, std::uint64_t> repeats;
  for (const Place& place : places) {
    const std::string name = detail(place, kName);
    const std::uint64_t key =
        name.empty() ? combine_number(combine_number(0, place.at.x), place.at.y) : hash_text(name);
    rows.push_back(row_for(place, setup.assets()));
    rows.back().id = combine(combine(setup.salt(), key), repeats[key]++);
    maps.push_back(place.details);
  }
  for (std::size_t row = 0; row < rows.size(); ++row) {
    rows[row].parent = parents[row] == row ? 0 : rows[parents[row]].id;
  }
  Points made = points_from(rows);
  made[Field::density] = column_of(details(places, kDensity, 1.0));
  made[Field::steepness] = column_of(details(places, kSteepness, 1.0));
  set_vectors(made, Field::red, details(places, kColor, {1, 1, 1}));
  made.attributes = attributes_from(maps, {kRotation.name, kYaw.name, kScale.name, kBoundsMin.name, kBoundsMax.name,
                                           kDensity.name, kSteepness.name, kColor.name, kParent.name});
  return made;
}

Evaluate prepare(Setup& setup) {
  const Places places = setup[kAt];
  const std::vector<std::uint32_t> parents = parent_rows(places);
  const std::vector<std::uint32_t> roots = root_rows(places, parents);
  Points made = points_at(places, parents, setup);
  made[Field::anchor_x] = made[Field::x].subset(roots);
  made[Field::anchor_y] = made[Field::y].subset(roots);
  if (setup.given(kSurface)) {
    setup.lay_on(kSurface, kPoints, made);
  }
  return setup.give({made});
}

}  // namespace

extern const NodeType kType{
    .name = "points",
    .family = "Point sources",
    .summary = "Points at places that you list. With names and parents, they are an assembly.",
    .pins = {kAt, kSurface, kPoints},
    .example = R"(surface = "@ground"
at = [
  ["$east - 12", "$north + 3"],
  { at = ["$east", "$north", 0], name = "tree", asset = "pine", yaw = 30 },
  { at = ["$east + 15", "$north", 1], parent = "tree", scale = 0.5, tags = ["loose"] },
])",
    .prepare = prepare,
};

}  // namespace croft::nodes::points
