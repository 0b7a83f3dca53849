#include "croft/output/geojson_writer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "croft/algorithms/geo/projection.hpp"
#include "croft/core/files.hpp"
#include "croft/data/curve.hpp"
#include "croft/formats/glb_file.hpp"
#include "croft/formats/map_systems.hpp"
#include "croft/output/value_json.hpp"

namespace croft {
namespace {

class GeoJsonText {
 public:
  GeoJsonText(const MapSystem& map, Vec3 origin) : map_(map), origin_(origin) {}

  std::string system_json() const {
    const std::string name =
        map_.is_on_earth() ? fmt::format("urn:ogc:def:crs:EPSG::{}", map_.epsg) : std::string(kLocalSystemName);
    return can_convert(map_, kLongitudeLatitude)
               ? ""
               : fmt::format(R"("crs":{{"type":"name","properties":{{"name":{}}}}},)", json_string(name));
  }

  std::string feature(const CurveBatch& batch, std::size_t row) const {
    const Curve& curve = batch.curves[row];
    std::vector<std::string> paths(curve.paths.size());
    std::ranges::transform(curve.paths, paths.begin(),
                           [&](const Path& path) { return positions(path, &path == curve.paths.data()); });
    Attributes properties = batch.curves.rows.subset(std::array{static_cast<std::uint32_t>(row)}).attributes;
    const PathVertex& first = curve.paths[0].vertices[0];
    if (const Metres width = first.left_width + first.right_width; width > 0 && properties.find("width") == nullptr) {
      properties.set("width", {ValueType::number, {width}});
    }
    properties.set(properties.find("node") == nullptr ? "node" : "croft_node", Values::of_text(batch.node));
    return fmt::format(R"({{"type":"Feature","id":"{:016x}","properties":{},"geometry":{{"type":{}}}}})",
                       batch.curves.rows.ids[row], json_attributes(properties, 0),
                       curve.closed() ? fmt::format(R"("Polygon","coordinates":[{}])", fmt::join(paths, ","))
                                      : R"("LineString","coordinates":)" + paths[0]);
  }

 private:
  std::string position(Vec3 place) const {
    if (!map_.is_on_earth()) {
      place = place - origin_ + Vec3{};  // Without -0.
      return fmt::format("[{},{},{}]", place.x, place.y, place.z);
    }
    const Vec2 at = converted(place.plan(), map_,
                              can_convert(map_, kLongitudeLatitude) ? kLongitudeLatitude : epsg_system(map_.epsg));
    return fmt::format("[{:.10f},{:.10f},{}]", at.x, at.y, place.z);
  }

  // RFC 7946 has an outline run counter-clockwise, and its holes clockwise.
  std::string positions(const Path& path, bool is_outline) const {
    std::vector<std::string> all;
    double area = 0;
    const Vec2 start = path.vertices[0].position.plan();
    for (std::size_t index = 0; index < path.vertices.size(); ++index) {
      const Vec3 place = path.vertices[index].position;
      area += cross(place.plan() - start, path.vertices[path.after(index)].position.plan() - start);
      all.push_back(position(place));
    }
    if (path.closed) {
      all.push_back(all[0]);
      if ((area > 0) != is_outline) {
        std::ranges::reverse(all);
      }
    }
    return fmt::format("[{}]", fmt::join(all, ","));
  }

  const MapSystem& map_;
  Vec3 origin_;
};

class GeoJsonWriter final : public Writer {
 public:
  GeoJsonWriter(const std::filesystem::path& folder, const MapSystem& map, Vec3 origin)
      : file_(folder / "curves.geojson"), map_(map), origin_(origin) {}

  InOrder encode(const Chunk& chunk) override {
    return [this, batches = chunk.curves] { batches_.insert(batches_.end(), batches.begin(), batches.end()); };
  }
  void finish() override { file_.append(geojson_of(batches_, map_, origin_)); }
  void publish() override { file_.publish(); }

 private:
  PendingFile file_;
  MapSystem map_;
  Vec3 origin_;
  std::vector<CurveBatch> batches_;
};

}  // namespace

std::string geojson_of(std::span<const CurveBatch> batches, const MapSystem& map, Vec3 origin) {
  const GeoJsonText text(map, origin);
  std::vector<std::string> features;
  for (const CurveBatch& batch : batches) {
    for (std::size_t row = 0; row < batch.curves.size(); ++row) {
      features.push_back(text.feature(batch, row));
    }
  }
  return fmt::format("{{\"type\":\"FeatureCollection\",{}\"features\":[\n{}\n]}}\n", text.system_json(),
                     fmt::join(features, ",\n"));
}

std::unique_ptr<Writer> geojson_writer(const std::filesystem::path& folder, const MapSystem& map, Vec3 origin) {
  return std::make_unique<GeoJsonWriter>(folder, map, origin);
}

}  // namespace croft
