#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "croft/server/attribute_table.hpp"
#include "croft/server/document/commands.hpp"
#include "croft/server/exporter.hpp"
#include "croft/server/files/session.hpp"
#include "croft/server/results_worker.hpp"
#include "croft/server/team/leases.hpp"
#include "croft/server/team/presence.hpp"
#include "croft/server/view/view_worker.hpp"

namespace croft::server {

struct EditorOptions {
  /// A world's folder or its file.
  std::filesystem::path world;
  /// Those that may be read and written besides the world's own.
  std::vector<std::filesystem::path> asset_folders;
  /// A real path that no export may write into, or empty.
  std::filesystem::path builds_folder;
  int threads = 0;
  /// Given for a team, whose every command is also saved, and must say which revision it is based on.
  std::optional<std::chrono::milliseconds> lease;
};

/// One world, open for pages to show and change. It knows nothing of HTTP. Safe for many threads.
class Editor {
 public:
  /// Throws an Error if there is no such world. One that is broken opens.
  explicit Editor(const EditorOptions& options);
  ~Editor();
  Editor(const Editor&) = delete;
  Editor& operator=(const Editor&) = delete;

  const std::filesystem::path& folder() const { return session_.folder(); }
  /// All that may be read: the world's own first.
  const std::vector<std::filesystem::path>& folders() const { return folders_; }
  /// One for each file that keeps the work from being saved.
  std::vector<Diagnostic> conflicts();
  const Images& images() const { return images_; }

  std::shared_ptr<Outbox> open_page(const std::string& id, const Member& member = {});
  void close_page(const std::string& id, const Member& member = {});

  /// `name` is "command" or one of the queries. Throws an Error to refuse, nlohmann's exceptions if `given` is of the
  /// wrong form, and Cancelled if the world changes meanwhile.
  Json answer(const std::string& name, const Json& given, Arrays& arrays, const Member& member = {});

 private:
  /// So that nobody can steer another's page.
  static std::string page_name(const std::string& id, const Member& member);
  Author author_of(const Json& command, const Member& member);
  Json run_command(const Json& command, const Member& member);
  Edited edited_by(const Json& command, const Author& author);
  Json run_brush(const Json& command, const Author& author);
  bool run_session_command(const Json& command, const Author& author);
  /// For a team: makes what has been done outlive the process, and saves it unless a gesture is going on. Returns
  /// whether it is safe.
  bool secure(const std::string& author, bool is_in_gesture);
  Json answer_query(const std::string& name, const Json& given, const Member& member);
  Version latest();
  /// Hands a new version to the workers, and the state to the pages.
  void publish();
  void publish_version(bool is_dab);
  void announce_state();
  void outdate_after_disk_change();
  void watch(const std::stop_token& stop);

  std::filesystem::path file_, builds_folder_;
  std::vector<std::filesystem::path> folders_;

  std::mutex mutex_;
  Session session_;
  std::optional<Leases> leases_;
  std::uint64_t revision_ = 0, disk_changes_ = 0;
  /// Dabs come too fast for each to be announced and kept safe.
  bool is_state_due_ = false;
  Version version_;
  std::stop_source superseded_;
  /// The last that could be made, as JSON.
  std::string outline_;
  bool is_readable_ = false;

  Pages pages_;
  Presence presence_{pages_};
  Images images_;
  AttributeTable table_;
  Exporter exporter_{pages_};
  ViewWorker views_{images_};
  ResultsWorker results_{pages_, [this] { return views_.is_busy(); }};
  std::jthread watcher_;
};

}  // namespace croft::server
