#include "croft/output/catalog.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/core/spelling.hpp"
#include "croft/world/world.hpp"

namespace croft {
namespace {

// A column of instances holds one type. One of volumes can hold both numbers and texts, but not vectors as well.
void add_attributes(const Step& step, const Layout& layout, Catalog& catalog) {
  if (step.type->product == Product::instances) {
    Layout all{.attributes = catalog.instance_attributes};
    all.include(layout);
    catalog.instance_attributes = std::move(all.attributes);
    return;
  }
  for (const auto& [name, type] : step.type->product == Product::volumes ? layout.attributes : AttributeTypes()) {
    if (const ValueType other = catalog.volume_attributes.try_emplace(name, type).first->second;
        part_count(other) != part_count(type)) {
      throw Error(fmt::format("{} is a {} here and a {} in other volumes; give it one type", in_quotes(name),
                              type_name(type), type_name(other)));
    }
  }
}

}  // namespace

Catalog catalog_of(World& world, bool strict) {
  const std::vector<Slot> products = world.products();
  Catalog catalog{
      .assets = world.settings().assets, .materials = world.settings().materials, .map = world.settings().map};
  for (const Slot slot : products) {
    const Step& step = world.plan().steps[slot.step];
    const Layout& layout = world.plan().layout(slot);
    const Region& drift = layout.spill.drift;
    catalog.drift = std::max({catalog.drift, -drift.west, -drift.south, drift.east, drift.north});
    try {
      add_attributes(step, layout, catalog);
    } catch (const Error& error) {
      if (strict) {
        throw Error({about_node(step.node, step.where, error.diagnostics()[0])});
      }
    }
  }
  catalog.instance_attributes.erase(std::string(kAssetAttribute));
  return catalog;
}

}  // namespace croft
