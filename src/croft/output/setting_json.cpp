#include "croft/output/setting_json.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

namespace croft {

nlohmann::ordered_json setting_json(const Setting& setting) {
  if (!std::isfinite(setting.number)) {
    return setting.written();
  }
  if (setting.kind != Setting::Kind::list && setting.kind != Setting::Kind::map) {
    return setting.is_text()     ? nlohmann::ordered_json(setting.text)
           : setting.is_number() ? nlohmann::ordered_json(setting.number)
                                 : nlohmann::ordered_json(setting.number != 0);
  }
  auto json = setting.kind == Setting::Kind::list ? nlohmann::ordered_json::array() : nlohmann::ordered_json::object();
  for (const Setting& item : setting.items) {
    (json.is_array() ? json.emplace_back() : json[item.key]) = setting_json(item);
  }
  return json;
}

}  // namespace croft
