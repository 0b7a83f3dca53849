#include "croft/output/cells/difference_json.hpp"
#include "croft/output/json_text.hpp"

#include <nlohmann/json.hpp>

namespace croft {
namespace {

nlohmann::ordered_json with_changes(nlohmann::ordered_json json, const Changes& changes) {
  json.update(
      {{"added", changes.added}, {"removed", changes.removed}, {"moved", changes.moved}, {"altered", changes.altered}});
  return json;
}

}  // namespace

std::string difference_json(const Difference& difference) {
  nlohmann::ordered_json json =
      with_changes({{"same", difference.empty()}, {"catalog", difference.catalog}}, difference.all);
  json["cells"] = nlohmann::ordered_json::array();
  json["assets"] = nlohmann::ordered_json::array();
  for (const auto& [asset, changes] : difference.by_asset) {
    json["assets"].push_back(with_changes({{"name", asset}}, changes));
  }
  for (const auto& [cell, changes] : difference.by_cell) {
    json["cells"].push_back(with_changes({{"size", cell.size},
                                          {"x", cell.x},
                                          {"y", cell.y},
                                          {"terrain", changes.terrain},
                                          {"meshes", changes.meshes},
                                          {"curves", changes.curves}},
                                         changes.instances));
  }
  return json_text(json) + "\n";
}

}  // namespace croft
