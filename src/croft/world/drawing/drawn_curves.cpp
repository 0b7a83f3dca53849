#include "croft/world/drawing/drawn_curves.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/core/text.hpp"
#include "croft/graph/parameters.hpp"
#include "croft/graph/toml_settings.hpp"
#include "croft/nodes/written_curves.hpp"

namespace croft::drawing {
namespace {

namespace written = nodes::written_curves;

DrawnCurve curve_of_file(const WrittenWorld& world, const std::filesystem::path& file) {
  std::vector<Diagnostic> warnings;
  const Curves curves = written::read_curve_files(world.files(), {&file, 1}, {}, warnings);
  return {utf8(file.stem()), file, {}, parse_toml(decode_text(world.files().read(file)), utf8(file)), curves[0]};
}

DrawnCurve curve_of_node(const WrittenNode& node) {
  if (node.text_of("type") != "curve" || !node.inside.empty() || !node.mentions.empty() ||
      node.body.find("through") == nullptr) {
    throw Error(fmt::format("{} is not a curve of plain values; change it in the graph", in_quotes(node.id)));
  }
  const written::WrittenCurve curve{node.body};
  std::vector<Diagnostic> warnings;
  return {"@" + node.id, node.file(), node.path, node.body, written::curves_from({&curve, 1}, warnings)[0]};
}

}  // namespace

std::vector<std::string> DrawnCurve::tags() const { return texts_of(keys.find("tags")); }

std::vector<std::optional<std::size_t>> DrawnCurve::control_vertices() const {
  const std::vector<PathVertex>& vertices = shape.paths[0].vertices;
  std::vector<std::optional<std::size_t>> found;
  std::size_t next = 0;
  for (const Place& place : read_setting(written::kThrough, *keys.find("through"))) {
    while (next < vertices.size() && vertices[next].control == 0) {
      ++next;
    }
    const bool is_there = next < vertices.size() && length(vertices[next].position - place.at) == 0;
    found.push_back(is_there ? std::optional(next++) : std::nullopt);
  }
  return found;
}

std::filesystem::path curve_file(const WrittenWorld& world, const std::string& name) {
  return world.folder() / "curves" / (utf8_path(name + ".toml"));
}

std::vector<DrawnCurve> drawn_curves(const WrittenWorld& world) {
  std::vector<DrawnCurve> curves;
  const auto add = [&](const std::function<DrawnCurve()>& read) {
    try {
      curves.push_back(read());
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): it is told where the curve is used.
    }
  };
  for (const std::filesystem::path& file : world.files().list(world.folder() / "curves", ".toml")) {
    add([&] { return curve_of_file(world, file); });
  }
  for (const WrittenNode& node : world.main().nodes) {
    if (node.text_of("type") == "curve") {
      add([&] { return curve_of_node(node); });
    }
  }
  return curves;
}

DrawnCurve drawn_curve(const WrittenWorld& world, const std::string& name) {
  for (const std::filesystem::path& file : world.files().list(world.folder() / "curves", ".toml")) {
    if (utf8(file.stem()) == name) {
      return curve_of_file(world, file);
    }
  }
  if (!name.starts_with('@')) {
    throw Error(fmt::format("there is no curve {}; pick another", in_quotes(name)));
  }
  return curve_of_node(world.main().node(name.substr(1)));
}

}  // namespace croft::drawing
