#include "croft/world/merging/sequences.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <string_view>

namespace croft::merging {
namespace {

struct IndexPair {
  std::size_t was = 0, now = 0;
};

// Of the items that each has just once, the most that come in the same order.
std::vector<IndexPair> anchors_of(std::span<const std::string> was, std::span<const std::string> now) {
  struct Seen {
    std::size_t before = 0, after = 0, index = 0;
  };
  std::map<std::string_view, Seen> seen;
  std::ranges::for_each(was, [&](const std::string& item) { ++seen[item].before; });
  for (std::size_t index = 0; index < now.size(); ++index) {
    ++seen[now[index]].after;
    seen[now[index]].index = index;
  }
  // For each length, the rising run that ends lowest.
  std::vector<IndexPair> ends;
  std::vector<std::optional<IndexPair>> previous(was.size());
  for (std::size_t index = 0; index < was.size(); ++index) {
    if (const Seen& item = seen[was[index]]; item.before == 1 && item.after == 1) {
      const auto end = std::ranges::lower_bound(ends, item.index, {}, &IndexPair::now);
      previous[index] = end != ends.begin() ? std::optional(end[-1]) : std::nullopt;
      (end != ends.end() ? *end : ends.emplace_back()) = {index, item.index};
    }
  }
  for (std::size_t length = ends.size(); length > 1; --length) {
    ends[length - 2] = *previous[ends[length - 1].was];
  }
  return ends;
}

void add_matches(std::span<const std::string> was, std::span<const std::string> now, IndexPair from, IndexPair to,
                 Matches& matches) {
  while (from.was < to.was && from.now < to.now && was[from.was] == now[from.now]) {
    matches[from.was++] = from.now++;
  }
  while (from.was < to.was && from.now < to.now && was[to.was - 1] == now[to.now - 1]) {
    matches[--to.was] = --to.now;
  }
  IndexPair next = from;
  for (const IndexPair anchor :
       anchors_of(was.subspan(from.was, to.was - from.was), now.subspan(from.now, to.now - from.now))) {
    const IndexPair at{from.was + anchor.was, from.now + anchor.now};
    add_matches(was, now, next, at, matches);
    matches[at.was] = at.now;
    next = {at.was + 1, at.now + 1};
  }
  if (next.was != from.was) {
    add_matches(was, now, next, to, matches);
  }
}

using NameSet = std::set<std::string_view>;

Names names_also_in(Names names, const Names& others) {
  const NameSet known(others.begin(), others.end());
  std::erase_if(names, [&](const std::string& name) { return !known.contains(name); });
  return names;
}

}  // namespace

Matches matches_of(std::span<const std::string> was, std::span<const std::string> now) {
  Matches matches(was.size());
  add_matches(was, now, {}, {was.size(), now.size()}, matches);
  return matches;
}

bool is_reordered(const Names& was, const Names& now) { return names_also_in(was, now) != names_also_in(now, was); }

Names merged_order(const Three<Names>& names, Side preferred) {
  const Side leader = !is_reordered(names[kBase], names[kTheirs]) ? kOurs
                      : is_reordered(names[kBase], names[kOurs])  ? preferred
                                                                  : kTheirs;
  const Names& frame = names[leader];
  const Names& other = names[other_side(leader)];
  const NameSet in_frame(frame.begin(), frame.end());
  const NameSet in_other(other.begin(), other.end());
  // What only the other has, by the last shared name before it.
  std::map<std::optional<std::string_view>, Names> runs;
  std::optional<std::string_view> shared;
  for (const std::string& name : other) {
    if (in_frame.contains(name)) {
      shared = name;
    } else {
      runs[shared].push_back(name);
    }
  }
  Names order;
  shared.reset();
  const auto add_run = [&] { std::ranges::move(runs[shared], std::back_inserter(order)); };
  for (const std::string& name : frame) {
    if (in_other.contains(name)) {
      add_run();
      shared = name;
    }
    order.push_back(name);
  }
  add_run();
  return order;
}

}  // namespace croft::merging
