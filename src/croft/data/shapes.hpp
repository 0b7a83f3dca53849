#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "croft/data/points.hpp"

namespace croft {

struct Curve;
struct Mesh;

/// Curves or meshes, each with an id and attributes, in an order that is the same in every build. They are immutable,
/// and copying shares them.
template <class Shape>
class Shapes {
 public:
  using List = std::vector<std::shared_ptr<const Shape>>;

  Shapes() = default;
  /// `shape_rows` has one for each shape.
  Shapes(List list, Points shape_rows)
      : rows(std::move(shape_rows)), list_(std::make_shared<const List>(std::move(list))) {}

  std::size_t size() const { return rows.size; }
  const Shape& operator[](std::size_t index) const { return *shared(index); }
  const std::shared_ptr<const Shape>& shared(std::size_t index) const { return (*list_)[index]; }

  Shapes subset(std::span<const std::uint32_t> picked) const {
    List list;
    list.reserve(picked.size());
    for (const std::uint32_t index : picked) {
      list.push_back(shared(index));
    }
    return {std::move(list), rows.subset(picked)};
  }

  /// The shapes' ids and attributes. Its other columns are blank.
  Points rows;

 private:
  std::shared_ptr<const List> list_;
};

using Curves = Shapes<Curve>;
using Meshes = Shapes<Mesh>;

/// Gathers what a node makes of the shapes that it was given: any number from each.
template <class Shape>
class ShapesMaker {
 public:
  /// `sources` are the rows whose attributes the new shapes take.
  explicit ShapesMaker(Points sources) : sources_(std::move(sources)) {}

  void add(Shape shape, std::size_t source, std::uint64_t id) {
    list_.push_back(std::make_shared<const Shape>(std::move(shape)));
    from_.push_back(static_cast<std::uint32_t>(source));
    ids_.push_back(id);
  }
  /// With the id of its source.
  void add(Shape shape, std::size_t source) { add(std::move(shape), source, sources_.ids[source]); }

  Shapes<Shape> finish() {
    Points rows;
    rows.size = list_.size();
    rows.ids = buffer_of<std::uint64_t>(ids_);
    rows.attributes = sources_.subset(from_).attributes;
    return {std::move(list_), std::move(rows)};
  }

 private:
  Points sources_;
  typename Shapes<Shape>::List list_;
  std::vector<std::uint32_t> from_;
  std::vector<std::uint64_t> ids_;
};

}  // namespace croft
