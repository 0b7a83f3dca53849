#include <fmt/core.h>

#include <algorithm>

#include "croft/algorithms/mesh/sweeping.hpp"
#include "croft/nodes/mesh_settings.hpp"

namespace croft::nodes::sweep {
namespace {

constexpr Input<Curves> kCurves{"curves", "The curves, with the outlines of their holes.", {.items = Items::each}};
constexpr Param<Places> kProfile{
    "profile",
    "The cross-section, as [across, up] for each point. Across is positive to the left.",
    {.min = -1e5, .max = 1e5, .unit = "m", .otherwise = "a flat ribbon of the curve's width"}};
constexpr Param<bool> kClosed{"closed", "Joins the profile's last point to its first.", {.initial = 0}};
constexpr Param<bool> kStretch{
    "stretch", "Takes across = 1 for the curve's left edge, and -1 for its right edge.", {.initial = 0}};
constexpr Param<bool> kCaps{"caps", "Closes the ends, if the profile is closed.", {.initial = 1}};
constexpr Input<Raster> kSurface{"surface",
                                 "Ground to lay it on. Each point of the profile then rises from the ground under it.",
                                 {.otherwise = "it follows the curve's heights"}};
constexpr Param<Metres> kLift{
    "lift", "Raises all of it.", {.min = -1e5, .max = 1e5, .unit = "m", .otherwise = "0, or 0.1 on a `surface`"}};
constexpr Param<Metres> kSpacing{
    "spacing",
    "The longest step along the curve, and on a `surface` across it too.",
    {.min = 0.01, .max = 1e6, .unit = "m", .otherwise = "the curve's own, or the surface's"}};
constexpr Param<double> kSmoothAngle{"smooth_angle",
                                     "Where the profile turns by less than this, it is shaded as if round.",
                                     {.initial = 35, .min = 0, .max = 180, .unit = "degrees"}};
constexpr Param<Vec2> kTextureSize{"texture_size",
                                   "What one repeat of a texture covers: u along the curve, and v around the profile.",
                                   {.initial = 1, .min = 1e-3, .max = 1e6, .unit = "m", .uniform = true}};
constexpr Output<Meshes> kMeshes{"meshes", "A mesh for each curve, with its attributes."};

constexpr std::size_t kMostProfilePoints = 1000;
// Clear of the bumps of the ground between the mesh's vertices, and of flicker.
constexpr Metres kLiftOnGround = 0.1;

Profile written_profile(const Setup& setup) {
  std::vector<Vec2> points;
  for (const Place& place : setup[kProfile]) {
    if (place.at.z != 0 || !place.details.items.empty()) {
      throw Error(place.details.where, R"(a point of "profile" has more than two numbers; write [across, up])");
    }
    points.push_back(place.at.plan());
  }
  if (points.size() > kMostProfilePoints) {
    setup.fail(kProfile, fmt::format("a profile has at most {} points; use fewer", kMostProfilePoints));
  }
  return setup.reading(kProfile, [&] { return make_profile(points, setup[kClosed]); });
}

SweepOptions options_from(const Setup& setup) {
  const bool on_ground = setup.given(kSurface);
  SweepOptions options{.upright = setup[kMeshUpright],
                       .caps = setup[kCaps],
                       .smooth_angle = setup[kSmoothAngle],
                       .texture_size = setup[kTextureSize],
                       .longest_step = setup.value_or(kSpacing, on_ground ? setup[kSurface].spacing : kInfinity),
                       .lift = setup.value_or(kLift, on_ground ? kLiftOnGround : 0)};
  if (setup.given(kProfile)) {
    options.profile = written_profile(setup);
    options.stretch = setup[kStretch];
  } else if (setup[kClosed]) {
    setup.warn(kClosed, R"("closed" does nothing without a "profile")");
  }
  return options;
}

void lay_on_ground(Survey survey, std::span<Vec3> places) {
  std::vector<double> x(places.size());
  std::vector<double> y(places.size());
  std::ranges::transform(places, x.begin(), &Vec3::x);
  std::ranges::transform(places, y.begin(), &Vec3::y);
  const Buffer<double> heights = survey.sample(kSurface, x, y);
  for (std::size_t index = 0; index < places.size(); ++index) {
    places[index].z = heights[index];
  }
}

Evaluate prepare(Setup& setup) {
  const SweepOptions settings = options_from(setup);
  Material material = material_from(setup);
  // An upright sheet has no side that is more its front.
  const Profile& profile = settings.profile;
  material.double_sided |= !profile.closed && profile.points.front().x == profile.points.back().x;
  setup[kMeshes].attributes = setup[kCurves].attributes;

  return [=, on_ground = setup.given(kSurface), salt = setup.salt()](Run& run) {
    SweepOptions options = settings;
    if (on_ground) {
      options.ground = [&](std::span<Vec3> places) { lay_on_ground(run.survey(), places); };
    }
    run.set(
        kMeshes,
        meshes_along(run, run[kCurves],
                     {.materials = {material},
                      .salt = salt,
                      .remedy = R"(raise "spacing", or give the profile fewer points)",
                      .faces_of = [&](const Path& path) { return faces_of_sweep(path, options); },
                      .add = [&](const Path& path, MeshBuilder& builder) { sweep_along(path, options, builder); }}));
  };
}

}  // namespace

extern const NodeType kType{
    .name = "sweep",
    .family = "Meshes",
    .summary = "Draws a profile along curves, with mitred corners: a road, a river, a wall or a pipe.",
    .reach = "the ground under the mesh",
    .pins = {kCurves, kProfile, kClosed, kStretch, kCaps, kMeshUpright, kSurface, kLift, kSpacing, kSmoothAngle,
             kMeshColor, kMeshMaterial, kMeshRoughness, kMeshSurfaceTag, kTextureSize, kMeshes},
    .example = R"(curves = "@road"
profile = [[1.3, -0.3], [1, 0], [0, 0.1], [-1, 0], [-1.3, -0.3]]
stretch = true
surface = "@ground"
color = "#8a7a62")",
    .prepare = prepare,
};

}  // namespace croft::nodes::sweep
