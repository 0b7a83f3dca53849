#include "croft/formats/models/obj_lines.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/core/text.hpp"

namespace croft {
namespace {

// Also the bytes that some programs leave at the end of a file.
bool is_gap(char letter) { return static_cast<unsigned char>(letter) <= ' '; }

std::string_view without_gaps(std::string_view text) {
  text.remove_prefix(std::ranges::find_if_not(text, is_gap) - text.begin());
  while (!text.empty() && is_gap(text.back())) {
    text.remove_suffix(1);
  }
  return text;
}

std::string_view take_word(std::string_view& text) {
  const std::string_view word = text.substr(0, std::ranges::find_if(text, is_gap) - text.begin());
  text = without_gaps(text.substr(word.size()));
  return word;
}

}  // namespace

ObjLines::ObjLines(const std::filesystem::path& path, std::string_view bytes)
    : file_(utf8(path)), text_(decode_text(bytes)) {}

std::string_view ObjLines::take_line() {
  const std::string_view left = std::string_view(text_).substr(at_);
  const auto length =
      std::ranges::find_if(left, [](char letter) { return letter == '\n' || letter == '\r'; }) - left.begin();
  at_ = std::min(at_ + length + (left.substr(length).starts_with("\r\n") ? 2 : 1), text_.size());
  ++lines_taken_;
  return without_gaps(left.substr(0, length));
}

bool ObjLines::next() {
  do {
    if (at_ == text_.size()) {
      return false;
    }
    statement_ = take_line();
  } while (statement_.empty() || statement_[0] == '#');
  line_ = lines_taken_;
  for (std::size_t last = 0; statement_.back() == '\\' && statement_.find('#', last) == std::string::npos;) {
    statement_.back() = ' ';
    last = statement_.size();
    statement_ += take_line();
  }
  std::string_view left = without_gaps(statement_);
  keyword_ = in_lower_case(std::string(take_word(left)));
  rest_ = left;
  left = without_gaps(left.substr(0, left.find('#')));
  words_.clear();
  while (!left.empty()) {
    words_.push_back(take_word(left));
  }
  return true;
}

std::string ObjLines::rest(std::size_t first_word) const {
  std::string_view left = rest_;
  for (std::size_t word = 0; word < first_word; ++word) {
    take_word(left);
  }
  const bool is_quoted = left.size() > 1 && left.front() == '"' && left.find('"', 1) == left.size() - 1;
  return std::string(is_quoted ? left.substr(1, left.size() - 2) : left);
}

double ObjLines::number(std::size_t word) const {
  if (word >= words_.size()) {
    refuse(fmt::format("{} has too few numbers; the file may be cut off, so export it again", in_quotes(keyword_)));
  }
  const std::optional<double> value = obj_number(words_[word]);
  if (!value) {
    refuse(fmt::format("{} is not a number; write one such as -1.25, or export the file again",
                       in_quotes(words_[word].substr(0, 40))));
  }
  return *value;
}

std::optional<double> obj_number(std::string_view word) {
  std::string pointed;
  if (const std::size_t comma = word.find(','); comma != std::string_view::npos) {
    pointed = word;
    pointed[comma] = '.';
    word = pointed;
  }
  word.remove_prefix(word.starts_with('+') && !word.starts_with("+-") ? 1 : 0);
  double value = 0;
  const auto [end, problem] = std::from_chars(word.data(), word.data() + word.size(), value);
  const bool is_whole = problem == std::errc() && end == word.data() + word.size();
  return is_whole && std::isfinite(value) ? std::optional(value + 0.0) : std::nullopt;
}

}  // namespace croft
