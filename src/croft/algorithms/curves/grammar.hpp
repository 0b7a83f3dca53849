#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "croft/core/hash.hpp"
#include "croft/core/vectors.hpp"

namespace croft {

/// A thing to lay along a curve, with X along it.
struct Module {
  std::string name;
  std::string asset;  ///< May be empty.
  /// How much of the curve it takes.
  Metres length = 1;
  /// About its pivot, and how deep it is from its front, which faces -Y.
  Box bounds;
  Metres depth = 0;
  bool stretches = true;
  /// It takes room, and gives no point.
  bool empty = false;
};

/// Which modules come in which order.
struct Rule {
  enum class Kind {
    single,    ///< One module.
    sequence,  ///< All parts in order, `count` times.
    choice,    ///< One part, by weight.
    fill,      ///< Its one part, which holds no fill, as often as there is room for.
  };

  Kind kind = Kind::single;
  std::size_t module_index = 0;
  std::size_t count = 1;
  /// As one part of a choice; above 0.
  double weight = 1;
  std::vector<Rule> parts;

  bool fills() const;
};

struct Grammar {
  std::vector<Module> modules;
  Rule rule;
};

struct Chosen {
  const Module* what = nullptr;
  /// From the span's id and its place in the rule, so that a longer span only adds to those of a shorter one.
  std::uint64_t id = 0;
};

struct Leeway {
  Metres length = 0;
  /// If so, modules come as near to the length as they can, and there is at least one. If not, they do not pass it:
  /// of those that no fill repeats, the longest are left out until the rest fit.
  bool nearest = true;
};

/// The modules for one span, in order. Where there are several fills, the shortest so far grows next.
std::vector<Chosen> choose_modules(const Grammar& grammar, Leeway room, std::uint64_t span_id, Random random);

}  // namespace croft
