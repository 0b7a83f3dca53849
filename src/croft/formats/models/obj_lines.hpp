#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "croft/core/error.hpp"

namespace croft {

/// The statements of an OBJ or an MTL file: a keyword and its words. It takes any line ending and encoding, and joins a
/// line that ends in a backslash to the next.
class ObjLines {
 public:
  ObjLines(const std::filesystem::path& path, std::string_view bytes);

  /// Moves to the next statement, if there is one.
  bool next();

  /// In lower case.
  const std::string& keyword() const { return keyword_; }
  /// Those after the keyword, up to any comment.
  const std::vector<std::string_view>& words() const { return words_; }
  /// All from that word on, as for a name, which may hold spaces and "#".
  std::string rest(std::size_t first_word = 0) const;
  /// Throws an Error unless there is such a word and it is a finite number.
  double number(std::size_t word) const;

  /// Whether it holds a number such as 1.#QNAN, which reads as 1 and a comment.
  bool has_windows_nan() const { return rest_.find(".#") != std::string_view::npos; }

  int line() const { return line_; }
  Location place() const { return {file_, line_}; }
  [[noreturn]] void refuse(std::string problem) const { throw Error(place(), std::move(problem)); }

 private:
  std::string_view take_line();

  std::string file_, text_;
  std::size_t at_ = 0;
  int lines_taken_ = 0, line_ = 0;
  std::string statement_, keyword_;
  std::string_view rest_;
  std::vector<std::string_view> words_;
};

/// With a point, or with the comma that some exporters take from their locale. Nothing unless it is finite.
std::optional<double> obj_number(std::string_view word);

}  // namespace croft
