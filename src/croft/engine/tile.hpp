#pragma once

#include <cstddef>
#include <vector>

#include "croft/graph/layout.hpp"

namespace croft {

/// One output over one tile, kept so that small parts of it are cheap to take.
class TilePieces {
 public:
  /// Points are sorted into squares of side `piece`.
  TilePieces(Data data, const Region& region, Metres piece);

  /// The part in `region`, which must lie within the tile.
  Data cut(const Region& region) const;
  std::size_t bytes() const { return bytes_; }

 private:
  Region region_;
  Window squares_;
  std::vector<Data> pieces_;
  std::size_t bytes_ = 0;
};

/// No points, but every attribute of the layout.
Points no_points(const Layout& layout);

/// The parts, which together cover `region`, as one.
Data assemble(std::vector<Data> parts, const Layout& layout, const Region& region);

std::size_t bytes_of(const Data& data);

}  // namespace croft
