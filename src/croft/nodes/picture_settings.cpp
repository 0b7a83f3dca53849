#include "croft/nodes/picture_settings.hpp"

#include <fmt/core.h>

#include "croft/algorithms/geo/projection.hpp"
#include "croft/core/signature.hpp"

namespace croft::nodes::picture_settings {
namespace {

// Round the corners and the middles of the sides, as a map takes them.
Region mapped_bounds(const Region& region, const std::function<Vec2(Vec2)>& map) {
  Region bounds = kNowhere;
  for (const double x : {region.west, region.center().x, region.east}) {
    for (const double y : {region.south, region.center().y, region.north}) {
      const Vec2 place = map({x, y});
      bounds = hull(bounds, {place.x, place.y, place.x, place.y});
    }
  }
  return bounds;
}

std::optional<MapGrid> grid_in_world(const Setup& setup, const Param<FilePath>& file, const HeightImage& image) {
  if (!image.grid || setup.given(kOrigin) || setup.given(kSpacing)) {
    return std::nullopt;
  }
  MapGrid grid = *image.grid;
  grid.system = system_of(setup, grid.system);
  if (grid.system.kind == MapSystem::Kind::local) {
    return grid;
  }
  if (!setup.world_map().is_on_earth()) {
    return std::nullopt;
  }
  if (!grid.system.is_on_earth()) {
    setup.warn(file, fmt::format(R"({} does not say what its coordinates are, so it is laid at [0, 0]; give its "crs")",
                                 setup[file].path));
    return std::nullopt;
  }
  check_can_place(setup, file, grid.system, grid.first);
  return grid;
}

Region ground_covered(const LaidPicture& picture) {
  const auto [origin, spacing] = std::pair(picture.placement.origin, picture.placement.spacing);
  if (!picture.grid) {
    return {origin.x, origin.y, origin.x + picture.width * spacing.x, origin.y + picture.height * spacing.y};
  }
  const MapGrid& grid = *picture.grid;
  return mapped_bounds({-0.5, -0.5, picture.width - 0.5, picture.height - 0.5}, [&](Vec2 sample) {
    const Vec2 place = grid.place(sample.x, sample.y);
    return grid.system.is_on_earth() ? converted(place, grid.system, picture.world) : place;
  });
}

}  // namespace

Vec2 LaidPicture::sample_at(Vec2 place) const {
  if (!grid) {
    return {(place.x - placement.origin.x) / placement.spacing.x,
            height - 1 - (place.y - placement.origin.y) / placement.spacing.y};
  }
  place = grid->system.is_on_earth() ? converted(place, world, grid->system) : place;
  if (grid->system.kind == MapSystem::Kind::geographic) {
    // A file may count its longitudes from 0 to 360, or run on past 180.
    const double turn = 360 / grid->system.unit;
    place.x -= turn * std::floor((place.x - grid->place(width / 2.0, 0).x) / turn + 0.5);
  }
  return grid->sample_at(place);
}

Window LaidPicture::samples_under(const Region& places) const {
  constexpr Metres kWidestFlat = 200e3;
  if (grid && !(places.width() + places.height() < kWidestFlat)) {
    return {1, 0, 0, width, height};
  }
  const Region near = overlap(places, Region().grown(2 * kWorldLimit));
  const Region samples = mapped_bounds(near, [&](Vec2 place) { return sample_at(place); });
  // The sides of the region bend by far less than this.
  const double bend = grid ? 0.01 * (samples.width() + samples.height()) : 0;
  const auto within = [](double sample, int size) { return std::clamp<double>(sample, 0, size); };
  return Window::around({within(samples.west - bend, width), within(samples.south - bend, height),
                         within(samples.east + bend, width), within(samples.north + bend, height)},
                        1)
      .grown(2);
}

std::uint64_t LaidPicture::hash() const {
  const MapGrid own = grid.value_or(MapGrid());
  Signature all = Signature().add(static_cast<std::uint64_t>(own.system.kind)).add(own.system.epsg);
  for (const Vec2 pair :
       {placement.spacing, Vec2{placement.factor, own.system.unit}, own.first, own.per_column, own.per_row}) {
    all.add_number(pair.x).add_number(pair.y);
  }
  return all.low;
}

Raster LaidPicture::resampled(const decltype(WarpedImage::page_at)& page_at, const Window& window) const {
  return resample(WarpedImage{width, height, page_at, [&](Vec2 place) { return sample_at(place); }}, placement, window);
}

Raster LaidPicture::resampled(const HeightImage& image, const Window& window) const {
  const auto whole = [&](std::int64_t /*column*/, std::int64_t /*row*/) {
    return std::make_shared<const ImagePage>(ImagePage{{1, 0, 0, width, height}, image.samples.data()});
  };
  return grid ? resampled(whole, window) : resample(image, placement, window);
}

LaidPicture lay(const Setup& setup, const Param<FilePath>& file, const HeightImage& image, Outside outside) {
  const Metres usual = setup.world_spacing();
  LaidPicture picture{{.origin = setup.value_or(kOrigin, {}),
                       .spacing = setup.value_or(kSpacing, image.spacing.value_or(Vec2{usual, usual})),
                       .outside = outside},
                      image.width,
                      image.height,
                      grid_in_world(setup, file, image)};
  picture.world = picture.grid ? setup.world_map() : MapSystem();
  if (const Region covered = ground_covered(picture); outside != Outside::repeat && !setup.meets_bounds(covered)) {
    setup.warn(kOrigin, fmt::format(R"({} covers [{:.9g}, {:.9g}, {:.9g}, {:.9g}], outside the world's bounds, so {} )"
                                    R"(is seen; change "{}" or the bounds)",
                                    setup[file].path, covered.west, covered.south, covered.east, covered.north,
                                    outside == Outside::edge ? "only its edge" : "none of it",
                                    picture.grid ? "geo_origin" : "origin"));
  }
  return picture;
}

}  // namespace croft::nodes::picture_settings
