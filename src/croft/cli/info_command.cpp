#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "croft/cli/commands.hpp"
#include "croft/cli/console.hpp"
#include "croft/cli/option_values.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/text.hpp"
#include "croft/graph/map_settings.hpp"
#include "croft/output/file_report.hpp"
#include "croft/output/json_text.hpp"

namespace croft::cli {
namespace {

struct InfoArguments {
  std::string file;
  ReportOptions options;
  bool json = false;
};

std::string report_json(const FileReport& report) {
  nlohmann::ordered_json all;
  for (const auto& [name, text, numbers] : report.facts) {
    all[name] = numbers.empty()       ? nlohmann::ordered_json(text)
                : numbers.size() == 1 ? nlohmann::ordered_json(numbers[0])
                                      : nlohmann::ordered_json(numbers);
  }
  all["use"] = report.use;
  return json_text(all) + "\n";
}

Status info_command(const InfoArguments& arguments) {
  const FileReport report = report_on(utf8_path(arguments.file), arguments.options);
  tell_warnings(report.warnings);
  if (arguments.json) {
    print(report_json(report));
    return Status::done;
  }
  std::vector<std::vector<std::string>> rows(report.facts.size());
  std::ranges::transform(report.facts, rows.begin(),
                         [](const FileReport::Fact& fact) { return std::vector{fact.name, fact.text}; });
  print(text_table(rows, "ll") + (report.use.empty() ? "" : "\nIn a world file:\n\n"));
  for (std::string_view lines = report.use; !lines.empty();) {
    print(printable(take_line(lines)) + "\n");
  }
  return Status::done;
}

template <class Enum, class Target>
void add_choice(Command& command, Text name, Text summary, std::span<const std::string_view> words,
                const Target& take) {
  command.option(name, "WORD", summary,
                 [words, take](Text flag, Text word) { take(static_cast<Enum>(word_option(flag, word, words))); });
}

}  // namespace

void add_info(CommandLine& line) {
  auto [command, given] = add_command(
      line, "info", "Say what Croft understands of a heightmap, a drawing, a table or a model", info_command);
  ReportOptions& options = given.options;
  command.text("FILE", "", "The file, or a pattern of tiles in quotes", given.file).required();
  add_choice<HeightEncoding>(command, "--encoding", "Of heights that are colours: terrarium or terrain-rgb",
                             kHeightEncodingNames, [&](HeightEncoding chosen) { options.heights.encoding = chosen; });
  add_choice<RawSample>(command, "--sample", "Of a file with no header: uint16, int16, uint8 or float32",
                        kRawSampleNames, [&](RawSample chosen) { options.heights.sample = chosen; });
  add_choice<ByteOrder>(command, "--byte-order", "Of the same: little or big", kByteOrderNames,
                        [&](ByteOrder chosen) { options.heights.byte_order = chosen; });
  command.option("--columns", "N", "Of the same, if it is not square",
                 [&](Text flag, Text text) { options.heights.columns = whole_option(flag, text, {1, 1 << 18}); });
  add_choice<std::size_t>(command, "--units", "Of a drawing: m, cm, mm, km, in, ft, us-ft or yd", kLengthUnitNames,
                          [&](std::size_t chosen) { options.drawing.unit = metres_in_named_unit(chosen); });
  command.option("--crs", "NAME", "What its coordinates are, such as EPSG:4326", [&](Text /*flag*/, Text name) {
    options.heights.system = options.drawing.system = system_in(Setting::of_text(name));
  });
  command.text("-x", "TITLE", "Of a table: the column of x", options.sheet.titles[0]);
  command.text("-y", "TITLE", "Of a table: the column of y", options.sheet.titles[1]);
  command.flag("--json", "Print it as JSON", given.json);
}

}  // namespace croft::cli
