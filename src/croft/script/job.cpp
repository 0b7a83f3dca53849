#include "croft/script/job.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/core/spelling.hpp"
#include "croft/graph/built_ins.hpp"

namespace croft::script {
namespace {

void check_selected(const Setup& setup, const Pin& pin, const DeclaredParameter& parameter, const std::string& name,
                    const JobInput& input) {
  const Schema::Column* column = name.empty() ? nullptr : input.schema.find(name);
  if (column == nullptr) {
    setup.fail(pin, fmt::format("{} has no attribute {}; {}", in_quotes(input.declared.name), in_quotes(name),
                                suggest_attribute(name, input.schema.names())));
  }
  const ValueType wanted = parameter.holds.value_or(column->type);
  if (column->type != wanted && (!is_numeric(column->type) || wanted != ValueType::number)) {
    setup.fail(pin, fmt::format("{} is a {}; {} must name a {}", in_quotes(name), type_name(column->type),
                                in_quotes(pin.name), type_name(wanted)));
  }
}

std::optional<Setting> setting_of(const Setup& setup, const Pin& pin) {
  if (setup.given(pin) || initial_setting(pin)) {
    return setup.setting(pin);
  }
  return pin.options.declared != nullptr ? std::optional(*pin.options.declared) : std::nullopt;
}

// Returns the attributes that the node creates.
AttributeTypes read_parameters(Job& job, const Setup& setup) {
  AttributeTypes created = job.declared().attributes;
  for (const DeclaredParameter& parameter : job.declared().parameters) {
    const Pin& pin = job.script.parameters[job.parameters.size()];
    const std::optional<Setting>& value = job.parameters.emplace_back(setting_of(setup, pin));
    if (!value) {
      continue;
    }
    if (parameter.names_asset) {
      setup.asset(value->text, setup.place(pin));
    }
    if (parameter.creates) {
      check_attribute_name(value->text, setup.place(pin));
      created[value->text] = *parameter.creates;
    }
    for (const JobInput& input : job.inputs) {
      if (input.declared.name == parameter.attribute_of) {
        check_selected(setup, pin, parameter, value->text, input);
      }
    }
  }
  return created;
}

}  // namespace

Job::Job(const Script& its_script, Setup& setup) : script(its_script), salt(setup.salt()), randoms(setup.randoms()) {
  for (std::size_t index = 0; index < script.inputs.size(); ++index) {
    const Pin& pin = script.inputs[index];
    if (setup.given(pin) && !pin.options.listed) {
      inputs.emplace_back(setup, declared().inputs[index], pin, nullptr);
    }
    for (const ListedItem* item : setup.items(pin)) {
      inputs.emplace_back(setup, declared().inputs[index], *item, item);
    }
  }
  const AttributeTypes created = read_parameters(*this, setup);
  AttributeTypes all = created;
  for (const JobInput& input : inputs) {
    if (&input.declared == declared().inputs.data()) {
      all.insert(input.schema.attributes().begin(), input.schema.attributes().end());
    }
  }
  for (const DeclaredOutput& output : declared().outputs) {
    AttributeTypes own = output.kind != DataKind::raster ? all : AttributeTypes();
    // The engine marks each point's item in an attribute with no name.
    std::erase_if(
        own, [&](const auto& one) { return !output.inherits && !created.contains(one.first) && !one.first.empty(); });
    setup.output_layout(script.outputs[output_attributes.size()]).attributes = own;
    output_attributes.push_back(std::move(own));
  }
  schema.emplace(std::move(all), declared().outputs[0].kind == DataKind::points);
}

double Job::plain_value(const Amount& amount) const {
  const std::vector<DeclaredParameter>& all = declared().parameters;
  const auto named = std::ranges::find(all, amount.given.text, &Declared::name);
  return (amount.given.is_text() ? *parameters[named - all.begin()] : amount.given).number;
}

}  // namespace croft::script
