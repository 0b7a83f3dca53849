#include "croft/graph/expression/syntax.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "croft/graph/expression/tokens.hpp"

namespace croft::expression {
namespace {

// Parsing and compiling recurse, so these bound the stack.
constexpr int kDeepestNesting = 200;
constexpr int kDeepestTree = 1000;
// Each `random()` takes a column, and each text a copy of those before it.
constexpr int kMostOperands = 20'000;

// Higher levels bind tighter.
enum Level { or_level = 1, and_level, not_level, comparison_level, sum_level, product_level, minus_level, power_level };

constexpr std::array<std::pair<std::string_view, Level>, 14> kInfixLevels{{
    {"or", or_level},
    {"and", and_level},
    {"<", comparison_level},
    {"<=", comparison_level},
    {">", comparison_level},
    {">=", comparison_level},
    {"==", comparison_level},
    {"!=", comparison_level},
    {"+", sum_level},
    {"-", sum_level},
    {"*", product_level},
    {"/", product_level},
    {"%", product_level},
    {"^", power_level},
}};

class Parser {
 public:
  explicit Parser(std::string_view source) : source_(source), tokens_(tokenize(source)) {}

  Syntax whole() {
    Syntax syntax = from_level(or_level);
    if (next().kind != Token::Kind::end) {
      fail("an operator or the end is expected");
    }
    return syntax;
  }

 private:
  const Token& next() const { return tokens_[at_]; }
  [[noreturn]] void fail(std::string_view problem) const { fail_at(source_, next().offset, problem); }

  bool take(std::string_view sign) {
    const bool found = next().kind == Token::Kind::sign && next().text == sign;
    at_ += found ? 1 : 0;
    return found;
  }

  int infix_level() const {
    const auto found = std::ranges::find(kInfixLevels, next().text, &decltype(kInfixLevels)::value_type::first);
    return next().kind == Token::Kind::sign && found != kInfixLevels.end() ? found->second : 0;
  }

  void adopt(Syntax& parent, Syntax argument) {
    parent.depth = std::max(parent.depth, argument.depth + 1);
    parent.arguments.push_back(std::move(argument));
    if (parent.depth > kDeepestTree) {
      fail(fmt::format("the expression is too long, with more than {} operations in a row; split it over several nodes",
                       kDeepestTree));
    }
    if (++operands_ > kMostOperands) {
      fail(fmt::format("the expression is too long, with more than {} operands; split it over several nodes",
                       kMostOperands));
    }
  }

  Syntax applied(Syntax::Kind kind, std::string name, Syntax argument) {
    Syntax parent{kind, std::move(name)};
    adopt(parent, std::move(argument));
    return parent;
  }

  Syntax from_level(int lowest) {
    if (++nesting_ > kDeepestNesting) {
      fail(fmt::format("the expression is nested too deeply, more than {} levels; split it over several nodes",
                       kDeepestNesting));
    }
    Syntax left = prefixed();
    for (int level = infix_level(); level >= lowest; level = infix_level()) {
      left = applied(Syntax::Kind::call, tokens_[at_++].text, std::move(left));
      adopt(left, from_level(level == power_level ? minus_level : level + 1));
      if (level == comparison_level && infix_level() == comparison_level) {
        fail("comparisons do not chain; write a < b and b < c");
      }
    }
    --nesting_;
    return left;
  }

  Syntax prefixed() {
    if (take("not")) {
      return applied(Syntax::Kind::call, "not", from_level(not_level));
    }
    if (take("-")) {
      return applied(Syntax::Kind::call, "-", from_level(minus_level));
    }
    if (take("+")) {
      return from_level(minus_level);
    }
    Syntax value = plain();
    while (take(".")) {
      if (next().kind != Token::Kind::name) {
        fail("a name is expected after the dot");
      }
      value = applied(Syntax::Kind::member, tokens_[at_++].text, std::move(value));
    }
    return value;
  }

  Syntax plain() {
    if (take("(")) {
      Syntax inner = from_level(or_level);
      if (!take(")")) {
        fail("an operator or ) is expected");
      }
      return inner;
    }
    if (take("[")) {
      return call("vector", "]");
    }
    if (next().kind == Token::Kind::sign || next().kind == Token::Kind::end) {
      fail("a number, a name or ( is expected");
    }
    const Token& token = tokens_[at_++];
    switch (token.kind) {
      case Token::Kind::number:
        return {Syntax::Kind::number, "", token.number};
      case Token::Kind::text:
        return {Syntax::Kind::text, token.text};
      case Token::Kind::parameter:
        return {Syntax::Kind::parameter, token.text};
      case Token::Kind::wire:
        return {Syntax::Kind::wire, token.text};
      default:
        return take("(") ? call(token.text, ")") : Syntax{Syntax::Kind::name, token.text};
    }
  }

  Syntax call(std::string name, std::string_view closer) {
    Syntax syntax{Syntax::Kind::call, std::move(name)};
    while (!take(closer)) {
      if (!syntax.arguments.empty() && !take(",")) {
        fail(fmt::format("a comma or {} is expected", closer));
      }
      adopt(syntax, from_level(or_level));
    }
    return syntax;
  }

  std::string_view source_;
  std::vector<Token> tokens_;
  std::size_t at_ = 0;
  int nesting_ = 0, operands_ = 0;
};

void collect_names(const Syntax& syntax, Syntax::Kind kind, std::vector<std::string>& names) {
  if (syntax.kind == kind) {
    names.push_back(syntax.text);
  }
  for (const Syntax& argument : syntax.arguments) {
    collect_names(argument, kind, names);
  }
}

}  // namespace

Syntax parse(std::string_view source) { return Parser(source).whole(); }

std::vector<std::string> names_in(const Syntax& syntax, Syntax::Kind kind) {
  std::vector<std::string> names;
  collect_names(syntax, kind, names);
  return names;
}

}  // namespace croft::expression
