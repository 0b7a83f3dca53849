#include "croft/nodes/tile_label.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/graph/section.hpp"
#include "croft/graph/toml_settings.hpp"

namespace croft {
namespace {

constexpr Choice<Holds> kTilesHold{"holds", "", kHoldsNames};
constexpr Param<double> kTilesSpacing{"spacing", "", {.min = 1e-4, .max = 1e6, .unit = "m"}};

}  // namespace

std::string label_of(const TileFormat& format) {
  return fmt::format("format = {}\nholds = \"{}\"\nspacing = {}\n", kTilesVersion,
                     kHoldsNames[static_cast<std::size_t>(format.holds)], format.spacing);
}

std::string in_words(const TileFormat& format) {
  return fmt::format("{} at a spacing of {} m", in_quotes(kHoldsNames[static_cast<std::size_t>(format.holds)]),
                     format.spacing);
}

TileFormat read_tile_format(const FileView& files, const std::filesystem::path& file) {
  const Setting root = read_versioned_toml(files, file, kTilesVersion);
  std::vector<Diagnostic> problems;
  Section section(root, "", {"format", "holds", "spacing"}, problems);
  const std::optional<Setting> holds = section.checked(kTilesHold);
  const std::optional<double> spacing = section[kTilesSpacing];
  if (!problems.empty()) {
    throw Error(problems);
  }
  return {static_cast<Holds>(std::ranges::find(kHoldsNames, holds->text) - kHoldsNames.begin()), *spacing};
}

TileFormat format_in_label(const std::string& label, const std::filesystem::path& file) {
  try {
    return read_tile_format(FileView().with(file, label), file);
  } catch (const Error& error) {
    throw Error({utf8(file)}, R"(in its text "croft", )" + error.diagnostics()[0].message);
  }
}

}  // namespace croft
