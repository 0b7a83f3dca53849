#include "croft/graph/parameter_settings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>

#include "croft/core/spelling.hpp"
#include "croft/core/text.hpp"
#include "croft/graph/section.hpp"
#include "croft/graph/toml_settings.hpp"

namespace croft {
namespace {

constexpr Param<double> kLeast{"min", "", {.min = -kInfinity, .max = kInfinity, .otherwise = "no limit"}};
constexpr Param<double> kMost{"max", "", {.min = -kInfinity, .max = kInfinity, .otherwise = "no limit"}};
constexpr Param<std::string> kDoc{"doc", "", {.otherwise = "none"}};

void check_numbers_within(const Setting& value, Range limits) {
  if (value.is_number() && !std::isfinite(value.number)) {
    throw Error(fmt::format("{} is not a finite number; give one", value.written()));
  }
  if (value.is_number() && (value.number < limits.low || value.number > limits.high)) {
    throw Error(
        fmt::format("{} is outside its limits; give a number from {} to {}", value.written(), limits.low, limits.high));
  }
  for (const Setting& item : value.items) {
    check_numbers_within(item, limits);
  }
}

// A whole number keeps all its 64 bits, since it may be a seed.
std::optional<Setting> typed_number(std::string_view text) {
  const auto reads = [first = text.data(), last = text.data() + text.size()](auto& number) {
    const auto [end, problem] = std::from_chars(first, last, number);
    return problem == std::errc() && end == last;
  };
  if (std::int64_t whole = 0; reads(whole)) {
    return Setting::of_integer(whole);
  }
  double number = 0;
  return reads(number) ? std::optional(Setting::of_number(number)) : std::nullopt;
}

std::optional<Setting> typed_numbers(std::string_view text) {
  Setting list{.kind = Setting::Kind::list};
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(',', start), text.size());
    const std::optional<Setting> number = typed_number(trimmed(text.substr(start, end - start)));
    if (!number) {
      return std::nullopt;
    }
    list.items.push_back(*number);
    start = end + 1;
  }
  return list;
}

// As in a world file, but a text needs no quotes, a list no brackets, and ".5" is a number.
Setting typed_value(const std::string& text, const Setting& like) {
  if (const auto numbers = like.is_number() ? typed_number(text) : typed_numbers(text); numbers && !like.is_text()) {
    return *numbers;
  }
  if (like.is_text() && !text.starts_with('"')) {
    return Setting::of_text(text);
  }
  try {
    const bool bare_list = like.kind == Setting::Kind::list && !text.starts_with('[');
    const Setting parsed = parse_toml(bare_list ? "value = [" + text + "]" : "value = " + text, "");
    return parsed.items.size() == 1 ? parsed.items[0] : Setting::of_text(text);
  } catch (const Error&) {
    return Setting::of_text(text);
  }
}

void assign_parameter(const std::vector<ParameterDeclaration>& declared, const std::string& assignment,
                      Parameters& values) {
  const std::size_t equals = assignment.find('=');
  if (equals == std::string::npos) {
    throw Error("write NAME=VALUE");
  }
  const std::string name(trimmed(std::string_view(assignment).substr(0, equals)));
  const auto found = std::ranges::find(declared, name, &ParameterDeclaration::name);
  if (found == declared.end()) {
    std::vector<std::string> names(declared.size());
    std::ranges::transform(declared, names.begin(), &ParameterDeclaration::name);
    throw Error(fmt::format("the world has no parameter {}; {}", in_quotes(name), suggest(name, names)));
  }
  Setting value = typed_value(std::string(trimmed(std::string_view(assignment).substr(equals + 1))), found->initial);
  found->check(value);
  value.place_at(found->initial.where);
  values[name] = value;
}

}  // namespace

void ParameterDeclaration::check(const Setting& value) const {
  if (value.kind != initial.kind && (!value.is_number() || !initial.is_number())) {
    throw Error(fmt::format("{} has the wrong form; give a value like {}", value.written(), initial.written()));
  }
  check_limits(value);
}

void ParameterDeclaration::check_limits(const Setting& value) const { check_numbers_within(value, limits); }

std::vector<ParameterDeclaration> read_parameters(const Setting& table, std::vector<Diagnostic>& problems) {
  std::vector<ParameterDeclaration> declared;
  for (const Setting& entry : table.items) {
    // A bare value is its own default.
    Setting body = entry;
    if (entry.kind != Setting::Kind::map) {
      body = {.where = entry.where, .items = {entry}};
      body.items[0].key = "default";
    }
    Section section(body, "parameter " + in_quotes(entry.key), {"default", "min", "max", "doc"}, problems);
    const Setting* initial = section.find("default");
    if (initial == nullptr && section.sound()) {
      section.report(entry.where, R"("default" is missing; add it)");
    }
    declared.push_back({entry.key,
                        initial != nullptr ? *initial : Setting::of_number(1),
                        {section[kLeast].value_or(-kInfinity), section[kMost].value_or(kInfinity)},
                        section[kDoc].value_or("")});
    if (declared.back().limits.low > declared.back().limits.high) {
      section.report(section.find("min")->where, R"("min" is above "max"; swap them)");
    } else if (initial != nullptr) {
      section.attempt(initial->where, [&] { declared.back().check(*initial); });
    }
  }
  return declared;
}

Parameters parameter_values(const std::vector<ParameterDeclaration>& declared,
                            const std::vector<std::string>& assignments, std::vector<Diagnostic>& problems) {
  Parameters values;
  for (const ParameterDeclaration& declaration : declared) {
    values[declaration.name] = declaration.initial;
  }
  for (const std::string& assignment : assignments) {
    try {
      assign_parameter(declared, assignment, values);
    } catch (const Error& error) {
      problems.push_back({{}, fmt::format("--set {}: {}", assignment, error.what())});
    }
  }
  return values;
}

}  // namespace croft
