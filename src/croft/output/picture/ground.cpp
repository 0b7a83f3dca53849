#include "croft/output/picture/ground.hpp"

#include <algorithm>

#include "croft/core/error.hpp"
#include "croft/output/ground_color.hpp"
#include "croft/output/mottle.hpp"

namespace croft {
namespace {

constexpr Color kFloorColor{0.22, 0.205, 0.17};
constexpr Color kPlinthColor{0.11, 0.11, 0.12};
constexpr Color kHollowColor{0.016, 0.013, 0.01};
constexpr Color kTopsoilColor{0.055, 0.040, 0.026};
constexpr Color kDarkStratum{0.115, 0.078, 0.048};
constexpr Color kPaleStratum{0.24, 0.17, 0.105};

/// The pieces as one, relative to `origin`. A gap takes the first sample's value, and a lone row or column is doubled.
HeightField joined_field(std::span<const Raster> pieces, Vec3 origin) {
  Window all = pieces[0].window();
  for (const Raster& piece : pieces) {
    const Window& window = piece.window();
    ensure(window.spacing == all.spacing, "the pieces of a raster have one spacing");
    all = {all.spacing, std::min(all.west, window.west), std::min(all.south, window.south),
           std::max(all.east, window.east), std::max(all.north, window.north)};
  }
  const Window window{all.spacing, all.west, all.south, std::max(all.east, all.west + 2),
                      std::max(all.north, all.south + 2)};
  Raster whole(window);
  for (std::int64_t j = window.south; j < window.north; ++j) {
    std::ranges::fill(whole.row(j), pieces[0].row(pieces[0].window().south)[0]);
  }
  for (const Raster& piece : pieces) {
    whole.paste(piece);
  }
  for (std::int64_t j = all.south; j < all.north; ++j) {
    whole.row(j).back() = whole.at(all.east - 1, j);
  }
  if (window.north > all.north) {
    std::ranges::copy(whole.row(all.south), whole.row(all.north).begin());
  }
  return {whole,
          {window.place(window.west) - origin.x, window.place(window.south) - origin.y,
           window.place(window.east - 1) - origin.x, window.place(window.north - 1) - origin.y}};
}

/// Level with the lowest pivot.
HeightField floor_field(const Scene& scene) {
  Metres lowest = scene.placements().empty() ? 0 : kInfinity;
  for (const Placement& placement : scene.placements()) {
    const bool box = placement.shape() == Scene::kBoxShape;
    lowest = std::min(lowest, placement.position().z - (box ? std::fabs(placement.scale().z) / 2 : 0));
  }
  Raster level(Window{1, 0, 0, 2, 2});
  for (const int j : {0, 1}) {
    // A little lower, so that it does not hide what lies flat on it.
    std::ranges::fill(level.row(j), static_cast<float>(lowest - 1e-3));
  }
  const Vec2 half = Vec2{scene.region().width(), scene.region().height()} * 0.5;
  return {level, {-half.x, -half.y, half.x, half.y}};
}

/// The distances between which a ray is over the region, also behind its origin.
Range span_over(const Region& region, const Ray& ray) {
  const Vec3 slowness = ray.slowness();
  const auto [west, east] =
      std::minmax({(region.west - ray.origin.x) * slowness.x, (region.east - ray.origin.x) * slowness.x});
  const auto [south, north] =
      std::minmax({(region.south - ray.origin.y) * slowness.y, (region.north - ray.origin.y) * slowness.y});
  return {std::max(west, south), std::min(east, north)};
}

/// The normal of the block's nearest side.
Vec3 outward(const Region& extent, Vec3 place) {
  const Vec2 offset = place.plan() - extent.center();
  return extent.width() / 2 - std::fabs(offset.x) < extent.height() / 2 - std::fabs(offset.y)
             ? Vec3{std::copysign(1.0, offset.x), 0, 0}
             : Vec3{0, std::copysign(1.0, offset.y), 0};
}

}  // namespace

Ground::Ground(const Scene& scene)
    : origin_(scene.origin()),
      has_terrain_(!scene.terrains().empty()),
      palette_(scene.palette()),
      thickness_((has_terrain_ ? 0.022 : 0.012) * std::sqrt(scene.region().area())) {
  for (const auto& [node, pieces] : scene.terrains()) {
    const auto cover = scene.covers().find(node);
    lands_.push_back({joined_field(pieces, origin_), cover != scene.covers().end() ? &cover->second : nullptr});
  }
  if (!has_terrain_) {
    lands_.push_back({floor_field(scene)});
  }
  if (!scene.heat().empty()) {
    heat_ = joined_field(scene.heat(), origin_);
  }
  for (const auto& [field, cover] : lands_) {
    foot_ = std::min(foot_, field.heights().low - thickness_);
    highest_ = std::max(highest_, field.heights().high);
  }
}

double Ground::way_out(const HeightField& field, const Ray& ray, double from) const {
  const double end =
      std::min(span_over(field.extent(), ray).high,
               ray.direction.z < 0 ? (foot_ + 0.01 * thickness_ - ray.origin.z) / ray.direction.z : kInfinity);
  // Only a ray that has gone through a hole comes here, so plain steps are quick enough.
  while (from < end) {
    const Vec3 place = ray.at(from);
    const Metres depth = field.height_at(place.plan()) - place.z;
    if (depth < 0) {
      return from;
    }
    from += std::max(0.1 * field.spacing(), 0.25 * depth);
  }
  return end;
}

std::optional<Ground::Hit> Ground::hit(const Land& land, const Ray& ray, double reach) const {
  const HeightField& field = land.field;
  const bool holed = land.cover != nullptr && land.cover->has_holes();
  const Metres slack = 0.01 * field.spacing();
  const auto is_open = [&](Vec3 place) {
    return place.z > field.height_at(place.plan()) - slack && land.cover->is_hole((place + origin_).plan());
  };
  double from = 0;
  while (const std::optional<double> further = field.hit({ray.at(from), ray.direction}, reach - from)) {
    from += *further;
    // A ray towards the light may start underground.
    if (!holed || (from > 0 && !is_open(ray.at(from)))) {
      return Hit{from};
    }
    from = std::max(from + slack, way_out(field, ray, from + slack));
    if (from >= reach) {
      break;
    }
    if (!is_open(ray.at(from))) {
      return Hit{from - slack, true};
    }
  }
  return std::nullopt;
}

Surface Ground::top(const Land& land, Vec3 place, Metres footprint) const {
  const HeightField& field = land.field;
  Surface surface{.normal = field.normal_at(place.plan()),
                  .color = kFloorColor,
                  .lift = {0, 0, 0.02 * footprint},
                  .terrain_lift = 0.3 * field.spacing()};
  if (heat_) {
    const auto [low, high] = heat_->heights();
    surface.color = heat_color(high > low ? (heat_->height_at(place.plan()) - low) / (high - low) : 0.5);
  } else if (land.cover != nullptr && land.cover->has_materials()) {
    land.cover->paint(palette_, place + origin_, footprint, surface);
  } else if (has_terrain_) {
    // The grain also frays the edges between grass, earth and rock.
    const Vec3 grain = fine_grain(place + origin_, footprint);
    const Vec3 tilt{grain.x, grain.y, 0};
    const auto [red, green, blue] = ground_color(place + origin_, normalized(surface.normal + tilt * 0.16));
    surface.color = Color{red, green, blue} * (kWhite + Color{0.34, 0.27, 0.25} * grain.z);
    surface.normal = normalized(surface.normal + tilt * (0.1 + 0.45 * eased(0.15, 0.3, 1 - surface.normal.z)));
  }
  return surface;
}

Surface Ground::side(const HeightField& field, Vec3 place, Metres footprint) const {
  const Vec3 normal = outward(field.extent(), place);
  Surface surface{.normal = normal, .color = kPlinthColor, .lift = normal * (0.02 * footprint)};
  if (has_terrain_ && !heat_) {
    // Strata, which follow the relief a little, under a dark line of soil.
    const double depth = (field.height_at(place.plan()) - place.z) / thickness_;
    const double along = (place.x + place.y) / thickness_;
    const double layer = 0.75 * place.z / thickness_ - 0.25 * depth;
    const double pale = 0.5 + 0.6 * mottle(along / 14, layer * 3).x + 0.4 * mottle(along / 6, layer * 11).y;
    surface.color = lerp(kTopsoilColor, lerp(kDarkStratum, kPaleStratum, pale), eased(0.08, 0.3, depth));
  }
  return surface;
}

std::optional<Surface> Ground::look(const Ray& ray, Range footprint) const {
  const bool meets_backdrop = ray.origin.z > foot_ && ray.direction.z < -1e-6;
  double reach = meets_backdrop ? (foot_ - ray.origin.z) / ray.direction.z : kInfinity;
  std::optional<Surface> surface;
  if (meets_backdrop) {
    surface = {.distance = reach, .normal = {0, 0, 1}, .backdrop = true};
  }
  for (const Land& land : lands_) {
    if (const auto found = hit(land, ray, reach); found && (found->from_within || ray.at(found->distance).z >= foot_)) {
      reach = found->distance;
      const Vec3 place = ray.at(reach);
      const Metres width = footprint.at(reach);
      if (found->from_within) {
        surface = {.normal = -ray.direction, .color = kHollowColor, .lift = ray.direction * -width};
      } else {
        const bool cut = place.z < land.field.height_at(place.plan()) - 0.01 * width;
        surface = cut ? side(land.field, place, width) : top(land, place, width);
      }
      surface->distance = reach;
    }
  }
  return surface;
}

std::optional<double> Ground::obstacle(const Ray& ray) const {
  for (const Land& land : lands_) {
    if (const auto found = hit(land, ray, kInfinity)) {
      return found->distance;
    }
  }
  return std::nullopt;
}

std::optional<Surface> Ground::pane(const Ray& ray) const {
  const HeightField& field = lands_[0].field;
  const auto [enters, leaves] = span_over(field.extent(), ray);
  const Vec3 place = ray.at(enters);
  if (enters <= 0 || enters >= leaves || place.z > highest_ || place.z < field.height_at(place.plan())) {
    return std::nullopt;
  }
  return Surface{.distance = enters, .normal = outward(field.extent(), place)};
}

std::optional<Metres> Ground::height_at(Vec2 place) const {
  std::optional<Metres> highest;
  for (const auto& [field, cover] : lands_) {
    if (field.extent().contains(place.x, place.y)) {
      highest = std::max(highest.value_or(-kInfinity), field.height_at(place));
    }
  }
  return highest;
}

std::vector<Vec3> Ground::outline() const {
  constexpr double kSteps = 128;
  std::vector<Vec3> points;
  for (const auto& [field, cover] : lands_) {
    const Region& extent = field.extent();
    for (int j = 0; j <= kSteps; ++j) {
      for (int i = 0; i <= kSteps; ++i) {
        const Vec2 place{extent.west + extent.width() * i / kSteps, extent.south + extent.height() * j / kSteps};
        points.push_back({place.x, place.y, field.height_at(place)});
      }
    }
    for (const Metres x : {extent.west, extent.east}) {
      points.push_back({x, extent.south, foot_});
      points.push_back({x, extent.north, foot_});
    }
  }
  return points;
}

}  // namespace croft
