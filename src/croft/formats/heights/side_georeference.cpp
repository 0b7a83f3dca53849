#include "croft/formats/heights/side_georeference.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>

#include "croft/algorithms/geo/projection.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/text.hpp"
#include "croft/formats/csv_records.hpp"
#include "croft/formats/map_systems.hpp"

namespace croft {
namespace {

namespace fs = std::filesystem;

std::optional<fs::path> file_beside(const FileView& files, fs::path path, std::initializer_list<std::string> endings) {
  for (std::string ending : endings) {
    if (files.version(path.replace_extension(utf8_path(ending)))) {
      return path;
    }
    std::ranges::transform(ending, ending.begin(), [](char letter) {
      return 'a' <= letter && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
    });
    if (files.version(path.replace_extension(utf8_path(ending)))) {
      return path;
    }
  }
  return std::nullopt;
}

std::optional<MapGrid> world_file_grid(const FileView& files, const fs::path& path) {
  const std::string own = in_lower_case(utf8(path.extension()));
  const auto side = own.size() < 3 ? std::nullopt
                                   : file_beside(files, path, {own.substr(0, 2) + own.back() + 'w', own + 'w', ".wld"});
  if (!side) {
    return std::nullopt;
  }
  std::istringstream words(decode_text(files.read(*side)));
  std::vector<double> n;
  for (std::string word; n.size() < 6 && words >> word;) {
    n.push_back(csv_number(word, word.find(',') != std::string::npos).value_or(kInfinity));
  }
  if (n.size() < 6 || !std::ranges::all_of(n, [](double number) { return std::fabs(number) < 1e12; })) {
    throw Error({utf8(*side)}, "must hold six numbers, which place the picture; export it again, or delete it");
  }
  if (n[0] <= 0 || n[3] >= 0 || n[0] * n[3] >= n[1] * n[2]) {
    throw Error({utf8(*side)}, "does not put the picture's top to the north; resample it with gdalwarp");
  }
  return MapGrid{{}, {n[4], n[5]}, {n[0], n[1]}, {n[2], n[3]}};
}

}  // namespace

HeightImage with_side_georeference(HeightImage header, const FileView& files, const fs::path& path,
                                   const MapSystem& given) {
  header.grid = header.grid ? header.grid : world_file_grid(files, path);
  if (!header.grid) {
    return header;
  }
  MapSystem& system = header.grid->system;
  if (given.kind != MapSystem::Kind::unstated) {
    system = given;
  } else if (const auto side =
                 system.kind == MapSystem::Kind::unstated ? file_beside(files, path, {".prj"}) : std::nullopt) {
    system = named_system(decode_text(files.read(*side))).value_or(system);
  }
  const Vec2 middle{(header.width - 1) / 2.0, (header.height - 1) / 2.0};
  if (system.kind == MapSystem::Kind::geographic &&
      !(std::fabs(header.grid->place(0, middle.y).y * system.unit) < 90)) {
    throw Error({utf8(path)}, R"(would lie beyond a pole if it were in degrees; correct its "crs")");
  }
  header.spacing = ground_steps(*header.grid, middle);
  return header;
}

}  // namespace croft
