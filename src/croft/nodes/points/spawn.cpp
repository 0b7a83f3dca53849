#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <memory>

#include "croft/core/hash_columns.hpp"
#include "croft/core/spelling.hpp"
#include "croft/data/model.hpp"
#include "croft/nodes/prefab_copies.hpp"

namespace croft::nodes::spawn {
namespace {

constexpr Input<Points> kPoints{
    "points", "Where to place things.", {.otherwise = "it has only what is placed by hand", .items = Items::each}};
constexpr Input<Raster> kSurface{
    "surface", "The ground for instances that are placed by hand.", {.otherwise = "what the points stand on"}};
constexpr Param<Weights> kAssets{"assets",
                                 "Assets of the world, each chosen in proportion to its weight.",
                                 {.min = 0, .otherwise = "`by_attribute` alone decides"}};
constexpr Param<std::string> kByAttribute{
    "by_attribute",
    "A string attribute that names each point's asset. Where it is empty `assets` decides, or else nothing is placed.",
    {.otherwise = "`asset`, if `assets` is left out too"}};
constexpr Param<std::string> kPrefab{"prefab",
                                     "A subgraph or a script to build at each point. Its parts are the instances.",
                                     {.otherwise = "each point is one instance", .names_prefab = true}};
constexpr Param<Metres> kCellSize{
    "cell_size",
    "The side of the cells in which its instances are stored and streamed. It never changes them.",
    {.min = 0.01, .max = 1e7, .unit = "m", .otherwise = "the world's"}};
constexpr Output<Points> kInstances{
    "instances", "The instances, with the attribute `asset`, and that asset's bounds, `marker` and properties."};

constexpr std::uint32_t kNoAsset = std::numeric_limits<std::uint32_t>::max();

// One number of each asset. Where all have the same, so will the instances, and they store it once.
template <class Number>
Numbers column_of(std::span<const Asset* const> assets, const Number& number) {
  Buffer<double> values(assets.size());
  std::ranges::transform(assets, values.begin(), [&](const Asset* asset) { return number(*asset) + 0.0; });
  if (std::ranges::adjacent_find(values, std::not_equal_to()) == values.end()) {
    return assets.empty() ? 0 : values[0];
  }
  return values;
}

// Assets, as columns.
struct Catalogue {
  std::vector<std::string> names;
  Numbers codes;
  std::map<double, std::uint32_t> by_code;
  std::array<Numbers, 6> bounds;
  std::shared_ptr<Lexicon> lexicon = std::make_shared<Lexicon>();

  explicit Catalogue(std::span<const Asset* const> assets)
      : codes(column_of(assets, [](const Asset& asset) { return text_code(asset.name); })) {
    for (const Asset* asset : assets) {
      by_code.emplace(lexicon->add(asset->name), names.size());
      names.push_back(asset->name);
    }
    for (std::size_t part = 0; part < bounds.size(); ++part) {
      bounds[part] = column_of(assets, [part](const Asset& asset) {
        const auto [low, high] = asset.bounds;
        return std::array{low.x, low.y, low.z, high.x, high.y, high.z}[part];
      });
    }
  }

  std::uint32_t find(const std::string& name, const Location& place) const {
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) {
      throw Error(place, fmt::format("there is no asset {}; {}", in_quotes(name),
                                     names.empty() ? "declare it under [assets]" : suggest(name, names)));
    }
    return static_cast<std::uint32_t>(found - names.begin());
  }
};

// Assets with a weight, and the running sum of their weights.
struct Lottery {
  std::vector<std::uint32_t> assets;
  std::vector<double> sums;

