#include "croft/server/view/ground.hpp"

#include <nlohmann/json.hpp>

#include "croft/core/hash.hpp"
#include "croft/core/parallel.hpp"

namespace croft::server {
namespace {

// A square is then at most some six pixels across.
constexpr double kSquaresAway = 170;
constexpr std::int64_t kLongestStep = 64;

// Multiples of the step, so that neighbours at one level share their vertices.
std::vector<std::int64_t> stepped(std::int64_t first, std::int64_t last, std::int64_t step) {
  std::vector<std::int64_t> indices{first};
  for (std::int64_t index = (floor_divide(first, step) + 1) * step; index < last; index += step) {
    indices.push_back(index);
  }
  indices.push_back(last);
  return indices;
}

std::uint64_t samples_hash(const Raster& raster) {
  std::uint64_t hash = 0;
  for (std::int64_t j = raster.window().south; j < raster.window().north; ++j) {
    const std::span<const float> row = raster.row(j);
    hash = combine(hash, hash_text({reinterpret_cast<const char*>(row.data()), row.size_bytes()}));
  }
  return hash;
}

}  // namespace

std::int64_t ground_step(Metres spacing, Metres range) {
  std::int64_t step = 1;
  while (step < kLongestStep && 2 * static_cast<double>(step) * spacing * kSquaresAway <= range) {
    step *= 2;
  }
  return step;
}

std::uint64_t ground_hash(const TerrainPatch& patch) {
  const Window& window = patch.vertices;
  std::uint64_t hash = combine_number(combine(hash_text(patch.node), samples_hash(patch.heights)), window.spacing);
  hash = hash_square(hash_square(hash, window.west, window.south), window.east, window.north);
  for (const auto& [material, weights] : patch.weights) {
    hash = combine(combine(hash, material), samples_hash(weights));
  }
  return combine(hash, patch.holes ? samples_hash(*patch.holes) : 0);
}

GroundGrid::GroundGrid(const TerrainPatch& patch, std::int64_t step)
    : patch_(patch),
      step_(step),
      columns_(stepped(patch.vertices.west, patch.vertices.east - 1, step)),
      rows_(stepped(patch.vertices.south, patch.vertices.north - 1, step)) {}

void GroundGrid::shade(GroundShades& shades, const Region& region, const Palette& palette) const {
  const Window& window = patch_.vertices;
  const std::size_t count = rows_.size() * columns_.size();
  const Region wanted = shades.colors.size() == count ? region.grown(2 * window.spacing) : kEverywhere;
  shades.normals.resize(count);
  shades.colors.resize(count);
  parallel_for(rows_.size(), [&](std::size_t row) {
    const std::int64_t j = rows_[row];
    for (std::size_t vertex = row * columns_.size(); const std::int64_t i : columns_) {
      if (wanted.contains(window.place(i), window.place(j))) {
        const auto [x, y, z] = normal_at(patch_, i, j) * 127;
        shades.normals[vertex] = {static_cast<std::int8_t>(x), static_cast<std::int8_t>(y),
                                  static_cast<std::int8_t>(z)};
        const Pixel pixel = to_pixel(color_at(patch_, i, j, palette, static_cast<double>(step_) * window.spacing));
        shades.colors[vertex] = {pixel.red, pixel.green, pixel.blue};
      }
      ++vertex;
    }
  });
}

template <class T, class Convert>
std::vector<T> GroundGrid::samples_of(const Raster& raster, const Convert& convert) const {
  std::vector<T> values;
  values.reserve(rows_.size() * columns_.size());
  for (const std::int64_t j : rows_) {
    std::ranges::for_each(columns_,
                          [&](std::int64_t i) { values.push_back(static_cast<T>(convert(raster.at(i, j)))); });
  }
  return values;
}

Json GroundGrid::json(const GroundShades& shades, Vec3 origin, const Palette& palette, Arrays& arrays) const {
  const auto along = [&](const std::vector<std::int64_t>& indices, Metres start) {
    std::vector<float> places(indices.size());
    std::ranges::transform(indices, places.begin(),
                           [&](auto index) { return static_cast<float>(patch_.vertices.place(index) - start); });
    return arrays.add(places);
  };
  Json json{{"node", patch_.node},
            {"xs", along(columns_, origin.x)},
            {"ys", along(rows_, origin.y)},
            {"heights", arrays.add(samples_of<float>(patch_.heights, std::identity()))},
            {"normals", arrays.add(shades.normals)},
            {"colors", arrays.add(shades.colors)},
            {"weights", Json::array()}};
  const auto level = [](float weight) { return std::round(std::clamp(weight, 0.0F, 1.0F) * 255); };
  for (const auto& [material, weights] : patch_.weights) {
    if (palette[material].map) {
      json["weights"].push_back(
          {{"material", material}, {"levels", arrays.add(samples_of<std::uint8_t>(weights, level))}});
    }
  }
  if (patch_.holes) {
    json["holes"] = arrays.add(samples_of<std::uint8_t>(*patch_.holes, [](float hole) { return hole != 0; }));
  }
  return json;
}

}  // namespace croft::server
