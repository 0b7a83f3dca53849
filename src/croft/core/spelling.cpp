#include "croft/core/spelling.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <numeric>

#include "croft/core/text.hpp"

namespace croft {
namespace {

constexpr std::size_t kMostListed = 20;
// Of each name, in bytes. A comparison costs the product of their lengths.
constexpr std::size_t kMostCompared = 200;

// Letters added, dropped, changed or swapped with a neighbour, whatever their case.
std::size_t edits_between(std::string_view a, std::string_view b) {
  const std::string lower_a = in_lower_case(std::string(a)), lower_b = in_lower_case(std::string(b));
  std::vector<std::size_t> two_back(b.size() + 1);
  std::vector<std::size_t> previous(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(previous.begin(), previous.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t change = lower_a[i - 1] == lower_b[j - 1] ? 0 : 1;
      row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + change});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], two_back[j - 2] + 1);
      }
    }
    std::swap(two_back, previous);
    std::swap(previous, row);
  }
  return previous.back();
}

}  // namespace

std::string suggest(std::string_view unknown, const std::vector<std::string>& known) {
  if (known.empty()) {
    return "there are none to choose from";
  }
  unknown = unknown.substr(0, kMostCompared);
  const std::string* nearest = known.data();
  std::size_t fewest = std::numeric_limits<std::size_t>::max();
  for (const std::string& whole : known) {
    const std::string_view name = std::string_view(whole).substr(0, kMostCompared);
    const bool part = unknown.size() > 3 && name.size() > 3 &&
                      (name.find(unknown) != std::string::npos || unknown.find(name) != std::string::npos);
    const std::size_t edits = std::min(edits_between(unknown, name), part ? 2 : fewest);
    if (edits < fewest) {
      fewest = edits;
      nearest = &whole;
    }
  }
  if (fewest <= (unknown.size() + 2) / 3) {
    return fmt::format("did you mean {}?", in_quotes(*nearest));
  }
  if (known.size() > kMostListed) {
    return fmt::format("choose a known name, of which the nearest is {}", in_quotes(*nearest));
  }
  std::vector<std::string> choices(known.size());
  std::ranges::transform(known, choices.begin(), in_quotes);
  return fmt::format("choose from {}", fmt::join(choices, ", "));
}

std::string in_quotes(std::string_view text) { return fmt::format("\"{}\"", text); }

}  // namespace croft
