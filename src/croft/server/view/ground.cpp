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

Json ground_json(const TerrainPatch& patch, std::int64_t step, Vec3 origin, const Palette& palette, Arrays& arrays) {
  const Window& window = patch.vertices;
  const std::vector<std::int64_t> columns = stepped(window.west, window.east - 1, step);
  const std::vector<std::int64_t> rows = stepped(window.south, window.north - 1, step);
  const auto along = [&](const std::vector<std::int64_t>& indices, Metres start) {
    std::vector<float> places(indices.size());
    std::ranges::transform(indices, places.begin(),
                           [&](auto index) { return static_cast<float>(window.place(index) - start); });
    return arrays.add(places);
  };
  const auto for_each_vertex = [&](const auto& value_at) {
    std::vector<decltype(value_at(0, 0))> values(rows.size() * columns.size());
    parallel_for(rows.size(), [&](std::size_t row) {
      std::ranges::transform(columns, values.data() + row * columns.size(),
                             [&](std::int64_t i) { return value_at(i, rows[row]); });
    });
    return arrays.add(values);
  };
  const auto levels_of = [&](const Raster& raster, float full) {
    return for_each_vertex([&](std::int64_t i, std::int64_t j) {
      const bool is_inside = i < raster.window().east && j < raster.window().north;
      return static_cast<std::uint8_t>(is_inside ? std::round(std::clamp(raster.at(i, j), 0.0F, 1.0F) * full) : 0);
    });
  };
  Json json{{"node", patch.node},
            {"xs", along(columns, origin.x)},
            {"ys", along(rows, origin.y)},
            {"weights", Json::array()}};
  json["heights"] = for_each_vertex([&](std::int64_t i, std::int64_t j) { return patch.heights.at(i, j); });
  json["normals"] = for_each_vertex([&](std::int64_t i, std::int64_t j) {
    const auto [x, y, z] = normal_at(patch, i, j) * 127;
    return std::array{static_cast<std::int8_t>(x), static_cast<std::int8_t>(y), static_cast<std::int8_t>(z)};
  });
  json["colors"] = for_each_vertex([&](std::int64_t i, std::int64_t j) {
    const Pixel pixel = to_pixel(color_at(patch, i, j, palette, static_cast<double>(step) * window.spacing));
    return std::array{pixel.red, pixel.green, pixel.blue};
  });
  for (const auto& [material, weights] : patch.weights) {
    if (palette[material].map) {
      json["weights"].push_back({{"material", material}, {"levels", levels_of(weights, 255)}});
    }
  }
  if (patch.holes) {
    json["holes"] = levels_of(*patch.holes, 1);
  }
  return json;
}

}  // namespace croft::server
