#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "croft/algorithms/blocks/solid_meshes.hpp"
#include "croft/core/parallel.hpp"
#include "croft/core/spelling.hpp"
#include "croft/nodes/along_curves.hpp"
#include "croft/nodes/building_outputs.hpp"
#include "croft/nodes/mesh_settings.hpp"
#include "croft/nodes/written_walls.hpp"

namespace croft::nodes::walls {
namespace {

using namespace building_outputs;
using namespace written_walls;

constexpr std::array<std::string_view, 3> kTopNames{"sloped", "level", "stepped"};

constexpr Input<Curves> kPlan{"curves",
                              "The middles of the walls, at the height of the ground floor. A curve's attributes "
                              "`thickness`, `height`, `storeys` and `first_storey` hold for it alone. Its holes are "
                              "courtyards, and so is all of one with the tag `courtyard`."};
constexpr Param<Metres> kThickness{
    "thickness", "From face to face.", {.initial = 0.2, .min = 0.01, .max = 100, .unit = "m"}};
constexpr Param<Metres> kHeight{
    "height", "Of each storey, from floor to floor.", {.initial = 3, .min = 0.01, .max = 1000, .unit = "m"}};
constexpr Param<int> kStoreys{
    "storeys", "How many there are. The ground floor is storey 0.", {.initial = 1, .min = 1, .max = kMostStoreys}};
constexpr Choice<WallTop> kTop{
    "top", "On a slope, the top follows the curves; or is level over each building; or goes in steps.", kTopNames};
constexpr Param<Metres> kStepHeight{
    "step_height", "Of a stepped top.", {.initial = 0.5, .min = 0.01, .max = 1000, .unit = "m"}};
constexpr Input<Raster> kGround{
    "surface", "The ground, which foundations go down to.", {.otherwise = "walls start at their curves"}};
constexpr Param<Metres> kFoundation{"foundation_depth",
                                    "How far foundations go below the lowest ground.",
                                    {.initial = 0.3, .min = 0, .max = 1000, .unit = "m"}};
constexpr Input<Curves, Meshes> kStairwells{"stairwells",
                                            "Stairs, which open each floor and ceiling that they rise into; or closed "
                                            "curves, which open every floor above the ground floor.",
                                            {.otherwise = "none"}};
constexpr Param<Metres> kFloorThickness{
    "floor_thickness",
    "Of floors and ceilings.",
    {.min = 0.005, .max = 100, .unit = "m", .otherwise = "0.2, or at most half of `height`"}};
constexpr Param<Setting> kFloorColor{"floor_color", "As `color`, for floors.", kMeshColor.options};
constexpr Param<std::string> kFloorMaterial{"floor_material", "As `material`, for floors.", kMeshMaterial.options};
constexpr Param<Setting> kCeilingColor{"ceiling_color", "As `color`, for ceilings.", kMeshColor.options};
constexpr Param<std::string> kCeilingMaterial{"ceiling_material", "As `material`, for ceilings.",
                                              kMeshMaterial.options};

constexpr Output<Meshes> kSolids{"meshes", "The walls of each building, as one closed mesh."};
constexpr Output<Meshes> kFloors{"floors", "A slab under each room, with the attributes of `rooms`."};
constexpr Output<Meshes> kCeilings{"ceilings", "A slab over each room, where no floor is above it."};
constexpr Output<Curves> kRooms{"rooms",
                                "The outline of each room and courtyard, less its stairs, with `storey`, `room` (its "
                                "name), `courtyard`, `level`, `height`, `area` and `center`."};
constexpr Output<Curves> kFaces{
    "faces",
    "The foot of each wall face, between corners and openings, with the wall on its left. "
    "It has `storey`, `room`, `indoors`, `courtyard`, `opening`, `height` and `face_length`."};
constexpr Output<Curves> kSills{"openings",
                                "The sill of each opening, as wide as the wall, with `kind`, `storey`, `room` (on its "
                                "left), `other_room`, `outer`, `arch` and `opening_size`."};

// A curve's own number in place of a setting. Where other curves have the attribute, one without it holds 0.
double own_number(const Setup& setup, const Curves& curves, std::size_t row, const Pin& like, double otherwise) {
  const Values* values = curves.rows.attributes.find(like.name);
  if (values != nullptr && !is_numeric(values->type)) {
    setup.fail(kPlan, fmt::format("the curves' attribute {} is a {}; make it a number, or rename it",
                                  in_quotes(like.name), type_name(values->type)));
  }
  const double number = values != nullptr ? values->parts[0][row] : 0;
  const bool whole = like.param_kind != ParamKind::number;
  if (number != 0 &&
      (number < like.options.min || number > like.options.max || (whole && number != std::floor(number)))) {
    setup.fail(kPlan,
               fmt::format("a curve's attribute {} is {}; it must be a {}number from {} to {}", in_quotes(like.name),
                           number, whole ? "whole " : "", like.options.min, like.options.max));
  }
  return number != 0 ? number : otherwise;
}

std::vector<WallCurve> wall_curves(const Setup& setup, const Curves& curves) {
  static constexpr Param<int> kFirstStorey{"first_storey", "", {.min = 0, .max = kMostStoreys - 1}};
  static constexpr Param<int> kOpenToSky{"courtyard", "", {.min = 0, .max = 1}};
  std::vector<WallCurve> sources;
  for (std::size_t row = 0; row < curves.size(); ++row) {
    const auto own = [&](const Pin& like, double otherwise) { return own_number(setup, curves, row, like, otherwise); };
    const auto first = static_cast<int>(own(kFirstStorey, 0));
    // A wall with a height of its own is not repeated on every storey, unless it says so.
    const auto count = static_cast<int>(own(kStoreys, own(kHeight, 0) > 0 ? 1 : std::max(1, setup[kStoreys] - first)));
    sources.push_back({.curve = &curves[row],
                       .id = curves.rows.ids[row],
                       .thickness = own(kThickness, setup[kThickness]),
                       .height = own(kHeight, setup[kHeight]),
                       .first_storey = first,
                       .last_storey = first + count - 1,
                       .courtyard = own(kOpenToSky, 0) != 0});
  }
  return sources;
}

WallStyle style_from(const Setup& setup) {
  const WallStyle style{.storey_height = setup[kHeight],
                        .floor_thickness = setup.value_or(kFloorThickness, std::min(0.2, setup[kHeight] / 2)),
                        .top = setup[kTop],
                        .step_height = setup[kStepHeight],
                        .ground_spacing = setup.given(kGround) ? setup[kGround].spacing : 1,
                        .foundation_depth = setup[kFoundation]};
  if (style.floor_thickness >= style.storey_height) {
    setup.fail(kFloorThickness, R"("floor_thickness" leaves no room in a storey; make it less than "height")");
  }
  return style;
}

std::vector<Stairwell> stairwells_from(Setup& setup) {
  std::vector<Stairwell> wells;
  if (setup.given(kStairwells) && setup[kStairwells].kind == DataKind::meshes) {
    const auto stairs = setup.value<Meshes>(kStairwells);
    for (std::size_t index = 0; index < stairs.size(); ++index) {
      wells.push_back(stairwell_over(stairs[index]));
    }
  } else if (setup.given(kStairwells)) {
    const auto outlines = setup.value<Curves>(kStairwells);
    for (std::size_t index = 0; index < outlines.size(); ++index) {
      if (!outlines[index].closed()) {
        setup.fail(kStairwells, "a stairwell's curve is open; add closed = true to it");
      }
      wells.push_back({loops_of_area(outlines[index])});
    }
  }
  return wells;
}

void check_amounts(const Setup& setup, std::span<const WallCurve> sources, const BuildingRules& rules) {
  constexpr double kFacesOfPiece = 12, kFacesOfOpening = 16;
  Metres closest = kInfinity;
  for (const OpeningRule& rule : rules.openings) {
    closest = rule.spacing > 0 ? std::min(closest, std::max(rule.spacing, rule.width)) : closest;
  }
  double faces = 0, samples = 0;
  for (const WallCurve& source : sources) {
    const int storeys = source.last_storey - source.first_storey + 1;
    for (const Path& path : source.curve->paths) {
      for (std::size_t segment = 0; segment < path.segment_count(); ++segment) {
        const Vec3 way = path.vertices[path.after(segment)].position - path.vertices[segment].position;
        const double steps = rules.style.top == WallTop::stepped ? std::abs(way.z) / rules.style.step_height : 0;
        faces += storeys * (kFacesOfPiece * (1 + steps) + kFacesOfOpening * length(way.plan()) / closest);
        samples += setup.given(kGround) ? (length(way.plan()) + source.thickness) / rules.style.ground_spacing : 0;
      }
    }
  }
  check_face_count(faces, R"(give it fewer curves or "storeys", or raise "step_height" or the openings' "spacing")");
  along_curves::limit_amount(samples, setup.place(kGround));
}

// Everything that is settled while the node is planned.
struct Design {
  Curves curves;
  std::vector<WallCurve> sources;
  BuildingRules rules;
  std::vector<Location> opening_places, label_places;
  std::array<Material, 3> materials;
  bool on_ground = false;
  std::uint64_t salt = 0;
};

using Buildings = std::vector<std::unique_ptr<const Building>>;

void warn_of_misses(Run& run, const Design& design, const BuildingRules& rules, const Buildings& buildings) {
  std::set<std::pair<const OpeningRule*, std::size_t>> made;
  std::set<std::size_t> labelled;
  for (const auto& building : buildings) {
    std::ranges::for_each(building->openings(), [&](const Opening& one) { made.emplace(one.rule, one.place); });
    for (const Storey& storey : building->storeys()) {
      std::ranges::for_each(storey.rooms,
                            [&](const Room& room) { labelled.insert(room.labels.begin(), room.labels.end()); });
    }
  }
  for (std::size_t index = 0; index < rules.labels.size(); ++index) {
    if (const Vec2 at = rules.labels[index].at; !labelled.contains(index)) {
      run.warn({design.label_places[index],
                fmt::format("({:g}, {:g}) is in no room; move it, or close the walls round it", at.x, at.y)});
    }
  }
  for (std::size_t index = 0; index < rules.openings.size(); ++index) {
    const OpeningRule& rule = rules.openings[index];
    for (std::size_t place = 0; place < (rule.places ? rule.places->size() : 1); ++place) {
      if (made.contains({&rule, place})) {
        continue;
      }
      const OpeningPlace at = rule.places ? (*rule.places)[place] : OpeningPlace{};
      run.warn({design.opening_places[index],
                rule.places
                    ? fmt::format("the {} at ({:g}, {:g}) is left out; it needs a wall on storey {} within {} m, "
                                  "higher than its sill, with {:g} m free of corners and other openings",
                                  rule.kind, at.at.x, at.at.y, at.storey, kOpeningReach, rule.width)
                    : fmt::format("this gives no {}; no wall that it chooses has room for one", rule.kind)});
      break;
    }
  }
}

void warn_if_buried(Run& run, const WallStyle& style, const Building& building) {
  const auto buried = [&](const Wall& wall) {
    return wall.ends[0].heights.high < style.ground({&wall.ends[0].at, 1})[0];
  };
  if (const Vec2 at = building.walls()[0].ends[0].at; std::ranges::all_of(building.walls(), buried)) {
    run.warn({{},
              fmt::format("the walls at ({:g}, {:g}) are under the ground; give their curves heights, or lay them "
                          "on it with a `drape` node",
                          at.x, at.y)});
  }
}

// A single storey on a slope is most often a garden wall, whose slabs are not used.
void warn_if_slabs_float(Run& run, const Building& building) {
  const auto slopes = [](const Wall& wall) { return std::abs(wall.ends[0].base - wall.ends[1].base) > kJointDistance; };
  const auto wall = std::ranges::find_if(building.walls(), slopes);
  if (wall != building.walls().end() && !building.floors().empty()) {
    run.warn(
        {{},
         fmt::format(
             R"(the walls at ({:g}, {:g}) follow a slope, so their floors and ceilings do not meet them; set top = "level")",
             wall->ends[0].at.x, wall->ends[0].at.y)});
  }
}

void set_outputs(Run& run, const Design& design, const Buildings& buildings, const Points& rows) {
  const auto give = [&](const auto& pin, const AttributeTypes& types, const auto& make) {
    if (run.wants(pin)) {
      std::vector<decltype(make(*buildings[0]))> lists(buildings.size());
      parallel_for(buildings.size(), [&](std::size_t index) { lists[index] = make(*buildings[index]); });
      run.set(pin, gathered(std::move(lists), rows, types, combine(design.salt, hash_text(pin.name))));
    }
  };
  give(kSolids, {}, [&](const Building& building) {
    Solid solid = building.solid();
    solid.materials = {design.materials[0]};
    std::ranges::for_each(solid.faces, [](Face& face) { face.material = 0; });
    return solid.faces.empty() ? std::vector<Tagged<Mesh>>() : std::vector<Tagged<Mesh>>{{mesh_of(solid)}};
  });
  give(kFloors, room_attributes(), [&](const Building& one) { return slab_meshes(one.floors(), design.materials[1]); });
  give(kCeilings, room_attributes(),
       [&](const Building& one) { return slab_meshes(one.ceilings(), design.materials[2]); });
  give(kRooms, room_attributes(), room_curves);
  give(kFaces, face_attributes(), face_curves);
  give(kSills, opening_attributes(), opening_curves);
}

void evaluate(Run& run, const Design& design) {
  BuildingRules rules = design.rules;
  if (design.on_ground) {
    rules.style.ground = [&](std::span<const Vec2> places) {
      std::vector<double> x(places.size()), y(places.size());
      std::ranges::transform(places, x.begin(), &Vec2::x);
      std::ranges::transform(places, y.begin(), &Vec2::y);
      const Buffer<double> heights = run.survey().sample(kGround, x, y);
      return std::vector<double>(heights.begin(), heights.end());
    };
  }
  std::map<const Curve*, std::uint32_t> row_of;
  std::ranges::for_each(
      design.sources, [&](const WallCurve& source) { row_of.emplace(source.curve, &source - design.sources.data()); });
  const std::vector<std::vector<WallCurve>> groups = group_into_buildings(design.sources);
  Buildings buildings;
  std::vector<std::uint32_t> rows;
  for (const std::vector<WallCurve>& group : groups) {
    run.survey().check_cancelled();
    buildings.push_back(std::make_unique<const Building>(group, rules));
    rows.push_back(row_of.at(group[0].curve));
    if (buildings.back()->storeys().size() > 1) {
      warn_if_slabs_float(run, *buildings.back());
    }
    if (design.on_ground) {
      warn_if_buried(run, rules.style, *buildings.back());
    }
  }
  if (!buildings.empty()) {
    warn_of_misses(run, design, rules, buildings);
  }
  set_outputs(run, design, buildings, design.curves.rows.subset(rows));
}

Evaluate prepare(Setup& setup) {
  const auto curves = setup.value<Curves>(kPlan);
  WrittenRules written = read_rules(setup, curves);
  auto design = std::make_shared<const Design>(Design{
      .curves = curves,
      .sources = wall_curves(setup, curves),
      .rules = {style_from(setup), std::move(written.labels), std::move(written.openings), stairwells_from(setup)},
      .opening_places = std::move(written.opening_places),
      .label_places = std::move(written.label_places),
      .materials = {material_from(setup), material_from(setup, kFloorMaterial, kFloorColor),
                    material_from(setup, kCeilingMaterial, kCeilingColor)},
      .on_ground = setup.given(kGround),
      .salt = setup.salt()});
  check_amounts(setup, design->sources, design->rules);
  const auto declare = [&](const auto& pin, AttributeTypes own) {
    own.merge(types_of(curves.rows.attributes));
    setup[pin].attributes = std::move(own);
  };
  declare(kSolids, {});
  declare(kFloors, room_attributes());
  declare(kCeilings, room_attributes());
  declare(kRooms, room_attributes());
  declare(kFaces, face_attributes());
  declare(kSills, opening_attributes());
  return [design](Run& run) { evaluate(run, *design); };
}

}  // namespace

extern const NodeType kType{
    .name = "walls",
    .family = "Meshes",
    .summary = "Builds on a plan: mitred, joined walls with doors and windows, and the rooms that they enclose.",
    .reach = "the ground under the walls, and all of `points`",
    .pins = {kPlan,           kThickness,     kHeight,         kStoreys,         kTop,
             kStepHeight,     kGround,        kFoundation,     kOpenings,        kOpeningPoints,
             kRoomLabels,     kStairwells,    kFloorThickness, kMeshColor,       kMeshMaterial,
             kFloorColor,     kFloorMaterial, kCeilingColor,   kCeilingMaterial, kMeshRoughness,
             kMeshSurfaceTag, kSolids,        kFloors,         kCeilings,        kRooms,
             kFaces,          kSills},
    .example = R"(curves = "@yard"
thickness = 0.4
storeys = 2
top = "level"
surface = "@ground"
openings = [{ kind = "door", on = "courtyard", storey = 0 }, { kind = "window", on = "outer", spacing = 20 }])",
    .prepare = prepare,
};

}  // namespace croft::nodes::walls
