#include "croft/algorithms/layout/zones.hpp"

#include "croft/nodes/layout_areas.hpp"

namespace croft::nodes::zones {
namespace {

using namespace layout_areas;

constexpr ShapeInput kWays{
    "ways", "What divides the floor but can be walked along, such as low conveyors.", {.otherwise = "none"}};
constexpr Param<Metres> kMargin{
    "margin", "What is left free around a zone: at least a cell.", {.initial = 2, .min = 0, .max = 1e3, .unit = "m"}};
constexpr Param<Range> kSides{"sides", "Of a zone.", {.initial = {4, 12}, .min = 0.1, .max = 1e4, .unit = "m"}};
constexpr Param<double> kCover{
    "cover", "The most of the empty floor that zones take.", {.initial = 0.25, .min = 0, .max = 1}};
constexpr Param<Texts> kGoods{
    "goods", "Words that the zones take in turn, as their attribute `goods`.", {.otherwise = "it is empty"}};
constexpr Param<Metres> kGrid{
    "grid", "The side of a slot, and of an aisle.", {.initial = 2, .min = 0.1, .max = 1e3, .unit = "m"}};
constexpr Output<Points> kZones{"zones", "Rectangles, as bounds, with `zone` and `goods`."};
constexpr Output<Points> kSlots{"slots", "Each cell of each zone, with the same."};
constexpr Output<Points> kEntrances{"entrances",
                                    "A cell beside each zone, with the same, and a number `network` for its area."};
constexpr Output<Points> kAisles{"aisles",
                                 "Cells that, if they are kept clear, join every entrance and all the `ways`."};

constexpr Metres kZoneHeight = 0.2;

struct Zoning {
  const Pin *ways = nullptr, *avoid = nullptr;
  Metres grid = 0, margin = 0;
  Range sides;
  double cover = 0;
  Texts goods;
  std::uint64_t salt = 0;
  Random random;

  std::int64_t in_cells(Metres side) const {
    return std::max<std::int64_t>(static_cast<std::int64_t>(std::round(side / grid)), 1);
  }

  Zones zones_in(Survey& survey, const Area& area) const {
    const Window window = area.cells(grid);
    CellMap empty = Room(area.room_on(survey, &kFloor, avoid)).cells(window);
    CellMap walked(window);
    if (ways != nullptr) {
      const CellMap off_ways = Room(area.room_on(survey, nullptr, ways)).cells(window);
      for (const GridCell cell : cells_in(window)) {
        walked.set(cell, empty[cell] & (1 - off_ways[cell]));
        empty.set(cell, empty[cell] & off_ways[cell]);
      }
    }
    return find_zones({empty, walked, in_cells(margin), in_cells(sides.low), in_cells(sides.high), cover});
  }

  std::vector<Data> operator()(Survey& survey, const Area& area) const {
    const Zones found = zones_in(survey, area);
    std::array<std::vector<PointRow>, 4> rows;
    std::array<std::vector<double>, 3> numbers;
    const auto add = [&](std::size_t output, const Window& cells, std::size_t zone) {
      rows.at(output).push_back(
          box_on(cells, area, kZoneHeight,
                 hash_square(combine(combine(salt, output), output == 2 ? zone : 0), cells.west, cells.south)));
      if (output < numbers.size()) {
        numbers.at(output).push_back(static_cast<double>(zone));
      }
    };
    const auto alone = [&](GridCell cell) { return window_around({&cell, 1}, grid); };
    for (std::size_t zone = 0; zone < found.zones.size(); ++zone) {
      add(0, found.zones[zone].cells, zone);
      std::ranges::for_each(cells_in(found.zones[zone].cells), [&](GridCell cell) { add(1, alone(cell), zone); });
      add(2, alone(found.zones[zone].entrance), zone);
    }
    std::ranges::for_each(found.aisles, [&](GridCell cell) { add(3, alone(cell), 0); });
    const std::size_t first = area.random(random).bits(0) % goods.size();
    std::vector<Data> outputs;
    for (std::size_t output = 0; output < numbers.size(); ++output) {
      std::vector<std::string_view> words;
      for (const double zone : numbers.at(output)) {
        words.push_back(goods[(first + static_cast<std::size_t>(zone)) % goods.size()]);
      }
      Points points = points_from(rows.at(output));
      set_numbers(points, "zone", ValueType::integer, numbers.at(output));
      set_texts(points, "goods", words);
      if (output == 2) {
        points.attributes.set("network", {ValueType::integer, {static_cast<double>(area.id >> 33)}});
      }
      outputs.emplace_back(points);
    }
    outputs.emplace_back(points_from(rows[3]));
    return outputs;
  }
};

Evaluate prepare(Setup& setup) {
  Zoning zoning{if_given(setup, kWays), if_given(setup, kAvoid),    setup[kGrid], setup[kMargin],       setup[kSides],
                setup[kCover],          setup.value_or(kGoods, {}), setup.salt(), setup.random("goods")};
  zoning.goods.resize(std::max<std::size_t>(zoning.goods.size(), 1));
  for (const Output<Points>* output : {&kZones, &kSlots, &kEntrances, &kAisles}) {
    Layout& layout = setup[*output];
    const Metres side = output == &kZones ? zoning.sides.high + zoning.grid : zoning.grid;
    layout.spill.radius = length(Vec3{side / 2, side / 2, kZoneHeight});
    layout.density = 0.25 / (side * side);
    if (output != &kAisles) {
      layout.attributes = {{"zone", ValueType::integer}, {"goods", ValueType::text}};
    }
  }
  setup[kEntrances].attributes["network"] = ValueType::integer;
  return in_each_area(setup, 0, zoning);
}

}  // namespace

extern const NodeType kType{
    .name = "zones",
    .family = "Layout",
    .summary = "Finds rectangles in the empty parts of a floor, and aisles that lead to them.",
    .reach = "its whole `area`",
    .pins = {kFloor, kWays, kAvoid, kAreas, kRectangle, kMargin, kSides, kCover, kGoods, kGrid, kZones, kSlots,
             kEntrances, kAisles},
    .example = R"(floor = "@works_floor"
avoid = "@works_hub"
goods = ["pine", "oak"])",
    .prepare = prepare,
};

}  // namespace croft::nodes::zones
