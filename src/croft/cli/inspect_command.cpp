#include <fmt/core.h>

#include <algorithm>

#include "croft/cli/arguments.hpp"
#include "croft/cli/console.hpp"
#include "croft/core/files.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/core/text.hpp"
#include "croft/engine/empty_results.hpp"
#include "croft/engine/terrain_parts.hpp"
#include "croft/output/column_summary.hpp"
#include "croft/output/geojson_writer.hpp"
#include "croft/output/node_sheet.hpp"
#include "croft/output/raster_image.hpp"

namespace croft::cli {
namespace {

struct InspectArguments : Arguments {
  std::string node, material, output;
  std::optional<Range> range;
  bool csv = false;
};

constexpr std::size_t kTextsShown = 6;

std::vector<SheetColumn> columns_of(const World& world, const Wire& wire, bool csv) {
  if (wire.kind == DataKind::raster) {
    return {{"value"}};
  }
  Layout all{.kind = wire.kind};
  for (const Item& item : wire.items) {
    all.include(world.plan().layout(item.slot));
  }
  std::vector<SheetColumn> columns = sheet_columns(all, csv && wire.items.size() > 1);
  std::erase_if(columns, [csv](const SheetColumn& column) { return column.is_parent && !csv; });
  return columns;
}

std::size_t count_of(const Data& part) {
  const auto* raster = std::get_if<Raster>(&part);
  return raster != nullptr ? raster->window().size() : rows_of(part).size;
}

void print_rows(const Data& part, std::span<const SheetColumn> columns, const std::string& item, bool with_item) {
  if (const auto* raster = std::get_if<Raster>(&part)) {
    print(csv_rows(*raster, with_item ? &item : nullptr));
  } else {
    print(csv_rows(sheet_rows(part, item), columns, !std::holds_alternative<Table>(part)));
  }
}

void summarise(const Data& part, std::span<const SheetColumn> columns, std::vector<ColumnSummary>& summaries) {
  if (const auto* raster = std::get_if<Raster>(&part)) {
    for (std::int64_t j = raster->window().south; j < raster->window().north; ++j) {
      std::ranges::for_each(raster->row(j), [&](float sample) { summaries[0].add(sample); });
    }
    return;
  }
  const Points points = sheet_rows(part, "");
  for (std::size_t column = 0; column < columns.size(); ++column) {
    if (const std::optional<Values> values = values_in(points, columns[column])) {
      summaries[column].add(*values, points.size);
    }
  }
}

std::string totals_text(World& world, Slot slot) {
  const DataKind kind = world.plan().layout(slot).kind;
  if (kind != DataKind::curves && kind != DataKind::meshes) {
    return "";
  }
  const ShapeTotals totals = totals_of(world.evaluator().value(slot));
  return kind == DataKind::meshes
             ? fmt::format(", with {} and an area of {:.7g} m²", counted(totals.faces, "face"), totals.area)
             : fmt::format(", {:.7g} m long, with {} among {} vertices", totals.length,
                           counted(totals.control_points, "control point"), with_commas(totals.vertices));
}

std::string commonest_texts(const ColumnSummary& summary) {
  std::vector<std::pair<std::string, std::uint64_t>> texts(summary.texts.begin(), summary.texts.end());
  std::ranges::stable_sort(texts, std::greater<>(), &decltype(texts)::value_type::second);
  std::string line;
  for (std::size_t index = 0; index < std::min(texts.size(), kTextsShown); ++index) {
    line +=
        fmt::format("{}{} {}", index > 0 ? ", " : "", with_commas(texts[index].second), in_quotes(texts[index].first));
  }
  return texts.size() > kTextsShown ? fmt::format("{}, and {} more", line, texts.size() - kTextsShown) : line;
}

std::string summary_table(std::span<const SheetColumn> columns, std::span<const ColumnSummary> summaries) {
  std::vector<std::vector<std::string>> rows{{"column", "count", "min", "mean", "max"}};
  for (std::size_t column = 0; column < columns.size(); ++column) {
    const ColumnSummary& summary = summaries[column];
    auto& row = rows.emplace_back(std::vector{columns[column].title, with_commas(summary.count)});
    for (const double figure : {summary.least, summary.mean(), summary.greatest}) {
      row.push_back(summary.count > 0 && summary.texts.empty() ? fmt::format("{:.7g}", figure) : "");
    }
    row.push_back(commonest_texts(summary));
  }
  return text_table(rows, "lrrrrl");
}

Slot weights_of(const World& world, Slot terrain, const InspectArguments& arguments) {
  std::vector<std::string> names;
  for (const Slot part : terrain_parts(world.plan(), terrain)) {
    if (const std::optional<std::size_t> material = world.plan().layout(part).material) {
      if (names.emplace_back(world.settings().materials[*material].material.name) == arguments.material) {
        return part;
      }
    }
  }
  throw Error(fmt::format("{} has no material {}; {}", in_quotes(arguments.node), in_quotes(arguments.material),
                          names.empty() ? "name a `terrain` node that has some" : suggest(arguments.material, names)));
}

void write_curves(World& world, const Wire& wire, const InspectArguments& arguments) {
  if (wire.kind != DataKind::curves) {
    throw Error(fmt::format("{} does not give curves, so it cannot be GeoJSON; use --csv", in_quotes(arguments.node)));
  }
  std::vector<CurveBatch> batches;
  batches.reserve(wire.items.size());
  for (const Item& item : wire.items) {
    batches.push_back({arguments.node, std::get<Curves>(world.evaluator().value(item.slot))});
  }
  create_folder(utf8_path(arguments.output).parent_path());
  write_file(utf8_path(arguments.output), geojson_of(batches, world.settings().map));
  print(arguments.quiet ? "" : fmt::format("Written to {}\n", printable(arguments.output)));
}

void write_image(World& world, const Wire& wire, const InspectArguments& arguments, RasterFormat format) {
  const std::filesystem::path file = utf8_path(arguments.output);
  if (wire.kind != DataKind::raster || wire.items.size() != 1) {
    throw Error(
        fmt::format("{} does not give one raster, so it cannot be an image; use --csv", in_quotes(arguments.node)));
  }
  const bool has_floats = format == RasterFormat::exr;
  if (has_floats && arguments.range) {
    throw Error("an EXR holds the values as they are; leave --range out");
  }
  if (!has_floats && !arguments.range && arguments.material.empty()) {
    // A range found from the values would differ from one region to the next.
    throw Error("say which values are black and white, as in --range=0,400; without --output, this prints their range");
  }
  const Range range = arguments.range.value_or(Range{0, 1});
  const RasterImage image =
      raster_image(world.evaluator(), wire.items[0].slot, arguments.region_in(world), format, range);
  create_folder(file.parent_path());
  write_file(file, image.bytes);
  if (!has_floats && (image.found.low < range.low || image.found.high > range.high)) {
    tell_warnings({{{utf8(file)},
                    fmt::format("the values run from {:.7g} to {:.7g}, and some are clipped; widen --range",
                                image.found.low, image.found.high)}});
  }
  if (const Window& samples = image.samples; !arguments.quiet) {
    print(fmt::format("Written to {}: {} by {} samples, {:g} m apart, with the south-west one at {:.12g}, {:.12g}\n",
                      printable(utf8(file)), samples.width(), samples.height(), samples.spacing,
                      samples.place(samples.west), samples.place(samples.south)));
  }
}

void write_output(World& world, const Wire& wire, const InspectArguments& arguments) {
  const std::map<std::string, RasterFormat> images{{".png", RasterFormat::png},
                                                   {".r16", RasterFormat::r16},
                                                   {".raw", RasterFormat::r16},
                                                   {".exr", RasterFormat::exr}};
  const std::string ending = in_lower_case(utf8(utf8_path(arguments.output).extension()));
  if (ending == ".geojson") {
    write_curves(world, wire, arguments);
  } else if (images.contains(ending)) {
    write_image(world, wire, arguments, images.at(ending));
  } else {
    throw Error({arguments.output},
                "is of no format that this writes; give --output a name that ends in .png, .exr, .r16 or .geojson");
  }
}

Status inspect_command(const InspectArguments& arguments) {
  const Document document = read_document(utf8_path(arguments.world));
  World world(document, arguments.options_for(document));
  Wire wire = world.wire(arguments.node);
  for (Item& item : wire.items) {
    item.slot = arguments.material.empty() ? item.slot : weights_of(world, item.slot, arguments);
  }
  if (!arguments.output.empty()) {
    write_output(world, wire, arguments);
    tell_warnings(world.evaluator().warnings());
    return Status::done;
  }
  if (arguments.range) {
    throw Error("--range is that of a PNG; name one with --output");
  }
  const std::vector<SheetColumn> columns = columns_of(world, wire, arguments.csv);
  const bool several = wire.items.size() > 1;
  if (arguments.csv) {
    print(wire.kind == DataKind::raster ? std::string(several ? "item," : "") + "x,y,value\n"
                                        : csv_titles(columns, has_ids(wire.kind)));
  }
  std::uint64_t total = 0;
  for (const Item& item : wire.items) {
    std::vector<ColumnSummary> summaries(columns.size());
    std::uint64_t count = 0;
    world.evaluator().scan(item.slot, arguments.region_in(world), [&](const Data& part) {
      count += count_of(part);
      arguments.csv ? print_rows(part, columns, item.name, several) : summarise(part, columns, summaries);
    });
    if (!arguments.csv) {
      const std::string title = several ? fmt::format("{}, item {}", arguments.node, item.name) : arguments.node;
      print(fmt::format("{}: {} {}{}\n{}", printable(title), with_commas(count), unit_name(wire.kind, count),
                        totals_text(world, item.slot), summary_table(columns, summaries)));
    }
    total += count;
  }
  if (total == 0 && wire.kind == DataKind::points) {
    std::ranges::for_each(wire.items, [&](const Item& item) { warn_of_no_points(world.evaluator(), item.slot); });
  }
  tell_warnings(world.evaluator().warnings());
  return Status::done;
}

}  // namespace

void add_inspect(CommandLine& line) {
  auto [command, given] = add_world_command(line, "inspect", "Show what a node gives", inspect_command);
  command.text("--node", "NAME", "The node, or NODE.OUTPUT", given.node).required();
  command.flag("--csv", "Print every row, and not a summary", given.csv);
  command.text("--material", "NAME", "Of a terrain: that material's weights, and not the heights", given.material);
  command.text("-o,--output", "FILE", "Write a raster as .png, .r16 or .exr, or curves as .geojson", given.output)
      .excludes("--csv");
  command.option("--range", "LOW,HIGH", "The values that are black and white in a 16-bit image",
                 [&range = given.range](Text flag, Text text) {
                   const std::vector<double> ends = numbers_option(flag, text, "LOW,HIGH");
                   if (ends[0] >= ends[1]) {
                     throw Error(fmt::format("{} is {}; LOW must be less than HIGH", flag, in_quotes(text)));
                   }
                   range = {ends[0], ends[1]};
                 });
}

}  // namespace croft::cli
