#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace croft::expression {

struct Token {
  enum class Kind { number, text, name, parameter, wire, sign, end };

  Kind kind = Kind::end;
  /// Without quotes, `$` or `@`. The words `and`, `or` and `not` are signs.
  std::string text;
  double number = 0;
  std::size_t offset = 0, end = 0;
};

/// The last token is the end.
std::vector<Token> tokenize(std::string_view source);

/// The same, but it passes over what makes no sense.
std::vector<Token> tokenize_loosely(std::string_view source);

/// Throws an Error that quotes the source from `offset` on.
[[noreturn]] void fail_at(std::string_view source, std::size_t offset, std::string_view problem);

}  // namespace croft::expression
