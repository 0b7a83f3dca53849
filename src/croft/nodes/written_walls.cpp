#include "croft/nodes/written_walls.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/algorithms/curves/stations.hpp"
#include "croft/core/spelling.hpp"
#include "croft/graph/section.hpp"
#include "croft/nodes/written_curves.hpp"

namespace croft::nodes::written_walls {
namespace {

// In the order of WallSort, and then the one that is no sort of wall.
constexpr auto kSortNames =
    std::to_array<std::string_view>({"all", "outer", "inner", "outside", "courtyard", "points"});

constexpr Param<Places> kSpot{"at", "", {.min = -kWorldLimit, .max = kWorldLimit, .unit = "m"}};
constexpr Param<int> kStorey{"storey", "", {.min = 0, .max = kMostStoreys - 1, .otherwise = "all"}};
constexpr Param<std::string> kKind{"kind", "", {.otherwise = "a door"}};
constexpr Param<Metres> kWide{"width", "", {.min = 0.01, .max = 1000, .unit = "m", .otherwise = "its kind's"}};
constexpr Param<Metres> kHigh{"height", "", {.min = 0.01, .max = 1000, .unit = "m", .otherwise = "its kind's"}};
constexpr Param<Metres> kSill{"sill", "", {.min = 0, .max = 1000, .unit = "m", .otherwise = "its kind's"}};
constexpr Param<bool> kArch{"arch", "", {.initial = 0}};
constexpr Param<Metres> kAlong{"along", "", {.min = 0, .max = 1e6, .unit = "m", .otherwise = "half the span"}};
constexpr Choice<int> kOn{"on", "", kSortNames};
constexpr Param<std::string> kRoom{"room", "", {.otherwise = "any"}};
constexpr Param<Metres> kApart{"spacing", "", {.min = 0.01, .max = 1e6, .unit = "m", .otherwise = "there is one"}};
constexpr Param<Metres> kClearOf{"margin", "", {.initial = 0.2, .min = 0, .max = 1000, .unit = "m"}};
constexpr Param<std::string> kName{"name", "", {.otherwise = "none"}};
constexpr Param<bool> kCourtyard{"courtyard", "", {.initial = 0}};

class RuleReader {
 public:
  RuleReader(Setup& setup, const Curves& curves) : setup_(setup), curves_(curves) {}

  WrittenRules read() {
    std::ranges::for_each(entries(kRoomLabels), [&](const Setting& entry) { read_label(entry); });
    std::ranges::for_each(entries(kOpenings), [&](const Setting& entry) { read_opening(entry); });
    if (setup_.given(kOpeningPoints) && !points_ && problems_.empty()) {
      problems_.push_back({setup_.place(kOpeningPoints),
                           R"(no opening uses "points"; add openings = [{ kind = "door", on = "points" }])"});
    }
    if (!problems_.empty()) {
      throw Error(problems_);
    }
    return std::move(rules_);
  }

 private:
  std::vector<Setting> entries(const Param<Setting>& pin) const {
    if (!setup_.given(pin)) {
      return {};
    }
    const Setting list = setup_[pin];
    const std::vector<Setting> items = list.kind == Setting::Kind::list ? list.items : std::vector{list};
    for (const Setting& item : items) {
      if (item.kind != Setting::Kind::map) {
        throw Error(item.where,
                    fmt::format("{} holds {}; it must be {}", in_quotes(pin.name), item.written(), pin.options.form));
      }
    }
    return items;
  }

  // One place, or a list of them. Heights are allowed, so that a curve's point can be pasted in.
  static std::vector<Vec2> spots_in(Section& section, const Setting& at) {
    const bool several = !at.items.empty() && at.items[0].kind == Setting::Kind::list;
    const Setting list =
        several ? at : Setting{.kind = Setting::Kind::list, .key = at.key, .where = at.where, .items = {at}};
    std::vector<Vec2> spots;
    section.attempt(at.where, [&] {
      std::ranges::for_each(read_setting(kSpot, list), [&](const Place& place) { spots.push_back(place.at.plan()); });
    });
    return spots;
  }

  void read_label(const Setting& entry) {
    Section section(entry, R"(in "rooms")", {"at", "storey", "name", "courtyard"}, problems_);
    RoomLabel label{.storey = section[kStorey],
                    .name = section[kName].value_or(""),
                    .courtyard = section[kCourtyard].value_or(false)};
    if (section.find("at") == nullptr) {
      section.report(entry.where, R"(a room needs a place inside it; add at = [x, y])");
      return;
    }
    for (const Vec2 spot : spots_in(section, *section.find("at"))) {
      label.at = spot;
      rules_.labels.push_back(label);
      rules_.label_places.push_back(entry.where);
    }
  }

