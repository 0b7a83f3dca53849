#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "croft/core/vectors.hpp"
#include "croft/world/edits/draft.hpp"

namespace croft {

/// Beside the world's file. It holds where things lie in the editor's graphs, and bears on no result.
inline constexpr std::string_view kCanvasFile = "canvas.toml";

/// By the ids of nodes or comments.
using Positions = std::map<std::string, Vec2>;

/// A titled frame.
struct CanvasComment {
  std::string id, text;
  Vec2 at, size;
};

/// What the file holds for one graph.
struct GraphCanvas {
  Positions nodes;
  std::vector<CanvasComment> comments;
};

/// A broken file counts as empty, and is never written to.
class Canvas {
 public:
  Canvas(const std::filesystem::path& world_file, const FileView& files);

  /// Why the file is broken, if it is.
  const std::optional<Error>& fault() const { return fault_; }
  /// The world's own graph has the empty name.
  GraphCanvas of(const std::string& graph) const;

  void place(Draft& draft, const std::string& graph, const Positions& nodes) const;
  void forget(Draft& draft, const std::string& graph, const std::vector<std::string>& nodes) const;
  void rename(Draft& draft, const std::string& graph, const std::string& node, const std::string& id) const;
  void set_comment(Draft& draft, const std::string& graph, const CanvasComment& comment) const;
  void delete_comment(Draft& draft, const std::string& graph, const std::string& id) const;

 private:
  void start_table(Draft& draft, const TomlPath& table) const;
  void change(Draft& draft, const TomlPath& table, const std::string& key, std::optional<Setting> value) const;

  std::filesystem::path file_;
  Setting root_;
  std::optional<Error> fault_;
};

// These throw the canvas's fault, if it has one.

FileView move_on_canvas(const std::filesystem::path& world_file, const FileView& files, const std::string& graph,
                        const Positions& nodes, const Positions& comments);
/// With no id, it is a new one.
Made set_canvas_comment(const std::filesystem::path& world_file, const FileView& files, const std::string& graph,
                        CanvasComment comment);

}  // namespace croft
