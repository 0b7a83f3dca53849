#include "croft/server/view/view.hpp"

#include <algorithm>
#include <bit>
#include <nlohmann/json.hpp>
#include <numbers>
#include "croft/formats/json_numbers.hpp"

namespace croft::server {
namespace {

constexpr std::uint64_t kUsualBudget = 500'000;
constexpr std::uint64_t kGreatestBudget = 20'000'000;
constexpr Metres kLeastHorizon = 4000;
constexpr double kMostCellsOut = 32;
constexpr double kFineCellsOut = 6;
constexpr Metres kLeastRange = 128;

Metres distance_to(const Region& region, Vec2 place) {
  return length(place -
                Vec2{std::clamp(place.x, region.west, region.east), std::clamp(place.y, region.south, region.north)});
}

}  // namespace

View view_from(const Json& json) {
  View view{.serial = whole_from<std::uint64_t>(json.at("serial")),
            .has_camera = json.contains("eye"),
            .budget = std::min(whole_from(json, "budget", kUsualBudget), kGreatestBudget),
            .scope = json.value("scope", "")};
  if (view.has_camera) {
    view.eye = vec3_from(json.at("eye"));
    view.focus = vec3_from(json.at("focus"));
  }
  if (const auto inspect = json.find("inspect"); inspect != json.end()) {
    view.inspected = {inspect->value("wire", ""), inspect->value("shade", ""), inspect->value("item", "")};
  }
  return view;
}

std::vector<WantedCell> cells_for(const View& view, std::span<const Window> grids, Metres main_size) {
  std::vector<std::pair<std::pair<double, double>, WantedCell>> ranked;
  const Metres height = std::abs(view.eye.z - view.focus.z);
  const Metres horizon =
      std::min(std::max(kLeastHorizon, 3 * length(view.eye - view.focus)), kMostCellsOut * main_size);
  for (const Window& grid : view.has_camera ? grids : std::span<const Window>()) {
    const Metres size = grid.spacing;
    const bool is_fine = size < main_size;
    const Region all = grid.region();
    const Vec2 middle =
        is_fine ? view.eye.plan()
                : Vec2{std::clamp(view.focus.x, all.west, all.east), std::clamp(view.focus.y, all.south, all.north)};
    // Coarse cells stop short, so that their things do not stand beyond the terrain's edge.
    const Metres radius = is_fine            ? kFineCellsOut * size
                          : size > main_size ? std::max(horizon - std::numbers::sqrt2 * size, size / 2)
                                             : horizon;
    const Window near =
        overlap(grid, Window::squares(Region{middle.x, middle.y, middle.x, middle.y}.grown(radius), size));
    for (std::int64_t y = near.south; y < near.north; ++y) {
      for (std::int64_t x = near.west; x < near.east; ++x) {
        const Region square = near.square(x, y);
        const Metres away = length(Vec2{distance_to(square, view.eye.plan()), height});
        if ((is_fine ? away : distance_to(square, middle)) <= radius) {
          const Metres range =
              away < kLeastRange ? 0 : static_cast<Metres>(std::bit_floor(static_cast<std::uint64_t>(away)));
          ranked.push_back({{distance_to(square, view.focus.plan()) / size, -size}, {{size, x, y}, is_fine, range}});
        }
      }
    }
  }
  std::ranges::stable_sort(ranked, {}, [](const auto& entry) { return entry.first; });
  std::vector<WantedCell> cells(ranked.size());
  std::ranges::transform(ranked, cells.begin(), [](const auto& entry) { return entry.second; });
  return cells;
}

}  // namespace croft::server
