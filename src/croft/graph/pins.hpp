#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "croft/graph/layout.hpp"
#include "croft/graph/setting.hpp"

namespace croft {

/// How a node treats the items on an input.
enum class Items {
  joined,    ///< As one.
  each,      ///< It runs once for each, and gives an item for each.
  together,  ///< As one, but each point goes back to its own item afterwards.
};

enum class ParamKind {
  number,
  integer,
  boolean,
  range,
  vec2,
  vec3,
  region,
  text,
  file,
  choice,
  expression,
  expressions,
  weights,
  texts,
  places,
  ramp,
  data,
};

/// A path, already joined to the folder of the file that names it.
struct FilePath {
  std::string path;
};

/// These are compiled with `Setup::formula`.
struct Expression {};
struct NamedExpressions {};

struct Weight {
  std::string name;
  double weight = 1;
  Location where;
};
using Weights = std::vector<Weight>;

using Texts = std::vector<std::string>;

/// Written [x, y], [x, y, z], or { at = [x, y, z], ... } with more about it.
struct Place {
  Vec3 at;
  /// A map of that more, which may be empty. It has the place's line.
  Setting details;
};
using Places = std::vector<Place>;

/// Written [[from, to], ...], where each `to` is a number, or each a vector.
struct Ramp {
  struct Stop {
    double from = 0;
    Vec3 to;  ///< A number is in all three parts.
  };

  std::vector<Stop> stops;  ///< At least one, in order. Two with one `from` make a step.
  bool of_vectors = false;
};

/// Up to three numbers.
struct Initial {
  std::array<double, 3> numbers{};
  std::size_t count = 0;

  constexpr Initial() = default;
  constexpr Initial(double a) : numbers{a}, count(1) {}
  constexpr Initial(double a, double b) : numbers{a, b}, count(2) {}
  constexpr Initial(double a, double b, double c) : numbers{a, b, c}, count(3) {}
};

struct PinOptions {
  Initial initial;
  /// The limits of every number in it.
  double min = -1e9, max = 1e9;
  std::string_view unit;
  /// For a pin with no initial value that may still be left out: what happens then.
  std::string_view otherwise;
  /// Whether one number may stand for all parts of a vector.
  bool uniform = false;
  Items items = Items::joined;
  /// For an input other than the main one: whether its items stay apart. See `Setup::items`.
  bool listed = false;
  /// For a text: whether it names a subgraph or a script, to be built by `Setup::prefab`.
  bool names_prefab = false;
  /// For a text that names an attribute: the input that has it.
  std::string_view attribute_of;
  /// For an input of a routing node: whether its wires are planned only when taken. It may then be a map of wires.
  bool lazy = false;
  /// For a parameter that is a `Setting`, which the node itself checks: its form, in words.
  std::string_view form;
  /// For such a parameter: whether it holds only numbers, so that every text in it is an expression.
  bool of_numbers = false;
  /// For a parameter of a subgraph: its default, which may be of any form.
  const Setting* declared = nullptr;
};

/// An input, an output or a parameter. Its declaration is all that validation and the reference know of it.
struct Pin {
  enum class Role { input, output, parameter };

  Role role;
  std::string_view name;
  std::string_view doc;
  PinOptions options;
  unsigned kinds = 0;  ///< Of a wire: a bit for each DataKind that it may carry.
  ParamKind param_kind = ParamKind::number;
  std::span<const std::string_view> choices;

  constexpr bool carries(DataKind kind) const { return (kinds >> static_cast<unsigned>(kind) & 1) != 0; }
  constexpr bool is_main() const { return options.items != Items::joined; }
  constexpr bool is_required() const {
    return role != Role::output && options.initial.count == 0 && options.otherwise.empty() && choices.empty();
  }
};

/// Where T comes among the types, which must hold it.
template <class T, class... Types>
constexpr unsigned place_among() {
  static_assert((std::is_same_v<T, Types> || ...));
  unsigned place = 0;
  static_cast<void>(((std::is_same_v<T, Types> ? false : (++place, true)) && ...));
  return place;
}

template <class T, class... Types>
constexpr unsigned kind_bit(const std::variant<Types...>* /*data*/) {
  return 1U << place_among<T, Types...>();
}

template <class... Types>
constexpr unsigned kKindBits = (kind_bit<Types>(static_cast<const Data*>(nullptr)) | ...);

template <class... Types>
struct Input : Pin {
  constexpr Input(std::string_view pin_name, std::string_view pin_doc, PinOptions pin_options = {})
      : Pin{Role::input, pin_name, pin_doc, pin_options, kKindBits<Types...>} {}
};

/// Where it may carry several kinds, it carries that of the main input.
template <class... Types>
struct Output : Pin {
  constexpr Output(std::string_view pin_name, std::string_view pin_doc)
      : Pin{Role::output, pin_name, pin_doc, {}, kKindBits<Types...>} {}
};

using AnyInput = Input<Points, Raster, Table, Curves, Meshes>;
using AnyOutput = Output<Points, Raster, Table, Curves, Meshes>;

template <class T>
struct Param : Pin {
  constexpr Param(std::string_view pin_name, std::string_view pin_doc, PinOptions pin_options = {})
      : Pin{Role::parameter, pin_name, pin_doc, pin_options, 0, kKind} {}

 private:
  // In the order of ParamKind.
  static constexpr auto kKind =
      static_cast<ParamKind>(place_among<T, double, int, bool, Range, Vec2, Vec3, Region, std::string, FilePath, void,
                                         Expression, NamedExpressions, Weights, Texts, Places, Ramp, Setting>());
};

/// One of a few words, in the order of the enumeration. The first is the default.
template <class Enum>
struct Choice : Pin {
  constexpr Choice(std::string_view pin_name, std::string_view pin_doc, std::span<const std::string_view> words)
      : Pin{Role::parameter, pin_name, pin_doc, {}, 0, ParamKind::choice, words} {}
};

}  // namespace croft
