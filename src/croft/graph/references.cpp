#include "croft/graph/references.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/core/spelling.hpp"
#include "croft/graph/expression/syntax.hpp"
#include "croft/graph/node.hpp"
#include "croft/graph/parameters.hpp"

namespace croft {
namespace {

bool is_lone_parameter(std::string_view text) {
  return text.size() > 1 && text[0] == '$' &&
         text.find_first_of(" \t\r\n+-*/%^<>=!()[],.$@`'\"", 1) == std::string::npos;
}

// Names may hold hyphens and spaces, so a sum is known only by the spaces around its sign.
bool looks_like_expression(std::string_view text) {
  constexpr std::size_t kNone = std::string_view::npos;
  text.remove_prefix(text.starts_with("@`") ? std::min(text.find('`', 2), text.size()) : 0);
  return (text.find_first_of("<>=*/@$", 1) != kNone || text.find(" + ") != kNone || text.find(" - ") != kNone);
}

void collect_references(const Pin& pin, const Setting& setting, bool in_map, References& found) {
  for (const Setting& item : setting.items) {
    collect_references(pin, item, holds_named_values(pin, setting), found);
  }
  const TextMeaning meaning = setting.is_text() ? meaning_of(pin, setting.text, in_map) : TextMeaning::plain;
  if (meaning == TextMeaning::parameter) {
    found.parameters.push_back(setting.text.substr(1));
  } else if (meaning == TextMeaning::expression) {
    try {
      const expression::Syntax syntax = expression::parse(setting.text);
      std::ranges::copy(names_in(syntax, expression::Syntax::Kind::wire), std::back_inserter(found.nodes));
      std::ranges::copy(names_in(syntax, expression::Syntax::Kind::parameter), std::back_inserter(found.parameters));
    } catch (const Error& error) {
      throw Error(setting.where, fmt::format("in {}, {}", in_quotes(in_map ? setting.key : pin.name), error.what()));
    }
  }
}

}  // namespace

WireName WireName::from(std::string_view text) {
  const std::size_t dot = std::min(text.find('.'), text.size());
  std::string_view node = text.substr(0, dot);
  // As it would be written in an expression.
  if (node.size() > 2 && node.starts_with('`') && node.ends_with('`')) {
    node = node.substr(1, node.size() - 2);
  }
  return {std::string(node), std::string(text.substr(std::min(dot + 1, text.size())))};
}

const Pin* pin_for(const NodeType& type, const Setting& setting) {
  const auto is_wire = [](const Setting& item) { return item.is_text() && item.text.starts_with('@'); };
  const bool wired = is_wire(setting) || (!setting.items.empty() && std::ranges::all_of(setting.items, is_wire));
  for (const Pin& pin : type.pins) {
    if (!wired && pin.role == Pin::Role::parameter && pin.name == setting.key) {
      return &pin;
    }
  }
  return type.find_setting(setting.key);
}

bool is_raster_expression(const Pin& pin, const Setting& setting) {
  const bool computes = looks_like_expression(setting.text) || setting.text.starts_with('$') ||
                        (!setting.text.starts_with('@') && setting.text.find('(') != std::string::npos);
  return pin.kinds == kKindBits<Raster> && (setting.is_number() || computes);
}

std::vector<WireName> listed_wires(const Pin& pin, const Setting& setting) {
  std::vector<WireName> wires;
  if (pin.options.lazy && (setting.kind == Setting::Kind::list || setting.kind == Setting::Kind::map)) {
    for (const Setting& item : setting.items) {
      std::ranges::copy(listed_wires(pin, item), std::back_inserter(wires));
    }
    return wires;
  }
  for (const Setting& item : setting.kind == Setting::Kind::list ? std::span(setting.items) : std::span(&setting, 1)) {
    if (looks_like_expression(item.text)) {
      throw Error(item.where, fmt::format("{} is {}; it takes a wire and no expression, so put that in a `{}` node "
                                          "and wire the node here",
                                          in_quotes(pin.name), item.written(),
                                          pin.carries(DataKind::raster) ? "formula" : "filter"));
    }
    if (!item.is_text() || !item.text.starts_with('@')) {
      throw Error(item.where, fmt::format(R"({} is {}; it takes a wire from a node that gives {}, such as "@{}")",
                                          in_quotes(pin.name), item.written(), wire_form(pin),
                                          item.is_text() && !item.text.empty() ? item.text : "name"));
    }
    wires.push_back(WireName::from(std::string_view(item.text).substr(1)));
  }
  return wires;
}

bool holds_named_values(const Pin& pin, const Setting& setting) {
  return setting.kind == Setting::Kind::map || (pin.param_kind == ParamKind::places && setting.key == "tags");
}

TextMeaning meaning_of(const Pin& pin, std::string_view text, bool in_map) {
  const ParamKind kind = pin.param_kind;
  if (is_lone_parameter(text)) {
    return TextMeaning::parameter;
  }
  const bool is_number = holds_numbers(kind) || kind == ParamKind::ramp || pin.options.of_numbers ||
                         kind == (in_map ? ParamKind::weights : ParamKind::places);
  if (is_number || kind == ParamKind::expression || kind == ParamKind::expressions) {
    return TextMeaning::expression;
  }
  if (text.starts_with("$$") || text.starts_with("@@")) {
    return TextMeaning::escaped;
  }
  const bool may_be_number = kind == ParamKind::data || kind == ParamKind::places;
  return text.starts_with('@') || (may_be_number && text.starts_with('$')) ? TextMeaning::expression
                                                                           : TextMeaning::plain;
}

References references_in(const Pin& pin, const Setting& setting) {
  References found;
  if (pin.role == Pin::Role::input && is_raster_expression(pin, setting)) {
    collect_references(Param<Expression>(pin.name, ""), setting, false, found);
  } else if (pin.role == Pin::Role::input) {
    std::ranges::transform(listed_wires(pin, setting), std::back_inserter(found.nodes), &WireName::node);
  } else {
    collect_references(pin, setting, false, found);
  }
  return found;
}

}  // namespace croft
