#include "croft/graph/expression/functions.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "croft/core/error.hpp"
#include "croft/core/maths.hpp"
#include "croft/core/spelling.hpp"

namespace croft::expression {
namespace {

// A scalar that knows its builder, so that the definitions below read as formulas.
struct Number {
  ProgramBuilder* builder = nullptr;
  Scalar scalar;

  Number same(double value) const { return {builder, builder->constant(value)}; }
  Number with(Op op) const { return {builder, builder->apply(op, scalar)}; }
  Number with(Op op, Number other) const { return {builder, builder->apply(op, scalar, other.scalar)}; }
  Number choose(Number yes, Number no) const {
    return {builder, builder->apply(Op::select, scalar, yes.scalar, no.scalar)};
  }
  Number truth() const { return with(Op::not_equal, same(0)); }
  Number clamped(Number low, Number high) const { return with(Op::max, low).with(Op::min, high); }
  Number negated() const { return same(0).with(Op::subtract, *this); }
};

Number operator+(Number a, Number b) { return a.with(Op::add, b); }
Number operator-(Number a, Number b) { return a.with(Op::subtract, b); }
Number operator*(Number a, Number b) { return a.with(Op::multiply, b); }
Number operator/(Number a, Number b) { return a.with(Op::divide, b); }

using Parts = std::vector<Number>;
using In = const Parts&;

// With equal edges it is a step, which is still 0 at the edge itself.
Number smoothstep(In v) {
  const Number t = ((v[2] - v[0]) / (v[1] - v[0])).clamped(v[0].same(0), v[0].same(1));
  return t * t * (t.same(3) - t.same(2) * t);
}

// Halves go up, so that every step is equally wide. Adding a half first would itself round.
Number nearest_whole(In v) {
  const Number below = v[0].with(Op::floor);
  return below + below.same(0.5).with(Op::less_equal, v[0] - below);
}

template <Op Which>
Number unary(In v) {
  return v[0].with(Which);
}

template <Op Which>
Number binary(In v) {
  return v[0].with(Which, v[1]);
}

enum class Gives { number, whole, whole_from_whole, truth };

// Functions of numbers. All but those that give a truth also work on vectors, axis by axis.
struct OnNumbers {
  std::string_view name;
  std::size_t arity;
  Gives gives;
  Number (*define)(In);
};

constexpr auto kOnNumbers = std::to_array<OnNumbers>({
    {"+", 2, Gives::whole_from_whole, binary<Op::add>},
    {"-", 2, Gives::whole_from_whole, binary<Op::subtract>},
    {"-", 1, Gives::whole_from_whole, [](In v) { return v[0].negated(); }},
    {"*", 2, Gives::whole_from_whole, binary<Op::multiply>},
    {"/", 2, Gives::number, binary<Op::divide>},
    {"%", 2, Gives::whole_from_whole, [](In v) { return v[0] - v[1] * (v[0] / v[1]).with(Op::floor); }},
    {"^", 2, Gives::number, binary<Op::pow>},
    {"<", 2, Gives::truth, binary<Op::less>},
    {"<=", 2, Gives::truth, binary<Op::less_equal>},
    {">", 2, Gives::truth, [](In v) { return v[1].with(Op::less, v[0]); }},
    {">=", 2, Gives::truth, [](In v) { return v[1].with(Op::less_equal, v[0]); }},
    {"and", 2, Gives::truth, [](In v) { return v[0].choose(v[1].truth(), v[0].same(0)); }},
    {"or", 2, Gives::truth, [](In v) { return v[0].choose(v[0].same(1), v[1].truth()); }},
    {"not", 1, Gives::truth, [](In v) { return v[0].with(Op::equal, v[0].same(0)); }},
    {"min", 2, Gives::whole_from_whole, binary<Op::min>},
    {"max", 2, Gives::whole_from_whole, binary<Op::max>},
    {"abs", 1, Gives::whole_from_whole, unary<Op::abs>},
    {"sign", 1, Gives::whole,
     [](In v) { return v[0].same(0).with(Op::less, v[0]) - v[0].with(Op::less, v[0].same(0)); }},
    {"clamp", 3, Gives::whole_from_whole, [](In v) { return v[0].clamped(v[1], v[2]); }},
    {"lerp", 3, Gives::number, [](In v) { return v[0] + (v[1] - v[0]) * v[2]; }},
    {"smoothstep", 3, Gives::number, smoothstep},
    {"floor", 1, Gives::whole, unary<Op::floor>},
    {"ceil", 1, Gives::whole, [](In v) { return v[0].negated().with(Op::floor).negated(); }},
    {"round", 1, Gives::whole, nearest_whole},
    {"sqrt", 1, Gives::number, unary<Op::sqrt>},
    {"pow", 2, Gives::number, binary<Op::pow>},
    {"exp", 1, Gives::number, unary<Op::exp>},
    {"log", 1, Gives::number, unary<Op::log>},
    {"sin", 1, Gives::number, unary<Op::sin>},
    {"cos", 1, Gives::number, unary<Op::cos>},
    {"tan", 1, Gives::number, unary<Op::tan>},
    {"asin", 1, Gives::number, unary<Op::asin>},
    {"acos", 1, Gives::number, unary<Op::acos>},
    {"atan", 1, Gives::number, [](In v) { return v[0].with(Op::atan2, v[0].same(1)); }},
    {"atan2", 2, Gives::number, binary<Op::atan2>},
    {"radians", 1, Gives::number, [](In v) { return v[0] / v[0].same(kDegreesPerRadian); }},
    {"degrees", 1, Gives::number, [](In v) { return v[0] * v[0].same(kDegreesPerRadian); }},
});

Number dot_of(In a, In b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

Parts cross_of(In a, In b) { return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]}; }

Parts direction_of(In a) {
  const Number size = dot_of(a, a).with(Op::sqrt);
  const Number divisor = size.choose(size, size.same(1));
  return {a[0] / divisor, a[1] / divisor, a[2] / divisor};
}

Parts turn_after(In a, In b) {
  const Parts across = cross_of(a, b);
  const auto axis = [&](std::size_t i) { return a[3] * b[i] + b[3] * a[i] + across[i]; };
  return {axis(0), axis(1), axis(2), a[3] * b[3] - dot_of(a, b)};
}

Parts turned_vector(In q, In v) {
  const Parts swing = cross_of(q, {v[0] + v[0], v[1] + v[1], v[2] + v[2]});
  const Parts across = cross_of(q, swing);
  const auto axis = [&](std::size_t i) { return v[i] + swing[i] * q[3] + across[i]; };
  return {axis(0), axis(1), axis(2)};
}

Parts turn_by_angles(In degrees) {
  const Number zero = degrees[0].same(0);
  Parts whole{zero, zero, zero, zero.same(1)};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const Number half = degrees[axis] / zero.same(2 * kDegreesPerRadian);
    Parts turn{zero, zero, zero, half.with(Op::cos)};
    turn[axis] = half.with(Op::sin);
    whole = turn_after(turn, whole);
  }
  return whole;
}

