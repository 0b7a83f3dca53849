#pragma once

#include <memory>
#include <mutex>

#include "croft/stream/streamer.hpp"

namespace croft::capi {

/// A world that the C API has open, and its streamers. Safe for many threads.
class OpenWorld {
 public:
  /// All that makes one version. Each streamer opens its own source from it, and they share their caches.
  struct Version {
    std::filesystem::path path;
    FileView files;
    WorldOptions options;

    std::shared_ptr<CellSource> open(std::optional<int> threads = {}) const;
  };

  struct Facts {
    std::shared_ptr<const Catalog> catalog;
    Region bounds;
    std::vector<Window> grids;
  };

  explicit OpenWorld(Version version);

  Facts facts() const;
  std::pair<std::vector<Chunk>, std::shared_ptr<const Catalog>> cut(const Region& region);

  /// If that throws, or what it makes cannot be opened, nothing changes.
  void change(const std::function<void(Version&)>& edit);
  /// Reloads if a file has changed since the last try, whether that failed or not.
  void follow_files();

  /// `make` is given a source of the present version. The streamer gets every later one, until it is removed.
  Streamer* add_streamer(std::optional<int> threads, const std::function<Streamer*(std::shared_ptr<CellSource>)>& make);
  void remove_streamer(const Streamer* streamer);

 private:
  void switch_to(Version version);

  /// Held while the version is changed.
  std::mutex changing_;
  Version version_;
  FileView last_tried_;
  std::vector<std::pair<Streamer*, std::optional<int>>> streamers_;

  struct InUse {
    std::mutex mutex;
    std::shared_ptr<CellSource> source;
    Facts facts;
  };
  mutable std::mutex current_mutex_;
  std::shared_ptr<InUse> current_;
};

}  // namespace croft::capi

struct croft_world {
  std::shared_ptr<croft::capi::OpenWorld> open;
};
