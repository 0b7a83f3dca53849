#include "croft/world/merging/toml_merge.hpp"

#include <algorithm>
#include <filesystem>
#include <map>

#include "croft/core/paths.hpp"
#include "croft/core/text.hpp"
#include "croft/graph/toml_settings.hpp"
#include "croft/world/merging/marked_lines.hpp"
#include "croft/world/merging/woven_text.hpp"
#include "croft/world/toml_spans.hpp"
#include "croft/world/toml_text.hpp"

namespace croft::merging {
namespace {

constexpr Three<std::string_view> kSideNames{"the ancestor", "our version", "their version"};

void add_corrections(const Setting& found, const Setting& wanted, const TomlPath& path,
                     std::vector<TomlChange>& changes) {
  if (is_alike(&found, &wanted)) {
    return;
  }
  const std::size_t before = changes.size();
  if (found.kind == Setting::Kind::map && wanted.kind == found.kind) {
    for (const Setting& item : found.items) {
      changes.insert(changes.end(), wanted.find(item.key) == nullptr ? 1 : 0, {joined(path, {item.key})});
    }
    for (const Setting& item : wanted.items) {
      if (const Setting* old = found.find(item.key)) {
        add_corrections(*old, item, joined(path, {item.key}), changes);
      } else {
        changes.push_back({joined(path, {item.key}), item});
      }
    }
  }
  if (changes.size() == before) {
    changes.push_back({path, wanted});
  }
}

// The text, changed where it does not hold those values. Nothing if that cannot be done.
std::optional<std::string> corrected(const std::string& draft, const Setting& wanted) {
  try {
    TomlText text(draft, "");
    // A second round puts blocks that the first has added in their order.
    for (int round = 0; round < 2 && !is_alike(text.find({}), &wanted); ++round) {
      std::vector<TomlChange> changes;
      add_corrections(*text.find({}), wanted, {}, changes);
      text.change(std::move(changes));
    }
    return is_alike(text.find({}), &wanted) ? std::optional(text.text()) : std::nullopt;
  } catch (const Error&) {
    return std::nullopt;
  }
}

// Comments that neither side deleted, but whose place is gone, as lines.
std::string homeless_comments(const Three<std::string>& texts, const Names& results) {
  const auto comments = [](const std::string& text) { return lines_in(comments_in(text)); };
  Three<std::set<std::string>> had;
  for (const Side side : kSides) {
    std::ranges::move(comments(texts[side]), std::inserter(had[side], had[side].end()));
  }
  std::string kept;
  std::ranges::for_each(results, [&](const std::string& text) { kept += comments_in(text); });
  const Names kept_lines = lines_in(kept);
  const std::set<std::string_view> kept_whole(kept_lines.begin(), kept_lines.end());
  std::string homeless;
  for (const Side side : {kOurs, kTheirs}) {
    for (const std::string& comment : comments(texts[side])) {
      const std::string_view words = trimmed(std::string_view(comment).substr(0, comment.size() - 1));
      if ((!had[kBase].contains(comment) || had[other_side(side)].contains(comment)) && !kept_whole.contains(comment) &&
          kept.find(words) == std::string::npos) {
        homeless += comment;
        kept += comment;
      }
    }
  }
  return homeless;
}

/// How the merged file ends its lines.
struct LineEnds {
  std::string_view usual;
  bool has_last = true;
};

// Gives all three the merged file's line ends, and one after the last line.
LineEnds share_line_ends(Three<std::string>& texts) {
  Three<LineEnds> own;
  for (const Side side : kSides) {
    const std::string& text = texts[texts[side].empty() ? kTheirs : side];
    own[side] = {line_end_of(text), text.ends_with('\n')};
  }
  const LineEnds ends{changed_one<std::string_view>({own[kBase].usual, own[kOurs].usual, own[kTheirs].usual}),
                      changed_one<bool>({own[kBase].has_last, own[kOurs].has_last, own[kTheirs].has_last})};
  for (const Side side : kSides) {
    texts[side] = own[side].usual == ends.usual ? texts[side] : with_line_ends_of(ends.usual, texts[side]);
    texts[side] += texts[side].empty() || texts[side].ends_with('\n') ? "" : ends.usual;
  }
  return ends;
}

Setting parsed_side(const Three<std::string>& texts, Side side, const std::string& file) {
  try {
    return parse_toml(texts[side], file);
  } catch (const Error& error) {
    const Diagnostic& problem = error.diagnostics()[0];
    throw Error(problem.where, "in " + std::string(kSideNames[side]) + ", " + problem.message);
  }
}

}  // namespace

std::optional<MergedToml> merge_toml(Three<std::string> texts, const std::string& file) {
  const LineEnds ends = share_line_ends(texts);
  Three<Setting> roots;
  Three<Piece> pieces;
  for (const Side side : kSides) {
    roots[side] = parsed_side(texts, side, file);
    pieces[side] = pieces_of(texts[side]);
  }
  if (roots[kOurs].find("format") == nullptr || roots[kTheirs].find("format") == nullptr) {
    return std::nullopt;
  }
  const Versions versions{texts[kBase].empty() ? nullptr : &roots[kBase], &roots[kOurs], &roots[kTheirs]};
  const bool is_canvas = utf8_path(file).filename() == "canvas.toml";

  // The file is merged once with each side winning its conflicts, and the markers go round what then differs.
  MergedToml merged;
  Names results;
  for (const Side winner : {kOurs, kTheirs}) {
    MergedValues values = merge_values(versions, {winner, is_canvas});
    const Setting wanted = values.root.value();
    std::optional<std::string> text = corrected(woven_text(pieces, values.root, winner, ends.usual), wanted);
    for (const Side side : {kOurs, kTheirs}) {
      text = text ? text : corrected(texts[side], wanted);
    }
    if (!text) {
      throw Error({file}, "the two versions write the same tables in ways that cannot be joined");
    }
    results.push_back(std::move(*text));
    merged.conflicts = std::move(values.conflicts);
    if (merged.conflicts.empty()) {
      break;
    }
  }
  merged.text = with_markers(results.front(), results.back());
  merged.text += with_line_ends_of(ends.usual, homeless_comments(texts, results));
  if (!ends.has_last && merged.conflicts.empty() && merged.text.ends_with(ends.usual)) {
    merged.text.resize(merged.text.size() - ends.usual.size());
  }
  return merged;
}

}  // namespace croft::merging
