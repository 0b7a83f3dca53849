#include "croft/graph/expression/tokens.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "croft/core/error.hpp"

namespace croft::expression {
namespace {

constexpr std::array<std::string_view, 18> kSigns{"<=", ">=", "==", "!=", "<", ">", "+", "-", "*",
                                                  "/",  "%",  "^",  "(",  ")", "[", "]", ",", "."};
// What other languages and word processors write, and our way to write it. The first that fits counts.
using Respelling = std::pair<std::string_view, std::string_view>;
constexpr auto kForeignSigns = std::to_array<Respelling>({
    // clang-format off
    {"**", "^"}, {"<>", "!="}, {"=<", "<="}, {"=>", ">="}, {"=", "=="}, {"&", "and"}, {"|", "or"}, {"!", "not"},
    {"?", "if(test, a, b)"}, {"−", "-"}, {"–", "-"}, {"×", "*"}, {"÷", "/"}, {"≤", "<="}, {"≥", ">="}, {"≠", "!="},
    {"“", "'"}, {"”", "'"}, {"‘", "'"}, {"’", "'"},
    // clang-format on
});
// The last comes with text copied from web pages.
constexpr std::array<std::string_view, 5> kSpaces{" ", "\t", "\r", "\n", "\u00a0"};

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

// Any letter beyond ASCII may be part of a name, unless it is a space or a foreign sign.
bool is_name_letter(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_' || is_digit(letter) ||
         static_cast<unsigned char>(letter) >= 0x80;
}

class Scanner {
 public:
  explicit Scanner(std::string_view source) : source_(source) {}

  Token next() {
    while (space_size() > 0) {
      at_ += space_size();
    }
    const std::size_t start = at_;
    Token token = at_ < source_.size() ? read() : Token{};
    token.offset = start;
    token.end = at_;
    return token;
  }

  Token next_that_makes_sense() {
    for (std::size_t start = at_;; at_ = ++start) {
      try {
        return next();
      } catch (const Error&) {  // NOLINT(bugprone-empty-catch): it goes on from the next letter.
      }
    }
  }

 private:
  char peek(std::size_t ahead = 0) const { return at_ + ahead < source_.size() ? source_[at_ + ahead] : '\0'; }

  bool at(std::string_view text) const { return source_.substr(at_).starts_with(text); }

  std::size_t space_size() const {
    const auto found = std::ranges::find_if(kSpaces, [&](std::string_view space) { return at(space); });
    return found != kSpaces.end() ? found->size() : 0;
  }

  // Empty unless a foreign sign comes next.
  std::string_view our_spelling() const {
    const auto found = std::ranges::find_if(kForeignSigns, [&](const Respelling& sign) { return at(sign.first); });
    return found == kForeignSigns.end() || at("==") || at("!=") ? "" : found->second;
  }

  Token read() {
    if (const std::string_view ours = our_spelling(); !ours.empty()) {
      fail_at(source_, at_, fmt::format("write `{}` here", ours));
    }
    const char first = peek();
    if (is_digit(first) || (first == '.' && is_digit(peek(1)))) {
      return read_number();
    }
    if (first == '\'' || first == '"') {
      return {Token::Kind::text, read_quoted()};
    }
    if (first == '$' || first == '@') {
      ++at_;
      return {first == '$' ? Token::Kind::parameter : Token::Kind::wire, read_name()};
    }
    if (first == '`' || is_name_letter(first)) {
      std::string name = read_name();
      const bool is_sign = first != '`' && (name == "and" || name == "or" || name == "not");
      return {is_sign ? Token::Kind::sign : Token::Kind::name, std::move(name)};
    }
    return read_sign();
  }

  Token read_number() {
    Token token{Token::Kind::number};
    const auto [end, problem] = std::from_chars(source_.data() + at_, source_.data() + source_.size(), token.number);
    if (problem != std::errc()) {
      fail_at(source_, at_, "this number is out of range");
    }
    at_ = static_cast<std::size_t>(end - source_.data());
    return token;
  }

  // A quote inside is written twice.
  std::string read_quoted() {
    const std::size_t start = at_;
    const char quote = source_[at_++];
    std::string text;
    for (; peek() != quote || peek(1) == quote; at_ += peek() == quote ? 2 : 1) {
      if (at_ >= source_.size()) {
        fail_at(source_, start, fmt::format("this quote is never closed; add {}", quote));
      }
      text += peek();
    }
    ++at_;
    return text;
  }

  std::string read_name() {
    if (peek() == '`') {
      return read_quoted();
    }
    const std::size_t start = at_;
    while (is_name_letter(peek()) && space_size() == 0 && our_spelling().empty()) {
      ++at_;
    }
    if (at_ == start) {
      fail_at(source_, start - 1, "a name must follow");
    }
    return std::string(source_.substr(start, at_ - start));
  }

  Token read_sign() {
    for (const std::string_view sign : kSigns) {
      if (at(sign)) {
        at_ += sign.size();
        return {Token::Kind::sign, std::string(sign)};
      }
    }
    fail_at(source_, at_, "this sign has no meaning; remove it");
  }

  std::string_view source_;
  std::size_t at_ = 0;
};

}  // namespace

std::vector<Token> tokenize(std::string_view source) {
  Scanner scanner(source);
  std::vector<Token> tokens{scanner.next()};
  while (tokens.back().kind != Token::Kind::end) {
    tokens.push_back(scanner.next());
  }
  return tokens;
}

std::vector<Token> tokenize_loosely(std::string_view source) {
  Scanner scanner(source);
  std::vector<Token> tokens{scanner.next_that_makes_sense()};
  while (tokens.back().kind != Token::Kind::end) {
    tokens.push_back(scanner.next_that_makes_sense());
  }
  return tokens;
}

void fail_at(std::string_view source, std::size_t offset, std::string_view problem) {
  if (offset >= source.size()) {
    throw Error(fmt::format("at the end, {}", problem));
  }
  // A short quotation, which does not stop inside a letter.
  std::size_t end = std::min(offset + 24, source.size());
  while (end < source.size() && (static_cast<unsigned char>(source[end]) & 0xc0) == 0x80) {
    ++end;
  }
  throw Error(
      fmt::format(R"(at "{}{}", {})", source.substr(offset, end - offset), end < source.size() ? "..." : "", problem));
}

}  // namespace croft::expression
