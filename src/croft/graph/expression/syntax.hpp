#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace croft::expression {

/// A parsed expression. Operators are calls, named by their sign; a leading minus is "-" with one argument.
struct Syntax {
  enum class Kind {
    number,
    text,       ///< 'oak'
    name,       ///< x, density, an attribute
    parameter,  ///< $name
    wire,       ///< @name
    member,     ///< argument.name
    call,
  };

  Kind kind = Kind::number;
  std::string text;
  double number = 0;
  std::vector<Syntax> arguments;
  int depth = 0;
};

/// Throws an Error, with no location, that says where in the text the fault is.
Syntax parse(std::string_view source);

/// The names of all parts of that kind, in the order written.
std::vector<std::string> names_in(const Syntax& syntax, Syntax::Kind kind);

}  // namespace croft::expression
