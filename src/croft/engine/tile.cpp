#include "croft/engine/tile.hpp"

#include <numeric>
#include <utility>

#include "croft/core/error.hpp"
#include "croft/core/parallel.hpp"

namespace croft {
namespace {

// Finds a square by a product, which is exact because the side is a power of two.
std::vector<Data> sort_into(const Points& points, const Window& squares) {
  const double per_metre = 1 / squares.spacing;
  const auto index = [per_metre](double place) {
    const auto truncated = static_cast<std::int64_t>(place * per_metre);
    return truncated - (place * per_metre < static_cast<double>(truncated) ? 1 : 0);
  };
  Rows homes(points.size);
  std::vector<std::uint32_t> ends(squares.size() + 1);
  for (std::size_t row = 0; row < points.size; ++row) {
    homes[row] = static_cast<std::uint32_t>((index(points[Field::anchor_y][row]) - squares.south) * squares.width() +
                                            index(points[Field::anchor_x][row]) - squares.west);
    ensure(homes[row] < squares.size(), "a tile's points are anchored in it");
    ++ends[homes[row] + 1];
  }
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  Rows sorted(points.size);
  for (std::uint32_t row = 0; row < points.size; ++row) {
    sorted[ends[homes[row]]++] = row;
  }
  std::vector<Data> pieces;
  pieces.reserve(squares.size());
  for (std::size_t square = 0; square < squares.size(); ++square) {
    const std::uint32_t start = square > 0 ? ends[square - 1] : 0;
    pieces.emplace_back(points.subset({sorted.data() + start, ends[square] - start}));
  }
  return pieces;
}

}  // namespace

TilePieces::TilePieces(Data data, const Region& region, Metres piece) : region_(region) {
  const auto* points = std::get_if<Points>(&data);
  if (points != nullptr && points->size > 0 && piece < std::max(region.width(), region.height()) * 0.75) {
    squares_ = Window::squares(region, piece);
    pieces_ = sort_into(*points, squares_);
  } else {
    pieces_.push_back(std::move(data));
  }
  for (const Data& held : pieces_) {
    bytes_ += bytes_of(held);
  }
}

Data TilePieces::cut(const Region& region) const {
  if (const auto* raster = std::get_if<Raster>(pieces_.data())) {
    return raster->cropped(Window::within(region, raster->window().spacing));
  }
  const auto part_of = [&](const Data& piece, const Region& covered) {
    const auto& points = std::get<Points>(piece);
    return region.contains(covered) ? points : points.anchored_in(region);
  };
  if (squares_.empty()) {
    return part_of(pieces_[0], region_);
  }
  const Window touched = Window::squares(region, squares_.spacing);
  std::vector<Points> parts;
  parts.reserve(touched.size());
  for (std::int64_t j = touched.south; j < touched.north; ++j) {
    for (std::int64_t i = touched.west; i < touched.east; ++i) {
      const Data& piece = pieces_[(j - squares_.south) * squares_.width() + i - squares_.west];
      parts.push_back(part_of(piece, overlap(squares_.square(i, j), region_)));
    }
  }
  return concatenate(parts);
}

Points no_points(const Layout& layout) {
  Points none;
  for (const auto& [name, type] : layout.attributes) {
    none.attributes.set(name, Values::blank(type));
  }
  return none;
}

Data assemble(std::vector<Data> parts, const Layout& layout, const Region& region) {
  if (parts.size() == 1) {
    return std::move(parts[0]);
  }
  if (layout.kind == DataKind::raster) {
    Raster whole(Window::within(region, layout.spacing));
    const auto paste = [&](std::size_t part) { whole.paste(std::get<Raster>(parts[part])); };
    // Other threads are waiting for a raster as large as this, and the parts do not overlap.
    if (constexpr std::size_t kSharedSamples = 500'000; whole.window().size() > kSharedSamples) {
      parallel_for(parts.size(), paste);
      return whole;
    }
    for (std::size_t part = 0; part < parts.size(); ++part) {
      paste(part);
    }
    return whole;
  }
  std::vector<Points> batches;
  batches.reserve(parts.size());
  for (Data& part : parts) {
    batches.push_back(std::get<Points>(std::move(part)));
  }
  return batches.empty() ? no_points(layout) : concatenate(batches);
}

std::size_t bytes_of(const Data& data) {
  if (const auto* points = std::get_if<Points>(&data)) {
    return points->bytes();
  }
  const auto* raster = std::get_if<Raster>(&data);
  return raster != nullptr ? raster->bytes() : sizeof(Data);
}

}  // namespace croft
