#include "support/test_world.hpp"

#include <algorithm>

#include "croft/core/files.hpp"
#include "support/error_text.hpp"

namespace croft::test {
namespace {

constexpr std::string_view kHead = R"(format = 1
[world]
bounds = [0, 0, 100, 100]
seed = 1
[assets]
pine = { primitive = "cone", size = [2, 2, 6] }
oak = { primitive = "sphere", size = 4 }
)";

std::vector<double> listed(const Numbers& column, std::size_t size) {
  const Numbers all = column.expanded(size);
  return {all.values().begin(), all.values().end()};
}

}  // namespace

TestWorld::TestWorld(std::string_view tables) { write("world.toml", std::string(kHead) + std::string(tables)); }

void TestWorld::write(const std::string& name, std::string_view bytes) const {
  create_folder((folder_ / name).parent_path());
  write_file(folder_ / name, bytes);
}

World& TestWorld::world() {
  if (!world_) {
    world_.emplace(read_document(folder()), options);
  }
  return *world_;
}

Points TestWorld::points(std::string_view node, const Region& region) {
  std::vector<Points> parts;
  for (const Item& item : world().wire(node).items) {
    parts.push_back(
        std::get<Points>(world().evaluator().read(item.slot, region.empty() ? world().settings().bounds : region)));
  }
  const Points all = concatenate(parts);
  if (const auto defect = find_defect(all)) {
    throw Error(*defect);
  }
  Rows rows = rows_where(all.size, [](std::size_t /*row*/) { return true; });
  std::ranges::sort(rows, {}, [&](std::uint32_t row) { return all.ids[row]; });
  return all.subset(rows);
}

Raster TestWorld::raster(std::string_view node, const Region& region) { return std::get<Raster>(data(node, region)); }

Data TestWorld::data(std::string_view node, const Region& region) {
  const Wire wire = world().wire(node);
  ensure(wire.items.size() == 1, "the node gives one item");
  return world().evaluator().read(wire.items[0].slot, region.empty() ? world().settings().bounds : region);
}

BuildTotals TestWorld::build() { return world().build(world().whole()); }

std::string TestWorld::without_folder(std::string text) const {
  const std::string prefix = folder().string() + "/";
  for (std::size_t at = text.find(prefix); at != std::string::npos; at = text.find(prefix)) {
    text.erase(at, prefix.size());
  }
  return text;
}

std::string TestWorld::error() {
  return without_folder(error_text([&] { build(); }));
}

std::string TestWorld::warnings() {
  std::string lines;
  for (const Diagnostic& warning : world().evaluator().warnings()) {
    lines += warning.text() + "\n";
  }
  return without_folder(lines);
}

std::vector<double> numbers_of(const Points& points, std::string_view attribute, std::size_t part) {
  const Values* values = points.attributes.find(attribute);
  ensure(values != nullptr, "the points have the attribute");
  return listed(values->parts[part], points.size);
}

std::vector<double> numbers_of(const Points& points, Field field) { return listed(points[field], points.size); }

std::vector<std::uint64_t> ids_of(const Points& points) {
  const Ids all = points.ids.expanded(points.size);
  return {all.values().begin(), all.values().end()};
}

}  // namespace croft::test
