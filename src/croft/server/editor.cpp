#include "croft/server/editor.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "croft/core/files.hpp"
#include "croft/core/spelling.hpp"
#include "croft/engine/memory_cache.hpp"
#include "croft/output/explanation_json.hpp"
#include "croft/output/node_reference.hpp"
#include "croft/server/document/outline.hpp"
#include "croft/server/files/listing.hpp"
#include "croft/server/tools/toolset.hpp"
#include "croft/world/edits/canvas.hpp"
#include "croft/world/presets.hpp"

namespace croft::server {
namespace {

constexpr std::chrono::milliseconds kLookEvery{100};
constexpr std::uint64_t kLooksBetweenStates = 3;
constexpr std::size_t kMostDabs = 1000;
constexpr Metres kWidestQuestion = 200;

std::filesystem::path absolute_world_file(const std::filesystem::path& world) {
  const std::filesystem::path file = world_file(world);
  return real_path(file.parent_path()) / file.filename();
}

std::vector<std::filesystem::path> open_folders(const std::filesystem::path& file, const EditorOptions& options) {
  std::vector<std::filesystem::path> folders{file.parent_path()};
  for (const std::filesystem::path& folder : options.asset_folders) {
    if (std::error_code unknown; !std::filesystem::is_directory(folder, unknown)) {
      throw Error({folder.string()}, "there is no such folder; give --assets one that exists");
    }
    folders.push_back(real_path(folder));
  }
  return folders;
}

std::vector<Brush> brushes_from(const Json& command) {
  const auto name = command.at("kind").get<std::string>();
  const auto* kind = std::ranges::find(kBrushNames, name);
  if (kind == kBrushNames.end()) {
    throw Error(fmt::format("there is no brush {}; {}", in_quotes(name),
                            suggest(name, {kBrushNames.begin(), kBrushNames.end()})));
  }
  Brush brush{.kind = static_cast<BrushKind>(kind - kBrushNames.begin())};
  brush.radius = command.value("radius", brush.radius);
  brush.strength = command.value("strength", brush.strength);
  brush.falloff = command.value("falloff", brush.falloff);
  brush.value = command.contains("value") ? std::optional(command["value"].get<double>()) : std::nullopt;
  std::vector<Brush> brushes;
  for (const Json& dab : command.at("dabs")) {
    brushes.emplace_back(brush).through = {vec2_from(dab)};
  }
  if (brushes.empty() || brushes.size() > kMostDabs) {
    throw Error(fmt::format("there are {} dabs; give from 1 to {} at once", brushes.size(), kMostDabs));
  }
  return brushes;
}

Json standard_types_json() {
  NodeLibrary library(standard_nodes(), standard_subgraphs());
  return Json::parse(reference_json(library.standard_types()));
}

}  // namespace

Editor::Editor(const EditorOptions& options)
    : file_(absolute_world_file(options.world)), folders_(open_folders(file_, options)), session_(file_, folders_) {
  version_.file = file_;
  version_.options.evaluation = {.threads = options.threads, .memory = std::make_shared<MemoryCache>()};
  publish();
  watcher_ = std::jthread([this](const std::stop_token& stop) { watch(stop); });
}

Editor::~Editor() {
  watcher_ = {};
  superseded_.request_stop();
}

std::shared_ptr<Outbox> Editor::open_page(const std::string& id) {
  std::shared_ptr<Outbox> outbox = pages_.open(id);
  views_.add_page(id, outbox);
  return outbox;
}

void Editor::close_page(const std::string& id) {
  results_.set_scope(id, std::nullopt);
  views_.remove_page(id);
  pages_.close(id);
}

void Editor::watch(const std::stop_token& stop) {
  std::condition_variable_any never;
  std::uint64_t ticks = 0;
  for (std::unique_lock lock(mutex_); !never.wait_for(lock, stop, kLookEvery, [&] { return stop.stop_requested(); });) {
    views_.cancel_overdue_work();
    if (session_.look_at_disk()) {
      publish();
    } else if (is_state_due_ && ++ticks % kLooksBetweenStates == 0) {
      announce_state();
    }
  }
}

void Editor::publish_version(bool is_dab) {
  version_.files = session_.files();
  if (session_.version() != version_.number) {
    std::exchange(superseded_, {}).request_stop();
    version_.number = session_.version();
    version_.options.evaluation.stop = superseded_.get_token();
    views_.set_version(version_, is_dab);
    results_.set_version(version_);
  }
}

void Editor::publish() {
  publish_version(false);
  is_readable_ = problems_in([&] { outline_ = json_text(outline_of(file_, session_.files())); }).empty();
  announce_state();
}

void Editor::announce_state() {
  is_state_due_ = false;
  session_.keep_safe();
  Json state{{"kind", "state"},
             {"revision", ++revision_},
             {"version", version_.number},
             {"name", folder().filename().string()},
             {"unsaved", Json::array()},
             {"conflicts", Json::array()},
             {"notices", session_.notices()},
             {"readable", is_readable_}};
  if (const Canvas canvas(file_, session_.files()); canvas.fault()) {
    state["notices"].push_back(fmt::format("Nodes cannot be moved until this is mended: {}", canvas.fault()->what()));
  }
  for (const auto& change : session_.files().unsaved()) {
    const std::string name = change.first.lexically_relative(folder()).generic_string();
    state["unsaved"].push_back(name);
    if (session_.conflicts().contains(change.first)) {
      state["conflicts"].push_back(name);
    }
  }
  for (const auto& [key, label] :
       {std::pair("undo", session_.history().next_undo()), {"redo", session_.history().next_redo()}}) {
    if (label) {
      state[key] = *label;
    }
  }
  // The outline is large, and is the same throughout a stroke.
  std::string text = json_text(state);
  pages_.announce("state",
                  Arrays().frame_of_text(outline_.empty() ? text : text.insert(1, R"("outline":)" + outline_ + ",")));
}

Version Editor::latest() {
  const std::scoped_lock lock(mutex_);
  return version_;
}

Json Editor::answer(const std::string& name, const Json& given, Arrays& arrays) {
  if (const ToolQuery* query = find_tool_query(name)) {
    return query->answer(latest(), given, arrays);
  }
  return name == "command" ? run_command(given) : answer_query(name, given);
}

bool Editor::run_session_command(const Json& command) {
  const auto what = command.at("do").get<std::string>();
  if (what == "undo") {
    session_.undo();
  } else if (what == "redo") {
    session_.redo();
  } else if (what == "save") {
    session_.save();
  } else if (what == "end_gesture") {
    session_.end_gesture(command.at("gesture").get<std::string>());
    views_.end_stroke();
  } else if (what == "cancel_gesture") {
    session_.cancel_gesture(command.at("gesture").get<std::string>());
  } else if (what == "resolve") {
    session_.resolve(command.at("file").get<std::string>(), command.at("keep") != "disk");
  } else {
    return false;
  }
  return true;
}

Edited Editor::edited_by(const Json& command) const {
  Version version = version_;
  version.files = command.value("anew", false) ? session_.files_before(command.value("gesture", "")) : session_.files();
  const ToolCommand* tool = find_tool_command(command.at("do").get<std::string>());
  return tool != nullptr ? tool->apply(version, command) : apply_command(file_, version.files, command);
}

Json Editor::run_brush(const Json& command) {
  const auto target = command.at("target").get<std::string>();
  const Brushed brushed = views_.dab(version_, target, brushes_from(command));
  const std::string gesture = command.value("gesture", "");
  session_.edit(brushed.files, fmt::format("Brush {}", in_quotes(target)), gesture);
  publish_version(true);
  Json answer{
      {"revision", revision_ + 1}, {"made", Json::array()}, {"warnings", problems_json(brushed.warnings, folder())}};
  if (brushed.value) {
    answer["value"] = *brushed.value;
  }
  is_state_due_ = true;
  if (gesture.empty()) {
    views_.end_stroke();
    publish();
  }
  return answer;
}

Json Editor::run_command(const Json& command) {
  const std::scoped_lock lock(mutex_);
  if (command.at("do") == "brush") {
    return run_brush(command);
  }
  std::vector<std::string> made;
  try {
    if (!run_session_command(command)) {
      const Edited edited = edited_by(command);
      session_.edit(edited.files, edited.label, command.value("gesture", ""));
      made = edited.made;
    }
  } catch (const Error&) {
    // It may have been refused for a change on disk, which has then been taken in.
    if (session_.version() != version_.number) {
      publish();
    }
    throw;
  }
  publish();
  return {{"revision", revision_}, {"made", made}};
}

Json Editor::answer_query(const std::string& name, const Json& given) {
  if (name == "view") {
    const auto page = given.at("page").get<std::string>();
    const View view = view_from(given);
    views_.set_view(page, view);
    results_.set_scope(page, given.contains("scope") ? std::optional(view.scope) : std::nullopt);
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
    const std::filesystem::path from = (folder() / given.value("from", file_.filename().string())).lexically_normal();
    return {{"files", files_under(folders_, given.at("endings").get<std::vector<std::string>>(), from.parent_path())}};
  } else if (name == "export") {
    exporter_.start(latest(), given);
  } else if (name == "cancel_export") {
    exporter_.cancel();
  } else {
    throw Error(fmt::format("there is no query {}; see docs/editor-api.md", in_quotes(name)));
  }
  return Json::object();
}

}  // namespace croft::server
