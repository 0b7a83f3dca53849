#include "croft/engine/mesh_homes.hpp"

#include <fmt/core.h>

#include "croft/data/curve.hpp"
#include "croft/data/mesh.hpp"
#include "croft/engine/whole_result.hpp"

namespace croft {
namespace {

bool reaches_into(const Box& box, const Region& region) {
  return box.max.x > region.west && box.min.x < region.east && box.max.y > region.south && box.min.y < region.north;
}

using Homes = std::map<std::pair<std::int64_t, std::int64_t>, std::vector<std::uint32_t>>;

template <class Shape>
Homes homes_of(const Shapes<Shape>& shapes, const Region& region, Metres square, Evaluator& evaluator,
               const Step& step) {
  Homes rows;
  std::vector<Vec2> left_out;
  for (std::uint32_t row = 0; row < shapes.size(); ++row) {
    if (const Vec2 home = home_of(shapes[row]); region.contains(home.x, home.y)) {
      rows[{square_index(home.x, square), square_index(home.y, square)}].push_back(row);
    } else if (reaches_into(bounds_of(shapes[row]), region)) {
      left_out.push_back(home);
    }
  }
  if (!left_out.empty()) {
    const Product product = step.type->product;
    const char* noun = product == Product::volumes ? "volume" : product == Product::curves ? "curve" : "mesh";
    const std::string others = left_out.size() > 1 ? fmt::format(", as are {} more", left_out.size() - 1) : "";
    evaluator.warn(about_node(step.node, step.where,
                              {{},
                               fmt::format("a {} that reaches into this region is left out{}, since it belongs "
                                           "whole to the region that holds its middle, at {:.1f}, {:.1f}",
                                           noun, others, left_out[0].x, left_out[0].y)}));
  }
  return rows;
}

}  // namespace

MeshHomes::MeshHomes(Evaluator& evaluator, std::span<const Slot> slots, const Region& region, Metres square) {
  for (const Slot slot : slots) {
    const Step& step = evaluator.plan().steps[slot.step];
    if (evaluator.layout(slot).kind == DataKind::curves) {
      const auto& curves = std::get<Curves>(evaluator.value(slot));
      for (const auto& [key, here] : homes_of(curves, region, square, evaluator, step)) {
        squares_[key].curves.push_back({step.node, curves.subset(here)});
      }
      continue;
    }
    const Meshes meshes = evaluator.meshes_near(slot, region);
    for (const auto& [key, here] : homes_of(meshes, region, square, evaluator, step)) {
      Square& home = squares_[key];
      (step.type->product == Product::volumes ? home.volumes : home.meshes).push_back({step.node, meshes.subset(here)});
    }
  }
}

MeshHomes::Square MeshHomes::in_square(std::int64_t i, std::int64_t j) const {
  const auto found = squares_.find({i, j});
  return found != squares_.end() ? found->second : Square();
}

std::uint64_t MeshHomes::hash_in(const Window& squares) const {
  std::call_once(hashed_, [&] {
    for (const auto& [place, square] : squares_) {
      std::uint64_t& hash = hashes_[place] = hash_square(square.meshes.size(), place.first, place.second);
      for (const std::vector<MeshBatch>* batches : {&square.meshes, &square.volumes}) {
        for (const auto& [node, meshes] : *batches) {
          hash = combine(combine(hash, hash_text(node)), WholeResult({meshes}).hash(0));
        }
      }
      for (const auto& [node, curves] : square.curves) {
        hash = combine(combine(hash, hash_text(node)), WholeResult({curves}).hash(0));
      }
    }
  });
  std::uint64_t sum = 0;
  for (auto entry = hashes_.lower_bound({squares.west, squares.south});
       entry != hashes_.end() && entry->first.first < squares.east; ++entry) {
    sum += entry->first.second >= squares.south && entry->first.second < squares.north ? entry->second : 0;
  }
  return sum;
}

}  // namespace croft