  Rows draw(Random random, const Points& points) const {
    Rows chosen(points.size, assets.empty() ? kNoAsset : assets[0]);
    if (assets.size() > 1) {
      const Buffer<double> draws = random_numbers(random, points.seeds().values(), {0, sums.back()});
      std::ranges::transform(draws, chosen.begin(), [&](double drawn) {
        return assets[std::count_if(sums.begin(), sums.end() - 1, [drawn](double sum) { return sum <= drawn; })];
      });
    }
    return chosen;
  }
};

Lottery lottery_for(const Setup& setup, const Catalogue& catalogue) {
  Lottery lottery;
  for (const Weight& entry : setup.value_or(kAssets, {})) {
    setup.asset(entry.name, entry.where);
    if (entry.weight > 0) {
      lottery.assets.push_back(catalogue.find(entry.name, entry.where));
      lottery.sums.push_back(entry.weight + (lottery.sums.empty() ? 0 : lottery.sums.back()));
    }
  }
  return lottery;
}

// The attribute that names the assets, if one does.
std::string naming_attribute(Setup& setup) {
  if (setup.given(kPrefab)) {
    if (setup.given(kByAttribute)) {
      setup.fail(kByAttribute, R"(a prefab's parts name their assets in "asset"; remove "by_attribute")");
    }
    return std::string(kAssetAttribute);
  }
  if (setup.given(kByAttribute)) {
    return setup.attribute(kByAttribute, kPoints, ValueType::text);
  }
  const AttributeTypes& attributes = setup[kPoints].attributes;
  const auto usual = attributes.find(kAssetAttribute);
  return !setup.given(kAssets) && usual != attributes.end() && usual->second == ValueType::text ? usual->first : "";
}

void choose_by_name(const Values& names, const Catalogue& catalogue, const Location& place, Rows& chosen) {
  for (std::size_t row = 0; row < chosen.size(); ++row) {
    if (const double code = names.parts[0][row]; code != 0) {
      const auto found = catalogue.by_code.find(code);
      chosen[row] = found != catalogue.by_code.end() ? found->second : catalogue.find(names.text(row), place);
    }
  }
}

void drop_those_without_asset(Points& points, Rows& chosen) {
  const Rows placed = rows_where(points.size, [&](std::size_t row) { return chosen[row] != kNoAsset; });
  if (placed.size() < points.size) {
    points = points.subset(placed);
    std::ranges::transform(placed, chosen.begin(), [&](std::uint32_t row) { return chosen[row]; });
    chosen.shorten(placed.size());
  }
}

std::vector<const Asset*> placeable_assets(const Setup& setup, bool by_name) {
  std::vector<const Asset*> assets;
  for (const Weight& entry : by_name ? Weights() : setup.value_or(kAssets, {})) {
    if (const Asset& asset = setup.asset(entry.name, entry.where); entry.weight > 0) {
      assets.push_back(&asset);
    }
  }
  for (const Asset& asset : by_name ? std::span(setup.assets()) : std::span<const Asset>()) {
    assets.push_back(&asset);
  }
  return assets;
}

// A row for each asset.
Points properties_of(std::span<const Asset* const> assets) {
  std::vector<Points> rows;
  Layout all;
  for (const Asset* asset : assets) {
    Attributes& row = rows.emplace_back(Points{.size = 1, .attributes = asset->properties}).attributes;
    if (!asset->marker.empty()) {
      row.set("marker", Values::of_text(asset->marker));
    }
    try {
      all.include({.attributes = types_of(row)});
    } catch (const Error&) {
      throw Error(fmt::format("a property of asset {} has another type in an earlier asset; give it one type",
                              in_quotes(asset->name)));
    }
  }
  return concatenate(rows);
}

// A point's own attribute wins, unless it is an empty text.
void give_properties(Points& points, const Points& properties) {
  for (const auto& [name, values] : properties.attributes) {
    const Values* own = points.attributes.find(name);
    if (own == nullptr) {
      points.attributes.set(name, values);
    } else if (own->type == ValueType::text && values.type == ValueType::text) {
      Buffer<double> codes(points.size);
      for (std::size_t row = 0; row < points.size; ++row) {
        codes[row] = (own->parts[0][row] != 0 ? *own : values).parts[0][row];
      }
      points.attributes.set(name, {ValueType::text, {codes}, merged(own->lexicon, values.lexicon)});
    }
  }
}

void give_assets(Points& points, const Catalogue& catalogue, const Rows& chosen) {
  const bool all_one = std::ranges::all_of(chosen, [&](std::uint32_t asset) { return asset == chosen[0]; });
  const auto column = [&](const Numbers& by_asset) {
    return all_one ? Numbers(chosen.empty() ? 0 : by_asset[chosen[0]]) : by_asset.subset(chosen);
  };
  points.attributes.set(kAssetAttribute, {ValueType::text, {column(catalogue.codes)}, catalogue.lexicon});
  std::ranges::transform(catalogue.bounds, &points[Field::min_x], column);
}

// Null if it has no prefab.
std::shared_ptr<const PrefabCopies> prefab_copies(Setup& setup) {
  if (!setup.given(kPrefab)) {
    for (const Pin* pin : std::array<const Pin*, 2>{&kPrefabSettings, &kPrefabAfter}) {
      if (setup.given(*pin)) {
        setup.fail(*pin, in_quotes(pin->name) + R"( is for a prefab; name one in "prefab", or remove it)");
      }
    }
    return nullptr;
  }
  auto copies = std::make_shared<const PrefabCopies>(setup, kPrefab, setup[kInstances]);
  const AttributeTypes& attributes = setup[kInstances].attributes;
  const auto names = attributes.find(kAssetAttribute);
  if (names == attributes.end() ? !setup.given(kAssets) : names->second != ValueType::text) {
    setup.fail(kPrefab, R"(its parts name no assets; give them the string attribute "asset", or give "assets" here)");
  }
  return copies;
}

Evaluate prepare(Setup& setup) {
  Layout& layout = setup[kInstances];
  const auto copies = setup.given(kPoints) ? prefab_copies(setup) : nullptr;
  layout.attributes[std::string(kAssetAttribute)] = ValueType::text;
  layout.cell_size = setup.value_or(kCellSize, 0.0);
  if (setup.given(kSurface)) {
    setup.stand_on(kSurface, kInstances);
  }
  if (!setup.given(kPoints)) {
    if (setup.given(kAssets) || setup.given(kByAttribute) || setup.given(kPrefab)) {
      setup.fail(kPoints, R"("points" is missing; wire it to the points to place things at)");
    }
    layout.extent = kNowhere;
    return [](Run& run) { run.set(kInstances, Points()); };
  }
  const std::string attribute = naming_attribute(setup);
  const std::vector<const Asset*> assets = placeable_assets(setup, !attribute.empty());
  const Catalogue catalogue(assets);
  const Lottery lottery = lottery_for(setup, catalogue);
  if (lottery.assets.empty() && attribute.empty()) {
    setup.fail(kAssets, R"(it has nothing to place; give "assets" a weight above 0, as in assets = { pine = 1 })");
  }

  layout.origins.resalt(setup.salt());
  layout.spill.radius = 0;
  for (const Asset* asset : assets) {
    layout.spill.radius = std::max(layout.spill.radius, radius_of(asset->bounds));
  }
  const Points properties = properties_of(assets);
  layout.attributes.merge(types_of(properties.attributes));
  return [=, salt = setup.salt(), random = setup.random("asset"),
          place = copies ? setup.place(kPrefab) : setup.place(kByAttribute)](Run& run) {
    Points points = copies ? copies->at(run[kPoints], run) : run[kPoints];
    Rows chosen = lottery.draw(random, points);
    if (const Values* names = attribute.empty() ? nullptr : points.attributes.find(attribute)) {
      choose_by_name(*names, catalogue, place, chosen);
      if (copies && !chosen.empty() && std::ranges::count(chosen, kNoAsset) == std::ssize(chosen)) {
        run.warn({place, R"(the prefab's parts name no asset; set their "asset", or give "assets" here)"});
      }
      drop_those_without_asset(points, chosen);
    }
    give_assets(points, catalogue, chosen);
    if (properties.attributes.size() > 0) {
      give_properties(points, properties.subset(chosen));
    }
    points.resalt(salt);
    run.set(kInstances, std::move(points));
  };
}

}  // namespace

extern const NodeType kType{
    .name = "spawn",
    .family = "Outputs",
    .summary = "Places an instance of an asset, or the parts of a prefab, at each point.",
    .pins = {kPoints, kAssets, kByAttribute, kCellSize, kSurface, kPrefab, kPrefabSettings, kPrefabAfter, kPrefabGrows,
             kMaxSpill, kInstances},
    .product = Product::instances,
    .example = R"(points = "@crowd"
assets = { pine = 3, oak = 1 })",
    .prepare = prepare,
};

}  // namespace croft::nodes::spawn
