#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "croft/core/hash.hpp"
#include "croft/graph/expression/program.hpp"
#include "croft/graph/expression/syntax.hpp"
#include "croft/graph/layout.hpp"
#include "croft/graph/setting.hpp"

namespace croft {

/// What `@name` stands for in an expression: a raster among the node's inputs, or a table's only row.
struct WireMeaning {
  std::optional<std::size_t> raster_input;
  Values value;
  /// Whether the name after the dot was an output or a column, and so is not a vector's part.
  bool took_member = false;
};

/// What the names in an expression mean. The functions throw an Error for a name that they do not know.
struct Vocabulary {
  /// Whose rows the expression is computed for. Null for a single value.
  const Layout* subject = nullptr;
  std::function<Setting(const std::string& name)> parameter;
  std::function<WireMeaning(const std::string& node, const std::string& member)> wire;
  Random random;
};

/// A compiled expression.
struct Formula {
  /// Where one of the program's input columns comes from.
  struct Source {
    enum class Kind { field, attribute, raster, random };

    Kind kind = Kind::field;
    std::uint64_t index = 0;  ///< The field, the attribute's part, the node's input, or the random key.
    std::string attribute;

    bool operator==(const Source&) const = default;
  };

  ValueType type = ValueType::number;
  expression::Program program;
  std::vector<Source> sources;
  SharedLexicon lexicon;
  Location where;
};

/// `source` is an expression's text, or a number, a boolean or a list of three as they stand. Throws an Error with no
/// location.
Formula compile(const Setting& source, const Vocabulary& vocabulary);

/// A formula's result. Where it was NaN or infinite it is 0, and `repaired` is set.
template <class T>
struct Computed {
  T result;
  bool repaired = false;
};

/// `inputs` are those of the node, and hold the rasters that the formula samples.
Computed<Values> compute(const Formula& formula, const Points& points, std::span<const Data> inputs);
/// `sample` gives the value at each point of the raster at one of the node's inputs.
Computed<Values> compute(const Formula& formula, const Points& points,
                         const std::function<Numbers(std::size_t input)>& sample);
Computed<Raster> compute(const Formula& formula, const Window& window, std::span<const Data> inputs);
Computed<Values> compute(const Formula& formula, const Table& table);

/// What to tell the user of a repaired result.
Diagnostic repair_warning(const Formula& formula);

}  // namespace croft
