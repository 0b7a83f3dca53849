#include "croft/world/explain.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "croft/world/hand_edits.hpp"
#include "croft/world/verdicts.hpp"

namespace croft {
namespace {

constexpr std::size_t kMostExplained = 20'000;

Vec2 anchor_of(const Points& points, std::size_t row) {
  return {points[Field::anchor_x][row], points[Field::anchor_y][row]};
}

// Follows points from the nodes that make them to the spawns. A point keeps its anchor all the way, and mostly its id.
class Tracer {
 public:
  /// It follows those that are made in `places`, as far as the slots `ends`.
  Tracer(World& world, const Region& places, std::span<const Slot> ends)
      : world_(world), plan_(world.plan()), places_(places) {
    std::ranges::copy_if(ends, std::inserter(spawned_, spawned_.end()), [&](Slot slot) { return is_points(slot); });
    useful_ = spawned_;
    for (std::size_t index = plan_.steps.size(); index-- > 0;) {
      const Step& step = plan_.steps[index];
      const bool leads_on = useful_.lower_bound({index, 0}) != useful_.lower_bound({index + 1, 0});
      bool is_source = step.kind() == DataKind::points;
      for (const Link& link : step.inputs) {
        if (step.kind() == DataKind::points && carries_on(step, link)) {
          is_source = false;
          readers_[link.from].push_back(index);
          if (leads_on) {
            useful_.insert(link.from);
          }
        }
      }
      if (is_source) {
        sources_.insert(sources_.begin(), index);
      }
    }
  }

  const std::vector<std::size_t>& sources() const { return sources_; }
  const Points& points_of(Slot slot) { return held(slot).points; }

  struct Stop {
    Slot slot;
    std::uint32_t row = 0;
  };
  struct Outcome {
    /// Each ends at a spawn.
    std::vector<std::vector<Stop>> arrivals;
    /// The longest way that ends otherwise, and the step that did not hand it on.
    std::vector<Stop> lost;
    std::size_t lost_at = 0;
  };

  Outcome trace(Stop start) {
    Outcome outcome;
    std::set<std::pair<Slot, std::uint32_t>> seen;
    std::vector<Stop> way{start};
    follow(way, seen, outcome);
    return outcome;
  }

  Fate fate_along(const std::vector<Stop>& way) {
    Fate fate{points_of(way[0].slot).position(way[0].row)};
    for (std::size_t index = 0; index < way.size(); ++index) {
      const auto [slot, row] = way[index];
      const Stop before = way[index > 0 ? index - 1 : 0];
      const bool unchanged = plan_.is_patch(slot.step) || plan_.steps[slot.step].output_pins.empty();
      if (!unchanged || index == 0 || stands_in(before, way[index])) {
        fate.path.push_back(verdict_of(world_, slot.step, points_of(before.slot), before.row));
        fate.path.back().position = points_of(slot).position(row);
      }
    }
    return fate;
  }

  std::pair<std::uint64_t, std::string> instance_at(Stop stop) {
    const Points& points = points_of(stop.slot);
    return {points.ids[stop.row], points.attributes.find(kAssetAttribute)->text(stop.row)};
  }

 private:
  struct Held {
    Points points;
    std::multimap<std::pair<Metres, Metres>, std::uint32_t> by_anchor;
  };

  bool is_points(Slot slot) const { return plan_.layout(slot).kind == DataKind::points; }

  // Whether a patch puts an instance of its own, with the same id, in the place of the rules'.
  bool stands_in(Stop before, Stop stop) {
    const std::vector<Link>& inputs = plan_.steps[stop.slot.step].inputs;
    if (!plan_.is_patch(stop.slot.step) || inputs.size() < 2 || before.slot != inputs[0].from) {
      return false;
    }
    const Points& own = points_of(inputs[1].from);
    const std::uint64_t id = points_of(stop.slot).ids[stop.row];
    return !rows_where(own.size, [&](std::size_t row) { return own.ids[row] == id; }).empty();
  }

  bool carries_on(const Step& step, const Link& link) const {
    return is_points(link.from) && link.reading == Reading::nearby &&
           (link.main || (step.type != nullptr && step.type->name == "union"));
  }

