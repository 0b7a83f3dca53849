#include "croft/server/editor.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "croft/core/files.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/engine/memory_cache.hpp"
#include "croft/output/explanation_json.hpp"
#include "croft/output/node_reference.hpp"
#include "croft/server/document/outline.hpp"
#include "croft/server/files/listing.hpp"
#include "croft/server/tools/brushes/dabs.hpp"
#include "croft/server/tools/toolset.hpp"
#include "croft/world/edits/canvas.hpp"
#include "croft/world/presets.hpp"

namespace croft::server {
namespace {

constexpr std::chrono::milliseconds kLookEvery{100};
constexpr std::uint64_t kLooksBetweenStates = 3;
constexpr Metres kWidestQuestion = 200;

std::filesystem::path absolute_world_file(const std::filesystem::path& world) {
  const std::filesystem::path file = world_file(world);
  return real_path(file.parent_path()) / file.filename();
}

std::vector<std::filesystem::path> open_folders(const std::filesystem::path& file, const EditorOptions& options) {
  std::vector<std::filesystem::path> folders{file.parent_path()};
  for (const std::filesystem::path& folder : options.asset_folders) {
    if (std::error_code unknown; !std::filesystem::is_directory(folder, unknown)) {
      throw Error({utf8(folder)}, "there is no such folder; give --assets one that exists");
    }
    folders.push_back(real_path(folder));
  }
  return folders;
}

// So that nobody can steer another's page.
std::string page_name(const std::string& id, const Member& member) {
  return fmt::format("{} {}{}", member.name.size(), member.name, id);
}

Json history_json(const EditHistory& history) {
  Json json = Json::object();
  for (const auto& [key, label] : {std::pair("undo", history.next_undo()), {"redo", history.next_redo()}}) {
    if (label) {
      json[key] = *label;
    }
  }
  return json;
}

void require_safe(bool is_safe) {
  if (!is_safe) {
    throw Error("the change is made, but cannot be written, and is lost if the server stops; check the server's disk");
  }
}

Json standard_types_json() {
  NodeLibrary library(standard_nodes(), standard_subgraphs());
  return Json::parse(reference_json(library.standard_types()));
}

}  // namespace

Editor::Editor(const EditorOptions& options)
    : file_(absolute_world_file(options.world)),
      builds_folder_(options.builds_folder),
      folders_(open_folders(file_, options)),
      session_(file_, folders_) {
  version_.file = file_;
  version_.options.evaluation = {.threads = options.threads, .memory = std::make_shared<MemoryCache>()};
  if (options.lease) {
    // Above those of every earlier run, so that no old revision passes for a recent one.
    revision_ = std::chrono::system_clock::now().time_since_epoch() / std::chrono::microseconds(1);
    leases_.emplace(*options.lease).outdate_all_before(revision_ + 1);
    secure("", false);
  }
  publish();
  watcher_ = std::jthread([this](const std::stop_token& stop) { watch(stop); });
}

Editor::~Editor() {
  watcher_ = {};
  superseded_.request_stop();
}

std::shared_ptr<Outbox> Editor::open_page(const std::string& id, const Member& member) {
  const std::string page = page_name(id, member);
  std::shared_ptr<Outbox> outbox = pages_.open(page);
  views_.add_page(page, outbox);
  if (leases_) {
    outbox->send("you", frame_of({{"kind", "you"}, {"name", member.name}, {"mayEdit", member.may_edit}}));
    presence_.arrive(page, member);
  }
  return outbox;
}

void Editor::close_page(const std::string& id, const Member& member) {
  const std::string page = page_name(id, member);
  presence_.leave(page);
  results_.set_scope(page, std::nullopt);
  views_.remove_page(page);
  pages_.close(page);
}

void Editor::watch(const std::stop_token& stop) {
  std::condition_variable_any never;
  std::uint64_t ticks = 0;
  for (std::unique_lock lock(mutex_); !never.wait_for(lock, stop, kLookEvery, [&] { return stop.stop_requested(); });) {
    views_.cancel_overdue_work();
    presence_.announce();
    if (session_.look_at_disk()) {
      publish();
    } else if (leases_ && leases_->expire(Leases::Clock::now())) {
      // Its holder may have gone in the middle of a gesture.
      secure("", false);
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
  outdate_after_disk_change();
  Json state{{"kind", "state"},
             {"revision", ++revision_},
             {"version", version_.number},
             {"name", utf8(folder().filename())},
             {"unsaved", Json::array()},
             {"conflicts", Json::array()},
             {"notices", session_.notices()},
             {"readable", is_readable_}};
  if (const Canvas canvas(file_, session_.files()); canvas.fault()) {
    state["notices"].push_back(fmt::format("Nodes cannot be moved until this is mended: {}", canvas.fault()->what()));
  }
  for (const auto& change : session_.files().unsaved()) {
    const std::string name = utf8(change.first.lexically_relative(folder()));
    state["unsaved"].push_back(name);
    if (session_.conflicts().contains(change.first)) {
      state["conflicts"].push_back(name);
    }
  }
  if (leases_) {
    state.update({{"leases", leases_->json(folder())}, {"histories", Json::array()}});
    std::ranges::for_each(session_.authors(), [&](const std::string& name) {
      state["histories"].emplace_back(history_json(session_.history(name)))["user"] = name;
    });
  } else {
    state.update(history_json(session_.history()));
  }
  // The outline is large, and is the same throughout a stroke.
  std::string text = json_text(state);
  pages_.announce("state",
                  Arrays().frame_of_text(outline_.empty() ? text : text.insert(1, R"("outline":)" + outline_ + ",")));
}

void Editor::outdate_after_disk_change() {
  if (leases_ && std::exchange(disk_changes_, session_.disk_changes()) != session_.disk_changes()) {
    leases_->outdate_all_before(revision_ + 1);
  }
}

std::vector<Diagnostic> Editor::conflicts() {
  const std::scoped_lock lock(mutex_);
  std::vector<Diagnostic> problems;
  for (const std::filesystem::path& file : session_.conflicts()) {
    problems.push_back({{utf8(file)},
                        "has changed both in the editor and on disk, so no edit is saved or built; choose one of the "
                        "two in the editor"});
  }
  return problems;
}

Version Editor::latest() {
  const std::scoped_lock lock(mutex_);
  return version_;
}

Json Editor::answer(const std::string& name, const Json& given, Arrays& arrays, const Member& member) {
  if (const ToolQuery* query = find_tool_query(name)) {
    return query->answer(latest(), given, arrays);
  }
  return name == "command" ? run_command(given, member) : answer_query(name, given, member);
}

Author Editor::author_of(const Json& command, const Member& member) {
  if (!leases_) {
    return {};
  }
  const Json& what = command.at("do");
  const bool checks_itself = what == "undo" || what == "redo" || what == "cancel_gesture";
  return {member.name, [this, &command, &member, checks_itself](std::span<const std::filesystem::path> files) {
            if (!checks_itself && !command.contains("base")) {
              throw Error(R"(a team's command needs a "base", the revision that it goes by; see docs/editor-api.md)");
            }
            const auto base = checks_itself ? std::nullopt : std::optional(command["base"].get<std::uint64_t>());
            leases_.value().take({member.name, base, revision_ + 1}, files);
          }};
}

bool Editor::secure(const std::string& author, bool is_in_gesture) {
  if (!leases_) {
    return true;
  }
  // First, since a kill may come between two of the files that are saved.
  const bool is_kept = session_.keep_safe();
  return (!is_in_gesture && problems_in([&] { session_.save(author); }).empty()) || is_kept;
}

bool Editor::run_session_command(const Json& command, const Author& author) {
  const auto what = command.at("do").get<std::string>();
  if (what == "undo") {
    session_.undo(author);
  } else if (what == "redo") {
    session_.redo(author);
  } else if (what == "save") {
    session_.save(author.name);
  } else if (what == "end_gesture") {
    session_.end_gesture(command.at("gesture").get<std::string>(), author.name);
    views_.end_stroke();
  } else if (what == "cancel_gesture") {
    session_.cancel_gesture(command.at("gesture").get<std::string>(), author);
  } else if (what == "resolve") {
    session_.resolve(utf8_path(command.at("file").get<std::string>()), command.at("keep") != "disk", author);
  } else if (what == "release" && leases_) {
    leases_->release(author.name);
  } else {
    return false;
  }
  return true;
}

Edited Editor::edited_by(const Json& command, const Author& author) {
  Version version = version_;
  version.files = command.value("anew", false) ? session_.files_before(command.value("gesture", ""), author.name)
                                               : session_.files();
  const ToolCommand* tool = find_tool_command(command.at("do").get<std::string>());
  return tool != nullptr ? tool->apply(version, command) : apply_command(file_, version.files, command);
}

Json Editor::run_brush(const Json& command, const Author& author) {
  const auto target = command.at("target").get<std::string>();
  const std::string gesture = command.value("gesture", "");
  const Brushed brushed = views_.dab(version_, target, brushes_from(command), [&](const FileView& files) {
    try {
      session_.edit(files, fmt::format("Brush {}", in_quotes(target)), gesture, author);
    } catch (...) {
      // The world that is shown has been repainted.
      session_.raise_version();
      throw;
    }
  });
  publish_version(true);
  Json answer{
      {"revision", revision_ + 1}, {"made", Json::array()}, {"warnings", problems_json(brushed.warnings, folder())}};
  if (brushed.value) {
    answer["value"] = *brushed.value;
  }
  is_state_due_ = true;
  const bool is_safe = secure(author.name, !gesture.empty());
  if (gesture.empty()) {
    views_.end_stroke();
    publish();
  }
  require_safe(is_safe);
  return answer;
}

Json Editor::run_command(const Json& command, const Member& member) {
  const std::scoped_lock lock(mutex_);
  const Author author = author_of(command, member);
  std::vector<std::string> made;
  bool is_in_gesture = false;
  try {
    if (command.at("do") == "brush") {
      return run_brush(command, author);
    }
    if (!run_session_command(command, author)) {
      const Edited edited = edited_by(command, author);
      const std::string gesture = command.value("gesture", "");
      session_.edit(edited.files, edited.label, gesture, author);
      made = edited.made;
      is_in_gesture = !gesture.empty();
    }
  } catch (...) {
    // It may have been refused for a change on disk, which has then been taken in.
    if (session_.version() != version_.number) {
      publish();
    }
    throw;
  }
  const bool is_safe = secure(author.name, is_in_gesture);
  publish();
  require_safe(is_safe);
  return {{"revision", revision_}, {"made", made}};
}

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
