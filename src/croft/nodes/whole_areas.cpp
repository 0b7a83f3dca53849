#include "croft/nodes/whole_areas.hpp"

#include <fmt/core.h>

#include <numeric>

#include "croft/algorithms/curves/area_index.hpp"
#include "croft/algorithms/raster/filled_raster.hpp"
#include "croft/algorithms/raster/sampling.hpp"
#include "croft/algorithms/terrain/pyramid.hpp"
#include "croft/algorithms/terrain/rows.hpp"
#include "croft/graph/local_content.hpp"

namespace croft::nodes::whole_areas {
namespace {

constexpr std::size_t kUsualSamples = 1 << 21, kMostSamples = 1 << 25;
constexpr double kMostSamplesRead = 1e10;
constexpr std::int64_t kSideRead = 2048, kWidestCell = 1024;

Window lattice_for(const Setup& setup, const Pin& area, const Region& bounds) {
  const Metres spacing = setup[kTerrain].spacing;
  if (const double samples = (bounds.width() / spacing + 1) * (bounds.height() / spacing + 1);
      samples > kMostSamplesRead) {
    setup.fail(area, fmt::format(R"(its area has {:.3g} samples, and the most is {:.3g}; give a smaller "area")",
                                 samples, kMostSamplesRead));
  }
  const Window own = Window::around(bounds, spacing);
  std::int64_t factor = 1;
  while (factor < kWidestCell && (setup.given(kSpacing) ? own.place(2 * factor) <= setup[kSpacing]
                                                        : coarser(own, factor).size() > kUsualSamples)) {
    factor *= 2;
  }
  const Window lattice = coarser(own, factor);
  if (lattice.size() > kMostSamples) {
    setup.fail(kSpacing, fmt::format(R"(it would work on {} samples, and the most is {}; raise "spacing", or give a )"
                                     R"(smaller "area")",
                                     lattice.size(), kMostSamples));
  }
  return lattice;
}

// Far beyond this, squares of slopes would overflow.
void check_size(const Raster& raster, const Pin& input) {
  const Window window = raster.window();
  for (std::int64_t j = window.south; j < window.north; ++j) {
    for (std::int64_t i = window.west; i < window.east; ++i) {
      if (std::abs(raster.at(i, j)) > kWorldLimit) {
        throw Error(fmt::format(R"("{}" is {:g} at [{}, {}], and the most is {:g} either way; clamp it)", input.name,
                                raster.at(i, j), window.place(i), window.place(j), kWorldLimit));
      }
    }
  }
}

float eased_in(Metres inside, Metres fade) {
  if (inside < 0 || inside >= fade) {
    return inside < 0 ? 0 : 1;
  }
  const double t = inside / fade;
  return static_cast<float>(t * t * (3 - 2 * t));
}

}  // namespace

Raster Area::weights(const Window& window) const {
  if (outline == nullptr) {
    const auto across = [&](Metres place, Metres low, Metres high) {
      return eased_in(std::min(place - low, high - place), fade);
    };
    return parallel_raster(window, [&](std::int64_t i, std::int64_t j) {
      return across(window.place(i), bounds.west, bounds.east) * across(window.place(j), bounds.south, bounds.north);
    });
  }
  Raster result(window);
  parallel_rows(window, [&](std::int64_t j) {
    // One search settles all the samples that are surely beyond the fade, or surely outside.
    const Metres limit = fade + 64 * window.spacing;
    for (std::int64_t i = window.west; i < window.east;) {
      const Metres inside = -outline->signed_distance({window.place(i), window.place(j)}, limit);
      const auto alike = static_cast<std::int64_t>(std::max(inside - fade, -inside) / window.spacing);
      const std::int64_t count = std::clamp<std::int64_t>(alike, 1, window.east - i);
      std::fill_n(&result.row(j)[i - window.west], count, eased_in(inside, fade));
      i += count;
    }
  });
  return result;
}

Raster Area::read(Survey& survey, const Pin& input, Metres input_spacing) const {
  const auto factor = static_cast<std::int64_t>(lattice.spacing / spacing);
  const std::int64_t side = kSideRead / factor;
  const Metres margin = input_spacing == spacing ? 0 : 2 * input_spacing;
  Raster whole(lattice);
  for (std::int64_t j = lattice.south; j < lattice.north; j += side) {
    for (std::int64_t i = lattice.west; i < lattice.east; i += side) {
      const Window block = overlap(lattice, {lattice.spacing, i, j, i + side, j + side});
      const Window fine{spacing, (block.west - 1) * factor + 1, (block.south - 1) * factor + 1, block.east * factor,
                        block.north * factor};
      Raster part = sample_on(survey.read<Raster>(input, fine.region().grown(margin)), fine);
      check_size(part, input);
      while (part.window().spacing < lattice.spacing) {
        part = halved(part);
      }
      whole.paste(part.cropped(block));
    }
  }
  return whole;
}

std::vector<Area> areas_of(Setup& setup, const Param<Region>& rectangle, std::optional<Metres> fade) {
  std::vector<Area> areas;
  const auto add = [&](const Pin& pin, const Region& bounds, std::shared_ptr<const AreaIndex> outline) {
    areas.push_back({bounds, std::move(outline), fade.value_or(std::min(bounds.width(), bounds.height()) / 10),
                     setup[kTerrain].spacing, lattice_for(setup, pin, bounds)});
  };
  if (!setup.given(kOutlines)) {
    add(rectangle, setup.area(rectangle), nullptr);
    return areas;
  }
  const auto curves = setup.value<Curves>(kOutlines);
  setup.depends_on(kOutlines, shapes_within(curves, 2 * setup[kTerrain].spacing));
  std::vector<std::uint32_t> order(curves.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::uint32_t row) { return curves.rows.ids[row]; });
  for (const std::uint32_t row : order) {
    if (auto outline = std::make_shared<const AreaIndex>(curves.subset({&row, 1})); !outline->bounds().empty()) {
      add(kOutlines, outline->bounds(), outline);
    }
  }
  if (areas.empty() && curves.size() > 0) {
    setup.warn(kOutlines, R"("area" has no closed curve, so it does nothing; set closed = true on one)");
  }
  return areas;
}

