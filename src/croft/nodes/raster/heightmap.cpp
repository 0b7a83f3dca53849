#include <fmt/core.h>

#include "croft/core/paths.hpp"
#include "croft/formats/heights/height_pages.hpp"
#include "croft/nodes/picture_settings.hpp"

namespace croft::nodes::heightmap {
namespace {

using namespace picture_settings;

constexpr std::array<std::string_view, 2> kInterpolations{"bilinear", "bicubic"};
constexpr std::array<std::string_view, 2> kEdges{"north", "south"};

constexpr Param<FilePath> kFile{
    "file",
    "A PNG, TIFF, EXR, ASC, HGT, RAW, R16 or R32; of a colour image, the first channel. With `*`, or with `{x}` and "
    "`{y}`, a set of tiles."};
constexpr Param<Vec2> kHeight{"height",
                              "What 0 means, and what an integer type's maximum or a float 1 means.",
                              {.unit = "m", .otherwise = "the values are metres"}};
constexpr Choice<Interpolation> kInterpolation{
    "interpolation", "How it is resampled. `bicubic` is smoother where the file is coarser than the world.",
    kInterpolations};
constexpr Choice<HeightEncoding> kEncoding{"encoding", "How colours stand for heights.", kHeightEncodingNames};
constexpr Param<Vec2> kRgbScale{
    "rgb_scale", "Of `terrain-rgb`: the height of black, and of one step of blue.", {.initial = {-10000, 0.1}}};
constexpr Param<double> kNodata{
    "nodata", "A value that marks missing samples.", {.min = -4e38, .max = 4e38, .otherwise = "only the file's own"}};
constexpr Choice<int> kFirstRow{"first_row", "The edge that is stored first.", kEdges};
constexpr Choice<RawSample> kSample{
    "sample", "Of a file with no header. The endings .r8, .r32 and .hgt have their own.", kRawSampleNames};
constexpr Choice<ByteOrder> kByteOrder{"byte_order", "Of a file with no header.", kByteOrderNames};
constexpr Param<int> kColumns{
    "columns", "Of a file with no header.", {.min = 1, .max = 1 << 18, .otherwise = "it is square"}};
constexpr Param<int> kTileOverlap{"tile_overlap",
                                  "The columns and rows that numbered tiles share.",
                                  {.min = 0, .max = 4096, .otherwise = "1 if their size is odd, else 0"}};
constexpr Output<Raster> kHeights{"heights", "The heights. Beyond the file's edge, the edge repeats."};

HeightOptions options_from(const Setup& setup) {
  const auto given = [&](const auto& pin) { return setup.given(pin) ? std::optional(setup[pin]) : std::nullopt; };
  if (setup.given(kRgbScale) && setup[kEncoding] != HeightEncoding::terrain_rgb) {
    setup.fail(kRgbScale, R"("rgb_scale" is for Terrain-RGB; add encoding = "terrain-rgb")");
  }
  return {.encoding = setup[kEncoding],
          .rgb_scale = setup[kRgbScale],
          .nodata = given(kNodata),
          .south_first = setup[kFirstRow] == 1,
          .system = system_of(setup),
          .sample = given(kSample),
          .byte_order = given(kByteOrder),
          .columns = given(kColumns),
          .tile_overlap = given(kTileOverlap)};
}

Evaluate from_held(Setup& setup, const std::shared_ptr<const HeightSet>& set, const LaidPicture& picture) {
  if (set->image.filled > 0) {
    setup.warn(kFile, fmt::format("{} has {} samples with no data; they are filled from their neighbours",
                                  utf8(set->name), set->image.filled));
  }
  setup.depends_on([=](const Region& places) {
    return combine(set->hashes().within(picture.samples_under(places)), picture.hash());
  });
  return [=](Run& run) { run.set(kHeights, picture.resampled(set->image, run.window())); };
}

Evaluate from_pages(Setup& setup, const std::shared_ptr<const HeightSet>& set, const LaidPicture& picture) {
  const auto pages = std::make_shared<const HeightPages>(setup.files(), set);
  setup.depends_on(
      [=](const Region& places) { return combine(pages->hash_within(picture.samples_under(places)), picture.hash()); });
  return [=, place = setup.place(kFile), are_metres = !setup.given(kHeight)](Run& run) {
    const auto page_at = [&](std::int64_t column, std::int64_t row) {
      auto page = pages->page_at(column, row);
      if (page->has_voids) {
        run.remark({place, utf8(set->name) + " has samples with no data; they are filled from their neighbours"});
      }
      if (const std::optional<std::string> doubt = doubt_text(*set, page->doubts, are_metres)) {
        run.remark({place, *doubt});
      }
      return page;
    };
    run.set(kHeights, picture.resampled(page_at, run.window()));
  };
}

Evaluate prepare(Setup& setup) {
  const HeightOptions options = options_from(setup);
  const auto set =
      setup.reading(kFile, [&] { return open_heights(setup.files(), utf8_path(setup[kFile].path), options); });
  if (const std::optional<std::string> doubt = doubt_text(*set, set->doubts, !setup.given(kHeight))) {
    setup.warn(kFile, *doubt);
  }
  LaidPicture picture = lay(setup, kFile, set->image, Outside::edge);
  if (const MapGrid grid = set->image.grid.value_or(MapGrid());
      !setup.given(kSpacing) && grid.system.kind == MapSystem::Kind::unstated && set->image.grid &&
      grid.per_column.x < 0.01 && std::abs(grid.first.y) <= 90) {
    setup.warn(kFile, fmt::format(R"(the samples of {} are taken to be {} m apart; if that is degrees, add )"
                                  R"(crs = "EPSG:4326")",
                                  utf8(set->name), grid.per_column.x));
  }
  picture.placement.interpolation = setup[kInterpolation];
  if (setup.given(kHeight)) {
    const auto [zero, full] = setup[kHeight];
    picture.placement.offset = zero;
    picture.placement.factor = (full - zero) / set->image.full_scale;
  }
  return set->is_held() ? from_held(setup, set, picture) : from_pages(setup, set, picture);
}

}  // namespace

extern const NodeType kType{
    .name = "heightmap",
    .family = "Rasters",
    .summary = "Heights from an image, a survey's grid, or a set of tiles.",
    .pins = {kFile, kOrigin, kSpacing, kHeight, kInterpolation, kEncoding, kRgbScale, kNodata, kFirstRow, kCrs, kSample,
             kByteOrder, kColumns, kTileOverlap, kHeights},
    .example = R"(file = "island.png"
height = [0, 40]
spacing = 7.5
interpolation = "bicubic")",
    .prepare = prepare,
};

}  // namespace croft::nodes::heightmap
