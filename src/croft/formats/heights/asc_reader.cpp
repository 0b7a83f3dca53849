#include <fmt/core.h>

#include <charconv>
#include <cmath>
#include <map>

#include "croft/core/spelling.hpp"
#include "croft/core/text.hpp"
#include "croft/formats/heights/plain_grids.hpp"
#include "croft/formats/image_samples.hpp"

namespace croft {
namespace {

constexpr auto kAscKeys = std::to_array<std::string_view>(
    {"ncols", "nrows", "xllcorner", "yllcorner", "xllcenter", "yllcenter", "cellsize", "dx", "dy", "nodata_value"});
constexpr std::size_t kLongestAscHeader = 4096;

class AscText {
 public:
  AscText(std::string_view bytes, Location file) : text_(decode_text(bytes)), file_(std::move(file)) {
    for (std::string key; std::ranges::count(kAscKeys, key = in_lower_case(std::string(peek()))) > 0;) {
      take();
      keys_[key] = number(take());
    }
  }

  bool has_header() const { return !keys_.empty(); }

  HeightImage header() const {
    const double width = whole("ncols"), height = whole("nrows");
    check_image_sides(static_cast<std::uint64_t>(width), static_cast<std::uint64_t>(height), file_);
    const Vec2 step = keys_.contains("dx") ? Vec2{key("dx"), key("dy")} : Vec2{key("cellsize"), key("cellsize")};
    if (!(std::min(step.x, step.y) > 0)) {
      throw Error(file_, "its cells have no size; correct cellsize");
    }
    const auto start = [&](const std::string& axis, double size) {
      return keys_.contains(axis + "llcenter") ? key(axis + "llcenter") : key(axis + "llcorner") + size / 2;
    };
    const Vec2 first{start("x", step.x), start("y", step.y) + (height - 1) * step.y};
    return {.width = static_cast<int>(width),
            .height = static_cast<int>(height),
            .spacing = step,
            .grid = MapGrid{{}, first, {step.x, 0}, {0, -step.y}}};
  }

  HeightImage read() {
    HeightImage image = header();
    const std::size_t count = std::size_t{1} * image.width * image.height;
    // The format's own default.
    const auto nodata = static_cast<float>(keys_.contains("nodata_value") ? keys_.at("nodata_value") : -9999);
    image.samples.reserve(std::min(count, text_.size() / 2));
    for (std::string_view word; !(word = take()).empty();) {
      if (image.samples.size() == count) {
        throw Error(place(), fmt::format("there are more than {} by {} values; correct ncols and nrows", image.width,
                                         image.height));
      }
      const double value = number(word);
      const bool is_void = !(std::fabs(value) < kLargestSample) || static_cast<float>(value) == nodata;
      image.samples.push_back(is_void ? kNoSample : static_cast<float>(value));
    }
    if (image.samples.size() < count) {
      throw Error(place(), fmt::format("it ends after {} of its {} by {} values; copy or export it again",
                                       image.samples.size(), image.width, image.height));
    }
    return image;
  }

 private:
  static bool is_gap(char letter) { return static_cast<unsigned char>(letter) <= ' '; }

  std::string_view peek() {
    while (at_ < text_.size() && is_gap(text_[at_])) {
      ++at_;
    }
    const auto start = text_.begin() + static_cast<std::ptrdiff_t>(at_);
    return {start, std::find_if(start, text_.end(), is_gap)};
  }
  std::string_view take() {
    const std::string_view word = peek();
    at_ += word.size();
    return word;
  }
  Location place() const { return {file_.file, line_at(text_, at_)}; }

  // ArcGIS writes the decimal comma of its user's language.
  double number(std::string_view word) {
    digits_ = word.substr(word.starts_with('+') ? 1 : 0);
    std::ranges::replace(digits_, ',', '.');
    double value = 0;
    const char* end = digits_.data() + digits_.size();
    if (const auto read = std::from_chars(digits_.data(), end, value); read.ec != std::errc() || read.ptr != end) {
      throw Error(place(), fmt::format("{} is not a number; correct it, or export the grid again",
                                       in_quotes(word.substr(0, 40))));
    }
    return value;
  }

  double key(const std::string& name) const {
    if (!keys_.contains(name) || !(std::fabs(keys_.at(name)) < 1e12)) {
      throw Error(file_, fmt::format("its header gives no usable {}; add that line, or export the grid again", name));
    }
    return keys_.at(name);
  }
  double whole(const std::string& name) const {
    if (key(name) < 1 || key(name) != std::floor(key(name))) {
      throw Error(file_, fmt::format("its {} is {}; it must be a whole number above 0", name, key(name)));
    }
    return key(name);
  }

  std::string text_, digits_;
  Location file_;
  std::size_t at_ = 0;
  std::map<std::string, double> keys_;
};

}  // namespace

std::optional<Picture> open_asc(const FileBytes& bytes, const Location& file) {
  const AscText start(bytes.part(0, kLongestAscHeader), file);
  if (!start.has_header()) {
    return std::nullopt;
  }
  return Picture{
      .read = [bytes, file](Channel /*channel*/) { return AscText(bytes.part(0, bytes.size()), file).read(); },
      .header = start.header()};
}

}  // namespace croft
