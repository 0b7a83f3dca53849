#include "croft/engine/override_steps.hpp"

#include <algorithm>
#include <deque>

#include "croft/data/point_rows.hpp"
#include "croft/engine/asset_looks.hpp"
#include "croft/engine/reach.hpp"
#include "croft/engine/tile.hpp"
#include "croft/graph/built_ins.hpp"
#include "croft/graph/run.hpp"

namespace croft {
namespace {

// The edited instances of each such square are worked out together.
constexpr Metres kEditedSquare = 256;
// And what the rules give for those that come from each such square is read together.
constexpr Metres kReadSquare = 64;

constexpr Input<Points> kGenerated{"generated", ""};

// Overrides by where they hold their instances.
class OverrideIndex {
 public:
  explicit OverrideIndex(std::span<const Override> overrides) : overrides_(overrides.begin(), overrides.end()) {
    std::ranges::stable_sort(overrides_, {}, &OverrideIndex::x_of);
  }

  std::vector<const Override*> touching(const Region& places) const {
    std::vector<const Override*> found;
    for (auto edit = std::ranges::lower_bound(overrides_, places.west - 2 * kPinLeash, {}, &OverrideIndex::x_of);
         edit != overrides_.end() && edit->from.x <= places.east + 2 * kPinLeash; ++edit) {
      if (!overlap(edit->leash(), places.grown(kRoundingSlack)).empty()) {
        found.push_back(&*edit);
      }
    }
    return found;
  }

 private:
  static Metres x_of(const Override& edit) { return edit.from.x; }

  std::vector<Override> overrides_;
};

// For each edit one point, or none if the rules no longer give it.
std::vector<Points> generated_for(Survey& survey, std::span<const Override> edits) {
  std::map<std::pair<std::int64_t, std::int64_t>, std::map<std::uint64_t, std::size_t>> squares;
  for (std::size_t index = 0; index < edits.size(); ++index) {
    const Vec2 from = edits[index].from;
    squares[{square_index(from.x, kReadSquare), square_index(from.y, kReadSquare)}][edits[index].id] = index;
  }
  std::vector<Points> points(edits.size());
  for (const auto& square : squares) {
    const std::map<std::uint64_t, std::size_t>& by_id = square.second;
    Region places = kNowhere;
    std::ranges::for_each(by_id, [&](const auto& entry) { places = hull(places, edits[entry.second].near()); });
    const auto near = survey.read<Points>(kGenerated, places);
    for (std::uint32_t row = 0; row < near.size; ++row) {
      const auto found = by_id.find(near.ids[row]);
      if (found != by_id.end() && edits[found->second].near().contains(near[Field::x][row], near[Field::y][row])) {
        points[found->second] = near.subset({&row, 1});
      }
    }
  }
  return points;
}

// Makes edited instances from what the rules give.
class Editor {
 public:
  Editor(const Plan& plan, Slot spawned, const WorldSettings& world)
      : layout_(plan.layout(spawned)), looks_(world.assets) {
    for (const auto& [code, slot] : layout_.surfaces) {
      grounds_.emplace_back(code, Input<Raster>("ground", ""));
    }
    usual_ground_ = usual_ground(plan, spawned).value_or(std::pair<double, Slot>()).first;
  }

  std::vector<Link> links(Slot spawned) const {
    std::vector<Link> all{{.pin = &kGenerated, .from = spawned, .reading = Reading::once}};
    for (const auto& [code, pin] : grounds_) {
      all.push_back({.pin = &pin, .from = layout_.surfaces.at(code), .reading = Reading::once});
    }
    return all;
  }

  const AssetLook& look(const std::string& asset, const Location& place) const { return looks_.find(asset, place); }

  // Each read of a survey has a cost of its own, so hundreds of edits share theirs.
  Points edited(Survey& survey, std::span<const Override> edits) const {
    std::vector<Points> points = generated_for(survey, edits);
    std::vector<GroundPlaces> places(grounds_.size());
    for (std::size_t index = 0; index < edits.size(); ++index) {
      const Override& edit = edits[index];
      Points& point = points[index];
      if (point.size == 0 && edit.pin) {
        point = points_from(std::array{PointRow{.id = edit.id}});
        point[Field::surface] = usual_ground_;
      }
      const bool follows = point.size > 0 && (edit.pin ? edit.pin->above_ground.has_value() : edit.to.has_value());
      if (const std::size_t ground = follows ? ground_of(point) : places.size(); ground < places.size()) {
        const Vec2 from = edit.pin ? edit.pin->pose.position.plan() : point.position(0).plan();
        places[ground].add(index, edit.pin ? edit.to.value_or(from) : from, edit.to.value_or(from));
      }
    }
    std::vector<std::optional<Metres>> heights(edits.size());
    for (std::size_t ground = 0; ground < places.size(); ++ground) {
      const auto& [indices, x, y] = places[ground];
      const Buffer<double> sampled = survey.sample(grounds_[ground].second, x, y);
      for (std::size_t at = 0; at < indices.size(); ++at) {
        const std::optional<Pinned>& pin = edits[indices[at]].pin;
        const Metres above = pin ? pin->above_ground.value_or(0) : points[indices[at]].position(0).z - sampled[2 * at];
        heights[indices[at]] = sampled[2 * at + 1] + above;
      }
    }
    for (std::size_t index = 0; index < edits.size(); ++index) {
      if (points[index].size > 0) {
        change(points[index], edits[index], heights[index]);
      }
    }
    return concatenate(points);
  }

