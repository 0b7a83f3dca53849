#pragma once

#include <span>

#include "croft/formats/drawings/dxf_records.hpp"
#include "croft/formats/drawings/pen.hpp"

namespace croft {

/// From the plane that an entity is drawn in, which for a mirrored one faces down, to its block's axes.
Affine dxf_plane_of(const DxfRecord& entity);

/// `vertices` are the records that follow a POLYLINE. False if it is of a kind that has no outline. Throws an Error
/// with a line.
bool draw_dxf_entity(const DxfRecord& entity, std::span<const DxfRecord> vertices, Pen& pen);

}  // namespace croft
