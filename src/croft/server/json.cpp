#include "croft/server/json.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/graph/step.hpp"

namespace croft::server {
namespace {

Metres coordinate_from(const Json& list, std::size_t index) {
  const auto value = list.at(index).get<double>();
  if (std::abs(value) > kWorldLimit) {
    throw Error(fmt::format("{} m is beyond the limit of {} m; choose a nearer place", value, kWorldLimit));
  }
  return value;
}

}  // namespace

std::string without_part(std::string text, const std::string& part) {
  for (std::size_t at = 0; (at = text.find(part, at)) != std::string::npos;) {
    text.erase(at, part.size());
  }
  return text;
}

Json vector_json(Vec3 vector) { return {vector.x, vector.y, vector.z}; }

Json region_json(const Region& region) { return {region.west, region.south, region.east, region.north}; }

Vec2 vec2_from(const Json& json) { return {coordinate_from(json, 0), coordinate_from(json, 1)}; }

Vec3 vec3_from(const Json& json) {
  return {coordinate_from(json, 0), coordinate_from(json, 1), coordinate_from(json, 2)};
}

Region region_from(const Json& json) {
  const Region region{coordinate_from(json, 0), coordinate_from(json, 1), coordinate_from(json, 2),
                      coordinate_from(json, 3)};
  if (region.empty()) {
    throw Error("the region is empty; give its west, south, east and north, in that order");
  }
  return region;
}

std::size_t word_from(const Json& json, std::string_view noun, std::span<const std::string_view> words) {
  const auto word = json.get<std::string>();
  const auto found = std::ranges::find(words, word);
  if (found == words.end()) {
    throw Error(
        fmt::format("there is no {} {}; {}", noun, in_quotes(word), suggest(word, {words.begin(), words.end()})));
  }
  return found - words.begin();
}

Json problems_json(std::span<const Diagnostic> problems, const std::filesystem::path& folder) {
  const std::string prefix = folder.has_relative_path() ? utf8(folder / "") : std::string(1, '\0');
  Json list = Json::array();
  for (const Diagnostic& problem : problems) {
    Json& json = list.emplace_back(Json{{"file", without_part(problem.where.file, prefix)},
                                        {"line", problem.where.line},
                                        {"message", without_part(problem.message, prefix)}});
    if (const std::optional<std::string> node = node_of(problem)) {
      json["node"] = *node;
    }
  }
  return list;
}

}  // namespace croft::server