using Arguments = const std::vector<Parts>&;

// Functions of particular types, a letter for each argument: number, vector or rotation.
struct OnTypes {
  std::string_view name;
  std::string_view takes;
  ValueType gives;
  Parts (*define)(Arguments);
};

constexpr auto kOnTypes = std::to_array<OnTypes>({
    {"vector", "nnn", ValueType::vector, [](Arguments v) { return Parts{v[0][0], v[1][0], v[2][0]}; }},
    {"dot", "vv", ValueType::number, [](Arguments v) { return Parts{dot_of(v[0], v[1])}; }},
    {"cross", "vv", ValueType::vector, [](Arguments v) { return cross_of(v[0], v[1]); }},
    {"length", "v", ValueType::number, [](Arguments v) { return Parts{dot_of(v[0], v[0]).with(Op::sqrt)}; }},
    {"normalize", "v", ValueType::vector, [](Arguments v) { return direction_of(v[0]); }},
    {"angles", "nnn", ValueType::rotation, [](Arguments v) { return turn_by_angles({v[0][0], v[1][0], v[2][0]}); }},
    {"inverse", "r", ValueType::rotation,
     [](Arguments v) { return Parts{v[0][0].negated(), v[0][1].negated(), v[0][2].negated(), v[0][3]}; }},
    {"*", "rr", ValueType::rotation, [](Arguments v) { return turn_after(v[0], v[1]); }},
    {"*", "rv", ValueType::vector, [](Arguments v) { return turned_vector(v[0], v[1]); }},
});

constexpr std::string_view kTypeLetters = "nnnvrs";

// One call, with its arguments' types spelt out in those letters.
struct Call {
  std::string_view name;
  std::span<const Term> terms;
  std::string letters;
  std::vector<Parts> arguments;
};

Term term_of(ValueType type, In parts) {
  Term term{type};
  std::ranges::transform(parts, term.parts.begin(), &Number::scalar);
  return term;
}

