#include "croft/algorithms/blocks/solid_measures.hpp"
#include "croft/algorithms/blocks/solid_meshes.hpp"
#include "croft/algorithms/blocks/solid_primitives.hpp"
#include "croft/algorithms/booleans/live_boolean.hpp"
#include "croft/core/maths.hpp"
#include "job.hpp"

namespace croft {
namespace {

using Steps = std::vector<BooleanStep>;

// Its corners are rounded to floats, as the other programs' are.
BooleanStep box_step(BooleanOperation operation, Vec3 low, Vec3 high, double yaw = 0) {
  const Affine turn = Affine::from({}, from_angles({0, 0, yaw}), {1, 1, 1});
  Solid box = box_solid({1, 1, 1});
  for (Vec3& vertex : box.vertices) {
    const Vec3 corner{vertex.x > 0 ? high.x : low.x, vertex.y > 0 ? high.y : low.y, vertex.z > 0 ? high.z : low.z};
    vertex = to_vec3(to_float3(turn.point(corner)));
  }
  return {.operation = operation, .solid = std::make_shared<const Solid>(std::move(box))};
}

Steps pierced_wall(double yaw) {
  Steps steps{box_step(BooleanOperation::unite, {0, 0, 0}, {200, 0.3, 3}, yaw)};
  for (int index = 0; index < 100; ++index) {
    const double x = 2 * index + 1;
    const double beyond = index % 4 < 2 ? 0 : 0.1;
    const bool is_door = index % 2 == 0;
    const double half = is_door ? 0.5 : 0.6;
    steps.push_back(box_step(BooleanOperation::subtract, {x - half, -beyond, is_door ? 0.0 : 1.0},
                             {x + half, 0.3 + beyond, is_door ? 2.1 : 2.2}, yaw));
  }
  return steps;
}

Steps floorplan() {
  Steps steps;
  const auto both_ways = [&](BooleanOperation operation, Vec3 low, Vec3 high) {
    steps.push_back(box_step(operation, low, high));
    steps.push_back(box_step(operation, {low.y, low.x, low.z}, {high.y, high.x, high.z}));
  };
  for (int j = 0; j <= 20; ++j) {
    for (int i = 0; i < 20; ++i) {
      both_ways(BooleanOperation::unite, {4 * i - 0.1, 4 * j - 0.1, 0}, {4 * i + 4.1, 4 * j + 0.1, 3});
    }
  }
  for (int j = 1; j < 20; ++j) {
    for (int i = 0; i < 20; ++i) {
      both_ways(BooleanOperation::subtract, {4 * i + 1.5, 4 * j - 0.2, 0}, {4 * i + 2.5, 4 * j + 0.2, 2.1});
    }
  }
  return steps;
}

void count_solid(benchmark::State& state, const Solid& solid) {
  state.counters["volume"] = volume_of(solid);
  state.counters["area"] = area_of(solid);
  state.counters["genus"] = genus_of(solid);
}

// From unchecked solids to triangles.
void whole_boolean(benchmark::State& state, const Steps& steps) {
  Solid result;
  for ([[maybe_unused]] auto pass : state) {
    result = boolean_of(steps);
    benchmark::DoNotOptimize(mesh_of(result).face_count());
  }
  count_solid(state, result);
}

// To a place where it has not been. The result is the whole building, as faces or as triangles too.
void move_door(benchmark::State& state, bool with_triangles) {
  Steps steps = floorplan();
  LiveBoolean live;
  Solid result = live.update(steps);
  std::shared_ptr<const Solid>& door = steps[1220].solid;
  for ([[maybe_unused]] auto pass : state) {
    door = std::make_shared<const Solid>(transformed(*door, {.shift = {0.0625, 0, 0}}));
    result = live.update(steps);
    benchmark::DoNotOptimize(with_triangles ? mesh_of(result).face_count() : result.faces.size());
  }
  count_solid(state, result);
}

const bool kBooleansRegistered = [] {
  const auto whole = [](const char* name, Steps (*make)()) {
    as_job(benchmark::RegisterBenchmark(name, [make](benchmark::State& state) { whole_boolean(state, make()); }));
  };
  whole("boolean/boolean", [] { return pierced_wall(0); });
  whole("boolean/boolean_rotated", [] { return pierced_wall(30); });
  whole("boolean/floorplan", floorplan);
  as_job(benchmark::RegisterBenchmark("boolean/door", move_door, false));
  as_job(benchmark::RegisterBenchmark("boolean/door_and_triangles", move_door, true));
  return true;
}();

}  // namespace
}  // namespace croft
