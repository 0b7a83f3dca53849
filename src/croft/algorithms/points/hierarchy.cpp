#include "croft/algorithms/points/hierarchy.hpp"

#include <bit>
#include <limits>
#include <vector>

#include "croft/algorithms/points/poses.hpp"
#include "croft/core/hash.hpp"

namespace croft {
namespace {

constexpr std::uint32_t kNoRow = std::numeric_limits<std::uint32_t>::max();

// Finds rows by id. A standard map would spend most of the time on allocation.
class RowFinder {
 public:
  explicit RowFinder(const Points& points) : ids_(points.ids), slots_(std::bit_ceil(2 * points.size + 1), kNoRow) {
    for (std::uint32_t row = 0; row < points.size; ++row) {
      slots_[slot_for(ids_[row])] = row;
    }
  }

  std::uint32_t operator()(std::uint64_t id) const { return slots_[slot_for(id)]; }

 private:
  std::size_t slot_for(std::uint64_t id) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = mix(id) & mask;
    while (slots_[slot] != kNoRow && ids_[slots_[slot]] != id) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  Ids ids_;
  Rows slots_;
};

class Follower {
 public:
  Follower(const Points& edited, const Points& original)
      : edited_(edited),
        original_(original),
        in_edited_(edited),
        in_original_(original),
        fates_(edited.size, Fate::unknown),
        poses_(edited.size) {}

  Followed follow() {
    PoseColumns columns(edited_.size);
    std::vector<Kin> line;
    for (std::uint32_t row = 0; row < edited_.size; ++row) {
      // Up to the first ancestor whose fate is known, and down again: recursion would limit the depth.
      for (std::uint32_t next = row; next != kNoRow && fates_[next] == Fate::unknown;) {
        fates_[next] = Fate::kept;
        next = line.emplace_back(kin_of(next)).parent_now;
      }
      for (; !line.empty(); line.pop_back()) {
        settle(line.back());
      }
      columns.set(row, poses_[row]);
    }
    Points moved = edited_;
    columns.give_to(moved);
    const Rows rows = rows_where(edited_.size, [&](std::size_t row) { return fates_[row] == Fate::kept; });
    return {rows, rows.size() == moved.size ? moved : moved.subset(rows)};
  }

 private:
  enum class Fate : std::uint8_t { unknown, kept, lost };

  struct Kin {
    std::uint32_t row, parent_before, parent_now;
  };

  Kin kin_of(std::uint32_t row) const {
    const std::uint64_t parent = edited_.parents[row];
    const std::uint32_t before = parent != 0 ? in_original_(parent) : kNoRow;
    return {row, before, before != kNoRow ? in_edited_(parent) : kNoRow};
  }

  void settle(const Kin& kin) {
    Pose& pose = poses_[kin.row] = pose_of(edited_, kin.row);
    if (kin.parent_before == kNoRow) {
      return;
    }
    if (kin.parent_now == kNoRow || fates_[kin.parent_now] == Fate::lost) {
      fates_[kin.row] = Fate::lost;
    } else if (const Pose before = pose_of(original_, kin.parent_before); before != poses_[kin.parent_now]) {
      pose = carried(pose, before, poses_[kin.parent_now]);
    }
  }

  const Points& edited_;
  const Points& original_;
  RowFinder in_edited_, in_original_;
  Buffer<Fate> fates_;
  Buffer<Pose> poses_;
};

}  // namespace

Followed follow_ancestors(const Points& edited, const Points& original) { return Follower(edited, original).follow(); }

}  // namespace croft
