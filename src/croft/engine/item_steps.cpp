#include "croft/engine/item_steps.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "croft/algorithms/raster/filled_raster.hpp"
#include "croft/algorithms/raster/sampling.hpp"

namespace croft {
namespace {

// No user's attribute has an empty name.
constexpr std::string_view kItemMark;
constexpr std::size_t kMostItems = 100'000;
// Each that is split off again goes through the points of all, and holds the origins of all.
constexpr std::size_t kMostItemsTogether = 2000;
constexpr std::size_t kMostJoinedRows = 10'000'000;
constexpr std::size_t kMostJoinedDetails = 100'000'000;

// What a trunk was before any new ids were given to it, if it has just been through a filter; or else nothing.
std::optional<Slot> filtered_trunk(const Plan& plan, Slot item) {
  const auto only_renames = [&](const Step& step) { return step.output_pins.empty() && step.inputs.size() == 1; };
  while (plan.trunk(item) == item && only_renames(plan.steps[item.step])) {
    item = plan.steps[item.step].inputs[0].from;
  }
  for (Slot slot = item; slot != plan.trunk(slot); slot = plan.steps[slot.step].main_input()->from) {
    if (plan.steps[slot.step].outputs.size() > 1) {
      return plan.trunk(slot);
    }
  }
  return std::nullopt;
}

// A plain sum would multiply each time that points are filtered and merged again.
double most_density(const Plan& plan, std::span<const Slot> items) {
  // Items share no id, so those from one trunk are together no denser than it.
  std::map<Slot, std::pair<double, Slot>> by_trunk;
  for (const Slot item : items) {
    by_trunk.try_emplace(plan.trunk(item), 0, item).first->second.first += plan.layout(item).density;
  }
  double most = 0;
  std::map<Slot, std::vector<double>> filtered;
  for (const auto& [trunk, found] : by_trunk) {
    const double density = std::min(found.first, plan.layout(trunk).density);
    if (const std::optional<Slot> source = filtered_trunk(plan, found.second)) {
      filtered[*source].push_back(density);
    } else {
      most += density;
    }
  }
  // Separate filters may all pass the same points, or each pass others. This is wrong by the same factor either way.
  for (const auto& [source, densities] : filtered) {
    most += std::accumulate(densities.begin(), densities.end(), 0.0) / std::sqrt(static_cast<double>(densities.size()));
  }
  return most;
}

std::size_t faces_or_places_in(const Data& data) {
  std::size_t count = 0;
  if (const auto* meshes = std::get_if<Meshes>(&data)) {
    for (std::size_t index = 0; index < meshes->size(); ++index) {
      count += (*meshes)[index].face_count();
    }
  } else if (const auto* curves = std::get_if<Curves>(&data)) {
    for (std::size_t index = 0; index < curves->size(); ++index) {
      std::ranges::for_each((*curves)[index].paths, [&](const Path& path) { count += path.vertices.size(); });
    }
  }
  return count;
}

// Of data that is held whole.
void check_joined_rows(std::span<const Data> parts) {
  std::size_t rows = 0, details = 0;
  for (const Data& part : parts) {
    rows += rows_of(part).size;
    details += faces_or_places_in(part);
  }
  if (rows > kMostJoinedRows) {
    throw Error(fmt::format("it would join {} rows, curves or meshes, and the most is {}; merge fewer copies", rows,
                            kMostJoinedRows));
  }
  if (details > kMostJoinedDetails) {
    throw Error(fmt::format("it would join {} faces or points of curves, and the most is {}; merge fewer copies",
                            details, kMostJoinedDetails));
  }
}

}  // namespace

void check_item_count(std::size_t items) {
  if (items > kMostItems) {
    throw Error(
        fmt::format("a wire would carry more than {} items; merge them, or list or loop over fewer", kMostItems));
  }
}

Step ItemSteps::blank(std::span<const Slot> sources, Signature signature) const {
  Step step{.node = node_, .where = where_, .signature = signature};
  for (const Slot source : sources) {
    step.inputs.push_back({.from = source, .main = true});
  }
  return step;
}

Slot ItemSteps::resalted(Slot slot, std::uint64_t salt) {
  Step step = blank({&slot, 1}, Signature().add_text("resalt").add(salt));
  step.outputs.push_back(plan_.layout(slot));
  step.outputs[0].origins.resalt(salt);
  step.evaluate = [salt](Run& run) {
    Points rows = rows_of(run.inputs()[0]);
    rows.resalt(salt);
    run.set(0, with_rows(run.inputs()[0], std::move(rows)));
  };
  return plan_.add(std::move(step));
}

Slot ItemSteps::divide(Slot slot, std::size_t ways, Evaluate evaluate, Signature rule) {
  Step step = blank({&slot, 1}, rule.add_text("divide"));
  for (std::size_t way = 0; way < ways; ++way) {
    step.outputs.emplace_back(plan_.layout(slot)).origins.take_branch(plan_.steps.size(), way);
  }
  step.evaluate = std::move(evaluate);
  return plan_.add(std::move(step));
}

Slot ItemSteps::level(double value, Metres spacing) {
  Step step = blank({}, Signature().add_text("level").add_number(value));
  step.outputs.push_back({.kind = DataKind::raster, .spacing = spacing});
  step.evaluate = [sample = static_cast<float>(value) + 0.0F](Run& run) {
    run.set(0, filled_raster(run.window(), sample));
  };
  return plan_.add(std::move(step));
}

Slot ItemSteps::greatest(const Wire& wire) {
  if (wire.items.size() == 1) {
    return wire.items[0].slot;
  }
  Step step = blank({}, Signature().add_text("greatest"));
  Layout& layout = step.outputs.emplace_back(Layout{.kind = DataKind::raster, .spacing = kInfinity});
  for (const Item& item : wire.items) {
    step.inputs.push_back({.from = item.slot});
    layout.spacing = std::min(layout.spacing, plan_.layout(item.slot).spacing);
  }
  step.evaluate = [](Run& run) {
    Raster most(run.window());
    most.paste(sample_on(std::get<Raster>(run.inputs()[0]), run.window()));
    for (const Data& input : run.inputs().subspan(1)) {
      const Raster other = sample_on(std::get<Raster>(input), run.window());
      for (std::int64_t j = run.window().south; j < run.window().north; ++j) {
        std::ranges::transform(most.row(j), other.row(j), most.row(j).begin(),
                               [](float a, float b) { return std::max(a, b); });
      }
    }
    run.set(0, std::move(most));
  };
  return plan_.add(std::move(step));
}

void ItemSteps::append(Wire& wire, TakenIds& taken, const Wire& more, std::uint64_t salt) {
  check_item_count(wire.items.size() + more.items.size());
  for (; taken.items < wire.items.size(); ++taken.items) {
    taken.origins.include(plan_.layout(wire.items[taken.items].slot).origins);
  }
  const auto clashes = [&](const Item& item) { return plan_.layout(item.slot).origins.may_share_ids(taken.origins); };
  std::vector<Item> items = more.items;
  while (std::ranges::any_of(items, clashes)) {
    for (Item& item : items) {
      item.slot = resalted(item.slot, salt);
    }
  }
  std::ranges::move(items, std::back_inserter(wire.items));
}

Slot ItemSteps::join(const Wire& wire) { return wire.items.size() == 1 ? wire.items[0].slot : joined(wire, false); }

Slot ItemSteps::join_marked(const Wire& wire) {
  if (wire.items.size() > kMostItemsTogether) {
    throw Error(fmt::format("it works on all its items together, and {} are more than {}; `merge` them first",
                            wire.items.size(), kMostItemsTogether));
  }
  return joined(wire, true);
}

Slot ItemSteps::joined(const Wire& wire, bool marked) {
  if (wire.kind == DataKind::raster) {
    throw Error(fmt::format("it takes one raster, and is given {}; make one with a `formula` node", wire.items.size()));
  }
  std::vector<Slot> sources(wire.items.size());
  std::ranges::transform(wire.items, sources.begin(), &Item::slot);
  Step step = blank(sources, Signature().add_text(marked ? "join and mark" : "join"));
  Layout layout = sources.empty() ? Layout{.kind = wire.kind, .extent = kNowhere} : plan_.layout(sources[0]);
  for (std::size_t index = 1; index < sources.size(); ++index) {
    layout.include(plan_.layout(sources[index]));
  }
  layout.density = std::min(layout.density, most_density(plan_, sources));
  if (marked) {
    layout.attributes.emplace(kItemMark, ValueType::integer);
  }
  step.outputs.push_back(layout);
  step.evaluate = [marked, kind = wire.kind](Run& run) {
    if (!is_tiled(kind)) {
      check_joined_rows(run.inputs());
    }
    std::vector<Data> parts(run.inputs().begin(), run.inputs().end());
    for (std::size_t index = 0; marked && index < parts.size(); ++index) {
      std::get<Points>(parts[index]).attributes.set(kItemMark, {ValueType::integer, {static_cast<double>(index + 1)}});
    }
    run.set(0, concatenate(kind, parts));
  };
  return plan_.add(std::move(step));
}

std::vector<Item> ItemSteps::split(Slot joined, const Wire& wire) {
  const Layout all = plan_.layout(joined);
  std::set<std::string> brought;
  for (const Item& item : wire.items) {
    std::ranges::for_each(plan_.layout(item.slot).attributes, [&](const auto& entry) { brought.insert(entry.first); });
  }
  std::vector<Item> items;
  for (const Item& item : wire.items) {
    // It keeps its own attributes and those that the node added, and loses those that only other items had.
    Layout layout = all;
    layout.origins.take_branch(plan_.steps[joined.step].inputs[0].from.step, items.size());
    layout.extent = overlap(all.extent, plan_.layout(item.slot).extent);
    layout.density = std::min(all.density, plan_.layout(item.slot).density);
    std::erase_if(layout.attributes, [&](const auto& attribute) {
      const std::string& name = attribute.first;
      return name == kItemMark || (brought.contains(name) && !plan_.layout(item.slot).attributes.contains(name));
    });
    Step step = blank({&joined, 1}, Signature().add_text("split").add(items.size()));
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