 private:
  // For some edits: where each starts, and then where it ends up.
  struct GroundPlaces {
    std::vector<std::size_t> edits;
    std::vector<double> x, y;

    void add(std::size_t edit, Vec2 from, Vec2 to) {
      edits.push_back(edit);
      x.insert(x.end(), {from.x, to.x});
      y.insert(y.end(), {from.y, to.y});
    }
  };

  // `height` is that of its place on the ground, if it has been taken to one.
  void change(Points& point, const Override& edit, std::optional<Metres> height) const {
    const Pose pose = edit.pin ? edit.pin->pose : pose_of(point, 0);
    const Vec2 to = edit.to.value_or(pose.position.plan());
    PoseColumns columns(1);
    columns.set(0, {{to.x, to.y, height.value_or(pose.position.z) + edit.lift},
                    edit.turn * pose.rotation,
                    {pose.scale.x * edit.scale.x, pose.scale.y * edit.scale.y, pose.scale.z * edit.scale.z}});
    columns.give_to(point);
    point[Field::anchor_x] = point[Field::x];
    point[Field::anchor_y] = point[Field::y];
    if (const std::string& asset = edit.asset.empty() && edit.pin ? edit.pin->asset : edit.asset; !asset.empty()) {
      dress(point, look(asset, edit.where));
    }
    if (edit.pin) {
      for (const Attributes& values : {traits_of(Points()), edit.pin->attributes}) {
        std::ranges::for_each(values, [&](const Attribute& one) { point.attributes.set(one.name, one.values); });
      }
      absorb_traits(point);
    }
  }

  // Its index, or their number.
  std::size_t ground_of(const Points& point) const {
    const auto found =
        std::ranges::find(grounds_, point[Field::surface][0], [](const auto& entry) { return entry.first; });
    return static_cast<std::size_t>(found - grounds_.begin());
  }

  void dress(Points& point, const AssetLook& look) const {
    const Values* old = point.attributes.find(kAssetAttribute);
    if (old != nullptr && old->parts[0][0] == look.properties.find(kAssetAttribute)->parts[0][0]) {
      return;
    }
    for (const Attribute& property : old != nullptr ? looks_.find(old->text(0), {}).properties : Attributes()) {
      point.attributes.erase(property.name);
    }
    for (const auto& [name, values] : look.properties) {
      point.attributes.set(name, values);
    }
    set_vectors(point, Field::min_x, {&look.bounds.min, 1});
    set_vectors(point, Field::max_x, {&look.bounds.max, 1});
  }

