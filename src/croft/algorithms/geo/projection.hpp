#pragma once

#include "croft/data/map_system.hpp"

namespace croft {

/// Beyond this from a world's geographic origin, a flat map stretches lengths by more than 1%.
constexpr Metres kFlatMapReach = 900e3;

/// Whether places can be taken from the one to the other.
bool can_convert(const MapSystem& from, const MapSystem& to);

/// A place in other coordinates, to a fraction of a millimetre within 3,000 km of a transverse system's meridian. Far
/// beyond that, the result is finite, and far away. It has the same bits on every machine.
Vec2 converted(Vec2 place, const MapSystem& from, const MapSystem& to);

/// Metres east and north of a longitude and a latitude, true to scale there.
MapSystem system_centred_on(Vec2 degrees);

/// Metres on the ground for each unit of x and of y, where the second coordinate is `y`.
Vec2 metres_per_unit(const MapSystem& system, double y);

/// Metres on the ground from column to column and from row to row, at that sample.
Vec2 ground_steps(const MapGrid& grid, Vec2 sample);

constexpr MapSystem kLongitudeLatitude{MapSystem::Kind::geographic, 4326};

}  // namespace croft
