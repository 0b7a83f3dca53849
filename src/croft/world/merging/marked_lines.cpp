#include "croft/world/merging/marked_lines.hpp"

#include <algorithm>

#include "croft/core/text.hpp"
#include "croft/world/toml_spans.hpp"

namespace croft::merging {
namespace {

constexpr std::string_view kOursMarker = "<<<<<<< ours";

std::string lines_between(const Names& lines, std::size_t begin, std::size_t end) {
  std::string text;
  for (; begin < end; ++begin) {
    text += lines[begin];
  }
  return text;
}

}  // namespace

Names lines_in(std::string_view text) {
  Names lines;
  while (!text.empty()) {
    lines.emplace_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

std::string with_markers(std::string_view ours, std::string_view theirs) {
  const std::string_view ending = line_end_of(ours.empty() ? theirs : ours);
  const Names own = lines_in(ours);
  const Names others = lines_in(theirs);
  const Matches matches = matches_of(own, others);
  std::string text;
  const auto add = [&](std::string_view lines) {
    text.append(lines).append(lines.empty() || lines.ends_with('\n') ? "" : ending);
  };
  for (std::size_t line = 0, next = 0, next_other = 0; line <= own.size(); ++line) {
    if (line < own.size() && !matches[line]) {
      continue;
    }
    const std::size_t other = line < own.size() ? *matches[line] : others.size();
    if (next < line || next_other < other) {
      add(kOursMarker);
      add(lines_between(own, next, line));
      add("=======");
      add(lines_between(others, next_other, other));
      add(">>>>>>> theirs");
    }
    text += line < own.size() ? own[line] : "";
    next = line + 1;
    next_other = other + 1;
  }
  return text;
}

MarkedLines marked_lines(const Three<std::string>& texts) {
  const Three<Names> lines{lines_in(texts[kBase]), lines_in(texts[kOurs]), lines_in(texts[kTheirs])};
  const Matches in_ours = matches_of(lines[kBase], lines[kOurs]);
  const Matches in_theirs = matches_of(lines[kBase], lines[kTheirs]);
  MarkedLines merged;
  Three<std::size_t> next{};
  for (std::size_t line = 0; line <= lines[kBase].size(); ++line) {
    const bool is_end = line == lines[kBase].size();
    if (!is_end && (!in_ours[line] || !in_theirs[line])) {
      continue;
    }
    const Three<std::size_t> kept{line, is_end ? lines[kOurs].size() : *in_ours[line],
                                  is_end ? lines[kTheirs].size() : *in_theirs[line]};
    Three<std::string> run;
    for (const Side side : kSides) {
      run[side] = lines_between(lines[side], next[side], kept[side]);
      next[side] = kept[side] + 1;
    }
    const bool clashes = run[kOurs] != run[kBase] && run[kTheirs] != run[kBase] && run[kOurs] != run[kTheirs];
    merged.is_clean = merged.is_clean && !clashes;
    merged.text += clashes ? with_markers(run[kOurs], run[kTheirs]) : changed_one(run);
    merged.text += is_end ? "" : lines[kBase][line];
  }
  return merged;
}

int first_marker_line(std::string_view text) {
  const std::size_t above = text.find('\n' + std::string(kOursMarker));
  return text.starts_with(kOursMarker) || above == std::string_view::npos ? 1 : line_at(text, above + 1);
}

}  // namespace croft::merging
