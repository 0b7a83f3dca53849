#include "croft/algorithms/curves/easing.hpp"
#include "croft/algorithms/ways/earthworks.hpp"
#include "croft/algorithms/ways/grading.hpp"
#include "croft/nodes/along_curves.hpp"

namespace croft::nodes::grade {
namespace {

using along_curves::limit_amount;
using along_curves::reshaped;
using along_curves::total_length;

constexpr Input<Curves> kCurves{"curves", "Roads, or rivers. Those that meet are brought to one height there."};
constexpr Input<Raster> kTerrain{
    "terrain", "The ground to take heights from, before it is carved.", {.otherwise = "the curves' own heights"}};
constexpr Param<Metres> kSmoothing{"smoothing",
                                   "Heights are averaged over this distance either way.",
                                   {.initial = 30, .min = 0, .max = 2000, .unit = "m"}};
constexpr Param<double> kMaxGrade{"max_grade",
                                  "The steepest rise over run, away from junctions and bridges: 0.1 is 10%.",
                                  {.min = 0, .max = 10, .otherwise = "no limit"}};
constexpr Param<bool> kDownhill{
    "downhill", "For rivers: cuts through every rise on the way from the higher end to the lower.", {.initial = 0}};
constexpr Param<Metres> kOffset{
    "offset", "Added to the heights.", {.initial = 0, .min = -1e4, .max = 1e4, .unit = "m"}};
constexpr Input<Curves> kOver{"over", "Graded curves to bridge, such as rivers.", {.otherwise = "none"}};
constexpr Param<Metres> kClearance{
    "clearance", "The least height above those.", {.initial = 2, .min = 0, .max = 1000, .unit = "m"}};
constexpr Output<Curves> kGraded{"curves", "The curves, with the same control points."};

// In short segments, of which none is vertical.
std::optional<Path> in_steps(Path path, Metres step, bool level) {
  for (std::size_t index = 0; index < path.vertices.size(); ++index) {
    Vec3& place = path.vertices[index].position;
    const Vec3 before = path.vertices[index > 0 ? index - 1 : 0].position;
    place.z = level ? 0 : length((place - before).plan()) < kSamePlace ? before.z : place.z;
  }
  const std::optional<Path> distinct = tidied(std::move(path));
  return distinct ? tidied(subdivided(*distinct, step)) : std::nullopt;
}

void add_heights(Path& path, Run& run, bool from_ground, Metres offset) {
  const Numbers heights = from_ground ? Numbers(along_curves::heights_under(path, run.survey(), kTerrain)) : 0;
  for (std::size_t vertex = 0; vertex < path.vertices.size(); ++vertex) {
    path.vertices[vertex].position.z += heights[vertex] + offset;
  }
}

Evaluate prepare(Setup& setup) {
  setup[kGraded].attributes = setup[kCurves].attributes;
  setup[kGraded].path_attributes = setup[kCurves].path_attributes;
  const bool from_ground = setup.given(kTerrain);
  const Metres spacing = from_ground ? setup[kTerrain].spacing : setup.world_spacing();
  const GradeRules settings{.smoothing = setup[kSmoothing] >= spacing ? setup[kSmoothing] : 0,
                            .max_grade = setup.value_or(kMaxGrade, kInfinity),
                            .downhill = setup[kDownhill],
                            .contact = 1 + kShoulderSamples * spacing,
                            .clearance = setup[kClearance]};
  return [=, offset = setup[kOffset], place = setup.place(kCurves)](Run& run) {
    const Metres step = 2 * spacing;
    const Metres finest = settings.smoothing > 0 ? std::min(step, settings.smoothing / kEasingSteps) : step;
    limit_amount(total_length(run[kCurves]) / finest, place);
    GradeRules rules = settings;
    if (const auto* over = run.find<Curves>(kOver)) {
      rules.over = *over;
    }
    const Curves rough = reshaped(run[kCurves], [&](std::size_t /*curve*/, const Path& path) {
      std::optional<Path> fine = in_steps(path, step, from_ground);
      if (fine) {
        add_heights(*fine, run, from_ground, offset);
      }
      return fine;
    });
    run.set(kGraded, graded(rough, rules));
  };
}

}  // namespace

extern const NodeType kType{
    .name = "grade",
    .family = "Curves",
    .summary = "Gives roads and rivers smooth heights, which agree where they meet.",
    .reach = "the ground under the curves",
    .pins = {kCurves, kTerrain, kSmoothing, kMaxGrade, kDownhill, kOffset, kOver, kClearance, kGraded},
    .example = R"(curves = ["@road", "@track"]
terrain = "@ground"
max_grade = 0.15)",
    .prepare = prepare,
};

}  // namespace croft::nodes::grade
