#include "croft/world/merging/merge_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/core/paths.hpp"
#include "croft/core/text.hpp"
#include "croft/formats/file_kind.hpp"
#include "croft/world/merging/marked_lines.hpp"
#include "croft/world/merging/tile_merge.hpp"
#include "croft/world/merging/toml_merge.hpp"

namespace croft::merging {
namespace {

constexpr std::string_view kSettleMarkers = "keep what is right between the markers, and `git add` the file";

MergedFile left_as_ours(const Three<std::string>& versions, const std::string& file, std::vector<Diagnostic> reasons) {
  reasons.push_back({{file},
                     "both changed it and it cannot be merged, so ours is kept; `git add` it, or first take theirs "
                     "with `git checkout --theirs`"});
  return {versions[kOurs], std::move(reasons)};
}

// The version whose encoding and byte order mark the merged text takes.
const std::string& encoding_model(const Three<std::string>& versions) {
  const auto sample = [&](Side side) { return encode_text("é", versions[side]); };
  return versions[!versions[kBase].empty() && sample(kOurs) == sample(kBase) ? kTheirs : kOurs];
}

MergedFile merge_text(const Three<std::string>& texts, const std::filesystem::path& file) {
  MergedFile merged;
  try {
    const bool is_toml = in_lower_case(utf8(file.extension())) == ".toml";
    if (std::optional<MergedToml> toml = is_toml ? merge_toml(texts, utf8(file)) : std::nullopt) {
      const Location where{utf8(file), first_marker_line(toml->text)};
      for (const std::string& name : toml->conflicts) {
        merged.conflicts.push_back({merged.conflicts.empty() ? where : Location{utf8(file)},
                                    fmt::format("both changed {}; {}", name, kSettleMarkers)});
      }
      merged.bytes = std::move(toml->text);
      return merged;
    }
  } catch (const Error& error) {
    const Diagnostic& problem = error.diagnostics()[0];
    merged.warnings.push_back({problem.where, "merged by lines, since " + problem.message});
  }
  MarkedLines lines = marked_lines(texts);
  if (!lines.is_clean) {
    merged.conflicts.push_back(
        {{utf8(file), first_marker_line(lines.text)}, fmt::format("both changed these lines; {}", kSettleMarkers)});
  }
  merged.bytes = std::move(lines.text);
  return merged;
}

}  // namespace

MergedFile merge_file(const Three<std::string>& versions, const std::filesystem::path& file) {
  if (versions[kOurs] == versions[kBase] || versions[kTheirs] == versions[kBase] ||
      versions[kOurs] == versions[kTheirs]) {
    return {changed_one(versions)};
  }
  if (tile_named_by(file)) {
    try {
      return merge_tile(versions, file);
    } catch (const Error& error) {
      return left_as_ours(versions, utf8(file), error.diagnostics());
    }
  }
  Three<std::string> texts;
  for (const Side side : kSides) {
    texts[side] = decode_text(versions[side]);
    const FileKind kind = kind_of_file(versions[side]);
    if ((kind != FileKind::unknown && kind != FileKind::empty) || texts[side].find('\0') != std::string::npos) {
      return left_as_ours(versions, utf8(file), {});
    }
  }
  MergedFile merged = merge_text(texts, file);
  merged.bytes = encode_text(merged.bytes, encoding_model(versions));
  return merged;
}

}  // namespace croft::merging
