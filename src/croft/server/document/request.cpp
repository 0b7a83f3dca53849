#include "croft/server/document/request.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include "croft/formats/json_numbers.hpp"

namespace croft::server {
namespace {

using RequestJson = nlohmann::ordered_json;

// Settings are walked recursively, and a file may not nest them much deeper.
constexpr std::size_t kDeepestGiven = 32;

Setting setting_from_json(const RequestJson& json, std::size_t depth) {
  if (json.is_null() || depth > kDeepestGiven) {
    throw Error(fmt::format("a value holds no null, and is at most {} deep; give another", kDeepestGiven));
  }
  if (json.is_structured()) {
    Setting all{.kind = json.is_array() ? Setting::Kind::list : Setting::Kind::map};
    for (const auto& item : json.items()) {
      all.items.push_back(keyed(json.is_array() ? "" : item.key(), setting_from_json(item.value(), depth + 1)));
    }
    return all;
  }
  if (json.is_number()) {
    const bool fits = json.is_number_integer() &&
                      (!json.is_number_unsigned() || std::in_range<std::int64_t>(whole_from<std::uint64_t>(json)));
    return fits ? Setting::of_integer(whole_from<std::int64_t>(json)) : Setting::of_number(json.get<double>());
  }
  return json.is_boolean() ? Setting{.kind = Setting::Kind::boolean, .number = json.get<bool>() ? 1.0 : 0.0}
                           : Setting::of_text(json.get<std::string>());
}

}  // namespace

bool CommandFields::has(const char* key) const { return json_.contains(key) && !json_.at(key).is_null(); }

CommandFields CommandFields::object(const char* key) const { return CommandFields(json_.at(key)); }

std::string CommandFields::text(const char* key) const { return json_.at(key).get<std::string>(); }

bool CommandFields::flag(const char* key) const { return json_.at(key).get<bool>(); }

Vec2 CommandFields::pair(const char* key) const {
  return {json_.at(key).at(0).get<double>(), json_.at(key).at(1).get<double>()};
}

std::vector<std::string> CommandFields::texts(const char* key) const {
  return json_.at(key).get<std::vector<std::string>>();
}

std::vector<CommandFields> CommandFields::objects(const char* key) const {
  std::vector<CommandFields> all;
  for (const RequestJson& item : json_.at(key).get_ref<const RequestJson::array_t&>()) {
    all.emplace_back(item);
  }
  return all;
}

Positions CommandFields::positions(const char* key, const char* id) const {
  Positions all;
  for (const CommandFields& one : has(key) ? objects(key) : std::vector<CommandFields>()) {
    all[one.text(id)] = one.pair("at");
  }
  return all;
}

std::optional<Setting> CommandFields::given() const {
  // A NaN comes as null, and must not remove the key.
  return has("toml")               ? std::optional(value_from_toml(text("toml")))
         : json_.contains("value") ? std::optional(setting_from_json(json_.at("value"), 0))
                                   : std::nullopt;
}

const WrittenWorld& EditRequest::world() { return world_ ? *world_ : world_.emplace(file, files); }

}  // namespace croft::server
