// The editor's answers to the queries that no tool has.

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "croft/core/files.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/output/explanation_json.hpp"
#include "croft/output/node_reference.hpp"
#include "croft/server/editor.hpp"
#include "croft/server/files/listing.hpp"
#include "croft/world/presets.hpp"

namespace croft::server {
namespace {

constexpr Metres kWidestQuestion = 200;

Json standard_types_json() {
  NodeLibrary library(standard_nodes(), standard_subgraphs());
  return Json::parse(reference_json(library.standard_types()));
}

}  // namespace

Json Editor::answer_query(const std::string& name, const Json& given, const Member& member) {
  if (name == "view") {
    const std::string page = page_name(given.at("page").get<std::string>(), member);
    const View view = view_from(given);
    views_.set_view(page, view);
    results_.set_scope(page, given.contains("scope") ? std::optional(view.scope) : std::nullopt);
    if (view.has_camera) {
      presence_.look(page, view.focus, view.inspected.wire);
    }
  } else if (name == "revision") {
    const std::scoped_lock lock(mutex_);
    return {{"revision", revision_}};
  } else if (name == "types") {
    return standard_types_json();
  } else if (name == "table") {
    return table_.page(latest(), given);
  } else if (name == "explain") {
    const Metres radius = std::clamp(given.at("radius").get<Metres>(), 0.0, kWidestQuestion);
    return explanation_json(explain_place(open_version(latest()).world(), vec2_from(given.at("at")), radius));
  } else if (name == "copy") {
    const std::scoped_lock lock(mutex_);
    return {{"text", copy_nodes(file_, session_.files(), given.at("graph").get<std::string>(),
                                given.at("nodes").get<std::vector<std::string>>())}};
  } else if (name == "files") {
    const std::filesystem::path from =
        (folder() / utf8_path(given.value("from", utf8(file_.filename())))).lexically_normal();
    return {{"files", files_under(folders_, given.at("endings").get<std::vector<std::string>>(), from.parent_path())}};
  } else if (name == "export") {
    if (!builds_folder_.empty() &&
        lies_in(real_path(folder() / utf8_path(given.at("folder").get<std::string>())), builds_folder_)) {
      throw Error("an export would change the published builds; name another folder, such as out");
    }
    exporter_.start(latest(), given);
  } else if (name == "cancel_export") {
    exporter_.cancel();
  } else {
    throw Error(fmt::format("there is no query {}; see docs/editor-api.md", in_quotes(name)));
  }
  return Json::object();
}

}  // namespace croft::server
