#pragma once

#include <cmath>
#include <cstdint>

namespace croft {

/// The squares of distances up to this, in samples, can be added in 32 bits.
constexpr std::int64_t kWidestDisc = 16000;

/// The samples within a distance of one sample, those on the rim included.
class Disc {
 public:
  /// In samples, up to `kWidestDisc`. The rim allows for rounding: 0.3 / 0.1 is not quite 3.
  explicit Disc(double radius) : squared_(static_cast<std::int64_t>(radius * radius * (1 + 1e-12))) {}

  /// The greatest square of a distance.
  std::int64_t squared() const { return squared_; }
  std::int64_t radius() const { return half_chord(0); }
  /// How far it extends to each side, that far from its middle.
  std::int64_t half_chord(std::int64_t away) const {
    return static_cast<std::int64_t>(std::sqrt(static_cast<double>(squared_ - away * away)));
  }

 private:
  std::int64_t squared_;
};

}  // namespace croft
