#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/graph/node.hpp"
#include "croft/nodes/written_curves.hpp"

namespace croft::nodes::curve_files {
namespace {

namespace keys = written_curves;

constexpr Param<FilePath> kPath{"path",
                                "A folder of .toml files, or one file. Each holds `format = 1` and the settings of "
                                "a `curve`.",
                                {.otherwise = "the folder `curves` beside this file"}};
constexpr Param<Texts> kTags{"tags", "Takes only the curves with one of these tags.", {.otherwise = "all are taken"}};
constexpr Param<bool> kOptional{
    "optional", "Whether a missing folder, or a tag that no curve has, is to be expected.", {.initial = 0}};
constexpr Output<Curves> kCurves{"curves", "A curve for each file, with the file's name as the attribute `name`."};

std::vector<std::filesystem::path> files_at(const Setup& setup) {
  const std::filesystem::path path =
      setup.given(kPath) ? utf8_path(setup[kPath].path) : utf8_path(setup.place(kPath).file).parent_path() / "curves";
  std::error_code ignored;
  if (std::filesystem::is_regular_file(path, ignored)) {
    return {path};
  }
  std::vector<std::filesystem::path> files = setup.reading(kPath, [&] { return setup.files().list(path, ".toml"); });
  if (files.empty() && !setup[kOptional] && !std::filesystem::exists(path, ignored)) {
    setup.fail(kPath, fmt::format(R"(there is no {}; make that folder, or correct "path")", in_quotes(utf8(path))));
  }
  return files;
}

Curves tagged(const Curves& curves, const Setup& setup) {
  std::vector<std::string> known;
  for (const auto& [name, values] : curves.rows.attributes) {
    if (values.type == ValueType::boolean) {
      known.push_back(name);
    }
  }
  std::vector<Numbers> tests;
  for (const std::string& tag : setup[kTags]) {
    if (std::ranges::count(known, tag) > 0) {
      tests.push_back(curves.rows.attributes.find(tag)->parts[0]);
    } else if (!setup[kOptional]) {
      setup.warn(kTags, fmt::format("no curve has the tag {}; {}", in_quotes(tag), suggest(tag, known)));
    }
  }
  return curves.subset(rows_where(curves.size(), [&](std::size_t row) {
    return std::ranges::any_of(tests, [&](const Numbers& test) { return test[row] != 0; });
  }));
}

Evaluate prepare(Setup& setup) {
  std::vector<Diagnostic> warnings;
  const Curves all = keys::read_curve_files(setup.files(), files_at(setup), {.salt = setup.salt()}, warnings);
  for (const Diagnostic& warning : warnings) {
    setup.now().warn(warning);
  }
  // Described before the tags choose, so that later nodes may name an attribute even while no curve is chosen.
  setup[kCurves].describe(all);
  return setup.give({setup.given(kTags) ? tagged(all, setup) : all});
}

}  // namespace

extern const NodeType kType{
    .name = "curve_files",
    .family = "Curves",
    .summary = "Curves from files, one to a file.",
    .pins = {kPath, kTags, kOptional, kCurves},
    .example = R"(path = "curves"
tags = "road")",
    .prepare = prepare,
};

}  // namespace croft::nodes::curve_files
