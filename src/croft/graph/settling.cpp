#include "croft/graph/settling.hpp"

#include <fmt/core.h>

#include "croft/core/spelling.hpp"
#include "croft/graph/references.hpp"

namespace croft {

Setting setting_from(const Values& values, std::size_t row, bool keep_booleans) {
  if (values.type == ValueType::text) {
    return Setting::of_text(values.text(row));
  }
  if (values.type == ValueType::boolean && keep_booleans) {
    return {.kind = Setting::Kind::boolean, .number = values.parts[0][row]};
  }
  if (is_numeric(values.type)) {
    return Setting::of_number(values.parts[0][row]);
  }
  Setting list{.kind = Setting::Kind::list};
  for (std::size_t part = 0; part < part_count(values.type); ++part) {
    list.items.push_back(Setting::of_number(values.parts[part][row]));
  }
  return list;
}

namespace {

class Settler {
 public:
  Settler(const Pin& pin, std::uint64_t salt, Surroundings& surroundings, bool is_in_preset)
      : pin_(pin), salt_(salt), surroundings_(surroundings), is_in_preset_(is_in_preset) {}

  Setting settled(Setting setting, bool in_map) {
    for (Setting& item : setting.items) {
      item = settled(std::move(item), holds_named_values(pin_, setting));
    }
    const TextMeaning meaning = setting.is_text() ? meaning_of(pin_, setting.text, in_map) : TextMeaning::plain;
    if (meaning == TextMeaning::plain) {
      return setting;
    }
    Setting value = meaning == TextMeaning::escaped     ? Setting::of_text(setting.text.substr(1))
                    : meaning == TextMeaning::parameter ? surroundings_.parameter(setting.text.substr(1))
                                                        : worked_out(setting);
    // A path is relative to the file in which it was written, and a preset's own lines are not the user's to mend.
    const bool is_passed_to_preset = is_in_preset_ && value.where.line > 0;
    if ((pin_.param_kind != ParamKind::file && !is_passed_to_preset) || value.where.file.empty()) {
      value.place_at(setting.where);
    }
    value.key = setting.key;
    return value;
  }

 private:
  Setting worked_out(const Setting& source) {
    const Vocabulary vocabulary{
        .parameter = [&](const std::string& name) { return surroundings_.parameter(name); },
        .wire =
            [&](const std::string& node, const std::string& member) {
              auto [raster, meaning] = surroundings_.target(node, member);
              if (raster) {
                throw Error(fmt::format("@{} is a raster, but this takes one value for the whole world", node));
              }
              return meaning;
            },
        .random = node_random(surroundings_.world(), salt_, fmt::format("parameter {} {}", pin_.name, expressions_++)),
    };
    try {
      const auto [values, repaired] = compute(compile(source, vocabulary), Table{1});
      if (repaired) {
        throw Error("the result is not a number, or is infinite; guard it with max() or if()");
      }
      Setting value = setting_from(values, 0, pin_.param_kind == ParamKind::data);
      if (pin_.param_kind == ParamKind::boolean && value.is_number()) {
        value.kind = Setting::Kind::boolean;
      }
      return value;
    } catch (const Error& error) {
      if (error.diagnostics()[0].where.line > 0) {
        throw;
      }
      throw Error(source.where, fmt::format("in {}, {}", in_quotes(pin_.name), error.what()));
    }
  }

  const Pin& pin_;
  std::uint64_t salt_;
  Surroundings& surroundings_;
  bool is_in_preset_;
  int expressions_ = 0;
};

}  // namespace

Setting settle_parameter(const Pin& pin, const Setting& setting, std::uint64_t salt, Surroundings& surroundings,
                         bool is_in_preset) {
  const bool per_row = pin.param_kind == ParamKind::expression || pin.param_kind == ParamKind::expressions;
  Setting value = per_row ? setting : Settler(pin, salt, surroundings, is_in_preset).settled(setting, false);
  check_parameter(pin, value);
  return value;
}

}  // namespace croft
