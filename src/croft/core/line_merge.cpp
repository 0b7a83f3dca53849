#include "croft/core/line_merge.hpp"

#include <algorithm>
#include <map>
#include <span>
#include <tuple>
#include <vector>

namespace croft {
namespace {

using Lines = std::span<const std::string_view>;

// Splitting about halves a text, unless its lines become unique only one split at a time. What is left at this depth is
// one hunk, which bounds the stack and the time.
constexpr int kDeepestSplit = 100;

/// Lines `begin` to `end` of the base, and what takes their place.
struct Hunk {
  std::size_t begin = 0, end = 0;
  std::string text;

  auto operator<=>(const Hunk&) const = default;
};

std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

// Of the lines that each has just once, the one nearest to the middle of `was`: its place in both.
std::optional<std::pair<std::size_t, std::size_t>> anchor_line(Lines was, Lines now) {
  struct Seen {
    std::size_t times_before = 0, times_after = 0, place = 0;
  };
  std::map<std::string_view, Seen> seen;
  std::ranges::for_each(was, [&](std::string_view line) { ++seen[line].times_before; });
  for (std::size_t place = 0; place < now.size(); ++place) {
    ++seen[now[place]].times_after;
    seen[now[place]].place = place;
  }
  for (std::size_t step = 0; step < was.size(); ++step) {
    const std::size_t place = step % 2 == 0 ? was.size() / 2 + step / 2 : was.size() / 2 - (step + 1) / 2;
    if (const Seen& line = seen[was[place]]; line.times_before == 1 && line.times_after == 1) {
      return std::pair(place, line.place);
    }
  }
  return std::nullopt;
}

void add_hunks(Lines was, Lines now, std::size_t first, std::vector<Hunk>& hunks, int depth = 0) {
  for (; !was.empty() && !now.empty() && was.front() == now.front(); ++first) {
    was = was.subspan(1);
    now = now.subspan(1);
  }
  while (!was.empty() && !now.empty() && was.back() == now.back()) {
    was = was.first(was.size() - 1);
    now = now.first(now.size() - 1);
  }
  if (const auto anchor = depth < kDeepestSplit ? anchor_line(was, now) : std::nullopt) {
    const auto [before, after] = *anchor;
    add_hunks(was.first(before), now.first(after), first, hunks, depth + 1);
    add_hunks(was.subspan(before + 1), now.subspan(after + 1), first + before + 1, hunks, depth + 1);
  } else if (!was.empty() || !now.empty()) {
    Hunk& hunk = hunks.emplace_back(Hunk{first, first + was.size()});
    std::ranges::for_each(now, [&](std::string_view line) { hunk.text += line; });
  }
}

}  // namespace

std::optional<std::string> merged_lines(std::string_view base, std::string_view mine, std::string_view theirs) {
  const std::vector<std::string_view> lines = split_lines(base);
  std::vector<Hunk> hunks;
  add_hunks(lines, split_lines(mine), 0, hunks);
  add_hunks(lines, split_lines(theirs), 0, hunks);
  std::ranges::sort(hunks);
  hunks.erase(std::ranges::unique(hunks).begin(), hunks.end());
  std::string merged;
  std::size_t next = 0;
  const auto copy_up_to = [&](std::size_t end) {
    for (; next < end; ++next) {
      merged += lines[next];
    }
  };
  for (std::size_t index = 0; index < hunks.size(); ++index) {
    const Hunk& hunk = hunks[index];
    if (hunk.begin < next || (index > 0 && hunks[index - 1].begin == hunk.end)) {
      return std::nullopt;
    }
    copy_up_to(hunk.begin);
    merged += hunk.text;
    next = hunk.end;
  }
  copy_up_to(lines.size());
  return merged;
}

}  // namespace croft