  const Held& held(Slot slot) {
    const auto [entry, is_new] = held_.try_emplace(slot);
    if (is_new) {
      const Region& drift = plan_.layout(slot).spill.drift;
      const Region region{places_.west + drift.west, places_.south + drift.south, places_.east + drift.east,
                          places_.north + drift.north};
      const Points& points = entry->second.points =
          std::get<Points>(world_.evaluator().read(slot, region.grown(0.01))).anchored_in(places_);
      for (std::uint32_t row = 0; row < points.size; ++row) {
        entry->second.by_anchor.emplace(std::pair(anchor_of(points, row).x, anchor_of(points, row).y), row);
      }
    }
    return entry->second;
  }

  // The rows of a reader's output that came of the point.
  std::vector<std::uint32_t> heirs(Stop stop, Slot output) {
    const Points& from = points_of(stop.slot);
    const Held& next = held(output);
    const Vec2 anchor = anchor_of(from, stop.row);
    const bool keeps_ids =
        plan_.layout(output).origins.may_share_ids(plan_.layout(stop.slot).origins) || plan_.is_patch(output.step);
    const auto [first, last] = next.by_anchor.equal_range({anchor.x, anchor.y});
    std::vector<std::uint32_t> all;
    std::vector<std::uint32_t> in_place;
    const auto [first_given, last_given] = held(stop.slot).by_anchor.equal_range({anchor.x, anchor.y});
    for (auto entry = first; entry != last; ++entry) {
      // As a script's new points are.
      const bool is_child = next.points.parents[entry->second] == from.ids[stop.row] &&
                            std::none_of(first_given, last_given, [&](const auto& given) {
                              return from.ids[given.second] == next.points.ids[entry->second];
                            });
      if (!keeps_ids || is_child || next.points.ids[entry->second] == from.ids[stop.row]) {
        all.push_back(entry->second);
      }
      // A prefab's parts are in the place of no point.
      const Vec3 place = next.points.position(entry->second);
      if (!keeps_ids && (place == from.position(stop.row) ||
                         std::none_of(first_given, last_given,
                                      [&](const auto& given) { return from.position(given.second) == place; }))) {
        in_place.push_back(entry->second);
      }
    }
    // Of several points with one anchor, a node that only gives new ids hands on the one in the same place.
    const bool only_renames =
        plan_.steps[output.step].type == nullptr || plan_.steps[output.step].type->product != Product::nothing;
    return !keeps_ids && only_renames ? in_place : all;
  }

  void follow(std::vector<Stop>& way, std::set<std::pair<Slot, std::uint32_t>>& seen, Outcome& outcome) {
    const Stop here = way.back();
    if (!seen.emplace(here.slot, here.row).second) {
      return;
    }
    if (spawned_.contains(here.slot)) {
      outcome.arrivals.push_back(way);
    }
    for (const std::size_t reader : readers_[here.slot]) {
      bool wanted = false;
      bool handed_on = false;
      for (Slot output{reader, 0}; output.output < plan_.steps[reader].outputs.size(); ++output.output) {
        wanted |= useful_.contains(output);
        for (const std::uint32_t row : useful_.contains(output) ? heirs(here, output) : std::vector<std::uint32_t>()) {
          handed_on = true;
          way.push_back({output, row});
          follow(way, seen, outcome);
          way.pop_back();
        }
      }
      // A step that parts items again takes only its own.
      const Step& step = plan_.steps[reader];
      const bool parts_items = step.output_pins.empty() && step.outputs.size() == 1;
      if (wanted && !handed_on && !parts_items && way.size() > outcome.lost.size()) {
        outcome.lost = way;
        outcome.lost_at = reader;
      }
    }
  }

