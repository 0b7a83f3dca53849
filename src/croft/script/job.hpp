#pragma once

#include <deque>
#include <memory>
#include <optional>

#include "croft/script/input_data.hpp"
#include "croft/script/script.hpp"

namespace croft::script {

/// One item that a script can read: all of an input or, if that is `many`, one of its list.
struct JobInput {
  JobInput(const Setup& setup, const DeclaredInput& input, const Pin& its_pin, const ListedItem* its_item)
      : declared(input),
        pin(its_pin),
        item(its_item),
        index(setup.input_index(its_pin)),
        schema(setup.input_layout(its_pin).attributes, input.kind == DataKind::points) {}

  const DeclaredInput& declared;
  const Pin& pin;
  const ListedItem* item;
  /// In `Run::inputs`.
  std::size_t index;
  Schema schema;
  Metres reach = 0;
  /// If it is the same for every tile.
  std::shared_ptr<const InputData> fixed;
  /// Of a raster that is read whole.
  Region area;
};

/// One use of a script, with its settings.
struct Job {
  /// Declares the attributes of the outputs.
  Job(const Script& its_script, Setup& setup);

  const Declaration& declared() const { return script.declared; }
  /// What `amount` comes to, if it is no function.
  double plain_value(const Amount& amount) const;

  const Script& script;
  /// Nothing for an optional one that is left out.
  std::vector<std::optional<Setting>> parameters;
  std::deque<JobInput> inputs;
  /// Has the attributes of every output.
  std::optional<Schema> schema;
  std::vector<AttributeTypes> output_attributes;
  std::uint64_t salt;
  Randoms randoms;

  /// For a form that is called for each point: how far it may move one in plan, how large it may make its scale and
  /// bounds, and how many points it may add.
  Metres move = 0;
  double scale = 0;
  Metres bounds = 0;
  std::size_t emits = 0;
};

}  // namespace croft::script
