#include "croft/graph/built_ins.hpp"

#include <algorithm>
#include <array>

namespace croft {
namespace {

constexpr auto kBuiltIns = std::to_array<BuiltIn>({
    {"x", ValueType::number, Field::x},
    {"y", ValueType::number, Field::y},
    {"z", ValueType::number, Field::z},
    {"position", ValueType::vector, Field::x},
    {"rotation", ValueType::rotation, Field::qx},
    {"scale", ValueType::vector, Field::sx},
    {"sx", ValueType::number, Field::sx},
    {"sy", ValueType::number, Field::sy},
    {"sz", ValueType::number, Field::sz},
    {"bounds_min", ValueType::vector, Field::min_x},
    {"bounds_max", ValueType::vector, Field::max_x},
    {"density", ValueType::number, Field::density},
    {"steepness", ValueType::number, Field::steepness},
    {"color", ValueType::vector, Field::red},
    {"seed", ValueType::number, Field::seed},
});

constexpr std::array<std::string_view, 6> kOtherReserved{"id", "parent", "qx", "qy", "qz", "qw"};

}  // namespace

std::span<const BuiltIn> built_ins() { return kBuiltIns; }

const BuiltIn* find_built_in(std::string_view name) {
  const auto* found = std::ranges::find(kBuiltIns, name, &BuiltIn::name);
  return found != kBuiltIns.end() ? found : nullptr;
}

bool is_reserved(std::string_view name) {
  return find_built_in(name) != nullptr || std::ranges::count(kOtherReserved, name) > 0;
}

}  // namespace croft
