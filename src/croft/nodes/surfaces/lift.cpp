#include <algorithm>

#include "croft/algorithms/points/turning.hpp"
#include "croft/core/maths.hpp"
#include "croft/nodes/placed_faces.hpp"

namespace croft::nodes::lift {
namespace {

constexpr Input<Points> kPoints{"points", "Points on the ground.", {.items = Items::each}};
constexpr Input<Points, Meshes> kOnto{"onto", "Meshes, or placed assets."};
constexpr Param<Texts> kSurfaceTag{"surface_tag", "The faces that points may stand on.", {.otherwise = "`ground`"}};
constexpr Param<double> kMaxSlope{
    "max_slope", "No point stands on a steeper face.", {.initial = 90, .min = 0, .max = 90, .unit = "degrees"}};
constexpr Param<double> kAlign{
    "align", "Leans each lifted point towards its face's normal, by this share.", {.initial = 0, .min = 0, .max = 1}};
constexpr Output<Points> kLifted{
    "points", "Those that were lifted, with their face's `surface_tag`, and those that have nothing above them."};
constexpr Output<Points> kRest{"rest", "Those under any other face, where they were."};

// Moves the points that have a face.
Points lifted(Points points, std::span<const TopFace> tops, double align) {
  const Values* earlier = points.attributes.find(kSurfaceTag.name);
  const bool keeps = earlier != nullptr && earlier->type == ValueType::text;
  const auto lexicon = std::make_shared<Lexicon>();
  Buffer<double> heights(points.size);
  Buffer<double> surfaces(points.size);
  Buffer<double> tags(points.size);
  std::vector<Vec3> normals(points.size);
  for (std::size_t row = 0; row < points.size; ++row) {
    const TopFace& top = tops[row];
    heights[row] = top.material != nullptr ? top.height : points[Field::z][row];
    surfaces[row] = top.material != nullptr ? 0 : points[Field::surface][row];
    tags[row] = keeps ? earlier->parts[0][row] : 0;
    tags[row] = top.material != nullptr ? lexicon->add(top.material->surface) : tags[row];
    normals[row] = top.normal;
  }
  points[Field::z] = heights;
  points[Field::surface] = surfaces;
  points.attributes.set(kSurfaceTag.name,
                        {ValueType::text, {tags}, merged(lexicon, keeps ? earlier->lexicon : nullptr)});
  if (align > 0) {
    lean_to_normals(points, normals, align);
  }
  return points;
}

Evaluate prepare(Setup& setup) {
  const Texts tags = setup.value_or(kSurfaceTag, {"ground"});
  const PlacedFaces faces(setup, kOnto, setup[kOnto], PlacedFaces::Of::models, 0);
  faces.check_tags(setup, kSurfaceTag, tags);
  setup.add_attribute(kSurfaceTag, kLifted, std::string(kSurfaceTag.name), ValueType::text);
  setup.divides();
  return [=, align = setup[kAlign], least_up = maths::sin_cos_degrees(setup[kMaxSlope]).cos - 1e-9](Run& run) {
    const Points& points = run[kPoints];
    const std::vector<TopFace> tops = top_faces(faces.in(run), points);
    const auto stands = [&](std::size_t row) {
      const TopFace& top = tops[row];
      return top.material == nullptr ||
             (top.normal.z >= least_up && std::ranges::count(tags, top.material->surface) > 0);
    };
    if (run.wants(kRest)) {
      run.set(kRest, points.subset(rows_where(points.size, std::not_fn(stands))));
    }
    run.set(kLifted, lifted(points, tops, align).subset(rows_where(points.size, stands)));
  };
}

}  // namespace

extern const NodeType kType{
    .name = "lift",
    .family = "Point attributes",
    .summary = "Lifts each point onto the topmost face above it if that has a given tag, and drops it if not.",
    .reach = "the size of the assets",
    .pins = {kPoints, kOnto, kSurfaceTag, kMaxSlope, kAlign, kLifted, kRest},
    .example = R"(points = "@crowd"
onto = "@knolls"
surface_tag = "grass"
max_slope = 50
align = 1)",
    .prepare = prepare,
};

}  // namespace croft::nodes::lift
