#include "croft/world/drawing/earthworks.hpp"

#include <algorithm>

#include "croft/graph/references.hpp"
#include "croft/world/rules/planting.hpp"

namespace croft::drawing {
namespace {

const WrittenNode* node_of_wire(const WrittenWorld& world, const Setting& wire) {
  return world.main().find(WireName::from(std::string_view(wire.text).substr(1)).node);
}

// The nodes that the heights pass through, from the last backwards.
std::vector<const WrittenNode*> reshapers_of(const WrittenWorld& world, const Setting& ground) {
  std::vector<const WrittenNode*> chain;
  for (const WrittenNode* node = node_of_wire(world, ground);
       node != nullptr && std::ranges::count(chain, node) == 0;) {
    chain.push_back(node);
    const char* input = has_type(node, "sculpt") ? "base" : node->subgraph != nullptr ? "ground" : "terrain";
    node = source_at(world, *node, input);
  }
  return chain;
}

// Null unless the node is a `carve` of graded curves.
const WrittenNode* grade_carved_by(const WrittenWorld& world, const WrittenNode* node) {
  const WrittenNode* grade = has_type(node, "carve") ? source_at(world, *node, "curves") : nullptr;
  return has_type(grade, "grade") && wire_at(*node, "terrain") != nullptr ? grade : nullptr;
}

bool flows(const WrittenNode& grade) {
  const Setting* downhill = grade.body.find("downhill");
  return downhill != nullptr && downhill->number != 0;
}

// The heights before the last carvings, and the roads among those that bridge nothing yet.
struct Uncarved {
  Setting ground;
  std::vector<std::string> roads;
};

Uncarved uncarved(const WrittenWorld& world, const Setting& ground) {
  Uncarved found{ground, {}};
  for (const WrittenNode* node : reshapers_of(world, ground)) {
    const WrittenNode* grade = grade_carved_by(world, node);
    if (grade == nullptr) {
      break;
    }
    found.ground = wire_from(*wire_at(*node, "terrain"));
    if (!flows(*grade) && grade->body.find("over") == nullptr) {
      found.roads.push_back(grade->id);
    }
  }
  return found;
}

Setting number_at(std::string key, double number) { return keyed(std::move(key), Setting::of_number(number)); }

}  // namespace

void add_road_rules(RuleWriter& rules) {
  Setting before = rules.ground();
  std::string river_bed;
  std::vector<Setting> grading;
  for (const WrittenNode* node : reshapers_of(rules.world(), before)) {
    if (const WrittenNode* grade = grade_carved_by(rules.world(), node); grade != nullptr && flows(*grade)) {
      river_bed = node->id;
      before = wire_from(*wire_at(*node, "terrain"));
      grading = {keyed("over", wire_from(grade->id))};
    }
  }
  const Setting curves = wire_from(rules.add_curves("road_curves", {"road"}));
  grading.insert(grading.begin(), {keyed("curves", curves), keyed("terrain", uncarved(rules.world(), before).ground)});
  const std::string graded = rules.add("road_grade", "grade", grading);
  const Setting roads = keyed("curves", wire_from(graded));
  const std::string bed = rules.add("road_bed", "carve", {keyed("terrain", before), roads, number_at("margin", 1)});
  if (river_bed.empty()) {
    rules.rewire(before, wire_from(bed));
  } else {
    rules.set(river_bed, "terrain", wire_from(bed));
  }
  const Setting color = keyed("color", Setting::of_text("#97866a"));
  const std::string paving =
      rules.add("road_paving", "road", {roads, keyed("terrain", rules.ground()), number_at("verge", 0.6), color});
  rules.add("road_surface", "output_mesh",
            {keyed("meshes", wire_from(paving)), keyed("collider", Setting::of_text("mesh"))});
  clear_ways(rules, "road");
}

void add_river_rules(RuleWriter& rules) {
  const Setting before = rules.ground();
  const Uncarved earlier = uncarved(rules.world(), before);
  const Setting curves = wire_from(rules.add_curves("river_curves", {"river"}));
  const std::string graded = rules.add("river_grade", "grade",
                                       {keyed("curves", curves), keyed("terrain", earlier.ground),
                                        keyed("downhill", truth(true)), number_at("offset", -0.4)});
  const Setting rivers = keyed("curves", wire_from(graded));
  const std::string bed = rules.add("river_bed", "carve", {keyed("terrain", before), rivers, number_at("depth", 1.5)});
  rules.rewire(before, wire_from(bed));
  std::ranges::for_each(earlier.roads, [&](const std::string& road) { rules.set(road, "over", wire_from(graded)); });
  const std::string water = rules.add("river_water", "river", {rivers, keyed("terrain", wire_from(bed))});
  rules.add("river_surface", "output_mesh", {keyed("meshes", wire_from(water))});
  clear_ways(rules, "river");
}

}  // namespace croft::drawing
