#include "croft/world/verdicts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "croft/world/hand_edits.hpp"
#include "croft/world/toml_text.hpp"

namespace croft {
namespace {

std::string short_number(double number) { return fmt::format("{:.6g}", number + 0.0); }

std::string value_text(const Values& values, std::size_t row) {
  if (values.type == ValueType::text || values.type == ValueType::boolean) {
    return values.type == ValueType::text ? toml_string(values.text(row)) : fmt::to_string(values.parts[0][row] != 0);
  }
  std::vector<std::string> parts;
  parts.reserve(part_count(values.type));
  for (std::size_t part = 0; part < part_count(values.type); ++part) {
    parts.push_back(short_number(values.parts[part][row]));
  }
  return parts.size() == 1 ? parts[0] : fmt::format("[{}]", fmt::join(parts, ", "));
}

bool names(std::string_view text, std::string_view word) {
  const auto is_part_of_a_name = [&](std::size_t at) {
    return at < text.size() && (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_' ||
                                text[at] == '@' || text[at] == '$');
  };
  for (std::size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
    if (!is_part_of_a_name(at - 1) && !is_part_of_a_name(at + word.size())) {
      return true;
    }
  }
  return false;
}

void add_columns(Verdict& verdict, const Points& points, std::size_t row) {
  std::string text;
  for (const NamedValue& setting : verdict.settings) {
    text += setting.value + " ";
  }
  Attributes columns = points.attributes;
  for (const auto& [name, field] :
       {std::pair{"x", Field::x}, {"y", Field::y}, {"z", Field::z}, {"density", Field::density}}) {
    columns.set(name, {ValueType::number, {points[field]}});
  }
  columns.set("scale", {ValueType::vector, {points[Field::sx], points[Field::sy], points[Field::sz]}});
  for (const auto& [name, values] : columns) {
    if (!name.empty() && names(text, name)) {
      verdict.values.push_back({name, value_text(values, row)});
    }
  }
}

// Of the points that a node compares it with: those that it kept, where they are its own.
void add_nearest(World& world, Slot others, std::string name, Metres reach, std::uint64_t id, Verdict& verdict) {
  const Vec2 place = verdict.position.plan();
  const auto near =
      std::get<Points>(world.evaluator().read(others, Region{place.x, place.y, place.x, place.y}.grown(reach)));
  std::pair<Metres, std::uint64_t> best{kInfinity, 0};
  Vec3 at;
  for (std::size_t row = 0; row < near.size; ++row) {
    if (const std::pair candidate(length(near.position(row).plan() - place), near.ids[row]);
        near.ids[row] != id && candidate < best) {
      best = candidate;
      at = near.position(row);
    }
  }
  if (best.first < kInfinity) {
    verdict.values.push_back({"nearest " + name, fmt::format("[{}, {}]", short_number(at.x), short_number(at.y))});
    verdict.values.push_back({"distance to " + std::move(name), short_number(best.first)});
  }
}

Verdict verdict_of_bake(const World& world, Verdict verdict) {
  verdict.type = "bake";
  const auto bakes = world.settings().bakes->find(verdict.node);
  for (const Bake& bake : bakes != world.settings().bakes->end() ? std::span(bakes->second) : std::span<const Bake>()) {
    if (verdict.values.empty() || bake.region.contains(verdict.position.x, verdict.position.y)) {
      verdict.where = bake.where;
      verdict.values = {{"baked in", toml_string(bake.sheet)}};
    }
  }
  return verdict;
}

}  // namespace

Verdict verdict_of(const Override& edit, Vec3 position) {
  return {.node = edit.spawn,
          .type = kHandEdit,
          .where = edit.where,
          .position = position,
          .values = {{"by hand", toml_string(fmt::to_string(fmt::join(edits_in(edit), ", ")))},
                     {"edited in", toml_string(fmt::format("{}:{}", edit.where.file, edit.where.line))}}};
}

Verdict verdict_of(World& world, std::size_t step, const Points& points, std::size_t row) {
  const Plan& plan = world.plan();
  const Step& at = plan.steps[step];
  // A spawn whose instances are edited leaves its type to the patch.
  const std::string_view type = at.type != nullptr ? at.type->name : at.output_pins.empty() ? "" : "spawn";
  Verdict verdict{at.node, type, at.where, points.position(row)};
  // A patch's second input makes the instances that stand in for the rules'.
  const Step& maker = plan.is_patch(step) && at.inputs.size() > 1 ? plan.steps[at.inputs[1].from.step] : at;
  if (plan.is_patch(step) || (type.empty() && at.main_input() == nullptr)) {
    const Override* edit = maker.stored ? override_of(world, points.ids[row]) : nullptr;
    return edit != nullptr ? verdict_of(*edit, verdict.position) : verdict_of_bake(world, verdict);
  }
  if (const auto settings = plan.settings.find(at.node); settings != plan.settings.end()) {
    for (const Setting& setting : settings->second) {
      const NamedValue named{setting.key, setting.written()};
      if (std::ranges::count(verdict.settings, named.name, &NamedValue::name) == 0) {
        verdict.settings.push_back(named);
      }
    }
  }
  add_columns(verdict, points, row);
  const Vec2 place = verdict.position.plan();
  for (const Link& link : at.inputs) {
    const Layout& input = plan.layout(link.from);
    const std::string name = link.pin != nullptr ? std::string(link.pin->name) : "@" + plan.steps[link.from.step].node;
    if (input.kind == DataKind::raster) {
      verdict.values.push_back({name, short_number(world.value_at(link.from, place))});
    } else if (input.kind == DataKind::points && link.reach > 0) {
      add_nearest(world, link.main ? Slot{step, 0} : link.from, link.main ? "kept" : name, std::min(link.reach, 100.0),
                  points.ids[row], verdict);
    }
  }
  return verdict;
}

}  // namespace croft