DrainageOptions drainage_options(const Setup& setup) {
  DrainageOptions options{.overflow_depth = static_cast<float>(setup[kOverflowDepth]), .random = setup.random("rain")};
  options.sea_level = static_cast<float>(setup.value_or<Metres>(kSeaLevel, options.sea_level));
  return options;
}

Raster Part::surveyed(const Run& run, std::size_t index) const {
  return refined(run.surveyed<Raster>(index, survey), weights.window());
}

void Part::blend(const Raster& values, Raster& tile) const {
  const Window window = weights.window();
  for (std::int64_t j = window.south; j < window.north; ++j) {
    float* out = &tile.row(j)[window.west - tile.window().west];
    const float* value = values.row(j).data();
    for (const float weight : weights.row(j)) {
      *out = (weight == 1 ? *value : *out + weight * (*value - *out)) + 0.0F;
      ++out;
      ++value;
    }
  }
}

std::vector<Part> parts_of(const Run& run, const std::vector<Area>& areas) {
  std::vector<Part> parts;
  for (std::size_t index = 0; index < areas.size(); ++index) {
    const Area& area = areas[index];
    if (const Region common = overlap(area.needed_in(), run.region()); !common.empty()) {
      if (const Window window = Window::within(common, area.spacing); !window.empty()) {
        parts.push_back({index, area.weights(window)});
      }
    }
  }
  return parts;
}

void set_from_surveys(Run& run, const Output<Raster>& output, const std::vector<Part>& parts, std::size_t index) {
  if (run.wants(output)) {
    Raster tile = filled_raster(run.window());
    for (const Part& part : parts) {
      part.blend(part.surveyed(run, index), tile);
    }
    run.set(output, tile);
  }
}

}  // namespace croft::nodes::whole_areas
