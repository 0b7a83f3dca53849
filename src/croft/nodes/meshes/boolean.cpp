#include <fmt/core.h>

#include <set>

#include "croft/algorithms/blocks/solid_measures.hpp"
#include "croft/algorithms/blocks/solid_meshes.hpp"
#include "croft/algorithms/booleans/near_boxes.hpp"
#include "croft/nodes/kept_booleans.hpp"
#include "croft/nodes/mesh_settings.hpp"

namespace croft::nodes::boolean {
namespace {

constexpr Input<Meshes> kSolids{"solids", "Closed meshes, which are joined."};
constexpr Input<Meshes> kCutters{"cutters", "Closed meshes to take away.", {.otherwise = "nothing is cut"}};
constexpr Input<Meshes> kWithin{
    "within", "Closed meshes. Only what is inside one of them is kept.", {.otherwise = "all is kept"}};
constexpr Output<Meshes> kMeshes{
    "meshes", "A closed mesh for each connected part, with the attributes of the solid whose bounds overlap it most."};

// The union of an input's meshes.
BooleanStep step_from(Run& run, const Input<Meshes>& pin, const Location& where, BooleanOperation operation) {
  const Meshes& meshes = run[pin];
  BooleanStep step{.operation = operation};
  step.group.reserve(meshes.size());
  for (std::size_t row = 0; row < meshes.size(); ++row) {
    run.survey().check_cancelled();
    std::string name = fmt::format(R"(mesh {} of "{}")", row + 1, pin.name);
    try {
      step.group.push_back(
          {.solid = std::make_shared<const Solid>(solid_of(meshes[row])), .name = name, .where = where});
    } catch (const Error& error) {
      throw Error(where, fmt::format("{} cannot be used: {}", name, error.diagnostics()[0].message));
    }
  }
  return step;
}

double shared_volume(const Box& a, const Box& b) {
  double volume = 1;
  for (const auto axis : booleans::kAxes) {
    volume *= std::min(a.max.*axis, b.max.*axis) - std::max(a.min.*axis, b.min.*axis);
  }
  return volume;
}

Meshes parts_of(const Solid& whole, const Meshes& solids, std::uint64_t salt) {
  const std::vector<Solid> parts = connected_solids(whole);
  std::vector<Box> boxes(solids.size());
  const booleans::NearBoxes near(solids.size(), [&](std::size_t row) { return boxes[row] = bounds_of(solids[row]); });
  ShapesMaker<Mesh> maker(solids.rows);
  std::set<std::uint64_t> ids;
  for (const Solid& part : parts) {
    const Box box = bounds_of(part);
    std::pair<double, std::uint32_t> best{0, 0};
    near.touching(box, [&](std::uint32_t row) { best = std::min(best, {-shared_volume(box, boxes[row]), row}); });
    // From its bounds, which a door or a window does not change.
    std::uint64_t id = salt;
    for (const auto axis : booleans::kAxes) {
      id = combine_number(combine_number(id, box.min.*axis), box.max.*axis);
    }
    while (!ids.insert(id).second) {
      id = combine(id, 1);
    }
    maker.add(mesh_of(part), best.second, id);
  }
  return maker.finish();
}

Evaluate prepare(Setup& setup) {
  setup[kMeshes].attributes = setup[kSolids].attributes;
  return [salt = setup.salt(),
          places = std::array{setup.place(kSolids), setup.place(kWithin), setup.place(kCutters)}](Run& run) {
    std::vector<BooleanStep> steps;
    steps.push_back(step_from(run, kSolids, places[0], BooleanOperation::unite));
    if (run.find<Meshes>(kWithin) != nullptr) {
      steps.push_back(step_from(run, kWithin, places[1], BooleanOperation::intersect));
    }
    if (run.find<Meshes>(kCutters) != nullptr) {
      steps.push_back(step_from(run, kCutters, places[2], BooleanOperation::subtract));
    }
    Meshes parts = parts_of(boolean_again(salt, steps), run[kSolids], salt);
    check_face_count(faces_in(parts), "use fewer or simpler solids");
    run.set(kMeshes, std::move(parts));
  };
}

}  // namespace

extern const NodeType kType{
    .name = "boolean",
    .family = "Meshes",
    .summary = "Joins solids, and cuts others out of them. Faces within 0.1 mm of one plane count as flush.",
    .reach = "whole",
    .pins = {kSolids, kCutters, kWithin, kMeshes},
    .example = R"(solids = "@gate_wall"
cutters = "@gate_opening")",
    .prepare = prepare,
};

}  // namespace croft::nodes::boolean
