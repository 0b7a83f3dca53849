#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "croft/graph/formula.hpp"
#include "croft/graph/parameters.hpp"
#include "croft/graph/step.hpp"
#include "croft/graph/world_settings.hpp"

namespace croft {

/// What the planner tells a node about the world around it.
class Surroundings {
 public:
  /// What `@node` or `@node.member` names: a raster, or a value from a table.
  struct Target {
    std::optional<Slot> raster;
    WireMeaning meaning;
  };

  virtual ~Surroundings() = default;

  virtual const WorldSettings& world() const = 0;
  virtual const Layout& layout(Slot slot) const = 0;
  virtual Setting parameter(const std::string& name) = 0;
  virtual Target target(const std::string& node, const std::string& member) = 0;
  virtual void warn(Diagnostic warning) = 0;
};

/// A node's settings, with parameters and wired values worked out, and checked.
struct SettledNode {
  std::uint64_t salt = 0;
  std::map<const Pin*, Setting> given;
};

/// A raster that points stand on, as one of a step's inputs.
struct SurfaceInput {
  double code = 0;  ///< What `Field::surface` holds for those points.
  std::size_t input = 0;
};

/// How a node describes a step before any of it is evaluated. Outputs start with the layout of the main input.
class Setup {
 public:
  Setup(Step& step, const SettledNode& node, Surroundings& surroundings)
      : step_(step), node_(node), surroundings_(surroundings) {}

  const WorldSettings& world() const { return surroundings_.world(); }
  /// Whether the user set or wired the pin.
  bool given(const Pin& pin) const { return node_.given.contains(&pin); }
  /// The user's setting, or else the initial one.
  Setting setting(const Pin& pin) const;
  Location place(const Pin& pin) const;

  template <class T>
  T operator[](const Param<T>& pin) const {
    return parameter_value<T>(setting(pin));
  }
  template <class T>
  T value_or(const Param<T>& pin, T otherwise) const {
    return given(pin) ? (*this)[pin] : otherwise;
  }
  template <class Enum>
  Enum operator[](const Choice<Enum>& pin) const {
    return static_cast<Enum>(choice_index(pin));
  }
  template <class... Types>
  const Layout& operator[](const Input<Types...>& pin) const {
    return surroundings_.layout(link(pin).from);
  }
  template <class... Types>
  Layout& operator[](const Output<Types...>& pin) {
    return step_.outputs[step_.output_index(pin)];
  }

  /// Its place in `Run::inputs`.
  std::size_t input_index(const Pin& input) const { return step_.input_index(input); }
  /// The name in a parameter, which must be that of an attribute of that type on the input.
  std::string attribute(const Param<std::string>& pin, const Pin& input, ValueType type) const;
  /// Returns what `read` does, and places its errors at the parameter that names the file.
  template <class Read>
  auto reading(const Pin& file, const Read& read) const {
    try {
      return read();
    } catch (const Error& error) {
      fail(file, error.what());
    }
  }

  /// Compiles an expression over the node's own points, samples or rows. Rasters that it samples become inputs.
  Formula formula(const Setting& source);
  /// The same for a parameter that must give a number.
  Formula numeric_formula(const Param<Expression>& pin);

  /// Declares that the input is read up to that far from each of the node's own points or samples.
  void reach(const Pin& input, Metres distance) { step_.inputs[step_.input_index(input)].reach = distance; }
  void halo(Metres distance) { step_.halo = distance; }
  /// Names the setting to point at if the node is asked for absurdly many points.
  void amount_is_set_by(const Pin& pin) { step_.amount_at = place(pin); }
  /// Makes this a whole-area node: `survey` runs once, and every tile can read what it returns.
  void survey(SurveyArea survey) { step_.survey = std::move(survey); }

  /// Notes that the output's points stand on the raster at that input. Returns their `Field::surface`.
  double stand_on(const Input<Raster>& surface, const Output<Points>& output);
  /// Adds the rasters that the main input's points stand on as inputs, each reaching that many samples.
  std::vector<SurfaceInput> surfaces(int samples);

  /// For ids. It does not depend on the world's seed.
  std::uint64_t salt() const { return node_.salt; }
  Random random(std::string_view purpose) const;

  [[noreturn]] void fail(const Pin& pin, std::string problem) const { throw Error(place(pin), std::move(problem)); }
  void warn(const Pin& pin, std::string_view problem) const;

 private:
  const Link& link(const Pin& pin) const;
  std::size_t choice_index(const Pin& pin) const;
  std::size_t sampled_input(Slot raster);

  Step& step_;
  const SettledNode& node_;
  Surroundings& surroundings_;
};

/// The random numbers of the node with that salt, for one purpose.
Random node_random(const WorldSettings& world, std::uint64_t salt, std::string_view purpose);

/// A problem, as that of a node: `node "trees": ...`. It takes the place given unless it has a line of its own.
Diagnostic about_node(std::string_view node, const Location& place, const Diagnostic& problem);

}  // namespace croft
