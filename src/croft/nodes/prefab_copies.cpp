#include "croft/nodes/prefab_copies.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "croft/core/spelling.hpp"
#include "croft/graph/settling.hpp"

namespace croft::nodes {
namespace {

constexpr std::size_t kBytesOfKeptBuilds = std::size_t{64} << 20;
constexpr std::size_t kBytesOfAPart = 320;

bool holds_text(const Setting& setting) { return setting.is_text() || std::ranges::any_of(setting.items, holds_text); }

const Pin* parameter_named(const NodeType& prefab, const Setting& setting) {
  std::vector<std::string> known{"seed"};
  for (const Pin* pin : prefab.pins_in_role(Pin::Role::parameter)) {
    if (known.emplace_back(pin->name) == setting.key) {
      return pin;
    }
  }
  if (setting.key != "seed") {
    throw Error(setting.where, fmt::format("{} has no parameter {}; {}", prefab.name, in_quotes(setting.key),
                                           suggest(setting.key, known)));
  }
  return nullptr;
}

Setting parameter_from(const Pin& pin, const Values& values, std::size_t row, const Location& place) {
  Setting value = setting_from(values, row, true);
  if (pin.param_kind == ParamKind::boolean && value.is_number()) {
    value = {.kind = Setting::Kind::boolean, .number = value.number != 0 ? 1.0 : 0.0};
  } else if (pin.param_kind == ParamKind::integer && value.is_number()) {
    value.number = std::round(value.number);
  }
  value.key = pin.name;
  value.place_at(place);
  check_parameter(pin, value);
  return value;
}

}  // namespace

PrefabCopies::PrefabCopies(Setup& setup, const Pin& prefab, Layout& output)
    : stamping_{.grows = setup[kPrefabGrows], .salt = setup.salt(), .place = setup.place(prefab)},
      after_place_(setup.place(kPrefabAfter)),
      builds_(kBytesOfKeptBuilds) {
  std::map<const Pin*, Setting> fixed = read_settings(setup);
  for (const Pin& pin : setup.prefab_type()->pins) {
    if (pin.is_required() && !fixed.contains(&pin)) {
      setup.fail(prefab, fmt::format("{} needs {}; {}", setup.prefab_type()->name, in_quotes(pin.name),
                                     pin.role == Pin::Role::input
                                         ? "a prefab is built from parameters alone, so make that input optional"
                                         : "give that parameter a default"));
    }
  }
  prefab_ = setup.prefab(std::move(fixed));
  const Points& usual = prefab_->usual().parts;
  part_attributes_ = types_of(usual.attributes);
  for (const auto& [name, type] : part_attributes_) {
    output.attributes[name] = type;
  }
  output.density *= static_cast<double>(std::max<std::size_t>(usual.size, 1));
  output.origins.resalt(setup.salt());
  guard_.emplace(setup, output, SpillGuard::Writes{.moves = true, .scales = true});
  if (setup.given(kPrefabAfter)) {
    after_ = assignments_for(setup, setup.setting(kPrefabAfter), Layout(output), output);
  }
}

// Returns those that are the same for every point.
std::map<const Pin*, Setting> PrefabCopies::read_settings(Setup& setup) {
  std::map<const Pin*, Setting> fixed;
  const Setting all = setup.given(kPrefabSettings) ? setup.setting(kPrefabSettings) : Setting();
  for (const Setting& setting : all.items) {
    const Pin* pin = parameter_named(*setup.prefab_type(), setting);
    if (pin != nullptr && !holds_text(setting)) {
      check_parameter(*pin, fixed[pin] = setting);
    } else if (Formula formula = setup.formula(setting); pin != nullptr && formula.sources.empty()) {
      fixed[pin] = parameter_from(*pin, compute(formula, Table{1}).result, 0, setting.where);
    } else {
      varying_.push_back({pin, std::move(formula)});
    }
  }
  return fixed;
}

Prefab::Built PrefabCopies::build(std::span<const Values> values, std::size_t row) const {
  if (varying_.empty()) {
    return prefab_->usual();
  }
  std::map<const Pin*, Setting> settings;
  std::uint64_t seed = 0;
  for (std::size_t index = 0; index < varying_.size(); ++index) {
    if (const auto& [pin, formula] = varying_[index]; pin != nullptr) {
      settings[pin] = parameter_from(*pin, values[index], row, formula.where);
    } else {
      seed = content_hash(values[index], row);
    }
  }
  Prefab::Built built = prefab_->build(settings, seed);
  for (const auto& [name, own] : built.parts.attributes) {
    const auto usual = part_attributes_.find(name);
    if (usual == part_attributes_.end() ||
        (is_numeric(usual->second) ? own.type > usual->second : own.type != usual->second)) {
      throw Error(stamping_.place,
                  fmt::format("the prefab's parts have the {} attribute {} only with some settings; give it with all",
                              type_name(own.type), in_quotes(name)));
    }
  }
  for (const auto& [name, type] : part_attributes_) {
    const Values* own = built.parts.attributes.find(name);
    Values kept = own != nullptr ? *own : Values::blank(type);
    kept.type = type;
    built.parts.attributes.set(name, std::move(kept));
  }
  return built;
}

std::shared_ptr<const PrefabCopies::Shared> PrefabCopies::shared_for(const Signature& key,
                                                                     std::span<const Values> values,
                                                                     std::size_t row) const {
  std::shared_ptr<const Shared> shared;
  {
    const std::scoped_lock lock(adding_);
    shared = builds_.find(key);
    if (!shared) {
      builds_.add(key, shared = std::make_shared<const Shared>(), sizeof(Shared));
    }
  }
  const std::scoped_lock lock(shared->mutex);
  if (!shared->stamp) {
    Prefab::Built built = build(values, row);
    builds_.add(key, shared, sizeof(Shared) + built.parts.size * kBytesOfAPart);
    shared->warnings = std::move(built.warnings);
    shared->stamp.emplace(std::move(built.parts), stamping_);
  }
  return shared;
}

Points PrefabCopies::at(const Points& targets, Run& run) const {
  std::vector<Values> values;
  values.reserve(varying_.size());
  for (const Varying& one : varying_) {
    values.push_back(run.compute(one.formula, targets));
  }
  std::map<Signature, std::vector<std::uint32_t>> alike;
  for (std::uint32_t row = 0; row < targets.size; ++row) {
    Signature key;
    std::ranges::for_each(values, [&](const Values& one) { key.add(content_hash(one, row)); });
    alike[key].push_back(row);
  }
  std::vector<Points> copies;
  std::vector<std::uint32_t> owners;
  for (const auto& [key, rows] : alike) {
    const auto shared = shared_for(key, values, rows[0]);
    std::ranges::for_each(shared->warnings, [&](const Diagnostic& warning) { run.warn(warning); });
    copies.push_back(shared->stamp->onto(targets.subset(rows)));
    for (const std::uint32_t row : rows) {
      owners.insert(owners.end(), shared->stamp->parts().size, row);
    }
  }
  const Points placed = concatenate(copies);
  const Points origins = Points{.size = targets.size, .fields = targets.fields}.subset(owners);
  guard_->check(origins, placed);
  Points parts = placed;
  if (!after_.empty() && placed.size > 0) {
    assign(after_, placed, parts, run, after_place_);
    guard_->check(origins, parts);
  }
  return parts;
}

}  // namespace croft::nodes
