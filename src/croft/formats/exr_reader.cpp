#include "croft/formats/exr_reader.hpp"

#include <tinyexr.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <optional>
#include <span>
#include <utility>

#include "croft/formats/image_samples.hpp"

// tinyexr ends the process on some damage and overlooks other, so this checks more than it would have to.

namespace croft {
namespace {

constexpr std::size_t kExrOpening = 8;
// No compression that is read packs more samples into a byte.
constexpr std::uint64_t kMostExrSamplesPerByte = 1024;

template <class T>
T number_at(std::string_view bytes, std::uint64_t at, T otherwise) {
  if (at <= bytes.size() && bytes.size() - at >= sizeof(T)) {
    std::memcpy(&otherwise, bytes.data() + at, sizeof(T));
  }
  return otherwise;
}

class ExrFile {
 public:
  ExrFile(std::string_view bytes, const Location& file) : bytes_(bytes), file_(file) {}
  ~ExrFile() {
    FreeEXRImage(&image_);
    FreeEXRHeader(&header_);
    FreeEXRErrorMessage(problem_);
  }
  ExrFile(const ExrFile&) = delete;
  ExrFile& operator=(const ExrFile&) = delete;

  /// Which channels it has, with no way to read them yet.
  Picture describe() {
    read_header();
    return {.has_color = find("R") && find("G") && find("B") && !find("Y"),
            .has_alpha = find("A") && header_.num_channels > 1};
  }

  HeightImage read(Channel wanted) {
    constexpr std::array kNames{"R", "G", "B", "A"};
    const bool by_name = describe().has_color || wanted == Channel::alpha;
    const int channel = by_name ? find(kNames.at(static_cast<std::size_t>(wanted))).value() : chosen_channel();
    const bool whole = header_.pixel_types[channel] == TINYEXR_PIXELTYPE_UINT;
    header_.requested_pixel_types[channel] = whole ? TINYEXR_PIXELTYPE_UINT : TINYEXR_PIXELTYPE_FLOAT;
    // It is only the order of storage, but tinyexr would turn the image over.
    header_.line_order = 0;
    header_.chunk_count = 0;
    // An image that fails to load has been freed already, but of its channels only as many as it is told of here.
    EXRImage loaded{.num_channels = header_.num_channels};
    require(LoadEXRImageFromMemory(&loaded, &header_, data(), bytes_.size(), &problem_) == 0, "its pixels");
    image_ = loaded;

    HeightImage heights{.width = image_.width, .height = image_.height, .full_scale = whole ? 0xffffffff : 1.0};
    heights.samples.resize(static_cast<std::size_t>(heights.width) * heights.height);
    const auto copy = [&](const EXRTile& part, std::size_t stride) {
      for (std::size_t row = 0; std::cmp_less(row, part.height); ++row) {
        float* to = &heights.samples[(part.offset_y + row) * heights.width + part.offset_x];
        const unsigned char* from = part.images[channel] + row * stride * sizeof(float);
        whole ? std::copy_n(reinterpret_cast<const std::uint32_t*>(from), part.width, to)
              : std::copy_n(reinterpret_cast<const float*>(from), part.width, to);
      }
    };
    if (header_.tiled == 0) {
      copy({.width = image_.width, .height = image_.height, .images = image_.images}, image_.width);
    }
    const int across = header_.tiled != 0 ? (image_.width - 1) / header_.tile_size_x + 1 : 1;
    for (int index = 0; index < image_.num_tiles; ++index) {
      EXRTile part = image_.tiles[index];
      require(part.offset_x == index % across && part.offset_y == index / across, "the order of its tiles");
      part.offset_x *= header_.tile_size_x;
      part.offset_y *= header_.tile_size_y;
      copy(part, header_.tile_size_x);
    }
    return heights;
  }

 private:
  const unsigned char* data() const { return reinterpret_cast<const unsigned char*>(bytes_.data()); }

  void require(bool holds, std::string_view part) const {
    if (!holds) {
      refuse_damaged_image(file_, "OpenEXR image", fmt::format("in {}", part));
    }
  }

  void require_known(bool known, std::string_view what) const {
    if (!known) {
      throw Error(file_, fmt::format("is an OpenEXR image {}, which Croft cannot read; save it as one plain image with "
                                     "ZIP, PIZ, RLE or no compression",
                                     what));
    }
  }

