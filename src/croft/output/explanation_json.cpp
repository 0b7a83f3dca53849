#include "croft/output/explanation_json.hpp"

#include <nlohmann/json.hpp>

#include "croft/core/text.hpp"

namespace croft {
namespace {

using ExplainJson = nlohmann::ordered_json;

ExplainJson verdict_json(const Verdict& verdict) {
  ExplainJson json{{"node", verdict.node},
                   {"type", verdict.type},
                   {"file", verdict.where.file},
                   {"line", verdict.where.line},
                   {"position", {verdict.position.x, verdict.position.y, verdict.position.z}}};
  for (const auto& [key, values] : {std::pair{"settings", &verdict.settings}, {"values", &verdict.values}}) {
    json[key] = ExplainJson::object();
    for (const auto& [name, value] : *values) {
      const ExplainJson parsed = ExplainJson::parse(value, nullptr, false);
      json[key][name] = parsed.is_discarded() ? ExplainJson(value) : parsed;
    }
  }
  return json;
}

ExplainJson fate_json(const Fate& fate, bool in_full) {
  ExplainJson json{{"x", fate.position.x},
                   {"y", fate.position.y},
                   {"z", fate.position.z},
                   {"dropped_by", fate.dropped_by ? ExplainJson(fate.dropped_by->node) : ExplainJson()},
                   {"why", fate.dropped_by ? verdict_json(*fate.dropped_by) : ExplainJson()},
                   {"path", ExplainJson::array()},
                   {"instances", ExplainJson::array()}};
  for (const Verdict& verdict : fate.path) {
    json["path"].push_back(in_full ? verdict_json(verdict) : ExplainJson(verdict.node));
  }
  for (const auto& [id, asset] : fate.instances) {
    json["instances"].push_back({{"id", id_text(id)}, {"asset", asset}});
  }
  return json;
}

}  // namespace

ExplainJson explanation_json(const Explanation& explanation) {
  ExplainJson json{{"points", ExplainJson::array()}, {"silent_sources", ExplainJson::array()}};
  for (const Fate& fate : explanation.points) {
    json["points"].push_back(fate_json(fate, false));
  }
  for (const Verdict& source : explanation.silent_sources) {
    json["silent_sources"].push_back(verdict_json(source));
  }
  return json;
}

ExplainJson explanation_json(const Fate& instance) {
  return {{"points", ExplainJson::array({fate_json(instance, true)})}};
}

}  // namespace croft