  World& world_;
  const Plan& plan_;
  Region places_;
  std::set<Slot> spawned_;
  /// The slots whose points may reach a spawn.
  std::set<Slot> useful_;
  std::map<Slot, std::vector<std::size_t>> readers_;
  std::vector<std::size_t> sources_;
  std::map<Slot, Held> held_;
};

Fate fate_of(World& world, Tracer& tracer, Tracer::Stop start) {
  const Tracer::Outcome outcome = tracer.trace(start);
  if (!outcome.arrivals.empty()) {
    Fate fate = tracer.fate_along(outcome.arrivals[0]);
    for (const std::vector<Tracer::Stop>& way : outcome.arrivals) {
      fate.instances.push_back(tracer.instance_at(way.back()));
    }
    return fate;
  }
  const std::vector<Tracer::Stop> way = outcome.lost.empty() ? std::vector{start} : outcome.lost;
  Fate fate = tracer.fate_along(way);
  fate.dropped_by = outcome.lost.empty()
                        ? fate.path[0]
                        : verdict_of(world, outcome.lost_at, tracer.points_of(way.back().slot), way.back().row);
  if (outcome.lost.empty()) {
    fate.dropped_by->values.push_back({"reaches a spawn", "false"});
  }
  return fate;
}

Fate way_to(World& world, const FoundInstance& found) {
  const Vec2 anchor = anchor_of(found.point, 0);
  Tracer tracer(world, Region{anchor.x, anchor.y, anchor.x, anchor.y}.grown(0.001), {&found.slot, 1});
  for (const std::size_t source : tracer.sources()) {
    for (std::uint32_t row = 0; row < tracer.points_of({source, 0}).size; ++row) {
      for (const std::vector<Tracer::Stop>& way : tracer.trace({{source, 0}, row}).arrivals) {
        if (tracer.instance_at(way.back()).first == found.point.ids[0]) {
          Fate fate = tracer.fate_along(way);
          fate.instances = {tracer.instance_at(way.back())};
          return fate;
        }
      }
    }
  }
  throw_broken_invariant("an instance comes from a source", std::source_location::current());
}

}  // namespace

Explanation explain_place(World& world, Vec2 place, Metres radius) {
  Tracer tracer(world, Region{place.x, place.y, place.x, place.y}.grown(radius + 0.001), world.products());
  std::set<std::uint64_t> listed;
  std::set<std::pair<std::string, int>> edits_told;
  Explanation explanation;
  for (const std::size_t source : tracer.sources()) {
    const Points& points = tracer.points_of({source, 0});
    const std::size_t before = explanation.points.size();
    if (before + points.size > kMostExplained) {
      throw Error(fmt::format("more than {} points are made there; give a smaller --radius", kMostExplained));
    }
    for (std::uint32_t row = 0; row < points.size; ++row) {
      if (length(anchor_of(points, row) - place) <= radius) {
        Fate fate = fate_of(world, tracer, {{source, 0}, row});
        const bool is_told = fate.dropped_by && fate.dropped_by->type == kHandEdit &&
                             !edits_told.emplace(fate.dropped_by->where.file, fate.dropped_by->where.line).second;
        // One that was baked or edited where it stands has been listed with the rules that first made it.
        if (world.plan().steps[source].output_pins.empty() && (is_told || listed.contains(points.ids[row]))) {
          continue;
        }
        std::ranges::for_each(fate.instances, [&](const auto& instance) { listed.insert(instance.first); });
        explanation.points.push_back(std::move(fate));
      }
    }
    if (explanation.points.size() == before && !world.plan().steps[source].output_pins.empty() &&
        world.plan().layout({source, 0}).extent.contains(place.x, place.y)) {
      explanation.silent_sources.push_back(
          verdict_of(world, source, Points::born_at(Buffer<std::uint64_t>(1, 0), place.x, place.y), 0));
    }
  }
  std::ranges::stable_sort(explanation.points, {}, [&](const Fate& fate) {
    return std::tuple(length(fate.position.plan() - place), fate.position.x, fate.position.y, fate.position.z);
  });
  return explanation;
}

Fate explain_instance(World& world, std::uint64_t id, std::optional<Vec2> near) {
  const Override* edit = override_of(world, id);
  const std::optional<FoundInstance> generated = edit != nullptr ? as_generated(world, *edit) : std::nullopt;
  if (!generated || !edit->holds(generated->point.position(0).plan())) {
    return way_to(world, find_instance(world, id, near));
  }
  Fate fate = way_to(world, *generated);
  const Points last = edit->deleted ? generated->point : find_instance(world, id, near).point;
  fate.path.push_back(verdict_of(*edit, last.position(0)));
  fate.instances = {{id, last.attributes.find(kAssetAttribute)->text(0)}};
  if (edit->deleted) {
    fate.dropped_by = fate.path.back();
    fate.instances.clear();
  }
  return fate;
}

}  // namespace croft
