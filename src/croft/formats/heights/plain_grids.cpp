#include "croft/formats/heights/plain_grids.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cmath>
#include <cstring>

#include "croft/algorithms/geo/projection.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/text.hpp"
#include "croft/formats/image_samples.hpp"

namespace croft {
namespace {

constexpr std::array<std::uint64_t, 4> kRawSampleBytes{2, 2, 1, 4};
constexpr std::array<double, 4> kRawFullScales{65535, 32767, 255, 1};
constexpr float kHgtVoid = -32768;

std::string ending_of_grid(const std::filesystem::path& path) { return in_lower_case(utf8(path.extension())); }

std::uint64_t bytes_in(RawSample sample) { return kRawSampleBytes.at(static_cast<std::size_t>(sample)); }

struct RawGrid {
  FileBytes bytes;
  RawSample sample = RawSample::uint16;
  ByteOrder order = ByteOrder::little;
  bool has_voids = false;
  HeightImage header;

  template <class T>
  void convert(std::string_view row, std::span<float> out) const {
    for (std::size_t column = 0; column < out.size(); ++column) {
      std::array<char, sizeof(T)> stored;
      std::memcpy(stored.data(), row.data() + column * sizeof(T), sizeof(T));
      if (order == ByteOrder::big) {
        std::ranges::reverse(stored);
      }
      const auto value = static_cast<float>(std::bit_cast<T>(stored));
      out[column] = std::fabs(value) < kLargestSample && (!has_voids || value != kHgtVoid) ? value : kNoSample;
    }
  }

