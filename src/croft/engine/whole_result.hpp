#pragma once

#include <mutex>
#include <vector>

#include "croft/algorithms/raster/block_hashes.hpp"
#include "croft/formats/byte_stream.hpp"
#include "croft/graph/data.hpp"

namespace croft {

/// What a survey, or a step that runs once, has made. Its hashes are worked out when they are first asked for.
class WholeResult {
 public:
  explicit WholeResult(std::vector<Data> data, double seconds = 0) : data_(std::move(data)), seconds_(seconds) {}

  const std::vector<Data>& data() const { return data_; }
  /// That it took to make, if that was in this process.
  double seconds() const { return seconds_; }
  /// Of every bit of one of its parts.
  std::uint64_t hash(std::size_t part) const;
  /// Of its rasters within a few samples of the places, and of all else that it holds.
  std::uint64_t hash_near(const Region& places) const;
  std::size_t bytes() const;

  /// False if it has textures, which are not worth a place in the cache.
  bool can_be_archived() const;
  void archive(ByteWriter& writer) const;
  static std::vector<Data> restore(ByteReader& reader);

 private:
  struct Hashes {
    std::uint64_t whole = 0;
    BlockHashes blocks;
    std::size_t bytes = 0;
    bool textured = false;
  };

  const std::vector<Hashes>& hashes() const;

  std::vector<Data> data_;
  double seconds_;
  mutable std::once_flag hashed_;
  mutable std::vector<Hashes> hashes_;
};

}  // namespace croft
