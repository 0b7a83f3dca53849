#include "croft/nodes/brushed_raster.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/algorithms/raster/filled_raster.hpp"
#include "croft/algorithms/raster/sampling.hpp"
#include "croft/core/paths.hpp"
#include "croft/graph/world_settings.hpp"

namespace croft {
namespace {

// In samples: how much of a folder with another spacing is unpacked at once.
constexpr double kMostUnpackedAcross = 512;

// A node's own file may be an included one or a preset, but its tiles belong to the world.
struct BesideTheWorld : NodeSettings {
  std::filesystem::path folder(std::string_view kind) const {
    const std::filesystem::path name = utf8_path(path());
    if (name.is_absolute() || std::count(name.begin(), name.end(), "..") > 0) {
      throw Error(node_.where, R"(its name cannot be that of a folder; rename it, or give it a "folder")");
    }
    return utf8_path(surroundings_.world().file).parent_path() / utf8_path(kind) / name;
  }
};

Region places_in(const Window& window) {
  return {window.place(window.west), window.place(window.south), window.place(window.east - 1),
          window.place(window.north - 1)};
}

// Those of a folder that bear on a node's samples.
Window stored_samples(const Window& window, Metres spacing) {
  return window.spacing == spacing || window.empty() ? window : Window::around(places_in(window), spacing);
}

// Calls `see(i, j, overlay)` for each painted sample in the window.
template <class See>
void for_each_overlay(const TileFolder& folder, const Window& window, const std::function<void(Diagnostic)>& warn,
                      const See& see) {
  const Holds holds = folder.format()->holds;
  folder.for_each_tile(window, [&](TileIndex index, const TileFolder::Tile& tile) {
    if (tile.lacks_alpha) {
      warn({{utf8(folder.file_of(index))},
            "has no transparency, so it hides all that is generated under it; save it with an alpha channel"});
    }
    const Window all = index.samples(window.spacing);
    const Window part = overlap(all, window);
    for (std::int64_t j = part.south; j < part.north; ++j) {
      const Mark* row = &tile.marks[(j - all.south) * kBrushTileSide];
      for (std::int64_t i = part.west; i < part.east; ++i) {
        if (const Mark mark = row[i - all.west]; mark != 0) {
          see(i, j, Overlay::of(mark, holds));
        }
      }
    }
  });
}

Raster nearest_samples(const Raster& raster, const Window& window) {
  const auto nearest = [&](std::int64_t index) {
    return static_cast<std::int64_t>(std::floor(window.place(index) / raster.window().spacing + 0.5));
  };
  Raster result(window);
  for (std::int64_t j = window.south; j < window.north; ++j) {
    for (std::int64_t i = window.west; i < window.east; ++i) {
      result.row(j)[i - window.west] = raster.at(nearest(i), nearest(j));
    }
  }
  return result;
}

void lay_resampled(const TileFolder& folder, const std::function<void(Diagnostic)>& warn, Raster result) {
  const Window& window = result.window();
  const Window stored = stored_samples(window, folder.format()->spacing);
  if (folder.content(stored) == 0) {
    return;
  }
  Raster cover = filled_raster(stored);
  Raster added = filled_raster(stored);
  for_each_overlay(folder, stored, warn, [&](std::int64_t i, std::int64_t j, Overlay overlay) {
    cover.row(j)[i - stored.west] = overlay.cover;
    added.row(j)[i - stored.west] = overlay.added;
  });
  const auto resampled = folder.format()->holds == Holds::ids ? nearest_samples : sample_on;
  cover = resampled(cover, window);
  added = resampled(added, window);
  for (std::int64_t j = window.south; j < window.north; ++j) {
    for (std::int64_t i = window.west; i < window.east; ++i) {
      float& sample = result.row(j)[i - window.west];
      sample = Overlay{cover.at(i, j), added.at(i, j)}.over(sample);
    }
  }
}

}  // namespace

Raster with_tiles(const Raster& base, const TileFolder& folder, const std::function<void(Diagnostic)>& warn) {
  const Window& window = base.window();
  if (!folder.format() || folder.content(stored_samples(window, folder.format()->spacing)) == 0) {
    return base;
  }
  Raster result(window);
  result.paste(base);
  const Metres spacing = folder.format()->spacing;
  if (spacing == window.spacing) {
    for_each_overlay(folder, window, warn, [&](std::int64_t i, std::int64_t j, Overlay overlay) {
      float& sample = result.row(j)[i - window.west];
      sample = overlay.over(sample);
    });
    return result;
  }
  const auto side = static_cast<std::int64_t>(std::ceil(kMostUnpackedAcross * spacing / window.spacing));
  for (std::int64_t j = window.south; j < window.north; j += side) {
    for (std::int64_t i = window.west; i < window.east; i += side) {
      lay_resampled(folder, warn, result.cropped(overlap(window, {window.spacing, i, j, i + side, j + side})));
    }
  }
  return result;
}

Evaluate BrushedRaster::prepare(Setup& setup, const Input<Raster>& base, const Param<FilePath>& folder, bool sculpted) {
  const std::filesystem::path path =
      setup.given(folder) ? utf8_path(setup[folder].path) : BesideTheWorld{setup}.folder(sculpted ? "sculpt" : "paint");
  BrushedRaster work{TileFolder(setup.files(), path, sculpted), &base};
  setup.depends_on(work.content(setup.world_spacing()));
  return work;
}

ContentIn BrushedRaster::content(Metres spacing) const {
  return [tiles = folder, spacing](const Region& places) -> std::uint64_t {
    const Region near = overlap(places.grown(kRoundingSlack), Region{}.grown(2 * kWorldLimit));
    return tiles.format() && !near.empty()
               ? tiles.content(stored_samples(Window::within(near, spacing), tiles.format()->spacing))
               : 0;
  };
}

void BrushedRaster::operator()(Run& run) const {
  const auto* under = run.find<Raster>(*base);
  run.set(0, with_tiles(under != nullptr ? sample_on(*under, run.window()) : filled_raster(run.window()), folder,
                        [&](Diagnostic warning) { run.warn(std::move(warning)); }));
}

}  // namespace croft