  HeightImage read(const Window& part) const {
    constexpr std::array kConverters{&RawGrid::convert<std::uint16_t>, &RawGrid::convert<std::int16_t>,
                                     &RawGrid::convert<std::uint8_t>, &RawGrid::convert<float>};
    HeightImage image = header;
    image.samples.resize(part.size());
    std::string row(part.width() * bytes_in(sample), '\0');
    for (std::int64_t index = 0; index < part.height(); ++index) {
      bytes.copy(((part.south + index) * header.width + part.west) * bytes_in(sample), row);
      (this->*kConverters.at(static_cast<std::size_t>(sample)))(
          row, std::span(image.samples).subspan(index * part.width(), part.width()));
    }
    return image;
  }
};

std::uint64_t side_of_square(std::uint64_t bytes, RawSample sample) {
  const auto side = static_cast<std::uint64_t>(
      std::round(std::sqrt(static_cast<double>(bytes) / static_cast<double>(bytes_in(sample)))));
  return std::max<std::uint64_t>(side, 1);
}

std::uint64_t bytes_of_square(std::uint64_t bytes, RawSample sample) {
  return side_of_square(bytes, sample) * side_of_square(bytes, sample) * bytes_in(sample);
}

[[noreturn]] void refuse_size(const RawGrid& grid, const Location& file) {
  const std::uint64_t size = grid.bytes.size(), side = side_of_square(size, grid.sample);
  std::string remedy = grid.has_voids ? "copy or unpack it again"
                                      : R"(copy it again if it was cut off, or give "columns" if it is not square)";
  if (!grid.has_voids && bytes_of_square(size, RawSample::uint8) == size) {
    remedy += R"(, or "sample" if it holds "uint8" or "float32")";
  }
  throw Error(file, fmt::format("has {} bytes, but the nearest square of {}-bit samples, {} by {}, takes {}; {}", size,
                                8 * bytes_in(grid.sample), side, side, bytes_of_square(size, grid.sample), remedy));
}

void measure(RawGrid& grid, std::optional<int> columns, const Location& file) {
  const std::uint64_t size = grid.bytes.size();
  const std::uint64_t width = columns ? *columns : side_of_square(size, grid.sample);
  const std::uint64_t row = width * bytes_in(grid.sample);
  if (!columns && size != width * row) {
    refuse_size(grid, file);
  }
  if (size % row != 0) {
    throw Error(file, fmt::format(R"(has {} bytes, which is {} more than {} rows of {} samples of {} bits; check )"
                                  R"("columns" and "sample", or copy it again)",
                                  size, size % row, size / row, width, 8 * bytes_in(grid.sample)));
  }
  check_image_sides(width, size / row, file);
  grid.header = {.width = static_cast<int>(width),
                 .height = static_cast<int>(size / row),
                 .full_scale = kRawFullScales.at(static_cast<std::size_t>(grid.sample))};
}

// The mean step between neighbours as a share of the range, in the middle of the grid. Bytes in the wrong order give
// noise.
double roughness_of(const RawGrid& grid) {
  const Window all{1, 0, 0, grid.header.width, grid.header.height};
  const Window middle = overlap(all, Window{1, all.east / 2, all.north / 2, all.east / 2, all.north / 2}.grown(128));
  std::vector<float> samples = grid.read(middle).samples;
  for (float& sample : samples) {
    // Such floats are no heights, and their sizes would hide the noise.
    const float size = std::fabs(sample);
    sample = size == 0 || (1e-12F < size && size < 1e9F) ? sample : kNoSample;
  }
  Range found{kInfinity, -kInfinity};
  double steps = 0, strays = 0;
  const auto width = static_cast<std::size_t>(middle.width());
  for (std::size_t at = width; at < samples.size(); ++at) {
    const double step =
        std::fabs(samples[at] - samples[at - width]) + (at % width > 0 ? std::fabs(samples[at] - samples[at - 1]) : 0);
    if (std::isnan(step)) {
      ++strays;
      continue;
    }
    steps += step;
    found = {std::min<double>(found.low, samples[at]), std::max<double>(found.high, samples[at])};
  }
  return ((found.high > found.low ? steps / (found.high - found.low) : 0) + strays) /
         static_cast<double>(samples.size());
}

void check_byte_order(const RawGrid& grid, const Location& file) {
  constexpr double kNoise = 0.05, kFarSmoother = 4;
  RawGrid swapped = grid;
  swapped.order = ByteOrder::big;
  if (const double roughness = roughness_of(grid); std::min(grid.header.width, grid.header.height) >= 8 &&
                                                   roughness > kNoise &&
                                                   roughness > kFarSmoother * roughness_of(swapped)) {
    throw Error(file, R"(reads as noise, but is smooth with its bytes in the other order; add byte_order = "big", or )"
                      R"(byte_order = "little" if the noise is meant)");
  }
}

// A name such as N44W072 gives the south-west corner of a square degree.
void place_hgt(HeightImage& header, const Location& file) {
  const std::string name = in_lower_case(utf8(utf8_path(file.file).filename())) + std::string(7, ' ');
  int north = 0, east = 0;
  const bool is_placed = (name[0] == 'n' || name[0] == 's') && (name[3] == 'e' || name[3] == 'w') &&
                         std::from_chars(&name[1], &name[3], north).ptr == &name[3] &&
                         std::from_chars(&name[4], &name[7], east).ptr == &name[7] && std::abs(north) < 90;
  if (is_placed && header.width > 1 && header.height > 1) {
    header.grid = {kLongitudeLatitude,
                   {name[3] == 'e' ? 1.0 * east : -1.0 * east, 1.0 + (name[0] == 'n' ? north : -north)},
                   {1.0 / (header.width - 1), 0},
                   {0, -1.0 / (header.height - 1)}};
    header.spacing = ground_steps(*header.grid, {0, (header.height - 1) / 2.0});
  }
}

RawGrid raw_grid(const FileBytes& bytes, const Location& file, const HeightOptions& options) {
  const std::string ending = ending_of_grid(utf8_path(file.file));
  const bool is_hgt = ending == ".hgt";
  const RawSample usual = is_hgt                                 ? RawSample::int16
                          : ending == ".r32" || ending == ".f32" ? RawSample::float32
                          : ending == ".r8"                      ? RawSample::uint8
                                                                 : RawSample::uint16;
  RawGrid grid{bytes, options.sample.value_or(usual),
               options.byte_order.value_or(is_hgt ? ByteOrder::big : ByteOrder::little), is_hgt};
  measure(grid, options.columns, file);
  if (is_hgt) {
    place_hgt(grid.header, file);
  } else if (!options.byte_order) {
    check_byte_order(grid, file);
  }
  return grid;
}

}  // namespace

bool is_raw_grid_name(const std::filesystem::path& path) {
  constexpr std::array<std::string_view, 6> kEndings{".raw", ".r8", ".r16", ".r32", ".f32", ".hgt"};
  return std::ranges::count(kEndings, ending_of_grid(path)) > 0;
}

std::optional<Picture> open_plain_grid(const FileBytes& bytes, const Location& file, const HeightOptions& options) {
  if (bytes.size() == 0) {
    return std::nullopt;
  }
  if (!is_raw_grid_name(utf8_path(file.file)) && !options.sample && !options.columns) {
    return open_asc(bytes, file);
  }
  const RawGrid grid = raw_grid(bytes, file, options);
  return Picture{.read =
                     [grid, file](Channel /*channel*/) {
                       check_image_size(grid.header.width, grid.header.height, file);
                       return grid.read({1, 0, 0, grid.header.width, grid.header.height});
                     },
                 .read_part = [grid](Channel /*channel*/, const Window& part) { return grid.read(part); }};
}

}  // namespace croft
