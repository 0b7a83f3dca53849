#include "croft/engine/item_steps.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace croft {
namespace {

// No user's attribute has an empty name.
constexpr std::string_view kItemMark;

}  // namespace

Step ItemSteps::blank(std::span<const Slot> sources) const {
  Step step{.node = node_, .where = where_};
  for (const Slot source : sources) {
    step.inputs.push_back({.from = source, .main = true});
  }
  return step;
}

Slot ItemSteps::resalted(Slot slot, std::uint64_t salt) {
  Step step = blank({&slot, 1});
  step.outputs.push_back(plan_.layout(slot));
  step.outputs[0].resalt(salt);
  step.evaluate = [salt](Run& run) {
    Points points = std::get<Points>(run.inputs()[0]);
    points.resalt(salt);
    run.set(0, std::move(points));
  };
  return plan_.add(std::move(step));
}

void ItemSteps::append(Wire& wire, const Wire& more, std::uint64_t salt) {
  std::set<std::uint64_t> taken;
  for (const Item& item : wire.items) {
    taken.merge(std::set(plan_.layout(item.slot).origins));
  }
  const auto clashes = [&](const Item& item) {
    return std::ranges::any_of(plan_.layout(item.slot).origins, [&](auto origin) { return taken.contains(origin); });
  };
  std::vector<Item> items = more.items;
  while (wire.kind == DataKind::points && std::ranges::any_of(items, clashes)) {
    for (Item& item : items) {
      item.slot = resalted(item.slot, salt);
    }
  }
  std::ranges::move(items, std::back_inserter(wire.items));
}

Slot ItemSteps::join(const Wire& wire) { return wire.items.size() == 1 ? wire.items[0].slot : joined(wire, false); }

Slot ItemSteps::join_marked(const Wire& wire) { return joined(wire, true); }

Slot ItemSteps::joined(const Wire& wire, bool marked) {
  if (wire.kind != DataKind::points) {
    throw Error(
        fmt::format("it takes one {}, and is given {}; combine them first", kind_name(wire.kind), wire.items.size()));
  }
  std::vector<Slot> sources(wire.items.size());
  std::ranges::transform(wire.items, sources.begin(), &Item::slot);
  Step step = blank(sources);
  Layout layout = sources.empty() ? Layout{} : plan_.layout(sources[0]);
  for (std::size_t index = 1; index < sources.size(); ++index) {
    layout.include(plan_.layout(sources[index]));
  }
  if (marked) {
    layout.attributes.emplace(kItemMark, ValueType::integer);
  }
  step.outputs.push_back(layout);
  step.evaluate = [marked](Run& run) {
    std::vector<Points> parts;
    for (const Data& input : run.inputs()) {
      Points& part = parts.emplace_back(std::get<Points>(input));
      if (marked) {
        part.attributes.set(kItemMark, {ValueType::integer, {static_cast<double>(parts.size())}});
      }
    }
    run.set(0, concatenate(parts));
  };
  return plan_.add(std::move(step));
}

std::vector<Item> ItemSteps::split(Slot joined, const Wire& wire) {
  const Layout all = plan_.layout(joined);
  std::vector<Item> items;
  for (const Item& item : wire.items) {
    // It keeps its own attributes and those that the node added, and loses those that only other items had.
    Layout layout = all;
    layout.density = std::min(all.density, plan_.layout(item.slot).density);
    std::erase_if(layout.attributes, [&](const auto& attribute) {
      const auto has = [&](const Item& other) { return plan_.layout(other.slot).attributes.contains(attribute.first); };
      return attribute.first == kItemMark || (!has(item) && std::ranges::any_of(wire.items, has));
    });
    Step step = blank({&joined, 1});
    step.outputs.push_back(layout);
    step.evaluate = [mark = static_cast<double>(items.size() + 1), kept = layout.attributes](Run& run) {
      const auto& mixed = std::get<Points>(run.inputs()[0]);
      Points points = mixed;
      for (const Attribute& attribute : mixed.attributes) {
        if (!kept.contains(attribute.name)) {
          points.attributes.erase(attribute.name);
        }
      }
      const Numbers& marks = mixed.attributes.find(kItemMark)->parts[0];
      run.set(0, points.subset(rows_where(points.size, [&](std::size_t row) { return marks[row] == mark; })));
    };
    items.push_back(item);
    items.back().slot = plan_.add(std::move(step));
  }
  return items;
}

}  // namespace croft
