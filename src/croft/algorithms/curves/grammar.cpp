#include "croft/algorithms/curves/grammar.hpp"

#include <algorithm>
#include <optional>

#include "croft/algorithms/curves/stations.hpp"

namespace croft {
namespace {

// A fill whose next choice is too long draws again this often, so that a short module can close the gap.
constexpr std::uint64_t kDraws = 16;

// One module, or a fill with what it holds so far.
struct Slot {
  const Rule* fill = nullptr;
  std::uint64_t id = 0;
  std::vector<Chosen> chosen;
  Metres length = 0;
  std::uint64_t rounds = 0;
  bool growing = false;
};

const Rule& drawn_part(const Rule& choice, double fraction) {
  double left = 0;
  for (const Rule& part : choice.parts) {
    left += part.weight * fraction;
  }
  for (const Rule& part : choice.parts) {
    if (left -= part.weight; left < 0) {
      return part;
    }
  }
  return choice.parts.back();
}

void unfold(const Grammar& grammar, const Rule& rule, std::uint64_t id, Random random, std::vector<Slot>& slots) {
  switch (rule.kind) {
    case Rule::Kind::single: {
      const Module& what = grammar.modules[rule.module_index];
      slots.push_back({.chosen = {{&what, id}}, .length = what.length});
      break;
    }
    case Rule::Kind::sequence:
      for (std::size_t place = 0; place < rule.count * rule.parts.size(); ++place) {
        unfold(grammar, rule.parts[place % rule.parts.size()], combine(id, place), random, slots);
      }
      break;
    case Rule::Kind::choice:
      unfold(grammar, drawn_part(rule, random.fraction(id)), combine(id, 0), random, slots);
      break;
    case Rule::Kind::fill:
      slots.push_back({.fill = rule.parts.data(), .id = id, .growing = true});
      break;
  }
}

Metres length_of_slots(const std::vector<Slot>& slots) {
  Metres sum = 0;
  for (const Slot& slot : slots) {
    sum += slot.length;
  }
  return sum;
}

// Adds one round to a fill, if there is room for it. Returns the length added.
Metres grow(const Grammar& grammar, Slot& fill, Leeway left, Random random) {
  for (std::uint64_t draw = 0; draw < (left.nearest ? 1 : kDraws); ++draw) {
    std::vector<Slot> round;
    unfold(grammar, *fill.fill, combine(fill.id, fill.rounds), {combine(random.key, draw)}, round);
    if (const Metres added = length_of_slots(round); (left.nearest ? added / 2 : added) <= left.length + kSamePlace) {
      for (const Slot& slot : round) {
        fill.chosen.push_back(slot.chosen[0]);
      }
      fill.length += added;
      ++fill.rounds;
      return added;
    }
  }
  fill.growing = false;
  return 0;
}

}  // namespace

bool Rule::fills() const { return kind == Kind::fill || std::ranges::any_of(parts, &Rule::fills); }

std::vector<Chosen> choose_modules(const Grammar& grammar, Leeway room, std::uint64_t span_id, Random random) {
  std::vector<Slot> slots;
  unfold(grammar, grammar.rule, span_id, random, slots);
  Metres used = length_of_slots(slots);
  while (!room.nearest && used > std::max(room.length, 0.0) + kSamePlace) {
    const auto longest = std::ranges::max_element(slots, {}, &Slot::length);
    used -= longest->length;
    slots.erase(longest);
  }
  const auto size = [](const Slot& slot) { return slot.growing ? slot.length : kInfinity; };
  for (auto next = std::ranges::min_element(slots, {}, size); next != slots.end() && next->growing;
       next = std::ranges::min_element(slots, {}, size)) {
    used += grow(grammar, *next, {room.nearest && used == 0 ? kInfinity : room.length - used, room.nearest}, random);
  }
  std::vector<Chosen> chosen;
  for (const Slot& slot : slots) {
    chosen.insert(chosen.end(), slot.chosen.begin(), slot.chosen.end());
  }
  return chosen;
}

}  // namespace croft
