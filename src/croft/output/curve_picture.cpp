#include "croft/output/curve_picture.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "croft/algorithms/mesh/sweeping.hpp"
#include "croft/data/point_rows.hpp"
#include "croft/output/picture/ground.hpp"

namespace croft {
namespace {

// Linear, and unlike grass, earth and rock.
constexpr auto kRibbonColors = std::to_array<std::array<double, 4>>(
    {{0.9, 0.2, 0.02, 1}, {0.02, 0.25, 0.9, 1}, {0.8, 0.05, 0.45, 1}, {0.9, 0.7, 0.03, 1}, {0.03, 0.7, 0.7, 1}});

class CurveArtist {
 public:
  explicit CurveArtist(Scene& scene)
      : scene_(scene), least_width_(std::max(scene.region().width(), scene.region().height()) / 300) {
    if (!scene.terrains().empty()) {
      ground_.emplace(scene);
    }
  }

  void draw(const Curves& curves, const std::array<double, 4>& color) {
    ShapesMaker<Mesh> ribbons(curves.rows);
    for (std::size_t index = 0; index < curves.size(); ++index) {
      MeshBuilder builder({{.color = color}});
      for (const Path& path : curves[index].paths) {
        add_ribbon(path, builder);
        add_marks(path);
      }
      Mesh ribbon = builder.finish();
      std::ranges::transform(ribbon.positions, ribbon.positions.begin(), [&](Vec3 place) { return shown(place); });
      ribbon.normals.clear();
      ribbons.add(std::move(ribbon), index);
    }
    scene_.add_meshes(ribbons.finish());
  }

 private:
  Vec3 shown(Vec3 place) const {
    const Region inside = scene_.region().grown(-1e-3 * least_width_);
    const Vec2 near{std::min(std::max(place.x, inside.west), inside.east),
                    std::min(std::max(place.y, inside.south), inside.north)};
    const auto height = ground_ ? ground_->height_at(near - scene_.origin().plan()) : std::nullopt;
    return {place.x, place.y, height ? std::max(place.z, *height + 0.15 * least_width_) : place.z};
  }

  void add_ribbon(Path path, MeshBuilder& builder) const {
    for (PathVertex& vertex : path.vertices) {
      const Metres lacking = std::max(0.0, least_width_ - vertex.left_width - vertex.right_width);
      vertex.left_width += lacking / 2;
      vertex.right_width += lacking / 2;
    }
    // Coarser for a curve that is far longer or wider than the picture.
    constexpr double kMostFaces = 1e6;
    SweepOptions options{.longest_step = least_width_, .ground = [](std::span<Vec3> /*places*/) {}};
    for (int tries = 0; tries < 30 && faces_of_sweep(path, options) > kMostFaces; ++tries) {
      options.longest_step *= 2;
    }
    sweep_along(path, options, builder);
  }

  void add_marks(const Path& path) {
    const Vec3 half = Vec3{1, 1, 1} * least_width_;
    std::vector<PointRow> marks;
    for (const PathVertex& vertex : path.vertices) {
      if (vertex.control != 0 && scene_.region().grown(least_width_).contains(vertex.position.x, vertex.position.y)) {
        marks.push_back(
            {.position = shown(vertex.position), .bounds = {{-half.x, -half.y, 0}, half + Vec3{0, 0, half.z}}});
      }
    }
    scene_.add_boxes(points_from(marks));
  }

  Scene& scene_;
  Metres least_width_;
  std::optional<Ground> ground_;
};

}  // namespace

void add_curves(std::span<const Curves> items, Scene& scene) {
  CurveArtist artist(scene);
  for (std::size_t item = 0; item < items.size(); ++item) {
    artist.draw(items[item], kRibbonColors[item % kRibbonColors.size()]);
  }
}

}  // namespace croft
