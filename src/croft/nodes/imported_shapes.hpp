#pragma once

#include <span>
#include <unordered_map>

#include "croft/data/curve.hpp"
#include "croft/formats/drawings/drawing.hpp"
#include "croft/graph/map_settings.hpp"
#include "croft/graph/node.hpp"

/// What the nodes that read other programs' points and curves share.
namespace croft::nodes::imported_shapes {

inline constexpr Choice<std::size_t> kFileUnits{
    "units", "What the file's numbers are in, where it does not say or is wrong.", kLengthUnitNames};
inline constexpr Param<double> kFileScale{
    "scale", "Multiplies all lengths: 100 for a plan drawn at 1:100.", {.initial = 1, .min = 1e-9, .max = 1e9}};
inline constexpr Param<Vec2> kFileOrigin{"origin",
                                         "Where the file's (0, 0) lies; for a map, how far it is moved.",
                                         {.initial = {0, 0}, .min = -1e8, .max = 1e8, .unit = "m"}};
inline constexpr Param<Region> kFileArea{
    "area", "Takes only what reaches into it.", {.min = -1e8, .max = 1e8, .unit = "m", .otherwise = "all is taken"}};
inline constexpr Param<Texts> kFileTags{"tags",
                                        "Takes only what is in one of these layers, groups or blocks, even if hidden.",
                                        {.otherwise = "all that is not hidden"}};
inline constexpr Param<Texts> kFileNumbers{
    "numbers", "Attributes to read as numbers, though the file holds texts such as \"12 m\".", {.otherwise = "none"}};

/// Brings places from a file into the world.
class Placer {
 public:
  /// `bounds` are those of all the places. Throws an Error if they cannot be brought in.
  Placer(const Setup& setup, const Param<FilePath>& file, const MapSystem& system, const Region& bounds);

  /// False if they lie outside the node's `area`. Throws an Error if they are wanted, but too far away.
  bool bring_in(std::span<DrawnPath> paths, int line);
  /// Warns if all that was brought in misses the world's bounds.
  void finish() const;

 private:
  const Setup& setup_;
  const Param<FilePath>& file_;
  MapSystem system_, world_;
  Vec2 origin_;
  Region area_, covered_ = kNowhere;
};

/// The node's file, by its units and its `crs`.
std::shared_ptr<const Drawing> load_drawing(const Setup& setup, const Param<FilePath>& file);
/// Those of the node's `tags`: only the points, or only the others. It warns if there are none.
std::vector<const DrawnShape*> chosen_shapes(const Setup& setup, const Param<FilePath>& file, const Drawing& drawing,
                                             bool points);

/// A row for each, with its properties and tags.
Attributes attributes_of(const Setup& setup, std::span<const DrawnShape* const> shapes);
/// With "extra_" before each name that is built in, and with the node's `numbers` made numbers.
Attributes as_attributes(const Setup& setup, const Attributes& columns, std::size_t rows);

/// From a file's own ids, or else from places, so that no id depends on what else the file holds.
class ImportedIds {
 public:
  explicit ImportedIds(std::uint64_t salt) : salt_(salt) {}

  std::uint64_t of(const std::string& key, Vec3 first, Vec3 second = {});

 private:
  std::uint64_t salt_;
  std::unordered_map<std::uint64_t, std::uint64_t> repeats_;
};

/// An outline and its holes, where every corner becomes a control point. Nothing if too few of them differ.
std::optional<Curve> curve_through(std::span<const DrawnPath> paths, bool closed);

}  // namespace croft::nodes::imported_shapes
