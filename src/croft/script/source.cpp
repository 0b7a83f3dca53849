#include "croft/script/source.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/core/error.hpp"
#include "croft/core/text.hpp"

namespace croft::script {
namespace {

constexpr std::size_t kNone = std::string_view::npos;
constexpr std::size_t kLargestScript = std::size_t{16} << 20;

bool is_word_letter(char letter) {
  return letter == '_' || (letter >= '0' && letter <= '9') || ((letter | 0x20) >= 'a' && (letter | 0x20) <= 'z');
}

// Of a text that starts with [[ or [=[ and so on; 0 for any other.
std::size_t long_bracket_size(std::string_view text) {
  const std::size_t second = text.starts_with('[') ? text.find_first_not_of('=', 1) : kNone;
  if (second == kNone || text[second] != '[') {
    return 0;
  }
  const std::size_t end = text.find("]" + std::string(second - 1, '=') + "]", second);
  return end == kNone ? text.size() : end + second + 1;
}

std::size_t token_size(std::string_view text) {
  if (text.starts_with("--")) {
    const std::size_t block = long_bracket_size(text.substr(2));
    return block > 0 ? block + 2 : std::min(text.find_first_of("\r\n"), text.size());
  }
  if (text[0] == '"' || text[0] == '\'') {
    std::size_t end = 1;
    while (end < text.size() && text[end] != text[0]) {
      end += text[end] == '\\' ? 2 : 1;
    }
    return std::min(end + 1, text.size());
  }
  if (is_word_letter(text[0])) {
    return std::ranges::find_if_not(text, is_word_letter) - text.begin();
  }
  return text.starts_with("==") ? 2 : std::max<std::size_t>(long_bracket_size(text), 1);
}

struct Token {
  std::string_view text;
  int line = 0;
};

void note_assignments(const std::vector<Token>& tokens, Source& source) {
  // The surest come first, for the line of an error. A name after a dot is mostly a field, but not after `...` or `0.`.
  for (const int doubt : {0, 1, 2}) {
    for (std::size_t at = 1; at + 1 < tokens.size(); ++at) {
      const std::string_view before = tokens[at - 1].text;
      const std::string_view after = tokens[at + 1].text;
      const bool assigns = after == "=" || after == "," || before == "function";
      const int own_doubt = before == "." ? 2 : after == "=" ? 0 : 1;
      if (assigns && own_doubt == doubt && is_word_letter(tokens[at].text[0]) && before != "local") {
        source.assignments[std::string(tokens[at].text)].push_back(tokens[at].line);
      }
    }
  }
}

}  // namespace

Source read_source(std::string file, std::string_view bytes) {
  if (bytes.size() > kLargestScript) {
    throw Error({file, 1},
                fmt::format("the script is larger than {} MiB; keep its data in a CSV, and take that as an input",
                            kLargestScript >> 20));
  }
  const std::string text = decode_text(bytes);
  Source source{std::move(file)};
  std::vector<Token> tokens;
  int line = 1;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view token = rest.substr(0, token_size(rest));
    rest.remove_prefix(token.size());
    source.text += token == "^" ? "^true^" : token;
    if (!token.starts_with("--") && static_cast<unsigned char>(token[0]) > ' ') {
      tokens.push_back({token, line});
    }
    line += static_cast<int>(std::ranges::count(token, '\n')) + (token == "\r" && !rest.starts_with('\n') ? 1 : 0);
  }
  note_assignments(tokens, source);
  return source;
}

}  // namespace croft::script
