#include "croft/algorithms/ways/carving.hpp"

#include "croft/algorithms/ways/bed_field.hpp"

namespace croft {
namespace {

// The share of each half of a channel that slopes.
constexpr double kChannelSide = 0.7;

double profile_at(std::span<const Vec2> profile, double across) {
  const auto next = std::ranges::upper_bound(profile, across, {}, &Vec2::x);
  if (next == profile.begin() || next == profile.end()) {
    return (next == profile.begin() ? profile.front() : profile.back()).y;
  }
  return Range{next[-1].y, next->y}.at((across - next[-1].x) / (next->x - next[-1].x));
}

double section_at(const BedField::Sample& bed, const CarveStyle& style) {
  const double channel = style.depth * (fade_out((1 - bed.across) / kChannelSide) - 1);
  if (style.profile.empty()) {
    return channel;
  }
  return channel +
         Range{profile_at(style.profile, -bed.across), profile_at(style.profile, bed.across)}.at((1 + bed.side) / 2);
}

}  // namespace

Earthworks carved(const Raster& ground, const CurveIndex& curves, const CarveStyle& style) {
  const Window& window = ground.window();
  const Metres bank = std::max(style.bank, window.spacing);
  const BedField field(curves, window, {style.margin + kShoulderSamples * window.spacing, bank});
  if (field.empty()) {
    return untouched(ground);
  }
  Earthworks works = ready_for_work(ground);
  for (std::int64_t j = window.south; j < window.north; ++j) {
    for (std::int64_t i = window.west; i < window.east; ++i) {
      if (const auto bed = field.at(i, j)) {
        const double share = fade_out(bed->beyond / bank);
        const double inside = std::clamp(0.5 - bed->edge / window.spacing, 0.0, 1.0);
        float& height = works.height.row(j)[i - window.west];
        height = moved_ground(height, bed->height + section_at(*bed, style), share, style.moves);
        works.bed.row(j)[i - window.west] = static_cast<float>(inside);
        works.banks.row(j)[i - window.west] = static_cast<float>(share * (1 - inside));
      }
    }
  }
  return works;
}

}  // namespace croft