std::optional<Term> call_on_numbers(const Call& call, const OnNumbers& function) {
  if (call.letters.find_first_not_of(function.gives == Gives::truth ? "n" : "nv") != std::string::npos) {
    return std::nullopt;
  }
  ValueType type = function.gives == Gives::truth ? ValueType::boolean : ValueType::integer;
  const bool all_whole =
      std::ranges::all_of(call.terms, [](const Term& term) { return term.type < ValueType::number; });
  if (function.gives == Gives::number || (function.gives == Gives::whole_from_whole && !all_whole)) {
    type = ValueType::number;
  }
  type = call.letters.find('v') != std::string::npos ? ValueType::vector : type;
  Parts result;
  for (std::size_t axis = 0; axis < part_count(type); ++axis) {
    Parts operands;
    for (In argument : call.arguments) {
      operands.push_back(argument[axis % argument.size()]);
    }
    result.push_back(function.define(operands));
  }
  return term_of(type, result);
}

// Choice and equality work on any two values of one type.
std::optional<Term> call_on_any(const Call& call) {
  const auto& v = call.arguments;
  if (call.name == "if" && v.size() == 3 && call.letters[0] == 'n' && call.letters[1] == call.letters[2]) {
    Parts chosen(v[1].size());
    std::ranges::transform(v[1], v[2], chosen.begin(), [&](Number yes, Number no) { return v[0][0].choose(yes, no); });
    return term_of(std::max(call.terms[1].type, call.terms[2].type), chosen);
  }
  if ((call.name == "==" || call.name == "!=") && call.letters[0] == call.letters[1]) {
    const bool equal = call.name == "==";
    Number all = v[0][0].with(equal ? Op::equal : Op::not_equal, v[1][0]);
    for (std::size_t part = 1; part < v[0].size(); ++part) {
      all = all.with(equal ? Op::min : Op::max, v[0][part].with(equal ? Op::equal : Op::not_equal, v[1][part]));
    }
    return term_of(ValueType::boolean, {all});
  }
  return std::nullopt;
}

// What a function takes, for the message when it is given something else. Empty if there is no such function.
std::string usage_of(std::string_view name) {
  if (name == "if" || name == "==" || name == "!=") {
    return name == "if" ? "a test and two values of one type" : "two values of one type";
  }
  if (const auto found = std::ranges::find(kOnNumbers, name, &OnNumbers::name); found != kOnNumbers.end()) {
    return fmt::format("{} number{}{}", found->arity, found->arity > 1 ? "s" : "",
                       name == "min" || name == "max" ? " or more" : "");
  }
  std::vector<std::string_view> types;
  if (const auto found = std::ranges::find(kOnTypes, name, &OnTypes::name); found != kOnTypes.end()) {
    for (const char letter : found->takes) {
      types.push_back(type_name(static_cast<ValueType>(kTypeLetters.rfind(letter))));
    }
  }
  return types.empty() ? "" : fmt::format("({})", fmt::join(types, ", "));
}

}  // namespace

Term call(ProgramBuilder& builder, std::string_view name, std::span<const Term> arguments) {
  if ((name == "min" || name == "max") && arguments.size() > 2) {
    Term so_far = arguments[0];
    for (const Term& next : arguments.subspan(1)) {
      so_far = call(builder, name, std::array{so_far, next});
    }
    return so_far;
  }
  Call made{name, arguments};
  std::vector<std::string_view> types;
  for (const Term& term : arguments) {
    made.letters += kTypeLetters[static_cast<std::size_t>(term.type)];
    types.push_back(type_name(term.type));
    Parts& parts = made.arguments.emplace_back();
    for (std::size_t part = 0; part < part_count(term.type); ++part) {
      parts.push_back({&builder, term.parts[part]});
    }
  }
  std::optional<Term> result = call_on_any(made);
  for (const OnTypes& function : kOnTypes) {
    if (function.name == name && function.takes == made.letters) {
      result = term_of(function.gives, function.define(made.arguments));
    }
  }
  for (const OnNumbers& function : kOnNumbers) {
    if (!result && function.name == name && function.arity == arguments.size()) {
      result = call_on_numbers(made, function);
    }
  }
  if (result) {
    return *result;
  }
  const std::string usage = usage_of(name);
  throw Error(usage.empty()
                  ? fmt::format("there is no function {}; {}", in_quotes(name), suggest(name, function_names()))
                  : fmt::format("`{}` takes {}, not ({})", name, usage, fmt::join(types, ", ")));
}

std::vector<std::string> function_names() {
  std::vector<std::string> names{"if", "random"};
  const auto add = [&](std::string_view name) {
    if (name[0] >= 'a' && name != "and" && name != "or" && name != "not") {
      names.emplace_back(name);
    }
  };
  std::ranges::for_each(kOnNumbers, add, &OnNumbers::name);
  std::ranges::for_each(kOnTypes, add, &OnTypes::name);
  return names;
}

}  // namespace croft::expression
