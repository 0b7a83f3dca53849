#include "croft/world/edits/written_node.hpp"

#include <algorithm>

#include "croft/graph/references.hpp"

namespace croft {
namespace {

// Outputs have the names that the checked graph gives them.
constexpr AnyOutput kItemsOfInput{"items", ""};
constexpr AnyInput kWiresOfOutput{"from", ""};
constexpr Param<Expression> kMaskOfLayer{"mask", "", {.initial = 0}};
constexpr Input<Curves> kCurvesOfLayer{"area", "", {.otherwise = "everywhere"}};
constexpr Param<Places> kCornersOfLayer{"area", "", {.otherwise = "everywhere"}};
constexpr Param<double> kEdgeOfLayer{"edge", "The width of a layer's soft edge.", {.initial = 0, .min = 0}};
constexpr Output<Raster> kResultOfLayer{"result", ""};

}  // namespace

const NodeType& stand_in_type(WrittenNode::Role role) {
  static const NodeType input{.pins = {kItemsOfInput}};
  static const NodeType output{.pins = {kWiresOfOutput}};
  static const NodeType layer{.pins = {kMaskOfLayer, kCurvesOfLayer, kCornersOfLayer, kEdgeOfLayer, kResultOfLayer}};
  return role == WrittenNode::Role::input ? input : role == WrittenNode::Role::output ? output : layer;
}

std::string WrittenNode::text_of(std::string_view key) const {
  const Setting* found = body.find(key);
  return found != nullptr ? found->text : "";
}

std::vector<const Pin*> WrittenNode::outputs() const {
  return type != nullptr ? type->pins_in_role(Pin::Role::output) : std::vector<const Pin*>();
}

const Pin* WrittenNode::output_for(std::string_view member) const {
  const std::vector<const Pin*> pins = outputs();
  const auto named = std::ranges::find(pins, member, &Pin::name);
  return named != pins.end() ? *named : pins.empty() ? nullptr : pins[0];
}

TomlPath WrittenNode::path_of(const std::string& key) const {
  constexpr std::size_t kMostParts = 8;
  TomlPath keys;
  for (std::size_t at = 0; at <= key.size();) {
    const bool is_whole = keys.size() == kMostParts || setting_at(body, joined(keys, {key.substr(at)})) != nullptr;
    const std::size_t dot = is_whole ? key.size() : std::min(key.find('.', at), key.size());
    keys.push_back(key.substr(at, dot - at));
    at = dot + 1;
  }
  return keys;
}

std::pair<const NodeType*, std::size_t> WrittenNode::owner_of(const TomlPath& key) const {
  const bool is_of_network = role == Role::layer && key.size() > 1 && key[0] == "settings";
  return {is_of_network ? network_type : type, is_of_network ? 2 : 1};
}

const Pin* WrittenNode::pin_at(const TomlPath& key) const {
  const auto [owner, depth] = owner_of(key);
  if (owner == nullptr || key.empty()) {
    return nullptr;
  }
  const Setting* given = setting_at(body, {key.begin(), key.begin() + depth});
  return given != nullptr ? pin_for(*owner, *given) : owner->find_setting(key[depth - 1]);
}

void WrittenNode::set(Draft& draft, const TomlPath& key, std::optional<Setting> value) const {
  if (bare_key.empty()) {
    draft.change(file(), {joined(path, key), std::move(value)});
  } else if (key[0] == bare_key && (key.size() > 1 || (value && value->kind != Setting::Kind::map))) {
    draft.change(file(), {joined(path, {key.begin() + 1, key.end()}), std::move(value)});
  } else if (value || key[0] == bare_key) {
    draft.text(file()).change({{path, body}});
    draft.change(file(), {joined(path, key), std::move(value)});
  }
}

}  // namespace croft
