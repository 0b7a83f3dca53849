#pragma once

#include <optional>

namespace croft {

/// Codes of units of length in the EPSG registry.
constexpr int kEpsgMetre = 9001, kEpsgFoot = 9002, kEpsgSurveyFoot = 9003, kEpsgKilometre = 9036;

/// Nothing for any other code.
std::optional<double> metres_in_epsg_unit(int unit);

/// The unit of a projected coordinate system, which a file need not state. Any that is not in feet counts as in metres.
int unit_of_epsg_system(int system);

}  // namespace croft
