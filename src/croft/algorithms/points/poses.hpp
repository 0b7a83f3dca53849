#pragma once

#include <cmath>

#include "croft/data/points.hpp"

namespace croft {

/// Scales, then turns, then moves.
struct Pose {
  Vec3 position;
  Quat rotation;
  Vec3 scale{1, 1, 1};

  bool operator==(const Pose&) const = default;
};

inline Pose pose_of(const Points& points, std::size_t row) {
  return {points.position(row), points.rotation(row), points.scale(row)};
}

/// A pose that has been scaled along the axes around it. A pose cannot shear, so where the scale is uneven and the
/// rotation is no right angle, each of its axes keeps its direction and takes its new length.
Pose stretched(const Pose& pose, Vec3 scale);

/// Where `local` is, if it is given in the axes of `frame`.
inline Pose placed_in(const Pose& frame, const Pose& local) {
  const Vec3 scale = frame.scale;
  const Pose scaled = scale.x == scale.y && scale.x == scale.z
                          ? Pose{local.position * scale.x, local.rotation, local.scale * scale.x}
                          : stretched(local, scale);
  return {frame.position + rotate(frame.rotation, scaled.position), frame.rotation * scaled.rotation, scaled.scale};
}

/// Where `pose` goes if it is fixed to something that changes from `before` to `after`.
Pose carried(const Pose& pose, const Pose& before, const Pose& after);

/// The pose that does what the map does, but for any shear. A mirror becomes a negative X scale.
Pose pose_from(const Affine& map);

/// The map that takes back what the pose does, but for a scale of 0.
Affine undoing(const Pose& pose);

/// What must be done before `pose_from(map)` for the two together to be `map`.
Affine shear_of(const Affine& map);

/// Columns for the poses of some points, to be filled a row at a time.
class PoseColumns {
 public:
  explicit PoseColumns(std::size_t size);

  void set(std::size_t row, const Pose& pose) {
    const auto& [position, rotation, scale] = pose;
    const std::array<double, kCount> numbers{position.x, position.y, position.z, rotation.x, rotation.y,
                                             rotation.z, rotation.w, scale.x,    scale.y,    scale.z};
#pragma GCC unroll 10
    for (std::size_t column = 0; column < kCount; ++column) {
      columns_[column][row] = numbers[column] + 0.0;
    }
  }
  void give_to(Points& points) const;

 private:
  static constexpr std::size_t kCount = static_cast<std::size_t>(Field::sz) + 1;

  std::array<Buffer<double>, kCount> columns_;
};

}  // namespace croft
