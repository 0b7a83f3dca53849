#include "croft/engine/keys.hpp"

#include <algorithm>

#include "croft/engine/digest.hpp"
#include "croft/engine/reach.hpp"
#include "croft/engine/whole_result.hpp"
#include "croft/graph/run.hpp"

namespace croft {
namespace {

// What a node may go by, as it makes or reads such data. Spill and extent only size its work.
void add_form(Signature& signature, const Layout& layout) {
  signature.add(static_cast<std::uint64_t>(layout.kind)).add_number(layout.spacing).add(layout.material.value_or(-1));
  for (const AttributeTypes* attributes : {&layout.attributes, &layout.path_attributes}) {
    signature.add(attributes->size());
    for (const auto& [name, type] : *attributes) {
      signature.add_text(name).add(static_cast<std::uint64_t>(type));
    }
  }
  for (const auto& surface : layout.surfaces) {
    signature.add_number(surface.first);
  }
}

const Signature* find_key(const std::vector<std::pair<std::size_t, Signature>>& known, std::size_t step) {
  const auto found = std::ranges::lower_bound(known, step, {}, [](const auto& entry) { return entry.first; });
  return found != known.end() && found->first == step ? &found->second : nullptr;
}

}  // namespace

Signature& add_region(Signature& signature, const Region& region) {
  return signature.add_number(region.west).add_number(region.south).add_number(region.east).add_number(region.north);
}

Signature Keys::of(Slot slot) const { return Signature().add(results_[slot.step].values->hash(slot.output)); }

Signature Keys::fixed_part(const Step& step) const {
  Signature fixed = step.stored ? Signature() : step.signature;
  for (const Layout& output : step.outputs) {
    add_form(fixed, output);
  }
  for (const Link& link : step.stored ? std::span<const Link>() : step.inputs) {
    add_form(fixed.add_text(link.pin != nullptr ? link.pin->name : ""), plan_.layout(link.from));
    if (!is_tiled(plan_.layout(link.from).kind) && !link.content) {
      fixed.add(of(link.from));
    }
  }
  return fixed;
}

Signature Keys::recipe(const Step& step, std::optional<std::size_t> survey) const {
  constexpr Region kAll{-kWorldLimit, -kWorldLimit, kWorldLimit, kWorldLimit};
  const Region area = survey ? overlap(step.surveys[*survey].needed_in, kAll) : kAll;
  Signature recipe = fixed_part(step).add(step.signature).add(step.content ? step.content(area) : 0);
  // Two surveys of one area differ by their order; those of other areas may come and go.
  for (std::size_t other = 0; other < survey.value_or(0); ++other) {
    if (step.surveys[other].needed_in == step.surveys[*survey].needed_in) {
      recipe.add(1);
    }
  }
  add_region(recipe, area);
  for (const Link& link : step.inputs) {
    // Where it reads may follow from these.
    const Layout& input = plan_.layout(link.from);
    add_region(add_region(recipe, input.extent), input.spill.drift).add_number(input.spill.size());
    recipe.add(link.content ? link.content(area) : 0);
  }
  return recipe;
}

std::optional<Signature> Keys::of_stored(std::size_t index, const Region& region) const {
  const Step& step = plan_.steps[index];
  const std::vector<Data> no_inputs(step.inputs.size());
  Run run(step, {region}, no_inputs, results_[index].surveyed);
  step.evaluate(run);
  Signature key = results_[index].fixed.value();
  bool any = false;
  for (const Data& output : run.take_outputs()) {
    Digest digest;
    digest.add_exactly(output);
    key.add(digest.low).add(digest.high);
    any |= digest != Digest();
  }
  return any ? std::optional(key) : std::nullopt;
}

std::optional<Signature> Keys::of_step(std::size_t index, const Region& region, const Known& upstream) const {
  const Step& step = plan_.steps[index];
  if (step.stored) {
    return of_stored(index, region);
  }
  const Region places = places_of(plan_, step, region).grown(step.halo);
  const std::uint64_t content = step.content ? step.content(places) : 0;
  const auto is_empty = [&](const Link& link) { return find_key(upstream, link.from.step) == nullptr; };
  if (plan_.is_patch(index) && content == 0 && step.inputs[0].from.output == 0 &&
      std::ranges::all_of(std::span(step.inputs).subspan(1), is_empty) &&
      step.outputs[0].attributes == plan_.layout(step.inputs[0].from).attributes) {
    return is_empty(step.inputs[0]) ? std::nullopt : std::optional(*find_key(upstream, step.inputs[0].from.step));
  }
  Signature key = results_[index].fixed.value();
  bool takes_points = false;
  bool gets_points = false;
  for (const Link& link : step.inputs) {
    const bool is_read = is_tiled(plan_.layout(link.from).kind) && link.reading != Reading::once;
    const Signature* source = is_read ? find_key(upstream, link.from.step) : nullptr;
    key.add(source != nullptr ? *source : Signature()).add(is_read ? link.from.output : 0);
    key.add(link.content ? link.content(places) : 0);
    if (is_read && link.main && plan_.layout(link.from).kind == DataKind::points) {
      takes_points = true;
      gets_points |= source != nullptr;
    }
  }
  if (step.kind() == DataKind::points && takes_points && !gets_points) {
    return std::nullopt;
  }
  for (std::size_t survey = 0; survey < step.surveys.size(); ++survey) {
    if (!overlap(step.surveys[survey].needed_in, region).empty()) {
      add_region(key, step.surveys[survey].needed_in).add(results_[index].surveys[survey]->hash_near(places));
    }
  }
  return key.add(content);
}

Signature Keys::of(Slot slot, const Region& region) const {
  Known known;
  for (const auto& [step, needed] : upstream_of(plan_, slot, region)) {
    if (const std::optional<Signature> key = of_step(step, needed, known)) {
      known.emplace_back(step, *key);
    }
  }
  const Signature* last = find_key(known, slot.step);
  return last != nullptr ? add_region(Signature(*last).add(slot.output), region) : Signature();
}

}  // namespace croft