  void read_opening(const Setting& entry) {
    Section section(
        entry, R"(in "openings")",
        {"kind", "width", "height", "sill", "arch", "storey", "at", "from", "along", "on", "room", "spacing", "margin"},
        problems_);
    const std::string kind = section[kKind].value_or("door");
    const bool window = kind == "window";
    OpeningRule rule{.kind = kind,
                     .width = section[kWide].value_or(window ? 1.2 : 1),
                     .height = section[kHigh].value_or(window ? 1.2 : 2.1),
                     .sill = section[kSill].value_or(window ? 0.9 : 0),
                     .arch = section[kArch].value_or(false),
                     .room = section[kRoom].value_or(""),
                     .storey = section[kStorey],
                     .spacing = section[kApart].value_or(0),
                     .margin = section[kClearOf].value_or(0)};
    const std::optional<Setting> on = section.find("on") != nullptr ? section.checked(kOn) : std::nullopt;
    if (const Setting* at = section.find("at")) {
      refuse(section, R"("at")", {"from", "along", "on", "room", "spacing", "margin"});
      set_places(rule, spots_in(section, *at));
    } else if (const Setting* from = section.find("from")) {
      refuse(section, R"("from")", {"on", "room", "spacing", "margin"});
      section.attempt(from->where, [&] { set_places(rule, spots_from(*from, section[kAlong])); });
    } else if (on && on->text == kSortNames.back()) {
      refuse(section, R"(on = "points")", {"along", "room", "spacing", "margin"});
      section.attempt(on->where, [&] { rule.places = places_of_points(rule); });
    } else if (const Setting* along = section.find("along")) {
      section.report(along->where, R"("along" needs a control point to count from; add from = "ID")");
    } else {
      rule.walls =
          on ? static_cast<WallSort>(std::ranges::find(kSortNames, on->text) - kSortNames.begin()) : WallSort::all;
      check_room(section, rule.room);
    }
    rules_.openings.push_back(std::move(rule));
    rules_.opening_places.push_back(entry.where);
  }

  static void refuse(Section& section, std::string_view with, std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys) {
      if (const Setting* setting = section.find(key)) {
        section.report(setting->where, fmt::format("{} does not go with {}; remove one", in_quotes(key), with));
      }
    }
  }

  void check_room(Section& section, const std::string& room) const {
    std::vector<std::string> names;
    for (const RoomLabel& label : rules_.labels) {
      if (!label.name.empty()) {
        names.push_back(label.name);
      }
    }
    if (!room.empty() && std::ranges::count(names, room) == 0) {
      section.report(section.find("room")->where,
                     fmt::format("there is no room {}; {}", in_quotes(room),
                                 names.empty() ? R"(name it in "rooms")" : suggest(room, names)));
    }
  }

  static void set_places(OpeningRule& rule, std::span<const Vec2> spots) {
    rule.places.emplace();
    std::ranges::for_each(spots, [&](Vec2 spot) { rule.places->push_back({spot, rule.storey.value_or(0)}); });
  }

  // One on each curve that has that control point.
  std::vector<Vec2> spots_from(const Setting& from, std::optional<Metres> along) const {
    const std::uint64_t control = written_curves::control_id(from);
    std::vector<Vec2> spots;
    for (std::size_t index = 0; index < curves_.size(); ++index) {
      for (const Path& path : curves_[index].paths) {
        for (Span span : spans_of(path)) {
          if (path.vertices[span.first].control != control) {
            continue;
          }
          const Metres distance = along.value_or(Ruler(path, span, Measure::in_plan).length() / 2);
          span.count = path.segment_count() - (path.closed ? 0 : span.first);
          const Ruler onward(path, span, Measure::in_plan);
          if (distance > onward.length() + kJointDistance) {
            throw Error(from.where,
                        fmt::format(R"("along" is {:g} m, and the curve ends {:g} m from that point; lower it)",
                                    distance, onward.length()));
          }
          spots.push_back(position_at(path, onward.station_at(distance)).plan());
        }
      }
    }
    if (spots.empty() && curves_.size() > 0) {
      throw Error(from.where, fmt::format("no wall starts from a point with the id {0}; write one of a curve's points, "
                                          "not its last, as {{ at = [x, y], id = {0} }}",
                                          from.written()));
    }
    return spots;
  }

  std::vector<OpeningPlace> places_of_points(const OpeningRule& rule) {
    if (!setup_.given(kOpeningPoints)) {
      throw Error(R"(on = "points" needs points; add points = "@NODE" to this node)");
    }
    if (!points_) {
      points_ = setup_.all_points(kOpeningPoints);
    }
    const Values* kinds = points_->attributes.find("kind");
    const Values* storeys = points_->attributes.find("storey");
    if ((kinds != nullptr && kinds->type != ValueType::text) || (storeys != nullptr && !is_numeric(storeys->type))) {
      throw Error(R"(on the points, "kind" must be a string and "storey" a number; change or remove them with `set`)");
    }
    std::vector<OpeningPlace> places;
    for (std::size_t row = 0; row < points_->size; ++row) {
      if (kinds == nullptr || kinds->text(row) == rule.kind) {
        const double own = storeys != nullptr ? std::clamp<double>(storeys->parts[0][row], -1, kMostStoreys) : 0;
        places.push_back({points_->position(row).plan(), rule.storey.value_or(static_cast<int>(own))});
      }
    }
    return places;
  }

  Setup& setup_;
  const Curves& curves_;
  std::optional<Points> points_;
  WrittenRules rules_;
  std::vector<Diagnostic> problems_;
};

}  // namespace

WrittenRules read_rules(Setup& setup, const Curves& curves) { return RuleReader(setup, curves).read(); }

}  // namespace croft::nodes::written_walls
