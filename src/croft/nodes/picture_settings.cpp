#include "croft/nodes/picture_settings.hpp"

#include <fmt/core.h>

#include <mutex>

#include "croft/algorithms/raster/block_hashes.hpp"
#include "croft/core/file_view.hpp"

namespace croft::nodes::picture_settings {

std::shared_ptr<const HeightImage> load(Setup& setup, const Param<FilePath>& file, std::string_view purpose,
                                        const std::function<HeightImage(const std::string&)>& decode) {
  const std::string path = setup[file].path;
  auto image = setup.reading(file, [&] { return setup.files().decoded<HeightImage>(path, purpose, decode); });
  setup.depends_on([version = setup.files().version(path).value_or(0)](const Region&) { return version; });
  return image;
}

void depend_on_part(Setup& setup, const Param<FilePath>& file, const std::shared_ptr<const HeightImage>& image,
                    const ImagePlacement& placement) {
  const auto hash_blocks = [image](const std::string& /*bytes*/) {
    // From the last row up, since the first is north.
    const std::ptrdiff_t width = image->width;
    return BlockHashes({1, 0, 0, width, image->height}, &image->samples[image->samples.size() - width], -width);
  };
  struct Blocks {
    std::once_flag found;
    std::shared_ptr<const BlockHashes> hashes;
  };
  setup.depends_on(
      [=, files = setup.files(), path = setup[file].path, blocks = std::make_shared<Blocks>()](const Region& places) {
        std::call_once(blocks->found,
                       [&] { blocks->hashes = files.decoded<BlockHashes>(path, "hashes of heights", hash_blocks); });
        const auto [origin, spacing] = std::pair(placement.origin, placement.spacing);
        const Region samples{(places.west - origin.x) / spacing.x, (places.south - origin.y) / spacing.y,
                             (places.east - origin.x) / spacing.x, (places.north - origin.y) / spacing.y};
        const std::uint64_t hash = blocks->hashes->within(Window::around(samples, 1).grown(2));
        return combine_number(combine_number(combine_number(hash, spacing.x), spacing.y), placement.factor);
      });
}

ImagePlacement place(const Setup& setup, const Param<FilePath>& file, const HeightImage& image, Outside outside) {
  const Metres world = setup.world_spacing();
  const Vec2 spacing = setup.value_or(kSpacing, image.spacing.value_or(Vec2{world, world}));
  const auto [west, south] = setup[kOrigin];
  const Region covered{west, south, west + image.width * spacing.x, south + image.height * spacing.y};
  if (outside != Outside::repeat && !setup.meets_bounds(covered)) {
    setup.warn(kOrigin, fmt::format(R"({} covers [{}, {}, {:g}, {:g}], outside the world's bounds, so {} )"
                                    R"(is seen; change "origin" or the bounds)",
                                    setup[file].path, covered.west, covered.south, covered.east, covered.north,
                                    outside == Outside::edge ? "only its edge" : "none of it"));
  }
  return {.origin = {west, south}, .spacing = spacing, .outside = outside};
}

}  // namespace croft::nodes::picture_settings
