#include "croft/output/cells/manifest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>
#include <utility>

#include "croft/core/error.hpp"
#include "croft/core/version.hpp"
#include "croft/formats/json_numbers.hpp"

namespace croft {
namespace {

constexpr int kManifestFormat = 1;
constexpr std::string_view kManifestKind = "croft cells";

using Json = nlohmann::json;

[[noreturn]] void refuse_manifest(const std::string& file) {
  throw Error({file},
              "is damaged, or is not a manifest of Croft's; build again with --format cells, into another folder");
}

std::uint64_t hex_at(const std::string& text, std::size_t at) {
  std::uint64_t value = 0;
  const std::string_view digits = std::string_view(text).substr(std::min(at, text.size()), 16);
  if (std::from_chars(digits.data(), digits.data() + digits.size(), value, 16).ptr != digits.data() + 16) {
    throw std::invalid_argument(text);
  }
  return value;
}

void add_cell(const Json& cell, Manifest& manifest) {
  const CellName name{cell.at("size"), whole_from<std::int64_t>(cell.at("x")), whole_from<std::int64_t>(cell.at("y"))};
  CellRecord record{.key = {hex_at(cell.at("key"), 16), hex_at(cell.at("key"), 0)}};
  if (cell.contains("file")) {
    const std::string file = cell.at("file");
    record.hash = hex_at(file, file.size() - std::string_view("0123456789abcdef.cell").size());
    record.bytes = whole_from<std::uint64_t>(cell.at("bytes"));
    record.digest = {hex_at(cell.at("digest"), 16), hex_at(cell.at("digest"), 0)};
  }
  record.instances = whole_from(cell, "instances", std::uint64_t{0});
  record.terrain_samples = whole_from(cell, "terrain_samples", std::uint64_t{0});
  record.mesh_faces = whole_from(cell, "mesh_faces", std::uint64_t{0});
  for (const Json& image : cell.value("images", Json::array())) {
    record.images.push_back(hex_at(image, 0));
  }
  const Region region = name.region();
  if (!(name.size >= 0.01) || !Region{0, 0, 0, 0}.grown(2 * kWorldLimit).contains(region)) {
    throw std::invalid_argument("cell");
  }
  manifest.cells[name] = std::move(record);
}

}  // namespace

BuildTotals Manifest::totals() const {
  BuildTotals all;
  std::ranges::for_each(cells, [&](const auto& cell) { all += cell.second.totals(); });
  return all;
}

std::string cell_path(const CellName& name, std::uint64_t hash) {
  return fmt::format("cells/{}/{}_{}.{:016x}.cell", name.size, name.x, name.y, hash);
}

std::string image_path(std::uint64_t hash) { return fmt::format("assets/{:016x}.image", hash); }

void write_manifest(const Manifest& manifest, PendingFile& file) {
  constexpr std::size_t kBytesAtOnce = 65536;
  const BuildTotals totals = manifest.totals();
  const Region& region = manifest.region;
  std::string cells = fmt::format(
      "{{\n\"kind\":\"{}\",\n\"format\":{},\n\"croft\":\"{}\",\n\"region\":[{},{},{},{}],\n\"cell_size\":{},"
      "\n\"drift\":{},\n\"instances\":{},\n\"digest\":\"{}\",\n\"catalog\":{},\n\"cells\":[\n",
      kManifestKind, kManifestFormat, version(), region.west, region.south, region.east, region.north,
      manifest.cell_size, manifest.drift, totals.instances, totals.digest.text(), manifest.catalog);
  const auto to = std::back_inserter(cells);
  const char* separator = "";
  for (const auto& [name, record] : manifest.cells) {
    fmt::format_to(to, R"({}{{"size":{},"x":{},"y":{},"key":"{:016x}{:016x}")", std::exchange(separator, ",\n"),
                   name.size, name.x, name.y, record.key.high, record.key.low);
    if (record.bytes > 0) {
      fmt::format_to(to, R"(,"file":"{}","bytes":{},"digest":"{}")", cell_path(name, record.hash), record.bytes,
                     record.digest.text());
    }
    for (const auto& [key, count] : {std::pair{"instances", record.instances},
                                     {"terrain_samples", record.terrain_samples},
                                     {"mesh_faces", record.mesh_faces}}) {
      cells += count > 0 ? fmt::format(R"(,"{}":{})", key, count) : "";
    }
    cells +=
        record.images.empty() ? "}" : fmt::format(R"(,"images":["{:016x}"]}})", fmt::join(record.images, R"(",")"));
    if (cells.size() > kBytesAtOnce) {
      file.append(cells);
      cells.clear();
    }
  }
  file.append(cells + "\n]\n}\n");
}

Manifest parse_manifest(std::string_view text, const std::string& file) {
  Manifest manifest;
  // Each cell is taken as it is read, since a tree of them all would be twenty times their size.
  std::string top_key;
  const auto take = [&](int depth, Json::parse_event_t event, Json& value) {
    if (depth == 1 && event == Json::parse_event_t::key) {
      top_key = value;
    } else if (depth == 1 && event == Json::parse_event_t::value && top_key == "format" && value != kManifestFormat) {
      throw Error({file}, fmt::format("has format {}, and this Croft reads {}; use a newer Croft", value.dump(),
                                      kManifestFormat));
    } else if (depth == 2 && event == Json::parse_event_t::object_end && top_key == "cells") {
      add_cell(value, manifest);
      return false;
    }
    return depth < 16;
  };
  try {
    const Json root = Json::parse(text, take);
    if (root.at("kind") != kManifestKind || !root.at("cells").empty() || !root.contains("format")) {
      refuse_manifest(file);
    }
    const auto edges = root.at("region").get<std::array<double, 4>>();
    manifest.region = {edges[0], edges[1], edges[2], edges[3]};
    manifest.cell_size = root.at("cell_size");
    manifest.drift = root.at("drift");
    manifest.catalog = root.at("catalog").dump();
  } catch (const Json::exception&) {
    refuse_manifest(file);
  } catch (const std::invalid_argument&) {
    refuse_manifest(file);
  }
  return manifest;
}

}  // namespace croft
