#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "croft/core/spelling.hpp"
#include "croft/graph/node.hpp"
#include "croft/graph/section.hpp"
#include "croft/graph/toml_settings.hpp"
#include "croft/nodes/written_curves.hpp"

namespace croft::nodes::curve_files {
namespace {

namespace keys = written_curves;

constexpr int kCurveFormat = 1;

constexpr Param<FilePath> kPath{"path",
                                "A folder of .toml files, or one file. Each holds `format = 1` and the settings of "
                                "a `curve`.",
                                {.otherwise = "the folder `curves` beside this file"}};
constexpr Param<Texts> kTags{"tags", "Takes only the curves with one of these tags.", {.otherwise = "all are taken"}};
constexpr Output<Curves> kCurves{"curves", "A curve for each file, with the file's name as the attribute `name`."};

std::vector<std::filesystem::path> files_at(const Setup& setup) {
  const std::filesystem::path path = setup.given(kPath)
                                         ? std::filesystem::path(setup[kPath].path)
                                         : std::filesystem::path(setup.place(kPath).file).parent_path() / "curves";
  std::error_code ignored;
  if (std::filesystem::is_regular_file(path, ignored)) {
    return {path};
  }
  std::vector<std::filesystem::path> files = setup.reading(kPath, [&] { return setup.files().list(path, ".toml"); });
  if (files.empty() && !std::filesystem::exists(path, ignored)) {
    setup.fail(kPath, fmt::format(R"(there is no {}; make that folder, or correct "path")", in_quotes(path.string())));
  }
  return files;
}

Setting checked_keys(const FileView& files, const std::filesystem::path& file, std::vector<Diagnostic>& problems) {
  Setting root = read_versioned_toml(files, file, kCurveFormat);
  Section section(root, "",
                  {"format", "through", "closed", "smooth", "width", "left_width", "right_width", "roll", "holes",
                   "tags", "attributes"},
                  problems);
  for (const Pin* pin :
       std::initializer_list<const Pin*>{&keys::kThrough, &keys::kClosed, &keys::kSmooth, &keys::kWidth,
                                         &keys::kLeftWidth, &keys::kRightWidth, &keys::kRoll, &keys::kTags}) {
    section.checked(*pin);
  }
  Setting attributes = section.table("attributes");
  if (attributes.find("name") == nullptr) {
    attributes.items.push_back(
        {.kind = Setting::Kind::text, .key = "name", .where = root.where, .text = file.stem().string()});
  }
  attributes.key = "attributes";
  std::erase_if(root.items, [](const Setting& item) { return item.key == "attributes"; });
  root.items.push_back(std::move(attributes));
  return root;
}

std::vector<keys::WrittenCurve> read_all(const Setup& setup) {
  std::vector<keys::WrittenCurve> written;
  std::vector<Diagnostic> problems;
  std::set<std::string> names;
  for (const std::filesystem::path& file : files_at(setup)) {
    if (!names.insert(file.stem().string()).second) {
      problems.push_back({{file.string()}, "another curve file has the same name but for its ending; rename one"});
    }
    try {
      written.push_back(
          {checked_keys(setup.files(), file, problems), combine(setup.salt(), hash_text(file.stem().string()))});
    } catch (const Error& error) {
      std::ranges::copy(error.diagnostics(), std::back_inserter(problems));
    }
  }
  if (!problems.empty()) {
    throw Error(problems);
  }
  return written;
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
    } else {
      setup.warn(kTags, fmt::format("no curve has the tag {}; {}", in_quotes(tag), suggest(tag, known)));
    }
  }
  return curves.subset(rows_where(curves.size(), [&](std::size_t row) {
    return std::ranges::any_of(tests, [&](const Numbers& test) { return test[row] != 0; });
  }));
}

Evaluate prepare(Setup& setup) {
  std::vector<Diagnostic> warnings;
  const Curves all = keys::curves_from(read_all(setup), warnings);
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
    .pins = {kPath, kTags, kCurves},
    .example = R"(path = "curves"
tags = "road")",
    .prepare = prepare,
};

}  // namespace croft::nodes::curve_files
