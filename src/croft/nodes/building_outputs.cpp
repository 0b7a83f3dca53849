#include "croft/nodes/building_outputs.hpp"

#include <algorithm>

#include "croft/algorithms/blocks/solid_meshes.hpp"
#include "croft/algorithms/curves/segment_math.hpp"
#include "croft/algorithms/walls/plan_areas.hpp"
#include "croft/algorithms/walls/wall_faces.hpp"
#include "croft/core/hash.hpp"
#include "croft/data/point_rows.hpp"

namespace croft::nodes::building_outputs {
namespace {

// To a tenth of a millimetre, so that rounding elsewhere in the plan does not change it.
std::uint64_t id_of_spot(std::uint64_t hash, Vec2 place) {
  return combine_number(combine_number(hash, std::round(place.x * 1e4)), std::round(place.y * 1e4));
}

// A named room keeps its id when its walls move, unless it shares the name.
std::uint64_t id_of_room(const Slab& slab, std::span<const Slab> all) {
  const std::string& name = slab.room->name;
  const auto namesake = [&](const Slab& other) { return other.storey == slab.storey && other.room->name == name; };
  return !name.empty() && std::ranges::count_if(all, namesake) == 1 ? combine(slab.storey, hash_text(name))
                                                                    : id_of_spot(slab.storey, slab.room->outline[0][0]);
}

std::string name_or_blank(const Room* room) { return room != nullptr ? room->name : ""; }

Facts facts_of(const Slab& slab, std::span<const Polygon> areas) {
  double area = 0;
  std::ranges::for_each(areas, [&](const Polygon& polygon) { area += plan_area(polygon); });
  const Vec2 center =
      inner_place(*std::ranges::max_element(areas, {}, [](const Polygon& one) { return plan_area(one); }));
  return {{"storey", 1.0 * slab.storey},
          {"room", slab.room->name},
          {"courtyard", slab.room->courtyard ? 1.0 : 0.0},
          {"level", slab.room->level},
          {"height", slab.heights.high - slab.heights.low},
          {"area", area},
          {"center", Vec3{center.x, center.y, slab.room->level}}};
}

Path path_through(std::span<const Vec3> places, bool closed, std::uint64_t salt) {
  Path path{.closed = closed};
  for (std::size_t index = 0; index < places.size(); ++index) {
    const bool corner = closed || index == 0 || index + 1 == places.size();
    path.vertices.push_back({.position = places[index] + Vec3{},
                             .control = corner ? id_of_spot(combine(salt, index == 0), places[index].plan()) | 1 : 0,
                             .corner = corner});
  }
  return path;
}

template <class Shape>
Values column_named(std::string_view name, ValueType type, const std::vector<std::vector<Tagged<Shape>>>& lists) {
  Lexicon lexicon;
  std::array<std::vector<double>, 3> parts;
  for (const auto& list : lists) {
    for (const Tagged<Shape>& tagged : list) {
      const auto& fact = tagged.facts.at(name);
      const Vec3 value = type == ValueType::vector ? std::get<Vec3>(fact)
                         : type == ValueType::text ? Vec3{lexicon.add(std::get<std::string>(fact))}
                                                   : Vec3{std::get<double>(fact)};
      parts[0].push_back(value.x);
      parts[1].push_back(value.y);
      parts[2].push_back(value.z);
    }
  }
  lexicon.add("");
  return {type,
          {column_of(parts[0]), column_of(parts[1]), column_of(parts[2])},
          type == ValueType::text ? std::make_shared<const Lexicon>(std::move(lexicon)) : nullptr};
}

}  // namespace

AttributeTypes room_attributes() {
  return {{"storey", ValueType::integer}, {"room", ValueType::text},     {"courtyard", ValueType::boolean},
          {"level", ValueType::number},   {"height", ValueType::number}, {"area", ValueType::number},
          {"center", ValueType::vector}};
}

AttributeTypes face_attributes() {
  return {{"storey", ValueType::integer},    {"room", ValueType::text},     {"courtyard", ValueType::boolean},
          {"indoors", ValueType::boolean},   {"height", ValueType::number}, {"opening", ValueType::text},
          {"face_length", ValueType::number}};
}

AttributeTypes opening_attributes() {
  return {{"storey", ValueType::integer},     {"kind", ValueType::text},     {"room", ValueType::text},
          {"other_room", ValueType::text},    {"outer", ValueType::boolean}, {"arch", ValueType::boolean},
          {"opening_size", ValueType::vector}};
}

std::vector<Tagged<Mesh>> slab_meshes(std::span<const Slab> slabs, const Material& material) {
  std::vector<Tagged<Mesh>> meshes;
  for (const Slab& slab : slabs) {
    Solid solid = solid_of(slab);
    solid.materials = {material};
    meshes.push_back({mesh_of(solid), id_of_room(slab, slabs), facts_of(slab, slab.areas)});
  }
  return meshes;
}

std::vector<Tagged<Curve>> room_curves(const Building& building) {
  std::vector<Tagged<Curve>> curves;
  const std::vector<Slab> spaces = building.spaces();
  for (const Slab& space : spaces) {
    for (std::size_t part = 0; part < space.areas.size(); ++part) {
      Curve curve;
      for (const Loop& loop : space.areas[part]) {
        std::vector<Vec3> places;
        std::ranges::for_each(loop, [&](Vec2 at) { places.push_back({at.x, at.y, space.room->level}); });
        curve.paths.push_back(path_through(places, true, curve.paths.size()));
      }
      curves.push_back(
          {std::move(curve), combine(id_of_room(space, spaces), part), facts_of(space, {&space.areas[part], 1})});
    }
  }
  return curves;
}

std::vector<Tagged<Curve>> face_curves(const Building& building) {
  std::vector<Tagged<Curve>> curves;
  for (const Storey& storey : building.storeys()) {
    for (const WallFace& face : faces_of_walls(storey, building.openings())) {
      Metres span = 0;
      for (std::size_t index = 1; index < face.line.size(); ++index) {
        span += length((face.line[index] - face.line[index - 1]).plan());
      }
      const bool ring = face.line.front().plan() == face.line.back().plan();
      Path path = path_through(std::span(face.line).first(face.line.size() - (ring ? 1 : 0)), false, 0);
      if (ring) {
        path.closed = true;
        path.vertices.back() = {.position = path.vertices.back().position, .corner = false};
      }
      curves.push_back({{{std::move(path)}},
                        id_of_spot(id_of_spot(storey.number, face.line[0].plan()), face.line[1].plan()),
                        {{"storey", 1.0 * storey.number},
                         {"room", name_or_blank(face.room)},
                         {"courtyard", face.room != nullptr && face.room->courtyard ? 1.0 : 0.0},
                         {"indoors", is_indoors(face.room) ? 1.0 : 0.0},
                         {"height", face.height},
                         {"opening", face.opening != nullptr ? face.opening->rule->kind : ""},
                         {"face_length", span}}});
    }
  }
  return curves;
}

std::vector<Tagged<Curve>> opening_curves(const Building& building) {
  std::vector<Tagged<Curve>> curves;
  for (const Opening& opening : building.openings()) {
    const Vec3 size{opening.rule->width, opening.depth.high - opening.depth.low,
                    opening.heights.high - opening.heights.low};
    const Vec2 middle = opening.at - left_of(opening.direction) * opening.depth.at(0.5);
    const Vec3 sill{middle.x, middle.y, opening.heights.low};
    const Vec3 ahead = on_ground(opening.direction * (size.x / 2));
    Path path = path_through(std::array{sill - ahead, sill + ahead}, false, 0);
    for (PathVertex& vertex : path.vertices) {
      vertex.left_width = vertex.right_width = size.y / 2;
    }
    curves.push_back({{{std::move(path)}},
                      combine_number(id_of_spot(opening.storey, opening.at), opening.rule->sill),
                      {{"storey", 1.0 * opening.storey},
                       {"kind", opening.rule->kind},
                       {"room", name_or_blank(opening.left)},
                       {"other_room", name_or_blank(opening.right)},
                       {"outer", is_indoors(opening.left) != is_indoors(opening.right) ? 1.0 : 0.0},
                       {"arch", opening.rule->arch ? 1.0 : 0.0},
                       {"opening_size", size}}});
  }
  return curves;
}

template <class Shape>
Shapes<Shape> gathered(std::vector<std::vector<Tagged<Shape>>> lists, const Points& buildings,
                       const AttributeTypes& types, std::uint64_t salt) {
  ShapesMaker<Shape> maker(buildings);
  for (std::size_t building = 0; building < lists.size(); ++building) {
    for (Tagged<Shape>& tagged : lists[building]) {
      maker.add(std::move(tagged.shape), building, combine(combine(salt, buildings.ids[building]), tagged.id));
    }
  }
  Shapes<Shape> shapes = maker.finish();
  for (const auto& [name, type] : types) {
    shapes.rows.attributes.set(name, column_named(name, type, lists));
  }
  return shapes;
}

template Curves gathered(std::vector<std::vector<Tagged<Curve>>>, const Points&, const AttributeTypes&, std::uint64_t);
template Meshes gathered(std::vector<std::vector<Tagged<Mesh>>>, const Points&, const AttributeTypes&, std::uint64_t);

}  // namespace croft::nodes::building_outputs
