#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "croft/core/spelling.hpp"
#include "croft/data/model.hpp"
#include "croft/data/point_rows.hpp"
#include "croft/graph/node.hpp"

namespace croft::nodes::bounds {
namespace {

constexpr Input<Points> kPoints{"points", "The points.", {.items = Items::each}};
constexpr Param<Vec3> kSize{"size",
                            "Makes the bounds a box of this size, centred on the point.",
                            {.min = 0, .max = 1e5, .unit = "m", .otherwise = "they stay", .uniform = true}};
constexpr Param<std::string> kAsset{"asset", "Takes the bounds of this asset instead.", {.otherwise = "they stay"}};
constexpr Param<std::string> kByAttribute{
    "by_attribute",
    "A string attribute that names the asset whose bounds each point takes. Where it is empty, the above decide.",
    {.otherwise = "none"}};
constexpr Param<Vec3> kScale{"scale",
                             "Then multiplies the bounds, about the point. What is spawned there keeps its size.",
                             {.initial = {1, 1, 1}, .min = 0, .max = 1e4, .uniform = true}};
constexpr Param<bool> kOnGround{"on_ground", "Then shifts them so that their bottom is at the point.", {.initial = 0}};
constexpr Param<Vec3> kOffset{
    "offset", "Then shifts them along the point's axes.", {.initial = {0, 0, 0}, .min = -1e5, .max = 1e5, .unit = "m"}};
constexpr Param<Expression> kSteepness{"steepness",
                                       "From 1, a hard edge, to 0, where density fades all the way from the centre.",
                                       {.otherwise = "it stays"}};
constexpr Output<Points> kResult{"points", "The points, with those bounds."};

using AssetBoxes = std::map<std::string, Box>;

const Box& box_of_asset(const AssetBoxes& assets, const std::string& name, const Location& place) {
  if (const auto found = assets.find(name); found != assets.end()) {
    return found->second;
  }
  std::vector<std::string> names(assets.size());
  std::ranges::transform(assets, names.begin(), &AssetBoxes::value_type::first);
  throw Error(place, fmt::format("there is no asset {}; {}", in_quotes(name),
                                 names.empty() ? "declare it under [assets]" : suggest(name, names)));
}

struct Reshaping {
  AssetBoxes assets;
  std::optional<Box> box;
  std::string attribute;
  Location attribute_place;
  Vec3 scale, offset;
  bool on_ground = false;

  Box adjusted(const Box& start) const {
    const Box scaled{start.min * scale, start.max * scale};
    const Vec3 shift = offset - Vec3{0, 0, on_ground ? std::min(scaled.min.z, scaled.max.z) : 0};
    return {scaled.min + shift, scaled.max + shift};
  }

  // Of the results, given that of the bounds that come in.
  Metres radius(Metres before) const {
    // Lifting a box to the ground at most doubles its height above the point.
    const double stretch = std::max({scale.x, scale.y, scale.z * (on_ground ? 2 : 1)});
    Metres largest = box ? radius_of(adjusted(*box)) : before * stretch + length(offset);
    for (const auto& [name, bounds] : assets) {
      largest = std::max(largest, attribute.empty() ? 0 : radius_of(adjusted(bounds)));
    }
    return largest;
  }

  void apply(Points& points) const {
    const Values* names = attribute.empty() ? nullptr : points.attributes.find(attribute);
    std::vector<Vec3> lows(points.size);
    std::vector<Vec3> highs(points.size);
    for (std::size_t row = 0; row < points.size; ++row) {
      const bool named = names != nullptr && !names->text(row).empty();
      const Box result =
          adjusted(named ? box_of_asset(assets, names->text(row), attribute_place) : box.value_or(points.bounds(row)));
      lows[row] = result.min;
      highs[row] = result.max;
    }
    set_vectors(points, Field::min_x, lows);
    set_vectors(points, Field::max_x, highs);
  }
};

Reshaping reshaping_for(const Setup& setup) {
  Reshaping reshaping{.scale = setup[kScale], .offset = setup[kOffset], .on_ground = setup[kOnGround]};
  for (const Asset& asset : setup.assets()) {
    reshaping.assets[asset.name] = asset.bounds;
  }
  if (setup.given(kSize) && setup.given(kAsset)) {
    setup.fail(kAsset, R"("size" and "asset" both set the bounds; remove one)");
  }
  if (setup.given(kSize)) {
    reshaping.box = Box{setup[kSize] * -0.5, setup[kSize] * 0.5};
  } else if (setup.given(kAsset)) {
    reshaping.box = box_of_asset(reshaping.assets, setup[kAsset], setup.place(kAsset));
  }
  if (setup.given(kByAttribute)) {
    reshaping.attribute = setup.attribute(kByAttribute, kPoints, ValueType::text);
    reshaping.attribute_place = setup.place(kByAttribute);
  }
  return reshaping;
}

Evaluate prepare(Setup& setup) {
  const Reshaping reshaping = reshaping_for(setup);
  const auto steepness = setup.given(kSteepness) ? std::optional(setup.numeric_formula(kSteepness)) : std::nullopt;
  setup[kResult].spill.radius = reshaping.radius(setup[kPoints].spill.radius);
  return [=](Run& run) {
    Points points = run[kPoints];
    if (steepness) {
      Buffer<double> values = buffer_of(run.compute(*steepness, points).parts[0].expanded(points.size).values());
      std::ranges::transform(values, values.begin(), [](double value) { return std::clamp(value, 0.0, 1.0); });
      points[Field::steepness] = column_of(values);
    }
    reshaping.apply(points);
    run.set(kResult, std::move(points));
  };
}

}  // namespace

extern const NodeType kType{
    .name = "bounds",
    .family = "Volumes",
    .summary = "Sets the box that each point takes up, and how sharply its density ends there.",
    .pins = {kPoints, kSize, kAsset, kByAttribute, kScale, kOnGround, kOffset, kSteepness, kResult},
    .example = R"(points = "@crowd"
by_attribute = "kind"
scale = [0.5, 0.5, 1]
steepness = 0.5)",
    .prepare = prepare,
};

}  // namespace croft::nodes::bounds
