#pragma once

#include <vector>

#include "croft/data/model.hpp"
#include "croft/output/picture/color.hpp"

namespace croft {

/// A decoded colour texture, with ever smaller copies for seeing it from afar.
class ColorMap {
 public:
  /// `image` is what `texture` holds.
  ColorMap(const Texture& texture, Image image);

  int width() const { return levels_[0].width; }
  int height() const { return levels_[0].height; }

  /// Averaged over a patch that is about `width` across, where 1 is the whole texture.
  Color color_at(Vec2 uv, double width) const;
  double alpha_at(Vec2 uv) const { return blend(levels_[0], uv, nearest_).alpha; }

 private:
  /// Colours are weighed by alpha, so that what is cut away does not stain the edges.
  struct Sum {
    Color color;
    double weight = 0, alpha = 0;

    void add(Pixel pixel, double share);
    Color mean() const { return color * (1 / weight); }
  };

  static Image halved(const Image& image);
  Sum blend(const Image& image, Vec2 uv, bool nearest) const;

  Texture::Wrap wrap_u_, wrap_v_;
  bool nearest_;
  std::vector<Image> levels_;
};

}  // namespace croft
