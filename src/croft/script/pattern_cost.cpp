#include "croft/script/pattern_cost.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <vector>

namespace croft::script {
namespace {

// What follows a %.
bool is_in_class(unsigned char letter, unsigned char name) {
  const auto as_named = [&](int is_in) { return (is_in != 0) == (std::islower(name) != 0); };
  switch (std::tolower(name)) {
    case 'a':
      return as_named(std::isalpha(letter));
    case 'c':
      return as_named(std::iscntrl(letter));
    case 'd':
      return as_named(std::isdigit(letter));
    case 'g':
      return as_named(std::isgraph(letter));
    case 'l':
      return as_named(std::islower(letter));
    case 'p':
      return as_named(std::ispunct(letter));
    case 's':
      return as_named(std::isspace(letter));
    case 'u':
      return as_named(std::isupper(letter));
    case 'w':
      return as_named(std::isalnum(letter));
    case 'x':
      return as_named(std::isxdigit(letter));
    case 'z':
      return as_named(static_cast<int>(letter == 0));
    default:
      return letter == name;
  }
}

// What stands between [ and ].
bool is_in_set(unsigned char letter, std::string_view set) {
  const bool negated = set.starts_with('^');
  bool is_in = false;
  for (std::size_t at = negated ? 1 : 0; at < set.size(); ++at) {
    const auto own = static_cast<unsigned char>(set[at]);
    if (own == '%' && at + 1 < set.size()) {
      is_in |= is_in_class(letter, set[++at]);
    } else if (at + 2 < set.size() && set[at + 1] == '-') {
      at += 2;
      is_in |= own <= letter && letter <= static_cast<unsigned char>(set[at]);
    } else {
      is_in |= own == letter;
    }
  }
  return is_in != negated;
}

bool takes(std::string_view item, char letter) {
  return item.size() == 1 ? item[0] == '.' || item[0] == letter
         : item[0] == '%' ? is_in_class(letter, item[1])
                          : is_in_set(letter, item.substr(1, item.size() - 2));
}

// Removes what matches one letter from the start of the pattern.
std::string_view take_item(std::string_view& pattern) {
  std::size_t end = pattern.starts_with('%') ? 2 : 1;
  if (pattern.starts_with('[')) {
    const std::size_t first = pattern.starts_with("[^") ? 2 : 1;
    for (end = first; end < pattern.size() && (end == first || pattern[end] != ']');) {
      end += pattern[end] == '%' ? 2 : 1;
    }
    ++end;
  }
  const std::string_view item = pattern.substr(0, end);
  pattern.remove_prefix(item.size());
  return item;
}

// `ways` holds how many ways there are to come to each place in the text.
void take_once(std::vector<double>& ways, std::string_view text, std::string_view item, bool may_skip) {
  for (std::size_t at = ways.size(); at-- > 0;) {
    ways[at] = (may_skip ? ways[at] : 0) + (at > 0 && ways[at - 1] > 0 && takes(item, text[at - 1]) ? ways[at - 1] : 0);
  }
}

void take_any_number(std::vector<double>& ways, std::string_view text, std::string_view item) {
  for (std::size_t at = 1; at < ways.size(); ++at) {
    ways[at] += ways[at - 1] > 0 && takes(item, text[at - 1]) ? ways[at - 1] : 0;
  }
}

}  // namespace

double steps_of_matching(std::string_view text, std::string_view pattern, bool anchored) {
  std::vector<double> ways(text.size() + 1, anchored ? 0 : 1);
  ways[0] = 1;
  const auto total = [&] { return std::accumulate(ways.begin(), ways.end(), 0.0); };
  double steps = 0;
  while (!pattern.empty()) {
    const double before = total();
    std::string_view item = take_item(pattern);
    if (item == "%f") {
      item = take_item(pattern);
    } else if (item == "%b" && pattern.size() >= 2) {
      take_once(ways, text, pattern.substr(0, 1), false);
      take_any_number(ways, text, ".");
      pattern.remove_prefix(2);
    } else if (item.size() == 2 && item[0] == '%' && std::isdigit(static_cast<unsigned char>(item[1])) != 0) {
      take_any_number(ways, text, ".");
    } else if (item != "(" && item != ")") {
      const char repeat = pattern.empty() || std::string_view("*+-?").find(pattern[0]) > 3 ? ' ' : pattern[0];
      pattern.remove_prefix(repeat == ' ' ? 0 : 1);
      if (repeat != '*' && repeat != '-') {
        take_once(ways, text, item, repeat == '?');
      }
      if (repeat != ' ' && repeat != '?') {
        take_any_number(ways, text, item);
      }
    }
    steps += (before + total()) * static_cast<double>(std::max<std::size_t>(item.size(), 1));
  }
  return steps;
}

}  // namespace croft::script
