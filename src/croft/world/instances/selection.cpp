#include "croft/world/instances/selection.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "croft/core/lattice.hpp"
#include "croft/core/text.hpp"
#include "croft/world/override_entries.hpp"

namespace croft {
namespace {

constexpr std::size_t kMostSelected = 10'000;
// The places in each such square are searched together.
constexpr Metres kSearchedSquare = 128;

using SearchedSquares = std::map<std::pair<std::int64_t, std::int64_t>, Region>;
using Wanted = std::map<std::uint64_t, std::optional<FoundInstance>>;

void include_place(SearchedSquares& squares, const Region& place) {
  const Vec2 middle = place.center();
  const std::pair key{square_index(middle.x, kSearchedSquare), square_index(middle.y, kSearchedSquare)};
  Region& region = squares.try_emplace(key, kNowhere).first->second;
  region = hull(region, place);
}

void search_squares(World& world, Slot slot, const SearchedSquares& squares, Wanted& wanted) {
  const auto see = [&](const Data& part) {
    const auto& points = std::get<Points>(part);
    for (std::uint32_t row = 0; row < points.size; ++row) {
      if (const auto found = wanted.find(points.ids[row]); found != wanted.end() && !found->second) {
        found->second = FoundInstance{slot, points.subset({&row, 1})};
      }
    }
  };
  std::ranges::for_each(squares, [&](const auto& square) { world.evaluator().scan(slot, square.second, see); });
}

}  // namespace

std::vector<FoundInstance> instances_near(World& world, std::span<const InstanceName> names, Metres radius) {
  if (names.size() > kMostSelected) {
    throw Error(fmt::format("at most {} instances are edited at once; select fewer, or paint them out", kMostSelected));
  }
  Wanted wanted;
  SearchedSquares squares;
  for (const auto& [id, near] : names) {
    wanted.try_emplace(id);
    include_place(squares, Region{near.x, near.y, near.x, near.y}.grown(radius));
    if (const Override* edit = override_of(world, id)) {
      include_place(squares, edit->destination());
    }
  }
  for (const Slot slot : world.products()) {
    if (world.plan().steps[slot.step].type->product == Product::instances) {
      search_squares(world, slot, squares, wanted);
    }
  }
  std::vector<FoundInstance> all;
  for (const InstanceName& name : names) {
    if (std::optional<FoundInstance> found = std::exchange(wanted[name.id], std::nullopt)) {
      all.push_back(std::move(*found));
    }
  }
  return all;
}

std::vector<FoundInstance> find_instances(World& world, std::span<const InstanceName> names) {
  if (names.empty()) {
    throw Error("no instance is named; select some");
  }
  std::set<std::uint64_t> missing;
  for (const Metres radius : {1.0, kPinLeash}) {
    std::vector<FoundInstance> all = instances_near(world, names, radius);
    std::ranges::for_each(names, [&](const InstanceName& name) { missing.insert(name.id); });
    std::ranges::for_each(all, [&](const FoundInstance& found) { missing.erase(found.point.ids[0]); });
    if (missing.empty()) {
      return all;
    }
  }
  throw Error(fmt::format("instance {} is no longer there; select again", id_text(*missing.begin())));
}

// Most are still just where they were, and are found together.
std::vector<std::optional<FoundInstance>> all_as_generated(World& world, std::span<const FoundInstance> instances) {
  Wanted wanted;
  std::map<std::string, SearchedSquares> by_spawn;
  for (const FoundInstance& found : instances) {
    if (const Override* edit = override_of(world, found.point.ids[0]); edit != nullptr && !edit->placed) {
      wanted.try_emplace(edit->id);
      include_place(by_spawn[edit->spawn], Region{edit->from.x, edit->from.y, edit->from.x, edit->from.y}.grown(1));
    }
  }
  for (const auto& [spawn, squares] : by_spawn) {
    for (const Slot slot : before_overrides(world, spawn)) {
      search_squares(world, slot, squares, wanted);
    }
  }
  std::vector<std::optional<FoundInstance>> all;
  for (const FoundInstance& found : instances) {
    const Override* edit = override_of(world, found.point.ids[0]);
    all.push_back(edit == nullptr ? found : wanted[edit->id] ? wanted[edit->id] : as_generated(world, *edit));
  }
  return all;
}

const std::string& spawn_of(const World& world, const FoundInstance& found) {
  return world.plan().steps[found.slot.step].node;
}

std::string text_attribute(const FoundInstance& found, std::string_view name) {
  const Values* values = found.point.attributes.find(name);
  return values != nullptr && values->type == ValueType::text ? std::string(values->text(0)) : "";
}

Vec3 SharedChange::move_of(Vec2 place) const {
  const Vec2 offset = place - about.value_or(place);
  const Vec3 swung =
      rotate(each.turn.value_or(Quat()), Vec3{offset.x, offset.y, 0} * each.scale.value_or(Vec3{1, 1, 1}));
  return each.move.value_or(Vec3{}) + Vec3{swung.x - offset.x, swung.y - offset.y, 0};
}

double in_millionths(double number) { return std::round(number * 1e6) / 1e6 + 0.0; }

Vec3 in_millionths(Vec3 vector) { return {in_millionths(vector.x), in_millionths(vector.y), in_millionths(vector.z)}; }

}  // namespace croft
