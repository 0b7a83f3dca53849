#include "croft/nodes/written_grammar.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/core/spelling.hpp"
#include "croft/graph/section.hpp"

#include "croft/data/model.hpp"

namespace croft::nodes::written_grammar {
namespace {

constexpr Param<std::string> kModuleAsset{"asset", "", {.otherwise = "that of its name"}};
constexpr Param<bool> kModuleStretch{"stretch", "", {.initial = 1}};
constexpr Param<bool> kModuleEmpty{"empty", "", {.initial = 0}};
constexpr double kMostInRule = 10'000;
constexpr Param<int> kRepeatCount{"count", "", {.min = 1, .max = kMostInRule}};
constexpr Param<double> kChoiceWeight{"weight", "", {.min = 0}};

Box plain_bounds(Metres length) { return {{-length / 2, -0.5, -0.5}, {length / 2, 0.5, 0.5}}; }

// How many modules and fills it can unfold to.
double size_of(const Rule& rule) {
  double size = rule.parts.empty() ? 1 : 0;
  for (const Rule& part : rule.parts) {
    size = rule.kind == Rule::Kind::choice ? std::max(size, size_of(part)) : size + size_of(part);
  }
  return size * static_cast<double>(rule.count);
}

void allow_keys(const Setting& map, std::initializer_list<std::string_view> keys) {
  std::vector<Diagnostic> problems;
  if (!Section(map, R"(in "pattern")", keys, problems).sound()) {
    throw Error(problems);
  }
}

class GrammarReader {
 public:
  explicit GrammarReader(const NodeSettings& settings) : settings_(settings) {
    if (settings.given(kModules)) {
      written_ = settings[kModules];
      if (written_.kind != Setting::Kind::map) {
        settings.fail(kModules,
                      fmt::format(R"("modules" is {}; it must be {})", written_.written(), kModules.options.form));
      }
      // So that a mistake shows even in one that is not used yet.
      std::ranges::for_each(written_.items, [&](const Setting& entry) { module_named(entry.key, entry.where); });
    }
  }

  // Its length is 0 if nothing gives one.
  Module module_named(const std::string& name, const Location& place) const {
    const Setting* entry = written_.find(name);
    Module made{name, name, settings_.value_or(kLength, 0.0)};
    bool needs_asset = entry == nullptr;
    Location asset_place = place;
    if (entry != nullptr) {
      std::vector<Diagnostic> problems;
      Section section(*entry, "module " + in_quotes(name), {"asset", "length", "stretch", "empty"}, problems);
      made.asset = section[kModuleAsset].value_or(name);
      made.length = section[kLength].value_or(made.length);
      made.stretches = section[kModuleStretch].value_or(true);
      made.empty = section[kModuleEmpty].value_or(false);
      if (!problems.empty()) {
        throw Error(problems);
      }
      needs_asset = entry->find(kModuleAsset.name) != nullptr;
      asset_place = entry->where;
    }
    const std::vector<Asset>& assets = settings_.assets();
    if (const auto asset = std::ranges::find(assets, made.asset, &Asset::name); asset != assets.end()) {
      made.bounds = asset->bounds;
      made.depth = asset->bounds.size().y;
      made.length = made.length > 0 ? made.length : asset->bounds.size().x;
    } else if (needs_asset) {
      refuse_name(made.asset, asset_place, entry == nullptr);
    } else {
      made.asset.clear();
      made.bounds = plain_bounds(made.length > 0 ? made.length : 1);
    }
    return made;
  }

  Rule rule_from(const Setting& setting) {
    if (setting.is_text()) {
      return single(setting.text, setting.where);
    }
    if (setting.kind == Setting::Kind::list && !setting.items.empty()) {
      Rule rule{.kind = Rule::Kind::sequence};
      std::ranges::for_each(setting.items, [&](const Setting& item) { rule.parts.push_back(rule_from(item)); });
      return rule;
    }
    if (setting.kind == Setting::Kind::map) {
      allow_keys(setting, {"repeat", "count", "choose", "weights"});
      if (const Setting* repeated = setting.find("repeat")) {
        allow_keys(setting, {"repeat", "count"});
        return repetition(*repeated, setting.find("count"));
      }
      if (const Setting* options = setting.find("choose")) {
        allow_keys(setting, {"choose", "weights"});
        return choice(*options, setting.find("weights"));
      }
    }
    throw Error(setting.where,
                fmt::format(R"("pattern" holds {}; write {})", setting.written(), kPattern.options.form));
  }

