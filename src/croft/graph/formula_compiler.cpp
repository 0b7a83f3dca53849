#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "croft/core/maths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/graph/built_ins.hpp"
#include "croft/graph/expression/functions.hpp"
#include "croft/graph/formula.hpp"

namespace croft {
namespace {

using expression::Syntax;
using expression::Term;

class Compiler {
 public:
  explicit Compiler(const Vocabulary& vocabulary) : vocabulary_(vocabulary) {}

  Formula compile(const Setting& source) {
    const Term result = written(source);
    const auto parts = std::span(result.parts).first(part_count(result.type));
    for (const expression::Scalar part : parts) {
      if (!std::isfinite(builder_.constant_value(part).value_or(0))) {
        throw Error("the result is not a number, or is infinite; look for a division by 0 or the root of a negative");
      }
    }
    return {result.type, builder_.finish(parts), sources_, lexicon_, source.where};
  }

 private:
  Term written(const Setting& source) {
    if (source.kind != Setting::Kind::list) {
      return source.is_text() ? term(expression::parse(source.text)) : literal(source);
    }
    return vector_of(source, &Compiler::written);
  }

  Term vector_of(const Setting& list, Term (Compiler::*part)(const Setting&)) {
    std::vector<Term> parts;
    parts.reserve(list.items.size());
    for (const Setting& item : list.items) {
      parts.push_back((this->*part)(item));
    }
    return call(builder_, "vector", parts);
  }

  Term literal(const Setting& setting) {
    switch (setting.kind) {
      case Setting::Kind::boolean:
        return {ValueType::boolean, {builder_.constant(setting.number)}};
      case Setting::Kind::integer:
      case Setting::Kind::number:
        return number(setting.number);
      case Setting::Kind::text:
        return constant(Values::of_text(setting.text));
      case Setting::Kind::list:
        return vector_of(setting, &Compiler::literal);
      default:
        throw Error(fmt::format("{} is a table; an expression needs a number, a text or a vector", setting.written()));
    }
  }

  Term number(double value) {
    if (!std::isfinite(value)) {
      throw Error(fmt::format("{} is not a finite number; give one", value));
    }
    return {value == std::floor(value) ? ValueType::integer : ValueType::number, {builder_.constant(value)}};
  }

  Term constant(const Values& values) {
    lexicon_ = merged(lexicon_, values.lexicon);
    Term term{values.type};
    for (std::size_t part = 0; part < part_count(values.type); ++part) {
      term.parts[part] = builder_.constant(values.parts[part][0]);
    }
    return term;
  }

  // The parts of a value come from sources with consecutive indices.
  Term input(ValueType type, Formula::Source source) {
    Term term{type};
    for (std::size_t part = 0; part < part_count(type); ++part, ++source.index) {
      const auto place = static_cast<std::size_t>(std::ranges::find(sources_, source) - sources_.begin());
      if (place == sources_.size()) {
        sources_.push_back(source);
      }
      term.parts[part] = builder_.input(place);
    }
    return term;
  }

  Term term(const Syntax& syntax) {
    switch (syntax.kind) {
      case Syntax::Kind::number:
        return number(syntax.number);
      case Syntax::Kind::text:
        return constant(Values::of_text(syntax.text));
      case Syntax::Kind::name:
        return named(syntax.text);
      case Syntax::Kind::parameter:
        return literal(vocabulary_.parameter(syntax.text));
      case Syntax::Kind::wire:
        return wired(syntax.text, "");
      case Syntax::Kind::member:
        return syntax.arguments[0].kind == Syntax::Kind::wire ? wired(syntax.arguments[0].text, syntax.text)
                                                              : part_of(term(syntax.arguments[0]), syntax.text);
      default:
        return called(syntax);
    }
  }

  Term called(const Syntax& syntax) {
    std::vector<Term> arguments;
    arguments.reserve(syntax.arguments.size() + 1);
    for (const Syntax& argument : syntax.arguments) {
      arguments.push_back(term(argument));
    }
    if (syntax.text != "random") {
      return call(builder_, syntax.text, arguments);
    }
    if (!arguments.empty() && arguments.size() != 2) {
      throw Error("write random() for a number from 0 to 1, or random(low, high)");
    }
    arguments.push_back(input(ValueType::number, {Formula::Source::Kind::random, vocabulary_.random.bits(++draws_)}));
    return arguments.size() == 1 ? arguments[0] : call(builder_, "lerp", arguments);
  }

  Term named(const std::string& name) {
    std::vector<std::string> known;
    if (const Layout* subject = vocabulary_.subject) {
      for (const auto& [attribute, type] : subject->attributes) {
        if (attribute == name) {
          return input(type, {Formula::Source::Kind::attribute, 0, name});
        }
        known.push_back(attribute);
      }
      for (const BuiltIn& built_in : built_ins()) {
        const bool in_plan = built_in.name == "x" || built_in.name == "y";
        if (subject->kind == DataKind::points || (subject->kind == DataKind::raster && in_plan)) {
          if (built_in.name == name) {
            return input(built_in.type, {Formula::Source::Kind::field, static_cast<std::uint64_t>(built_in.first)});
          }
          known.emplace_back(built_in.name);
        }
      }
    }
    if (name == "true" || name == "false") {
      return {ValueType::boolean, {builder_.constant(name == "true" ? 1 : 0)}};
    }
    if (name == "pi") {
      return number(kPi);
    }
    known.insert(known.end(), {"true", "false", "pi"});
    const std::string hint = suggest(name, known);
    throw Error(fmt::format("{0} means nothing here; {1}write @{2} for a node, ${2} for a parameter or '{2}' for text",
                            in_quotes(name), hint.ends_with('?') ? hint + " Or " : "", name));
  }

  Term wired(const std::string& node, const std::string& member) {
    const WireMeaning meaning = vocabulary_.wire(node, member);
    const Term whole = meaning.raster_input
                           ? input(ValueType::number, {Formula::Source::Kind::raster, *meaning.raster_input})
                           : constant(meaning.value);
    return member.empty() || meaning.took_member ? whole : part_of(whole, member);
  }

  static Term part_of(const Term& whole, const std::string& name) {
    const std::size_t part = name.size() == 1 ? kPartNames.find(name) : std::string::npos;
    if (part_count(whole.type) == 1 || part >= part_count(whole.type)) {
      throw Error(fmt::format("a {} has no part {}; a vector has x, y and z", type_name(whole.type), in_quotes(name)));
    }
    return {ValueType::number, {whole.parts[part]}};
  }

  const Vocabulary& vocabulary_;
  expression::ProgramBuilder builder_;
  std::vector<Formula::Source> sources_;
  SharedLexicon lexicon_;
  std::uint64_t draws_ = 0;
};

}  // namespace

Formula compile(const Setting& source, const Vocabulary& vocabulary) { return Compiler(vocabulary).compile(source); }

}  // namespace croft