  Layout layout_;
  AssetLooks looks_;
  std::deque<std::pair<double, Input<Raster>>> grounds_;
  double usual_ground_ = 0;
};

// Widens the layout for one edited instance. Returns a hash of the edit, and of the assets that it names.
std::uint64_t allow_for(const Override& edit, const Editor& editor, const Spill& generated, Layout& layout) {
  const auto largest = [](Vec3 scale) { return std::max({std::abs(scale.x), std::abs(scale.y), std::abs(scale.z)}); };
  Layout one{.spill = {.radius = generated.radius,
                       .scale = (edit.pin ? largest(edit.pin->pose.scale) : generated.scale) * largest(edit.scale)},
             .extent = edit.destination()};
  std::uint64_t hash = edit.hash();
  if (const std::string& asset = edit.asset.empty() && edit.pin ? edit.pin->asset : edit.asset; !asset.empty()) {
    const AssetLook& look = editor.look(asset, edit.where);
    one.attributes = types_of(look.properties);
    one.spill.radius = std::max(one.spill.radius, radius_of(look.bounds));
    hash = combine(hash, look.hash());
  }
  for (const auto& [name, values] : edit.pin ? edit.pin->attributes : Attributes()) {
    if (!is_reserved(name)) {
      one.attributes[name] = values.type;
    }
  }
  try {
    layout.include(one);
  } catch (const Error&) {
    throw Error(edit.where,
                "an attribute of this instance has another type than the rules now give it; correct it here, or "
                "--revert the edit");
  }
  return hash;
}

Slot add_edited(Plan& plan, Slot spawned, const std::vector<Override>& edits, const WorldSettings& world) {
  const auto editor = std::make_shared<const Editor>(plan, spawned, world);
  const Step& spawn = plan.steps[spawned.step];
  Step step{.node = spawn.node, .where = spawn.where, .inputs = editor->links(spawned), .stored = true};
  const Layout& generated = plan.layout(spawned);
  Layout& layout = step.outputs.emplace_back(generated);
  layout.extent = kNowhere;
  layout.spill.drift = {};
  layout.density = 0;

  struct Square {
    std::vector<Override> edits;
    Region region = kNowhere;
    std::uint64_t hash = 0;
  };
  std::map<std::pair<std::int64_t, std::int64_t>, Square> squares;
  for (const Override& edit : edits) {
    const Vec2 middle = edit.destination().center();
    Square& square = squares[{square_index(middle.x, kEditedSquare), square_index(middle.y, kEditedSquare)}];
    square.edits.push_back(edit);
    square.region = hull(square.region, edit.destination());
    square.hash += allow_for(edit, *editor, generated.spill, layout);
  }
  std::vector<std::pair<Region, std::uint64_t>> contents;
  for (auto& entry : squares) {
    contents.emplace_back(entry.second.region, entry.second.hash);
    const auto survey_square = [editor, here = std::move(entry.second.edits)](Survey& survey) {
      return std::vector<Data>{editor->edited(survey, here)};
    };
    step.surveys.push_back({survey_square, entry.second.region});
  }
  step.signature.add_text("edited");
  step.content = [contents](const Region& places) {
    std::uint64_t sum = 0;
    for (const auto& [region, hash] : contents) {
      sum += overlap(region, places).empty() ? 0 : hash;
    }
    return sum;
  };
  step.evaluate = [contents, none = no_points(layout)](Run& run) {
    std::vector<Points> parts{none};
    for (std::size_t square = 0; square < contents.size(); ++square) {
      if (!overlap(contents[square].first, run.region()).empty()) {
        parts.push_back(run.surveyed<Points>(0, square).anchored_in(run.region()));
      }
    }
    run.set(0, concatenate(parts));
  };
  return plan.add(std::move(step));
}

Points without_overridden(const Points& points, std::span<const Override* const> near) {
  std::map<std::uint64_t, const Override*> by_id;
  for (const Override* edit : near) {
    by_id[edit->id] = edit;
  }
  return by_id.empty() ? points : points.subset(rows_where(points.size, [&](std::size_t row) {
    const auto found = by_id.find(points.ids[row]);
    return found == by_id.end() || !found->second->holds(points.position(row).plan());
  }));
}

}  // namespace

std::optional<std::pair<double, Slot>> usual_ground(const Plan& plan, Slot spawned) {
  const std::map<double, Slot>& surfaces = plan.layout(spawned).surfaces;
  for (const Link& link : plan.steps[plan.unpatched(spawned).step].inputs) {
    const auto found = std::ranges::find(surfaces, link.from, [](const auto& entry) { return entry.second; });
    if (found != surfaces.end()) {
      return *found;
    }
  }
  return surfaces.empty() ? std::nullopt : std::optional(*surfaces.begin());
}

Slot add_override_steps(Plan& plan, Slot spawned, std::span<const Override> overrides, const WorldSettings& world,
                        bool keeps_pins) {
  std::vector<Override> edits;
  std::ranges::copy_if(overrides, std::back_inserter(edits),
                       [&](const Override& edit) { return !edit.deleted && (keeps_pins || !edit.pin); });
  const Slot edited = add_edited(plan, spawned, edits, world);

  Step patch{.inputs = {{.from = spawned, .main = true}, {.from = edited, .main = true}},
             .outputs = {plan.layout(spawned)}};
  patch.outputs[0].include(plan.layout(edited));
  patch.signature.add_text("overrides");
  const auto index = std::make_shared<const OverrideIndex>(overrides);
  patch.content = [index](const Region& places) {
    std::uint64_t sum = 0;
    for (const Override* edit : index->touching(places)) {
      sum += combine_number(combine_number(edit->id + (edit->pin ? 1 : 0), edit->from.x), edit->from.y);
    }
    return sum;
  };
  patch.evaluate = [index, drift = plan.layout(spawned).spill.drift](Run& run) {
    const Region places = drifted(run.region(), drift);
    const Points kept = without_overridden(std::get<Points>(run.inputs()[0]), index->touching(places));
    const auto& added = std::get<Points>(run.inputs()[1]);
    const bool as_it_is = added.size == 0 && added.attributes.size() == kept.attributes.size();
    run.set(0, as_it_is ? kept : concatenate(std::array{kept, added}));
  };
  return plan.add_patch(std::move(patch));
}

}  // namespace croft
