#pragma once

#include <deque>
#include <memory>
#include <mutex>

#include "croft/croft.h"
#include "croft/output/cells/cell_file.hpp"

// Each view is one of the C structs, followed by what its pointers lead to. So none is ever moved.

namespace croft::capi {

struct Fixed {
  Fixed() = default;
  Fixed(const Fixed&) = delete;
  Fixed& operator=(const Fixed&) = delete;
  ~Fixed() = default;
};

template <class View>
const View* at_or_null(const std::deque<View>& views, std::size_t index) {
  return index < views.size() ? &views[index] : nullptr;
}

/// Views that are made when the first is asked for.
template <class View>
class LazyViews {
 public:
  const View* at(std::size_t index, const std::function<void(std::deque<View>&)>& make) const {
    const std::scoped_lock lock(mutex_);
    if (!views_) {
      auto made = std::make_unique<std::deque<View>>();
      make(*made);
      views_ = std::move(made);
    }
    return at_or_null(*views_, index);
  }

 private:
  mutable std::mutex mutex_;
  mutable std::unique_ptr<std::deque<View>> views_;
};

struct AttributeView : croft_attribute, Fixed {
  AttributeView(const Attribute& attribute, std::span<const std::uint32_t> rows);

  std::vector<double> all_numbers;
  std::vector<const char*> all_strings;
};

/// Some rows of attributes, which must outlive it.
struct RowsView {
  const Attributes* attributes = nullptr;
  std::vector<std::uint32_t> picked;
  LazyViews<AttributeView> views;

  const croft_attribute* attribute(std::size_t index) const;
};

/// The material must outlive it.
croft_material material_view(const Material& material);

struct MeshView : croft_mesh, Fixed {
  MeshView(std::string mesh_name, ModelPart model_part, Vec3 from);

  std::string own_name;
  ModelPart part;
  croft_material own_material;
  RowsView row;
};

/// The cell's chunks may be of any cells.
croft_result* new_result(Cell cell, std::shared_ptr<const Catalog> catalog);
croft_catalog* new_catalog(std::shared_ptr<const Catalog> catalog);

}  // namespace croft::capi
