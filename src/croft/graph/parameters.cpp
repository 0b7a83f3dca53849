#include "croft/graph/parameters.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "croft/core/spelling.hpp"

namespace croft {
namespace {

[[noreturn]] void refuse_setting(const Pin& pin, const Setting& setting, std::string_view remedy) {
  throw Error(setting.where, fmt::format("{} is {}; {}", in_quotes(pin.name), setting.written(), remedy));
}

[[noreturn]] void refuse_form(const Pin& pin, const Setting& setting) {
  refuse_setting(pin, setting, "it must be " + parameter_form(pin));
}

void check_limits(const Pin& pin, const Setting& whole, const Setting& part) {
  if (!part.is_number()) {
    refuse_form(pin, whole);
  }
  const PinOptions& options = pin.options;
  if (std::isnan(part.number) || part.number < options.min || part.number > options.max) {
    refuse_setting(pin, whole,
                   fmt::format("give {} from {} to {}{}{}", &whole == &part ? "a number" : "numbers", options.min,
                               options.max, options.unit.empty() ? "" : " ", options.unit));
  }
}

void check_numbers(const Pin& pin, const Setting& setting, std::size_t count, bool uniform) {
  if (uniform && setting.is_number()) {
    check_limits(pin, setting, setting);
    return;
  }
  if (setting.kind != Setting::Kind::list || setting.items.size() != count) {
    refuse_form(pin, setting);
  }
  for (const Setting& item : setting.items) {
    check_limits(pin, setting, item);
  }
}

void check_choice(const Pin& pin, const Setting& setting) {
  if (!setting.is_text() || std::ranges::count(pin.choices, setting.text) == 0) {
    refuse_setting(pin, setting, suggest(setting.text, {pin.choices.begin(), pin.choices.end()}));
  }
}

void check_weights(const Pin& pin, const Setting& setting) {
  if (setting.kind == Setting::Kind::map) {
    for (const Setting& item : setting.items) {
      check_limits(pin, setting, item);
    }
  } else if (setting.kind == Setting::Kind::list ? !std::ranges::all_of(setting.items, &Setting::is_text)
                                                 : !setting.is_text()) {
    refuse_form(pin, setting);
  }
}

void check_places(const Pin& pin, const Setting& setting) {
  if (setting.kind != Setting::Kind::list) {
    refuse_form(pin, setting);
  }
  for (const Setting& place : setting.items) {
    const Setting* at = place.kind == Setting::Kind::map ? place.find("at") : &place;
    if (at == nullptr || at->kind != Setting::Kind::list || at->items.size() < 2 || at->items.size() > 3) {
      throw Error(place.where, fmt::format("{} holds {}; write each place as [x, y], [x, y, z] or {{ at = [x, y, z] }}",
                                           in_quotes(pin.name), place.written()));
    }
    check_numbers(pin, *at, at->items.size(), false);
  }
}

void check_ramp(const Pin& pin, const Setting& setting) {
  if (setting.kind != Setting::Kind::list || setting.items.empty()) {
    refuse_form(pin, setting);
  }
  for (std::size_t index = 0; index < setting.items.size(); ++index) {
    const Setting& stop = setting.items[index];
    if (stop.kind != Setting::Kind::list || stop.items.size() != 2) {
      refuse_form(pin, setting);
    }
    check_limits(pin, setting, stop.items[0]);
    setting.items[0].items[1].is_number() ? check_limits(pin, setting, stop.items[1])
                                          : check_numbers(pin, stop.items[1], 3, false);
    if (index > 0 && stop.items[0].number < setting.items[index - 1].items[0].number) {
      refuse_setting(pin, setting, "list its stops from the lowest to the highest");
    }
  }
}

// In double quotes, TOML reads the \t of "maps\terrain.png" as a tab.
void check_path(const Pin& pin, const Setting& setting) {
  if (std::ranges::any_of(setting.text, [](unsigned char letter) { return letter < 0x20; })) {
    refuse_setting(pin, setting, "write paths with / or in 'single quotes'");
  }
}

bool has_plain_form(const Pin& pin, const Setting& setting) {
  switch (pin.param_kind) {
    case ParamKind::integer:
      return setting.number == std::floor(setting.number);
    case ParamKind::boolean:
      return setting.kind == Setting::Kind::boolean;
    case ParamKind::region:
      return setting.items[0].number < setting.items[2].number && setting.items[1].number < setting.items[3].number;
    case ParamKind::text:
      return setting.is_text();
    case ParamKind::file:
      return setting.is_text() && !setting.text.empty();
    case ParamKind::texts:
      return setting.kind == Setting::Kind::list ? std::ranges::all_of(setting.items, &Setting::is_text)
                                                 : setting.is_text();
    case ParamKind::expression:
      return setting.kind != Setting::Kind::map;
    case ParamKind::expressions:
      return setting.kind == Setting::Kind::map;
    default:
      return true;
  }
}

}  // namespace

void check_parameter(const Pin& pin, const Setting& setting) {
  switch (pin.param_kind) {
    case ParamKind::number:
    case ParamKind::integer:
      check_limits(pin, setting, setting);
      break;
    case ParamKind::range:
    case ParamKind::vec2:
      check_numbers(pin, setting, 2, pin.options.uniform || pin.param_kind == ParamKind::range);
      break;
    case ParamKind::vec3:
      check_numbers(pin, setting, 3, pin.options.uniform);
      break;
    case ParamKind::region:
      check_numbers(pin, setting, 4, false);
      break;
    case ParamKind::choice:
      check_choice(pin, setting);
      break;
    case ParamKind::file:
      check_path(pin, setting);
      break;
    case ParamKind::weights:
      check_weights(pin, setting);
      break;
    case ParamKind::places:
      check_places(pin, setting);
      break;
    case ParamKind::ramp:
      check_ramp(pin, setting);
      break;
    default:
      break;
  }
  if (!has_plain_form(pin, setting)) {
    refuse_form(pin, setting);
  }
}

std::optional<Setting> initial_setting(const Pin& pin) {
  const Initial& initial = pin.options.initial;
  if (!pin.choices.empty()) {
    return Setting::of_text(std::string(pin.choices[0]));
  }
  if (initial.count == 0) {
    return std::nullopt;
  }
  if (initial.count == 1) {
    return Setting{.kind = pin.param_kind == ParamKind::boolean ? Setting::Kind::boolean : Setting::Kind::number,
                   .number = initial.numbers[0]};
  }
  Setting list{.kind = Setting::Kind::list};
  for (std::size_t index = 0; index < initial.count; ++index) {
    list.items.push_back(Setting::of_number(initial.numbers[index]));
  }
  return list;
}

std::string parameter_form(const Pin& pin) {
  constexpr auto kForms = std::to_array<std::string_view>({
      "a number",
      "a whole number",
      "true or false",
      "[low, high], or one number",
      "[x, y]",
      "[x, y, z]",
      "[west, south, east, north], with west < east and south < north",
      "a text",
      "a file's path",
      "one of",
      "an expression",
      "{ name = \"expression\", ... }",
      "{ name = weight, ... }, a list of names, or one name",
      "a list of texts, or one",
      "[[x, y, z], ...]",
      "[[from, to], ...]",
      "any value",
  });
  std::string form(pin.options.form.empty() ? kForms[static_cast<std::size_t>(pin.param_kind)] : pin.options.form);
  for (const std::string_view choice : pin.choices) {
    form += (choice == pin.choices[0] ? " " : ", ") + in_quotes(choice);
  }
  return pin.options.uniform ? form + ", or one number" : form;
}

std::string wire_form(const Pin& pin) {
  std::vector<std::string_view> names;
  for (std::size_t kind = 0; kind < std::variant_size_v<Data>; ++kind) {
    if (pin.carries(static_cast<DataKind>(kind))) {
      names.push_back(kind_name(static_cast<DataKind>(kind)));
    }
  }
  return names.size() == std::variant_size_v<Data> ? "any kind" : fmt::to_string(fmt::join(names, " or "));
}

bool holds_numbers(ParamKind kind) { return kind <= ParamKind::region; }

}  // namespace croft
