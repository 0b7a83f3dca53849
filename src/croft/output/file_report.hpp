#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "croft/formats/drawings/drawing.hpp"
#include "croft/formats/heights/height_options.hpp"
#include "croft/formats/point_sheet.hpp"

namespace croft {

/// What Croft understands of a file.
struct FileReport {
  struct Fact {
    std::string name;
    /// For people.
    std::string text;
    /// The numbers in it, for programs.
    std::vector<double> numbers;
  };

  std::vector<Fact> facts;
  std::vector<Diagnostic> warnings;
  /// Lines of a world file that would use it.
  std::string use;
};

struct ReportOptions {
  HeightOptions heights;
  DrawingOptions drawing;
  PointSheetOptions sheet;
};

/// Of heights, a drawing, a table or a model, by its name. Throws the Error that a world which used it would.
FileReport report_on(const std::filesystem::path& path, const ReportOptions& options);

}  // namespace croft
