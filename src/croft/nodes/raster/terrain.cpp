#include <fmt/core.h>

#include <algorithm>

#include "croft/algorithms/raster/layering.hpp"
#include "croft/core/spelling.hpp"
#include "croft/data/model.hpp"
#include "croft/graph/node.hpp"

namespace croft::nodes::terrain {
namespace {

constexpr Input<Raster> kHeight{"height", "The heights, in metres.", {.items = Items::each}};
constexpr Param<NamedExpressions> kMaterials{
    "materials",
    "Entries of `[materials]`, each with a mask from 0 to 1. Each lies over those before it, and the first under all.",
    {.otherwise = "it is coloured by its slope"}};
constexpr Param<Expression> kHoles{"holes",
                                   "A mask. A square is left out where it is 0.5 or more at the south-west corner.",
                                   {.otherwise = "there are none"}};
constexpr Output<Raster> kTerrain{"terrain", "The same heights."};

std::size_t place_of(const Setting& entry, const std::vector<TerrainMaterial>& materials) {
  std::vector<std::string> names(materials.size());
  std::ranges::transform(materials, names.begin(), [](const TerrainMaterial& known) { return known.material.name; });
  const auto found = std::ranges::find(names, entry.key);
  if (found == names.end()) {
    throw Error(entry.where, fmt::format("there is no material {}; {}", in_quotes(entry.key),
                                         names.empty() ? "declare it under [materials]" : suggest(entry.key, names)));
  }
  return static_cast<std::size_t>(found - names.begin());
}

// Adds an output for each material, and returns the masks of all but the first.
std::vector<Formula> add_weights(Setup& setup) {
  const Setting entries = setup.setting(kMaterials);
  std::vector<Formula> masks;
  for (const Setting& entry : entries.items) {
    setup.add_output({.kind = DataKind::raster,
                      .attributes = {{entry.key, ValueType::number}},
                      .spacing = setup[kHeight].spacing,
                      .material = place_of(entry, setup.materials())});
    if (&entry != entries.items.data()) {
      masks.push_back(setup.formula(entry));
      if (!is_numeric(masks.back().type)) {
        throw Error(entry.where, fmt::format("the mask of {} gives a {}; it must give a number or a comparison",
                                             in_quotes(entry.key), type_name(masks.back().type)));
      }
    } else if (entry.number != 1) {
      throw Error(entry.where, fmt::format("the first material lies under all others, and so takes no mask; write "
                                           "{} = 1, or put another before it",
                                           entry.key));
    }
  }
  return masks;
}

Raster holes_in(Raster mask) {
  for (std::int64_t j = mask.window().south; j < mask.window().north; ++j) {
    std::ranges::transform(mask.row(j), mask.row(j).begin(), [](float value) { return value >= 0.5F ? 1.0F : 0.0F; });
  }
  return mask;
}

Evaluate prepare(Setup& setup) {
  const bool coated = setup.given(kMaterials) && !setup.setting(kMaterials).items.empty();
  const std::vector<Formula> masks = coated ? add_weights(setup) : std::vector<Formula>();
  const auto holes = setup.given(kHoles) ? std::optional(setup.numeric_formula(kHoles)) : std::nullopt;
  const std::size_t hole_output =
      holes ? setup.add_output({.kind = DataKind::raster, .spacing = setup[kHeight].spacing}) : 0;
  return [=](Run& run) {
    run.set(kTerrain, run[kHeight]);
    if (coated) {
      std::vector<Raster> values(masks.size());
      std::ranges::transform(masks, values.begin(),
                             [&](const Formula& mask) { return run.compute(mask, run.window()); });
      for (std::size_t output = 1; Raster & weights : shares_of_coats(run.window(), values)) {
        run.set(output++, std::move(weights));
      }
    }
    if (holes) {
      run.set(hole_output, holes_in(run.compute(*holes, run.window())));
    }
  };
}

}  // namespace

extern const NodeType kType{
    .name = "terrain",
    .family = "Outputs",
    .summary = "Makes a raster the world's terrain, with its materials and holes.",
    .pins = {kHeight, kMaterials, kHoles, kTerrain},
    .product = Product::terrain,
    .example = R"(height = "@ground"
                  materials = { turf = 1, stone = "@patches", silt = "@ground < 10" }
                  holes = "@patches > 0.7")",
    .prepare = prepare,
};

}  // namespace croft::nodes::terrain