  std::vector<Module> modules;

 private:
  [[noreturn]] void refuse_name(const std::string& name, const Location& place, bool may_be_module) const {
    std::vector<std::string> known;
    std::ranges::transform(settings_.assets(), std::back_inserter(known), &Asset::name);
    if (may_be_module) {
      std::ranges::transform(written_.items, std::back_inserter(known), &Setting::key);
    }
    throw Error(place,
                fmt::format("there is no {} {}; {}", may_be_module ? "module or asset" : "asset", in_quotes(name),
                            known.empty() ? "declare it under [assets]" : suggest(name, known)));
  }

  Rule single(const std::string& name, const Location& place) {
    const auto index = static_cast<std::size_t>(std::ranges::find(modules, name, &Module::name) - modules.begin());
    if (index == modules.size() && modules.emplace_back(module_named(name, place)).length < kLength.options.min) {
      throw Error(place, fmt::format(R"(module {} has no length; give it a "length" or an "asset" in "modules")",
                                     in_quotes(name)));
    }
    return {.module_index = index};
  }

  Rule repetition(const Setting& repeated, const Setting* count) {
    Rule rule{.kind = count != nullptr ? Rule::Kind::sequence : Rule::Kind::fill, .parts = {rule_from(repeated)}};
    if (count != nullptr) {
      rule.count = static_cast<std::size_t>(read_setting(kRepeatCount, *count));
    } else if (rule.parts[0].fills()) {
      throw Error(repeated.where, R"(a "repeat" that fills holds another; give one of them a "count")");
    }
    return rule;
  }

  Rule choice(const Setting& options, const Setting* weights) {
    const bool by_name = options.kind == Setting::Kind::map;
    if (weights != nullptr &&
        (by_name || weights->kind != Setting::Kind::list || weights->items.size() != options.items.size())) {
      throw Error(weights->where, R"("weights" needs a number for each entry of a list; write, for example, )"
                                  R"({ choose = ["a", ["b", "c"]], weights = [3, 1] })");
    }
    Setting sorted = options;
    if (by_name) {
      // So that the order in which they are written changes nothing.
      std::ranges::sort(sorted.items, {}, &Setting::key);
    }
    Rule rule{.kind = Rule::Kind::choice};
    for (std::size_t index = 0; index < sorted.items.size(); ++index) {
      const Setting& option = sorted.items[index];
      Rule part = by_name ? single(option.key, option.where) : rule_from(option);
      part.weight =
          by_name || weights != nullptr ? read_setting(kChoiceWeight, by_name ? option : weights->items[index]) : 1;
      if (part.weight > 0) {
        rule.parts.push_back(std::move(part));
      }
    }
    if (rule.parts.empty()) {
      throw Error(options.where, R"("choose" has nothing to choose; give a weight above 0, as in { a = 3, b = 1 })");
    }
    return rule;
  }

  const NodeSettings& settings_;
  Setting written_;
};

}  // namespace

WrittenGrammar read_grammar(const NodeSettings& settings) {
  GrammarReader reader(settings);
  Rule rule;
  if (settings.given(kPattern)) {
    rule = reader.rule_from(settings[kPattern]);
  } else if (settings.given(kLength)) {
    reader.modules.push_back({.length = settings[kLength], .bounds = plain_bounds(settings[kLength])});
  } else {
    settings.fail(kLength, R"("length" is missing; add it, as a number, or name an asset in "pattern")");
  }
  if (size_of(rule) > kMostInRule) {
    settings.fail(kPattern, fmt::format(R"("pattern" spells out more than {} modules; let a "repeat" with no "count" )"
                                        "fill the span instead",
                                        kMostInRule));
  }
  WrittenGrammar written{{reader.modules, rule.fills() ? rule : Rule{.kind = Rule::Kind::fill, .parts = {rule}}}};
  if (settings.given(kPost)) {
    written.post = reader.module_named(settings[kPost], settings.place(kPost));
  }
  written.corner_post = settings.given(kCornerPost)
                            ? reader.module_named(settings[kCornerPost], settings.place(kCornerPost))
                            : written.post;
  return written;
}

}  // namespace croft::nodes::written_grammar
