#include "croft/algorithms/raster/footprint.hpp"

#include <fmt/core.h>

#include <numbers>

#include "croft/core/spelling.hpp"
#include "croft/graph/local_content.hpp"
#include "croft/nodes/along_curves.hpp"
#include "croft/nodes/placed_faces.hpp"

namespace croft::nodes::footprint {
namespace {

// The first three are in the order of PointOutline.
enum class Shape { bounds, disc, ellipse, collider };
constexpr std::array<std::string_view, 4> kShapes{"bounds", "disc", "ellipse", "collider"};

constexpr Input<Points, Curves, Meshes> kOf{"of", "Points; the corridors and areas of curves; or meshes."};
constexpr Param<Metres> kMargin{
    "margin", "Added all round. A negative one shrinks.", {.initial = 0, .min = -1e5, .max = 1e5, .unit = "m"}};
constexpr Param<Metres> kFalloff{"falloff",
                                 "The distance beyond the margin over which the mask falls evenly to 0.",
                                 {.initial = 0, .min = 0, .max = 1e5, .unit = "m"}};
constexpr Choice<Shape> kShape{
    "shape", "What stands for a point: its bounds, a disc or an ellipse in them, or its asset's collider.", kShapes};
constexpr Param<bool> kFill{"fill", "Whether closed curves are areas, and not only corridors.", {.initial = 1}};
constexpr Param<Texts> kSurfaceTag{
    "surface_tag",
    "Only where the topmost face of the meshes, or of the points' models, has one of these.",
    {.otherwise = "all faces count"}};
constexpr Input<Raster> kSurface{
    "surface", "The ground, which hides the faces that are under it.", {.otherwise = "no face is hidden"}};
constexpr Output<Raster> kMask{"mask", "1 within the margin, and 0 beyond the falloff."};

constexpr std::int64_t kMostHalo = 2048;

Evaluate of_curves(Setup& setup, Fade fade) {
  const auto curves = setup.value<Curves>(kOf);
  if (fade.margin + fade.falloff <= 0 && along_curves::are_bare_lines(curves, setup[kFill])) {
    setup.warn(
        kOf,
        R"(these curves have no width and bound no area; give them a "width" or closed = true, or set a "margin")");
  }
  const auto footprint = std::make_shared<const CurveFootprint>(curves, setup[kFill], fade);
  const Metres reach = std::max(-fade.margin, fade.reach()) + setup.world_spacing();
  setup.depends_on(kOf, [given = segments_within(curves, reach), made = segments_within(footprint->outlines(), reach)](
                            const Region& places) { return combine(given(places), made(places)); });
  return [footprint](Run& run) { run.set(kMask, footprint->in(run.window())); };
}

Evaluate of_shadows(Setup& setup, Fade fade) {
  return [fade, faces = PlacedFaces(setup, kOf, setup[kOf], PlacedFaces::Of::colliders, fade.reach())](Run& run) {
    run.set(kMask, footprint_of(faces.in(run), fade, run.window()));
  };
}

// The outline of what is seen from above is known only at the samples.
Evaluate of_top_faces(Setup& setup, Fade fade, const Texts& tags) {
  const std::int64_t halo = fade_halo(fade, setup.world_spacing());
  if (halo > kMostHalo) {
    setup.fail(setup.given(kMargin) ? kMargin : kFalloff,
               fmt::format(R"("margin" and "falloff" span over {} samples around faces; lower them)", kMostHalo));
  }
  const Metres reach = static_cast<double>(halo) * setup.world_spacing();
  const PlacedFaces faces(setup, kOf, setup[kOf], tags.empty() ? PlacedFaces::Of::colliders : PlacedFaces::Of::models,
                          reach);
  faces.check_tags(setup, kSurfaceTag, tags);
  setup.halo(reach);
  if (setup.given(kSurface)) {
    setup.reach(kSurface, reach + setup[kSurface].spacing);
  }
  return [=](Run& run) {
    const auto chosen = [&](const Material& material) {
      return tags.empty() || std::ranges::count(tags, material.surface) > 0;
    };
    const Raster seen = top_face_mask(faces.in(run), chosen, run.find<Raster>(kSurface), run.window().grown(halo));
    run.set(kMask, faded(seen, fade, run.window()));
  };
}

Evaluate prepare(Setup& setup) {
  const Fade fade{setup[kMargin], setup[kFalloff]};
  const Texts tags = setup.value_or(kSurfaceTag, {});
  const DataKind kind = setup[kOf].kind;
  const bool of_faces = kind == DataKind::meshes ||
                        (kind == DataKind::points && (setup.given(kShape) ? setup[kShape] == Shape::collider
                                                                          : !tags.empty() || setup.given(kSurface)));
  if (of_faces) {
    return fade.margin < 0 || !tags.empty() || setup.given(kSurface) ? of_top_faces(setup, fade, tags)
                                                                     : of_shadows(setup, fade);
  }
  if (!tags.empty() || setup.given(kSurface)) {
    const Pin& pin = tags.empty() ? static_cast<const Pin&>(kSurface) : kSurfaceTag;
    setup.fail(pin, fmt::format("{} needs faces; {}", in_quotes(pin.name),
                                kind == DataKind::curves ? "make meshes of the curves with `sweep`, or leave it out"
                                                         : R"(leave out "shape")"));
  }
  if (kind == DataKind::curves) {
    return of_curves(setup, fade);
  }
  // A disc may stick out of long, thin bounds that lie to one side of their point.
  setup.reach(kOf, setup[kOf].spill.size() * std::numbers::sqrt2 + std::max(fade.reach(), 0.0));
  return [fade, outline = static_cast<PointOutline>(setup[kShape])](Run& run) {
    run.set(kMask, footprint_of(std::get<Points>(run[kOf]), outline, fade, run.window()));
  };
}

}  // namespace

extern const NodeType kType{
    .name = "footprint",
    .family = "Masks",
    .summary = "A mask of what points, curves or meshes cover, seen from above.",
    .reach = "`margin` and `falloff`, and the size of points",
    .pins = {kOf, kMargin, kFalloff, kShape, kFill, kSurfaceTag, kSurface, kMask},
    .example = R"(of = "@houses"
shape = "ellipse"
margin = 0.5
falloff = 2)",
    .prepare = prepare,
};

}  // namespace croft::nodes::footprint
