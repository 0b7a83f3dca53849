#include "croft/capi/open_world.hpp"

namespace croft::capi {

std::shared_ptr<CellSource> OpenWorld::Version::open(std::optional<int> threads) const {
  WorldOptions own = options;
  own.evaluation.threads = threads.value_or(options.evaluation.threads);
  return open_source(path, files, own);
}

OpenWorld::OpenWorld(Version version) { switch_to(std::move(version)); }

void OpenWorld::switch_to(Version version) {
  last_tried_ = version.files;
  const auto next = std::make_shared<InUse>();
  next->source = version.open();
  next->facts = {next->source->catalog(), next->source->bounds(), next->source->grids()};
  version_ = std::move(version);
  {
    const std::scoped_lock lock(current_mutex_);
    current_ = next;
  }
  for (const auto& entry : streamers_) {
    entry.first->replace([now = version_, threads = entry.second] { return now.open(threads); });
  }
}

OpenWorld::Facts OpenWorld::facts() const {
  const std::scoped_lock lock(current_mutex_);
  return current_->facts;
}

std::pair<std::vector<Chunk>, std::shared_ptr<const Catalog>> OpenWorld::cut(const Region& region) {
  std::unique_lock finding(current_mutex_);
  const std::shared_ptr<InUse> used = current_;
  finding.unlock();
  const std::scoped_lock lock(used->mutex);
  return {used->source->cut(region), used->facts.catalog};
}

void OpenWorld::change(const std::function<void(Version&)>& edit) {
  const std::scoped_lock lock(changing_);
  Version version = version_;
  version.files = version.files.refreshed();
  edit(version);
  switch_to(std::move(version));
}

void OpenWorld::follow_files() {
  const std::scoped_lock lock(changing_);
  if (last_tried_.is_outdated()) {
    switch_to({version_.path, last_tried_.refreshed(), version_.options});
  }
}

Streamer* OpenWorld::add_streamer(std::optional<int> threads,
                                  const std::function<Streamer*(std::shared_ptr<CellSource>)>& make) {
  const std::scoped_lock lock(changing_);
  streamers_.reserve(streamers_.size() + 1);
  return streamers_.emplace_back(make(version_.open(threads)), threads).first;
}

void OpenWorld::remove_streamer(const Streamer* streamer) {
  const std::scoped_lock lock(changing_);
  std::erase_if(streamers_, [&](const auto& entry) { return entry.first == streamer; });
}

}  // namespace croft::capi
