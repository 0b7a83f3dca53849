#pragma once

#include <array>
#include <cstdint>

#include "croft/core/rotation.hpp"
#include "croft/data/image.hpp"

namespace croft {

/// One instance of a shape, in 40 bytes, since a picture may hold millions.
class Placement {
 public:
  /// `position` is relative to the scene's origin. The shape's colours are multiplied by `tint`.
  Placement(std::uint32_t shape, Vec3 position, Quat rotation, Vec3 scale, Pixel tint)
      : position_(narrowed(position)),
        // A flat instance keeps a little depth, so that rays can be taken into its space.
        scale_(narrowed({thickened(scale.x), thickened(scale.y), thickened(scale.z)})),
        rotation_{packed(rotation.x), packed(rotation.y), packed(rotation.z), packed(rotation.w)},
        shape_(shape),
        tint_(tint) {}

  std::uint32_t shape() const { return shape_; }
  Vec3 position() const { return {position_[0], position_[1], position_[2]}; }
  Vec3 scale() const { return {scale_[0], scale_[1], scale_[2]}; }
  /// Of length 1 to within 0.0001.
  Quat rotation() const {
    constexpr double kStep = 1 / kSteps;
    return {rotation_[0] * kStep, rotation_[1] * kStep, rotation_[2] * kStep, rotation_[3] * kStep};
  }
  Pixel tint() const { return tint_; }

 private:
  static constexpr double kSteps = 32767;

  static std::array<float, 3> narrowed(Vec3 v) {
    const auto narrow = [](double part) { return static_cast<float>(std::clamp(part, -1e9, 1e9)); };
    return {narrow(v.x), narrow(v.y), narrow(v.z)};
  }
  static double thickened(double scale) { return std::fabs(scale) < 1e-6 ? 1e-6 : scale; }
  static std::int16_t packed(double part) { return static_cast<std::int16_t>(part * kSteps); }

  std::array<float, 3> position_, scale_;
  std::array<std::int16_t, 4> rotation_;
  std::uint32_t shape_;
  Pixel tint_;
};

}  // namespace croft
