#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>

#include "croft/core/error.hpp"
#include "croft/core/region.hpp"

// The forms that many messages and queries share. editor/src/api declares them all.

namespace croft::server {

using Json = nlohmann::ordered_json;

/// Bytes that are not UTF-8 are replaced.
std::string json_text(const Json& json);

Json vector_json(Vec3 vector);
Json region_json(const Region& region);

// These throw an Error unless the numbers are within the world's limit.
Vec2 vec2_from(const Json& json);
Vec3 vec3_from(const Json& json);
Region region_from(const Json& json);

/// Files are named from `folder`.
Json problems_json(std::span<const Diagnostic> problems, const std::filesystem::path& folder);

}  // namespace croft::server
