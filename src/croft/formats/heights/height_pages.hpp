#pragma once

#include <map>
#include <mutex>

#include "croft/algorithms/raster/block_hashes.hpp"
#include "croft/algorithms/raster/resample.hpp"
#include "croft/core/parallel.hpp"
#include "croft/formats/heights/height_set.hpp"

namespace croft {

/// A set that is too large to hold, in fixed squares that are read as they are needed. So a filled sample is the same
/// whichever part of the world asks for it. Safe for many threads. Members throw an Error located at a file.
class HeightPages {
 public:
  struct Page : ImagePage {
    bool has_voids = false;
    HeightDoubts doubts;

    std::size_t bytes() const { return held.size() * sizeof(float); }
    std::vector<float> held;
  };

  HeightPages(FileView files, std::shared_ptr<const HeightSet> set);

  /// The one that holds that column and row.
  std::shared_ptr<const Page> page_at(std::int64_t column, std::int64_t row) const;
  /// It changes if any sample in the window does. Beyond the image, its edge counts.
  std::uint64_t hash_within(const Window& part) const;

 private:
  Page make_page(const FileView& files, const Window& square) const;
  void pin_edges(const FileView& files, const Window& window, std::span<float> samples) const;
  void make_overview() const;

  FileView files_;
  std::shared_ptr<const HeightSet> set_;
  /// Apart, since where a world lies must not reach the keys that a team shares.
  std::uint64_t key_ = 0, paths_ = 0;

  /// The whole at a far coarser spacing, with its voids filled. It is made only for a void that is wider than a page's
  /// margin.
  mutable HeightImage overview_;
  mutable Once overview_made_;
  mutable std::mutex mutex_;
  mutable std::map<std::pair<std::int64_t, std::int64_t>, std::shared_ptr<const BlockHashes>> hashes_;
};

}  // namespace croft
