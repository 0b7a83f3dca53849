#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>
#include <string_view>

#include "croft/core/error.hpp"
#include "croft/core/region.hpp"
#include "croft/output/json_text.hpp"

// The forms that many messages and queries share. editor/src/api declares them all.

namespace croft::server {

using Json = nlohmann::ordered_json;

/// With each occurrence of `part`, which is not empty, taken out.
std::string without_part(std::string text, const std::string& part);

Json vector_json(Vec3 vector);
Json region_json(const Region& region);

// These throw an Error unless the numbers are within the world's limit.
Vec2 vec2_from(const Json& json);
Vec3 vec3_from(const Json& json);
Region region_from(const Json& json);

/// Its place among the words. Throws an Error, in which `noun` says what they are, if it is none of them.
std::size_t word_from(const Json& json, std::string_view noun, std::span<const std::string_view> words);

/// Files are named from `folder`.
Json problems_json(std::span<const Diagnostic> problems, const std::filesystem::path& folder);

}  // namespace croft::server
