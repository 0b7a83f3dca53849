#include "croft/algorithms/booleans/live_boolean.hpp"

#include <set>

#include "algorithms/booleans/boolean_shapes.hpp"

namespace croft::test {
namespace {

constexpr int kVoxels = 7;

BooleanStep random_block(Dice& dice, int depth = 0) {
  const std::uint32_t kind = dice.below(30);
  const auto operation = static_cast<BooleanOperation>(kind == 0 ? 2 : kind % 3 / 2);
  if (depth < 2 && dice.below(6) == 0) {
    return {.operation = operation, .group = {random_block(dice, depth + 1), random_block(dice, depth + 1)}};
  }
  const Vec3 low{1.0 * dice.below(4), 1.0 * dice.below(4), 1.0 * dice.below(4)};
  const Vec3 size{1.0 + dice.below(4), 1.0 + dice.below(4), 1.0 + dice.below(4)};
  return step_of(operation, box_between(low, low + size, dice.below(2) == 0 ? "brick" : "stone"));
}

bool chain_holds(std::span<const BooleanStep> steps, Vec3 place) {
  bool filled = false;
  for (const BooleanStep& step : steps) {
    const Box box = step.solid ? bounds_of(*step.solid) : Box{};
    Box with_place = box;
    with_place.include(place);
    const bool within = step.solid ? with_place == box : chain_holds(step.group, place);
    filled = step.operation == BooleanOperation::unite
                 ? filled || within
                 : filled && within == (step.operation == BooleanOperation::intersect);
  }
  return filled;
}

// Volume and area, by counting cubes.
std::pair<int, int> voxel_measures(std::span<const BooleanStep> steps) {
  std::set<std::array<int, 3>> filled;
  for (int index = 0; index < kVoxels * kVoxels * kVoxels; ++index) {
    const std::array at{index % kVoxels, index / kVoxels % kVoxels, index / kVoxels / kVoxels};
    if (chain_holds(steps, {at[0] + 0.5, at[1] + 0.5, at[2] + 0.5})) {
      filled.insert(at);
    }
  }
  int area = 0;
  for (const auto& [x, y, z] : filled) {
    area += 6 - 2 * static_cast<int>(filled.count({x + 1, y, z}) + filled.count({x, y + 1, z}) +
                                     filled.count({x, y, z + 1}));
  }
  return {static_cast<int>(filled.size()), area};
}

bool identical_solids(const Solid& a, const Solid& b) {
  return a.vertices == b.vertices && std::ranges::equal(a.faces, b.faces, [&](const Face& x, const Face& y) {
           return x.loops == y.loops && x.material == y.material &&
                  a.materials[x.material].name == b.materials[y.material].name;
         });
}

void edit_at_random(std::vector<BooleanStep>& steps, Dice& dice, BooleanStep fresh) {
  const std::uint32_t at = dice.below(steps.size());
  switch (steps.size() < 6 ? 0 : dice.below(8)) {
    case 0:
      steps.insert(steps.begin() + at, std::move(fresh));
      break;
    case 1:
      steps.erase(steps.begin() + at);
      break;
    case 2:
      std::swap(steps[at], steps[dice.below(steps.size())]);
      break;
    case 3:
      steps[at].operation = fresh.operation;
      break;
    case 4:
      steps[at] = BooleanStep(steps[dice.below(steps.size())]);
      break;
    default:
      steps[at] = std::move(fresh);
  }
}

TEST(LiveBoolean, ChainsOfBoxesHaveTheVolumeAndAreaOfTheirCubes) {
  Dice dice{1};
  std::vector<BooleanStep> steps;
  LiveBoolean live;
  for (int edit = 0; edit < 80; ++edit) {
    edit_at_random(steps, dice, random_block(dice));
    const Solid result = live.update(steps);
    const auto [volume, area] = voxel_measures(steps);
    ASSERT_EQ(result_fault(result), "") << edit;
    ASSERT_NEAR(volume_of(result), volume, 1e-9) << edit;
    ASSERT_NEAR(area_of(result), area, 1e-9) << edit;
    ASSERT_TRUE(identical_solids(result, boolean_of(steps))) << edit;
  }
}

TEST(LiveBoolean, EveryVersionIsBitForBitAFreshResult) {
  Dice dice{2};
  std::vector<BooleanStep> steps;
  LiveBoolean live;
  for (int edit = 0; edit < 60; ++edit) {
    // Nearly flush, so that an edit changes the planes of other solids.
    const Vec3 shift{1.0 * dice.below(4) + dice.between(-7e-5, 7e-5), dice.between(-7e-5, 7e-5), 0};
    const Solid shape = turned_by(turned_by(random_pair(6 * edit).first, {}, shift), {0, 0, 30});
    edit_at_random(steps, dice, step_of(static_cast<BooleanOperation>(dice.below(3) / 2), shape));
    const Solid result = live.update(steps);
    ASSERT_EQ(find_defect(result).value_or(SolidDefect{}).what, "") << edit;
    ASSERT_TRUE(identical_solids(result, boolean_of(steps))) << edit;
  }
}

TEST(LiveBoolean, GoesOnAfterARefusal) {
  std::vector steps{step_of(BooleanOperation::unite, box_solid({2, 2, 2}))};
  LiveBoolean live;
  live.update(steps);
  Solid open = box_solid({1, 1, 1});
  open.faces.pop_back();
  steps.push_back(step_of(BooleanOperation::subtract, open));
  EXPECT_THROW(live.update(steps), Error);
  steps.back() = step_of(BooleanOperation::subtract, box_solid({1, 1, 1}));
  EXPECT_TRUE(is_solid(live.update(steps), 7));
}

}  // namespace
}  // namespace croft::test
