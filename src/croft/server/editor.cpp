#include "croft/server/editor.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "croft/core/files.hpp"
#include "croft/core/paths.hpp"
#include "croft/engine/memory_cache.hpp"
#include "croft/farm/planning.hpp"
#include "croft/server/document/outline.hpp"
#include "croft/server/tools/toolset.hpp"
#include "croft/world/edits/canvas.hpp"

namespace croft::server {
namespace {

constexpr std::chrono::milliseconds kLookEvery{100};
constexpr std::uint64_t kLooksBetweenStates = 3;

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

Json history_json(const EditHistory& history) {
  Json json = Json::object();
  for (const auto& [key, label] : {std::pair("undo", history.next_undo()), {"redo", history.next_redo()}}) {
    if (label) {
      json[key] = *label;
    }
  }
  return json;
}

}  // namespace

Editor::Editor(const EditorOptions& options)
    : file_(farm::real_world_file(options.world)),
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

std::string Editor::page_name(const std::string& id, const Member& member) {
  return fmt::format("{} {}{}", member.name.size(), member.name, id);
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

bool Editor::secure(const std::string& author, bool is_in_gesture) {
  if (!leases_) {
    return true;
  }
  // First, since a kill may come between two of the files that are saved.
  const bool is_kept = session_.keep_safe();
  return (!is_in_gesture && problems_in([&] { session_.save(author); }).empty()) || is_kept;
}

}  // namespace croft::server
