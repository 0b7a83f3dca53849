#include "croft/output/picture/ground.hpp"

#include <algorithm>

#include "croft/core/error.hpp"
#include "croft/output/ground_color.hpp"
#include "croft/output/mottle.hpp"

namespace croft {
namespace {

constexpr Color kFloorColor{0.22, 0.205, 0.17};
constexpr Color kPlinthColor{0.11, 0.11, 0.12};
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

/// Three patterns of tufts and stones too small for `ground_color`, as far as the picture can show them.
Vec3 fine_grain(Vec3 place, Metres footprint) {
  Vec3 grain;
  for (const Metres size : {2.3, 0.7, 0.21, 0.06}) {
    if (size < 2 * footprint) {
      break;
    }
    place = {0.8 * place.x + 0.6 * place.y, 0.8 * place.y - 0.6 * place.x, place.z};
    grain = grain + mottle(place * (1 / size)) * eased(2 * footprint, 5 * footprint, size);
  }
  return grain;
}

}  // namespace

Ground::Ground(const Scene& scene)
    : origin_(scene.origin()),
      has_terrain_(!scene.terrains().empty()),
      thickness_((has_terrain_ ? 0.022 : 0.012) * std::sqrt(scene.region().area())) {
  for (const auto& [node, pieces] : scene.terrains()) {
    fields_.push_back(joined_field(pieces, origin_));
  }
  if (!has_terrain_) {
    fields_.push_back(floor_field(scene));
  }
  if (!scene.heat().empty()) {
    heat_ = joined_field(scene.heat(), origin_);
  }
  for (const HeightField& field : fields_) {
    foot_ = std::min(foot_, field.heights().low - thickness_);
    highest_ = std::max(highest_, field.heights().high);
  }
}

Surface Ground::top(const HeightField& field, Vec3 place, Metres footprint) const {
  Surface surface{.normal = field.normal_at(place.plan()),
                  .color = kFloorColor,
                  .lift = {0, 0, 0.02 * footprint},
                  .terrain_lift = 0.3 * field.spacing()};
  if (heat_) {
    const auto [low, high] = heat_->heights();
    surface.color = heat_color(high > low ? (heat_->height_at(place.plan()) - low) / (high - low) : 0.5);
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
  const Region& extent = field.extent();
  const Vec2 offset = place.plan() - extent.center();
  const Vec3 normal = extent.width() / 2 - std::fabs(offset.x) < extent.height() / 2 - std::fabs(offset.y)
                          ? Vec3{std::copysign(1.0, offset.x), 0, 0}
                          : Vec3{0, std::copysign(1.0, offset.y), 0};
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
  for (const HeightField& field : fields_) {
    if (const auto distance = field.hit(ray, reach); distance && ray.at(*distance).z >= foot_) {
      reach = *distance;
      const Vec3 place = ray.at(reach);
      const Metres width = footprint.at(reach);
      const bool cut = place.z < field.height_at(place.plan()) - 0.01 * width;
      surface = cut ? side(field, place, width) : top(field, place, width);
      surface->distance = reach;
    }
  }
  return surface;
}

std::optional<double> Ground::obstacle(const Ray& ray) const {
  for (const HeightField& field : fields_) {
    if (const auto distance = field.hit(ray, kInfinity)) {
      return distance;
    }
  }
  return std::nullopt;
}

std::optional<Metres> Ground::height_at(Vec2 place) const {
  std::optional<Metres> highest;
  for (const HeightField& field : fields_) {
    if (field.extent().contains(place.x, place.y)) {
      highest = std::max(highest.value_or(-kInfinity), field.height_at(place));
    }
  }
  return highest;
}

std::vector<Vec3> Ground::outline() const {
  constexpr double kSteps = 128;
  std::vector<Vec3> points;
  for (const HeightField& field : fields_) {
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
