#include "croft/nodes/picture_settings.hpp"

#include <fmt/core.h>

#include "croft/core/file_view.hpp"

namespace croft::nodes::picture_settings {

std::shared_ptr<const HeightImage> load(Setup& setup, const Param<FilePath>& file, std::string_view purpose,
                                        const std::function<HeightImage(const std::string&)>& decode) {
  const std::string path = setup[file].path;
  auto image = setup.reading(file, [&] { return setup.files().decoded<HeightImage>(path, purpose, decode); });
  setup.depends_on([version = setup.files().version(path).value_or(0)](const Region&) { return version; });
  return image;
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
