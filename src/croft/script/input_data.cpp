#include "croft/script/input_data.hpp"

namespace croft::script {

InputData::InputData(const Schema& schema, Data data)
    : data_(std::move(data)), rows_(schema, std::holds_alternative<Raster>(data_) ? Points() : rows_of(data_)) {
  if (const auto* all = std::get_if<Curves>(&data_)) {
    curves_.emplace(*all);
    measures_.reserve(all->size());
    for (std::size_t curve = 0; curve < all->size(); ++curve) {
      measures_.push_back({Ruler((*all)[curve].paths[0]), Frames((*all)[curve].paths[0])});
    }
  }
}

const PointTree& InputData::tree(Measure measure) const {
  const auto which = static_cast<std::size_t>(measure);
  std::call_once(indexed_.at(which), [&] { trees_.at(which).emplace(rows_.base(), measure); });
  return *trees_.at(which);
}

}  // namespace croft::script
