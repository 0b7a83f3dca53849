#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <vector>

#include "croft/graph/node.hpp"

namespace croft::nodes::select_id {
namespace {

// A float holds every whole number up to this.
constexpr double kLargestId = 1 << 24;

constexpr Input<Raster> kInput{"input", "An id map: a raster of whole numbers.", {.items = Items::each}};
constexpr Param<Setting> kId{
    "id", "The ids to select.", {.form = R"(a whole number, a colour "#rrggbb", or a list of those)"}};
constexpr Output<Raster> kMask{"mask", "1 where the map holds one of the ids, and 0 elsewhere."};

float id_from(const Setting& id) {
  if (id.is_number() && std::floor(id.number) == id.number && std::abs(id.number) <= kLargestId) {
    return static_cast<float>(id.number);
  }
  const char* end = id.text.data() + id.text.size();
  unsigned color = 0;
  if (id.text.size() != 7 || id.text[0] != '#' || std::from_chars(&id.text[1], end, color, 16).ptr != end) {
    throw Error(id.where, fmt::format(R"("id" holds {}; write a whole number up to {}, or a colour "#rrggbb")",
                                      id.written(), kLargestId));
  }
  return static_cast<float>(color);
}

Evaluate prepare(Setup& setup) {
  const Setting written = setup[kId];
  std::vector<float> ids;
  std::ranges::transform(written.kind == Setting::Kind::list ? written.items : std::vector{written},
                         std::back_inserter(ids), id_from);
  std::ranges::sort(ids);
  return [ids, place = setup.place(kInput)](Run& run) {
    const Window window = run.window();
    Raster mask(window);
    bool all_whole = true;
    // Ids come in long runs, so the last answer usually serves.
    float last = 0;
    float answer = std::ranges::binary_search(ids, last) ? 1 : 0;
    for (std::int64_t j = window.south; j < window.north; ++j) {
      std::ranges::transform(run[kInput].row(j), mask.row(j).begin(), [&](float id) {
        if (id != last) {
          last = id;
          answer = std::ranges::binary_search(ids, id) ? 1 : 0;
          all_whole &= std::floor(id) == id;
        }
        return answer;
      });
    }
    if (!all_whole) {
      run.warn({place, R"("input" holds fractions, which match no id; read a picture with content = "ids", and )"
                       R"(select before you blur or blend)"});
    }
    run.set(kMask, std::move(mask));
  };
}

}  // namespace

extern const NodeType kType{
    .name = "select_id",
    .family = "Masks",
    .summary = "A mask of where an id map holds certain ids.",
    .pins = {kInput, kId, kMask},
    .example = R"toml(input = "floor(@patches * 6)"
id = [1, 3])toml",
    .prepare = prepare,
};

}  // namespace croft::nodes::select_id
