#pragma once

#include <gmock/gmock.h>

#include <cmath>
#include <map>
#include <set>

#include "croft/world/world.hpp"

namespace croft::test {

/// A factory's results, held to its promises without any of the code that made it. It works on a grid of 2 m.
class FactoryChecks {
 public:
  using Cell = std::pair<int, int>;
  struct Disc {
    Vec2 middle;
    Metres radius = 0;
  };

  /// Of the node "works".
  explicit FactoryChecks(World& world) : world_(world), floor_(cells_under("tiles")), hub_(cells_under("middle")) {}

  Points points(const std::string& node) const {
    return std::get<Points>(
        world_.evaluator().read(world_.wire("works/" + node).items.at(0).slot, world_.settings().bounds.grown(1)));
  }

  void expect_one_floor() const {
    std::set<Cell> reached{*hub_.begin()};
    for (std::vector<Cell> waiting{*hub_.begin()}; !waiting.empty();) {
      const auto [i, j] = waiting.back();
      waiting.pop_back();
      for (const Cell& next : {Cell{i + 1, j}, Cell{i - 1, j}, Cell{i, j + 1}, Cell{i, j - 1}}) {
        if (floor_.contains(next) && reached.insert(next).second) {
          waiting.push_back(next);
        }
      }
    }
    EXPECT_EQ(reached, floor_);
  }

  /// Follows each line from its wall, by the way that each piece faces and is fed.
  void expect_lines_reach_the_hub(std::size_t count) const {
    const Points pieces = points("lines");
    std::map<Cell, std::size_t> rows;
    for (std::size_t row = 0; row < pieces.size; ++row) {
      EXPECT_TRUE(rows.emplace(cell_at(pieces.position(row).plan()), row).second);
      EXPECT_TRUE(floor_.contains(cell_at(pieces.position(row).plan())));
    }
    const Points ends = points("lines.ends");
    ASSERT_EQ(ends.size, count);
    std::set<Cell> used;
    for (std::size_t end = 0; end < ends.size; ++end) {
      Vec2 heading = axis(ends, end, {1, 0, 0});
      EXPECT_FALSE(floor_.contains(cell_at(ends.position(end).plan() - heading)));
      std::size_t steps = 0;
      for (Vec2 at = ends.position(end).plan() + heading; !hub_.contains(cell_at(at)); at = at + heading * 2) {
        ASSERT_TRUE(rows.contains(cell_at(at)) && ++steps <= pieces.size);
        const std::size_t row = rows.at(*used.insert(cell_at(at)).first);
        const std::string& piece = pieces.attributes.find("piece")->text(row);
        const bool from_behind = dot(heading, axis(pieces, row, {1, 0, 0})) > 0.9;
        const bool from_side = dot(heading, axis(pieces, row, {0, 1, 0})) < -0.9;
        EXPECT_TRUE((from_behind && piece != "corner") || (from_side && piece != "straight")) << piece;
        heading = axis(pieces, row, {1, 0, 0});
      }
    }
    EXPECT_EQ(used.size(), pieces.size);
  }

  /// Around each model's furthest vertex from its pivot, which for a kit of symmetric things is its enclosing circle.
  std::vector<Disc> discs(const std::string& spawn) const {
    std::map<std::string, Metres> radii;
    for (const Asset& asset : world_.settings().assets) {
      for (const ModelPart& part : asset.model.parts) {
        for (const auto& vertex : part.positions) {
          radii[asset.name] = std::max(radii[asset.name], length(to_vec3(vertex).plan()));
        }
      }
    }
    const Points all = points(spawn);
    std::vector<Disc> found;
    found.reserve(all.size);
    for (std::size_t row = 0; row < all.size; ++row) {
      found.push_back({all.position(row).plan(), radii.at(all.attributes.find("asset")->text(row))});
    }
    return found;
  }

  void expect_no_overlap_or_overhang() const {
    constexpr Metres kSlack = 1e-4;
    std::vector<Disc> all = discs("props");
    std::ranges::copy(discs("piles"), std::back_inserter(all));
    const std::set<Cell> belts = cells_under("lines");
    int faults = 0;
    for (std::size_t index = 0; index < all.size(); ++index) {
      const auto [middle, radius] = all[index];
      for (const Disc& other : std::span(all).first(index)) {
        faults += length(other.middle - middle) < radius + other.radius - kSlack ? 1 : 0;
      }
      for (int near = 0; near < 9; ++near) {
        const Cell cell{cell_at(middle).first + near % 3 - 1, cell_at(middle).second + near / 3 - 1};
        const Vec2 away{std::max(std::abs(middle.x - 2 * cell.first - 1) - 1, 0.0),
                        std::max(std::abs(middle.y - 2 * cell.second - 1) - 1, 0.0)};
        faults +=
            length(away) < radius - kSlack && (!floor_.contains(cell) || hub_.contains(cell) || belts.contains(cell))
                ? 1
                : 0;
      }
    }
    EXPECT_EQ(faults, 0);
  }

  /// What the piles and props pull on the floor's middle with: as they are, and with each at a random place on the
  /// floor.
  std::pair<double, double> imbalances(std::uint64_t seed) const {
    const std::vector<Cell> cells(floor_.begin(), floor_.end());
    Vec2 center;
    for (const auto& [i, j] : cells) {
      center = center + Vec2{2.0 * i + 1, 2.0 * j + 1} * (1 / static_cast<double>(cells.size()));
    }
    const auto pull = [&](Vec2 place, Metres radius) {
      return (place - center) * (radius * radius / std::sqrt(length(place - center)));
    };
    Vec2 own;
    Vec2 random;
    std::uint64_t draw = 0;
    for (const char* spawn : {"piles", "props"}) {
      for (const auto [middle, radius] : discs(spawn)) {
        const auto [i, j] = cells[Random{seed}.bits(++draw) % cells.size()];
        own = own + pull(middle, radius);
        random = random +
                 pull(Vec2{i + Random{seed + 1000}.fraction(draw), j + Random{seed + 2000}.fraction(draw)} * 2, radius);
      }
    }
    return {length(own), length(random)};
  }

 private:
  static Cell cell_at(Vec2 place) {
    return {static_cast<int>(std::floor(place.x / 2)), static_cast<int>(std::floor(place.y / 2))};
  }
  static Vec2 axis(const Points& points, std::size_t row, Vec3 own) {
    return rotate(points.rotation(row), own * points.scale(row)).plan();
  }

  std::set<Cell> cells_under(const std::string& node) const {
    const Points all = points(node);
    std::set<Cell> cells;
    for (std::size_t row = 0; row < all.size; ++row) {
      const Cell first = cell_at((all.position(row) + all.bounds(row).min).plan() + Vec2{1, 1});
      const Cell last = cell_at((all.position(row) + all.bounds(row).max).plan() - Vec2{1, 1});
      for (int i = first.first; i <= last.first; ++i) {
        for (int j = first.second; j <= last.second; ++j) {
          EXPECT_TRUE(cells.emplace(i, j).second) << node << " overlap";
        }
      }
    }
    return cells;
  }

  World& world_;
  std::set<Cell> floor_, hub_;
};

}  // namespace croft::test
