#include "croft/cli/option_values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>

#include "croft/core/error.hpp"
#include "croft/core/spelling.hpp"
#include "croft/core/text.hpp"

namespace croft::cli {
namespace {

template <class T>
std::optional<T> parsed(std::string_view text) {
  text = trimmed(text);
  text.remove_prefix(text.starts_with('+') ? 1 : 0);
  T value{};
  const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), value);
  return problem == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

[[noreturn]] void refuse_option(std::string_view option, std::string_view text, std::string_view remedy) {
  throw Error(fmt::format(R"({} is "{}"; {})", option, text, remedy));
}

}  // namespace

std::vector<std::string> parts_between_commas(std::string_view text) {
  std::vector<std::string> parts;
  for (std::size_t start = 0; start <= text.size(); start += parts.back().size() + 1) {
    parts.emplace_back(text.substr(start, text.find(',', start) - start));
  }
  return parts;
}

std::vector<double> numbers_option(std::string_view option, std::string_view text, std::string_view form) {
  std::vector<double> numbers;
  for (const std::string& part : parts_between_commas(text)) {
    numbers.push_back(parsed<double>(part).value_or(kInfinity) + 0.0);
  }
  if (std::ssize(numbers) != std::ranges::count(form, ',') + 1 ||
      !std::ranges::all_of(numbers, [](double number) { return std::abs(number) <= kWorldLimit; })) {
    refuse_option(option, text,
                  fmt::format("write {}={}, with numbers from {} to {}", option, form, -kWorldLimit, kWorldLimit));
  }
  return numbers;
}

double number_option(std::string_view option, std::string_view text, Range limits) {
  const std::optional<double> number = parsed<double>(text);
  if (!number || std::isnan(*number) || *number < limits.low || *number > limits.high) {
    refuse_option(option, text, fmt::format("give a number from {} to {}", limits.low, limits.high));
  }
  return *number;
}

int whole_option(std::string_view option, std::string_view text, Range limits) {
  const std::optional<int> number = parsed<int>(text);
  if (!number || *number < limits.low || *number > limits.high) {
    refuse_option(option, text, fmt::format("give a whole number from {} to {}", limits.low, limits.high));
  }
  return *number;
}

Vec3 xyz_option(std::string_view option, std::string_view text) {
  const std::vector<double> numbers = numbers_option(option, text, "X,Y,Z");
  return {numbers[0], numbers[1], numbers[2]};
}

std::size_t word_option(std::string_view option, std::string_view text, std::span<const std::string_view> words) {
  const auto found = std::ranges::find(words, text);
  if (found == words.end()) {
    throw Error(fmt::format("{} is {}; {}", option, in_quotes(text), suggest(text, {words.begin(), words.end()})));
  }
  return found - words.begin();
}

Region region_option(std::string_view option, std::string_view text) {
  const std::vector<double> edges = numbers_option(option, text, "WEST,SOUTH,EAST,NORTH");
  const Region region{edges[0], edges[1], edges[2], edges[3]};
  if (region.empty()) {
    refuse_option(option, text, "the order is WEST,SOUTH,EAST,NORTH, with west < east and south < north");
  }
  return region;
}

std::uint64_t seed_option(std::string_view option, std::string_view text) {
  if (const auto negative = parsed<std::int64_t>(text)) {
    return static_cast<std::uint64_t>(*negative);
  }
  if (const auto large = parsed<std::uint64_t>(text)) {
    return *large;
  }
  refuse_option(option, text, "give a whole number of at most 64 bits");
}

}  // namespace croft::cli
