#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "croft/world/world.hpp"
#include "support/scratch_folder.hpp"

namespace croft::test {

/// A world in a scratch folder, written from text. It is read when first used, so files can be added before that.
class TestWorld {
 public:
  /// `tables` follows a head of 7 lines: bounds of 0 to 100 m, seed 1, and the assets "pine" and "oak".
  explicit TestWorld(std::string_view tables);

  void write(const std::string& name, std::string_view bytes) const;
  const std::filesystem::path& folder() const { return folder_.path(); }
  World& world();

  /// All items of a node over a region (by default, the bounds), in order of id, and checked for defects.
  Points points(std::string_view node, const Region& region = {});
  Raster raster(std::string_view node, const Region& region = {});
  /// Of a node with one item.
  Data data(std::string_view node, const Region& region = {});
  BuildTotals build();

  /// The text of the Error that building throws, with the folder left out of paths; or "no error".
  std::string error();
  /// A line for each warning so far.
  std::string warnings();

  /// Set these before the first use.
  WorldOptions options;

 private:
  std::string without_folder(std::string text) const;

  ScratchFolder folder_;
  std::optional<World> world_;
};

/// One attribute's numbers, or one part of them, in the order of the points.
std::vector<double> numbers_of(const Points& points, std::string_view attribute, std::size_t part = 0);
std::vector<double> numbers_of(const Points& points, Field field);
std::vector<std::uint64_t> ids_of(const Points& points);

}  // namespace croft::test
