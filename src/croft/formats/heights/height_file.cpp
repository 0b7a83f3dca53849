#include "croft/formats/heights/height_file.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "croft/algorithms/raster/fill_voids.hpp"
#include "croft/core/files.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/signature.hpp"
#include "croft/formats/exr_reader.hpp"
#include "croft/formats/file_kind.hpp"
#include "croft/formats/heights/plain_grids.hpp"
#include "croft/formats/image_samples.hpp"
#include "croft/formats/png_reader.hpp"
#include "croft/formats/tiff_reader.hpp"

namespace croft {
namespace {

constexpr Vec2 kTerrariumScale{-32768, 1.0 / 256};

Window window_of(const HeightImage& image) { return {1, 0, 0, image.width, image.height}; }

// A few bytes of heights may spell a short signature by chance.
FileKind kind_of_heights(const FileBytes& bytes, const std::filesystem::path& path) {
  const FileKind kind = kind_of_file(bytes.part(0, 64));
  const bool is_sure =
      kind == FileKind::empty || kind == FileKind::lfs_pointer || kind == FileKind::zip || kind == FileKind::png;
  return is_raw_grid_name(path) && !is_sure ? FileKind::unknown : kind;
}

// A picture's alpha may hold anything. Where it marks missing samples, those have one value, and all else is opaque.
bool is_cut_out(std::span<const float> samples, const HeightImage& alpha) {
  std::optional<float> hidden;
  bool has_opaque = false;
  for (std::size_t at = 0; at < samples.size(); ++at) {
    if (alpha.samples[at] == alpha.full_scale) {
      has_opaque = true;
    } else if (alpha.samples[at] != 0 || std::exchange(hidden, samples[at]).value_or(samples[at]) != samples[at]) {
      return false;
    }
  }
  return has_opaque;
}

}  // namespace

std::uint64_t HeightOptions::hash() const {
  Signature all;
  for (const double number :
       {static_cast<double>(encoding), rgb_scale.x, rgb_scale.y, nodata.value_or(kInfinity), south_first ? 1.0 : 0.0,
        static_cast<double>(system.kind), static_cast<double>(system.epsg), sample ? static_cast<double>(*sample) : -1,
        byte_order ? static_cast<double>(*byte_order) : -1, static_cast<double>(columns.value_or(-1)),
        static_cast<double>(tile_overlap.value_or(-1))}) {
    all.add_number(number);
  }
  return all.low;
}

HeightFile::HeightFile(const FileBytes& bytes, const std::filesystem::path& path, const HeightOptions& options)
    : file_{utf8(path)}, options_(options) {
  const FileKind kind = kind_of_heights(bytes, path);
  if (kind == FileKind::png) {
    picture_ = open_png(bytes.part(0, bytes.size()), file_);
  } else if (kind == FileKind::exr) {
    contents_ = std::make_shared<const std::string>(bytes.part(0, bytes.size()));
    picture_ = open_exr(*contents_, file_);
  } else if (kind == FileKind::tiff) {
    picture_ = open_tiff(bytes, file_, false);
  } else if (auto grid = kind == FileKind::unknown ? open_plain_grid(bytes, file_, options) : std::nullopt) {
    picture_ = std::move(*grid);
  } else {
    throw Error(file_, wrong_kind_message(kind, "a PNG, a TIFF, an EXR or an ASC",
                                          "save it as a 16-bit PNG or a GeoTIFF; a file with no header must end in "
                                          ".raw, .r16, .r32 or .hgt"));
  }
  if (picture_.header) {
    header_ = *picture_.header;
    return;
  }
  header_ = reads_parts() ? decoded([&](Channel channel) { return picture_.read_part(channel, {}); })
                          : decoded(picture_.read);
  held_ = std::exchange(header_.samples, {});
}

HeightImage HeightFile::decoded(const std::function<HeightImage(Channel)>& read) const {
  HeightImage image = read(Channel::red);
  std::vector<float>& samples = image.samples;
  if (options_.encoding != HeightEncoding::plain) {
    if (!picture_.has_color || image.full_scale != 255) {
      throw Error(file_, R"(is not a picture of 8-bit colours, so it has no such "encoding"; leave that out)");
    }
    const auto [base, step] = options_.encoding == HeightEncoding::terrarium ? kTerrariumScale : options_.rgb_scale;
    for (const Channel channel : {Channel::green, Channel::blue}) {
      std::ranges::transform(samples, read(channel).samples, samples.begin(),
                             [](float sum, float part) { return 256 * sum + part; });
    }
    for (float& sample : samples) {
      sample = static_cast<float>(base + step * sample);
    }
    image.full_scale = 1;
  }
  const bool alpha_is_mask = options_.encoding != HeightEncoding::plain || (image.grid && picture_.alpha_fades);
  if (picture_.has_alpha && (alpha_is_mask || (picture_.alpha_fades && !reads_parts()))) {
    if (const HeightImage alpha = read(Channel::alpha); alpha_is_mask || is_cut_out(samples, alpha)) {
      std::ranges::transform(samples, alpha.samples, samples.begin(),
                             [](float height, float cover) { return cover == 0 ? kNoSample : height; });
    }
  }
  if (options_.nodata) {
    std::ranges::replace(samples, static_cast<float>(*options_.nodata), kNoSample);
  }
  return image;
}

std::vector<float> HeightFile::read(const Window& part) {
  const Window all = window_of(header_);
  const Window stored =
      options_.south_first ? Window{1, part.west, all.north - part.north, part.east, all.north - part.south} : part;
  std::vector<float> samples;
  if (reads_parts()) {
    check_image_size(part.width(), part.height(), file_);
    samples = decoded([&](Channel channel) { return picture_.read_part(channel, stored); }).samples;
  } else {
    if (held_.empty()) {
      held_ = decoded(picture_.read).samples;
    }
    samples.assign(stored.size(), kNoSample);
    paste_samples(held_, all, samples, stored);
  }
  flip_samples(samples, part.width(), false, options_.south_first);
  return samples;
}

HeightImage HeightFile::take_all() {
  HeightImage image = header_;
  if (reads_parts()) {
    image.samples = read(window_of(header_));
  } else {
    image.samples = held_.empty() ? decoded(picture_.read).samples : std::move(held_);
    flip_samples(image.samples, image.width, false, options_.south_first);
  }
  return image;
}

std::optional<HeightEncoding> HeightFile::likely_encoding() const {
  if (options_.encoding != HeightEncoding::plain || !picture_.has_color || header_.full_scale != 255) {
    return std::nullopt;
  }
  const Window corner = overlap(window_of(header_), {1, 0, 0, 512, 512});
  const auto range = [&](Channel channel) {
    std::vector<float> samples = (reads_parts() ? picture_.read_part(channel, corner) : picture_.read(channel)).samples;
    std::erase_if(samples, [](float sample) { return std::isnan(sample); });
    return samples.empty() ? std::ranges::minmax({0.0F}) : std::ranges::minmax(samples);
  };
  const auto red = range(Channel::red), blue = range(Channel::blue);
  // Blue holds the finest steps, and so runs through most values, while red hardly changes.
  if (blue.max - blue.min < 128 || red.max - red.min > 40) {
    return std::nullopt;
  }
  return red.min >= 84 ? HeightEncoding::terrarium : HeightEncoding::terrain_rgb;
}

void paste_samples(std::span<const float> from, const Window& from_window, std::span<float> to,
                   const Window& to_window) {
  const Window both = overlap(from_window, to_window);
  for (std::int64_t row = both.south; row < both.north && !both.empty(); ++row) {
    const float* source = &from[(row - from_window.south) * from_window.width() + both.west - from_window.west];
    float* target = &to[(row - to_window.south) * to_window.width() + both.west - to_window.west];
    std::transform(source, source + both.width(), target, target,
                   [](float added, float known) { return std::isnan(known) && std::isfinite(added) ? added : known; });
  }
}

void fill_nodata(HeightImage& image, const Location& file) {
  if (std::ranges::none_of(image.samples, [](float sample) { return std::isfinite(sample); })) {
    throw Error(file, "holds nothing but nodata; export an area that the survey covers");
  }
  image.filled = fill_voids(image.samples, image.width);
}

HeightImage decode_height_file(std::string_view bytes, const std::filesystem::path& path) {
  HeightImage image = HeightFile(FileBytes::in_memory(bytes), path, {}).take_all();
  fill_nodata(image, {utf8(path)});
  return image;
}

HeightImage read_height_file(const std::filesystem::path& path) { return decode_height_file(read_file(path), path); }

}  // namespace croft