  void read_header() {
    EXRVersion version{};
    require(ParseEXRVersionFromMemory(&version, data(), bytes_.size()) == 0, "its version");
    require_known(version.multipart == 0 && version.non_image == 0, "with several parts or deep pixels");
    require_known(number_at<std::uint8_t>(exr_attribute(bytes_, "compression"), 0, 0) <= TINYEXR_COMPRESSIONTYPE_PIZ,
                  "with lossy compression");
    const std::string_view type = exr_attribute(bytes_, "type");
    require(type.empty() || type == (version.tiled != 0 ? "tiledimage" : "scanlineimage"), "its type");
    require(exr_attribute(bytes_, "tiles").size() == (version.tiled != 0 ? 9 : 0), "its tiling");
    require(ParseEXRHeaderFromMemory(&header_, &version, data(), bytes_.size(), &problem_) == 0, "its header");

    const EXRBox2i& box = header_.data_window;
    const std::int64_t width = std::int64_t{box.max_x} - box.min_x + 1;
    const std::int64_t height = std::int64_t{box.max_y} - box.min_y + 1;
    const auto fits = [&](std::int64_t columns, std::int64_t rows) {
      return columns > 0 && rows > 0 &&
             static_cast<std::uint64_t>(columns) <= bytes_.size() * kMostExrSamplesPerByte / rows;
    };
    // All channels are unpacked, whichever is wanted.
    require(fits(width, height) && fits(width * header_.num_channels, height), "its size");
    check_image_size(width, height, file_);
    for (const EXRChannelInfo& channel : std::span(header_.channels, header_.num_channels)) {
      require(channel.pixel_type >= 0 && channel.pixel_type <= TINYEXR_PIXELTYPE_FLOAT, "its channels");
      require_known(channel.x_sampling == 1 && channel.y_sampling == 1, "with subsampled channels");
    }
    if (header_.tiled != 0) {
      require(fits(header_.tile_size_x, header_.tile_size_y) && header_.tile_level_mode <= TINYEXR_TILE_RIPMAP_LEVELS,
              "its tiling");
      return;
    }
    const int lines = header_.compression_type == TINYEXR_COMPRESSIONTYPE_PIZ   ? 32
                      : header_.compression_type == TINYEXR_COMPRESSIONTYPE_ZIP ? 16
                                                                                : 1;
    for (std::int64_t block = 0; block * lines < height; ++block) {
      const auto start = number_at<std::uint64_t>(bytes_, kExrOpening + header_.header_len + block * 8, bytes_.size());
      require(number_at<std::int32_t>(bytes_, start, box.min_y ^ 1 << 30) == box.min_y + block * lines, "its rows");
    }
  }

  std::optional<int> find(std::string_view name) const {
    const std::span channels(header_.channels, header_.num_channels);
    const auto found = std::ranges::find_if(channels, [&](const EXRChannelInfo& one) { return one.name == name; });
    return found != channels.end() ? std::optional(static_cast<int>(found - channels.begin())) : std::nullopt;
  }

  int chosen_channel() const {
    for (const std::string_view name : {"Y", "R"}) {
      if (const std::optional<int> found = find(name)) {
        return *found;
      }
    }
    if (header_.num_channels != 1) {
      throw Error(file_, "has several channels, and none is named Y or R; save it as a grey or an RGB image");
    }
    return 0;
  }

  std::string_view bytes_;
  const Location& file_;
  EXRHeader header_{};
  EXRImage image_{};
  const char* problem_ = nullptr;
};

}  // namespace

HeightImage read_exr_heights(std::string_view bytes, const Location& file) {
  return ExrFile(bytes, file).read(Channel::red);
}

Picture open_exr(std::string_view bytes, const Location& file) {
  Picture picture = ExrFile(bytes, file).describe();
  picture.read = [bytes, file](Channel channel) { return ExrFile(bytes, file).read(channel); };
  return picture;
}

std::string_view exr_attribute(std::string_view bytes, std::string_view name) {
  // Each is a name and a type, which end in zeros, and then a size and a value.
  for (std::size_t at = kExrOpening; at < bytes.size() && bytes[at] != '\0';) {
    const std::size_t name_end = std::min(bytes.find('\0', at), bytes.size());
    const std::size_t value = std::min(bytes.find('\0', name_end + 1), bytes.size()) + 1 + sizeof(std::uint32_t);
    const auto size = number_at<std::uint32_t>(bytes, value - sizeof(std::uint32_t), 0);
    if (value <= bytes.size() && bytes.substr(at, name_end - at) == name) {
      return bytes.substr(value, size);
    }
    at = value + size;
  }
  return {};
}

}  // namespace croft
