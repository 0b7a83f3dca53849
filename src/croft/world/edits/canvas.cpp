#include "croft/world/edits/canvas.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "croft/core/hash.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/core/text.hpp"
#include "croft/graph/toml_settings.hpp"

namespace croft {
namespace {

constexpr int kCanvasFormat = 1;
constexpr double kCanvasLimit = 1e9;

TomlPath canvas_table(const std::string& graph, const std::string& part) {
  return graph.empty() ? TomlPath{"world", part} : TomlPath{"graphs", graph, part};
}

Setting canvas_pair(Vec2 at) {
  const auto whole = [](double number) { return std::floor(std::clamp(number, -kCanvasLimit, kCanvasLimit) + 0.5); };
  return list_of_numbers({whole(at.x), whole(at.y)});
}

Vec2 pair_in(const Setting* pair, const Setting& entry) {
  const auto is_near = [](const Setting& part) { return part.is_number() && std::abs(part.number) <= kCanvasLimit; };
  if (pair == nullptr || pair->kind != Setting::Kind::list || pair->items.size() != 2 ||
      !std::ranges::all_of(pair->items, is_near)) {
    throw Error(entry.where, fmt::format("{} lacks an [x, y]; correct or remove this line", in_quotes(entry.key)));
  }
  return {pair->items[0].number, pair->items[1].number};
}

std::span<const Setting> canvas_entries(const Setting& root, const TomlPath& path) {
  const Setting* table = &root;
  for (const std::string& key : path) {
    if (table = table->find(key); table == nullptr) {
      return {};
    }
    if (table->kind != Setting::Kind::map) {
      throw Error(table->where, fmt::format("{} must be a table; remove this line", in_quotes(key)));
    }
  }
  return table->items;
}

Canvas sound_canvas(const std::filesystem::path& world_file, const FileView& files) {
  Canvas canvas(world_file, files);
  return canvas.fault() ? throw Error(*canvas.fault()) : canvas;
}

}  // namespace

Canvas::Canvas(const std::filesystem::path& world_file, const FileView& files)
    : file_(world_file.parent_path() / kCanvasFile) {
  try {
    if (file_ == world_file) {
      throw Error({utf8(file_)}, "the editor needs this name for its canvas; rename the world's file");
    }
    root_ = files.version(file_) ? read_versioned_toml(files, file_, kCanvasFormat) : Setting();
    of("");
    std::ranges::for_each(canvas_entries(root_, {"graphs"}), [&](const Setting& graph) { of(graph.key); });
  } catch (const Error& error) {
    root_ = {};
    fault_ = error;
  }
}

GraphCanvas Canvas::of(const std::string& graph) const {
  GraphCanvas canvas;
  for (const Setting& entry : canvas_entries(root_, canvas_table(graph, "nodes"))) {
    canvas.nodes[entry.key] = pair_in(&entry, entry);
  }
  for (const Setting& entry : canvas_entries(root_, canvas_table(graph, "comments"))) {
    const Setting* text = entry.find("text");
    canvas.comments.push_back({entry.key, text != nullptr ? text->text : "", pair_in(entry.find("at"), entry),
                               pair_in(entry.find("size"), entry)});
  }
  return canvas;
}

void Canvas::start_table(Draft& draft, const TomlPath& table) const {
  if (!fault_ && draft.text(file_).find(table) == nullptr) {
    draft.text(file_).unfold(table[0]);
    draft.text(file_).append(fmt::format("[{}]\n", toml_keys(table)));
  }
}

void Canvas::change(Draft& draft, const TomlPath& table, const std::string& key, std::optional<Setting> value) const {
  if (fault_ || (!value && setting_at(root_, joined(table, {key})) == nullptr)) {
    return;
  }
  // In order, so that what two people add seldom meets in a merge.
  draft.change(file_, {.path = joined(table, {key}), .value = std::move(value), .is_sorted = true});
}

void Canvas::place(Draft& draft, const std::string& graph, const Positions& nodes) const {
  if (!nodes.empty()) {
    start_table(draft, canvas_table(graph, "nodes"));
  }
  for (const auto& [id, at] : nodes) {
    change(draft, canvas_table(graph, "nodes"), id, canvas_pair(at));
  }
}

void Canvas::forget(Draft& draft, const std::string& graph, const std::vector<std::string>& nodes) const {
  std::ranges::for_each(nodes, [&](const std::string& id) { change(draft, canvas_table(graph, "nodes"), id, {}); });
}

void Canvas::rename(Draft& draft, const std::string& graph, const std::string& node, const std::string& id) const {
  const Setting* at = setting_at(root_, joined(canvas_table(graph, "nodes"), {node}));
  change(draft, canvas_table(graph, "nodes"), id, at != nullptr ? std::optional(*at) : std::nullopt);
  forget(draft, graph, {node});
}

void Canvas::set_comment(Draft& draft, const std::string& graph, const CanvasComment& comment) const {
  start_table(draft, canvas_table(graph, "comments"));
  change(draft, canvas_table(graph, "comments"), comment.id,
         Setting{.items = {keyed("text", Setting::of_text(comment.text)), keyed("at", canvas_pair(comment.at)),
                           keyed("size", canvas_pair(comment.size))}});
}

void Canvas::delete_comment(Draft& draft, const std::string& graph, const std::string& id) const {
  change(draft, canvas_table(graph, "comments"), id, {});
}

FileView move_on_canvas(const std::filesystem::path& world_file, const FileView& files, const std::string& graph,
                        const Positions& nodes, const Positions& comments) {
  const Canvas canvas = sound_canvas(world_file, files);
  Draft draft(files);
  canvas.place(draft, graph, nodes);
  for (CanvasComment& comment : canvas.of(graph).comments) {
    if (const auto moved = comments.find(comment.id); moved != comments.end()) {
      comment.at = moved->second;
      canvas.set_comment(draft, graph, comment);
    }
  }
  return draft.finished();
}

Made set_canvas_comment(const std::filesystem::path& world_file, const FileView& files, const std::string& graph,
                        CanvasComment comment) {
  const Canvas canvas = sound_canvas(world_file, files);
  const std::vector<CanvasComment> others = canvas.of(graph).comments;
  const auto is_taken = [&](const std::string& id) { return std::ranges::count(others, id, &CanvasComment::id) > 0; };
  // A count would give the same id in two branches.
  std::uint64_t hash = combine_number(combine_number(hash_text(comment.text), comment.at.x), comment.at.y);
  for (; comment.id.empty(); hash = combine(hash, 1)) {
    const std::string id = id_text(hash).substr(0, 8);
    comment.id = is_taken(id) ? "" : id;
  }
  Draft draft(files);
  canvas.set_comment(draft, graph, comment);
  return {draft.finished(), is_taken(comment.id) ? std::vector<std::string>() : std::vector{comment.id}};
}

}  // namespace croft
