#pragma once

#include <string>
#include <vector>

#include "croft/graph/node_settings.hpp"

namespace croft {

/// A raster that points stand on, as one of a step's inputs.
struct SurfaceInput {
  double code = 0;  ///< What `Field::surface` holds for those points.
  std::size_t input = 0;
};

/// How a node describes a step before any of it is evaluated. An output that can carry the kind of the main input
/// starts with that input's layout.
class Setup : public NodeSettings {
 public:
  /// `index` is the place that the step will have in the plan.
  Setup(Step& step, std::size_t index, const SettledNode& node, Surroundings& surroundings)
      : NodeSettings(node, surroundings), step_(step), index_(index) {}

  using NodeSettings::operator[];
  template <class... Types>
  const Layout& operator[](const Input<Types...>& pin) const {
    return layout(link(pin).from);
  }
  template <class... Types>
  Layout& operator[](const Output<Types...>& pin) {
    return step_.outputs[step_.output_index(pin)];
  }

  /// Its place in `Run::inputs`.
  std::size_t input_index(const Pin& input) const { return step_.input_index(input); }
  /// The items of a listed input, in order.
  std::vector<const ListedItem*> items(const Pin& input) const;
  /// For pins that are not constants.
  const Layout& input_layout(const Pin& input) const { return layout(link(input).from); }
  Layout& output_layout(const Pin& output) { return step_.outputs[step_.output_index(output)]; }
  /// The name in a parameter, which must be that of an attribute of that type on the input.
  std::string attribute(const Param<std::string>& pin, const Pin& input, ValueType type) const;
  /// The type of an input's attribute. Throws an Error, placed at `pin`, that suggests a name.
  ValueType attribute_type(const Pin& pin, const Pin& input, const std::string& name) const;
  /// Declares an attribute of the output. Throws an Error, placed at `pin`, if the name is built in.
  void add_attribute(const Pin& pin, const Pin& output, const std::string& name, ValueType type);

  /// Compiles an expression over the node's own points, samples or rows. Rasters that it samples become inputs.
  Formula formula(const Setting& source);
  /// The same over something else. A tiled step may compute it only where its own points are.
  Formula formula(const Setting& source, const Layout& subject);
  /// The same for a parameter that must give a number.
  Formula numeric_formula(const Param<Expression>& pin);
  Formula numeric_formula(const Param<Expression>& pin, const Layout& subject);

  /// Declares that the input is read up to that far from each of the node's own points or samples.
  void reach(const Pin& input, Metres distance) { step_.inputs[step_.input_index(input)].reach = distance; }
  /// Declares that of that input, the points that share anchors with the node's own are read, wherever they lie.
  void same_anchors(const Pin& input) { step_.inputs[step_.input_index(input)].reading = Reading::same_anchors; }
  void halo(Metres distance) { step_.halo = distance; }
  /// Names the setting to point at if the node is asked for absurdly many points.
  void amount_is_set_by(const Pin& pin) { step_.amount_at = place(pin); }
  /// Declares that nothing goes to two outputs, so that they keep their ids when they are joined again.
  void divides();
  /// Makes this a whole-area node: `survey` runs once, and the tiles that overlap `needed_in` can read what it returns.
  /// A build that has no such tile does not run it. A node may have several, which are numbered from 0.
  void survey(SurveyArea survey, const Region& needed_in = kEverywhere) {
    step_.surveys.push_back({std::move(survey), needed_in});
  }
  /// Declares that all it gives comes of its surveys, so that no tile reads an input. Returns its outputs.
  std::span<Layout> gives_by_area();
  /// Declares that it makes each mesh from one of its only input's, in the same place.
  void takes_each_alone() { step_.by_part = true; }
  /// Adds an output that no wire can name, for the engine to build beside the first. Returns its number.
  std::size_t add_output(Layout layout) {
    step_.outputs.push_back(std::move(layout));
    return step_.outputs.size() - 1;
  }

  /// A tiled node that reads files must say what in them bears on a place, so that caches stay right.
  void depends_on(ContentIn content) { step_.content = std::move(content); }
  /// The same for curves or meshes, so that an edit to them outdates only the tiles near it. See local_content.hpp.
  void depends_on(const Pin& input, ContentIn content) {
    step_.inputs[step_.input_index(input)].content = std::move(content);
  }

  /// Reads inputs at once, for a node whose layout or reach depends on them, or that indexes them for its tiles.
  Survey now() { return {surroundings_.reader(), step_}; }
  /// A table, curves or meshes, made at once.
  template <class T>
  T value(const Pin& input) {
    return now().read<T>(input);
  }
  /// All of an input's points, made at once and in order of id. No tile reads them again. Throws an Error if they go on
  /// for ever.
  Points all_points(const Pin& input);
  /// Does costly work at once, on all threads, unless a cache has its result. It must depend only on what the node has
  /// asked for so far and on what it reads through its survey.
  std::vector<Data> once(const SurveyArea& work) { return surroundings_.make_once(step_, work); }
  /// For a node that has made all of its results by now, one for each output: sets the layouts, and returns the work of
  /// handing them out. Points need their anchors. No tile reads an input.
  Evaluate give(std::vector<Data> results);

  /// Notes that the output's points stand on the raster at that input. Returns their `Field::surface`.
  double stand_on(const Pin& surface, const Pin& output);
  /// The same for points that have been made, which it raises by the ground at their anchors.
  void lay_on(const Pin& surface, const Pin& output, Points& points);
  /// Adds the rasters that the main input's points stand on as inputs, each reaching that many samples.
  std::vector<SurfaceInput> surfaces(int samples);

  /// The type that the node's setting names, or null.
  const NodeType* prefab_type() const { return node_.prefab.type; }
  /// Makes it ready to be built, and tries it with the settings that are the same for every copy.
  std::shared_ptr<const Prefab> prefab(std::map<const Pin*, Setting> fixed) {
    return surroundings_.prefab(node_, std::move(fixed));
  }

  /// For a node that brings its own models. A world's asset of the same name takes its place.
  void add_asset(Asset asset);

 private:
  const Layout& layout(Slot slot) const { return surroundings_.reader().layout(slot); }
  const Link& link(const Pin& pin) const;
  const Layout& own_subject() const;
  std::size_t sampled_input(Slot raster);

  Step& step_;
  std::size_t index_;
};

}  // namespace croft
