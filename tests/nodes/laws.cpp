#include "nodes/laws.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "croft/core/files.hpp"
#include "croft/core/instruction_sets.hpp"
#include "croft/engine/memory_cache.hpp"
#include "croft/engine/terrain_parts.hpp"
#include "croft/formats/png_writer.hpp"
#include "croft/graph/defects.hpp"
#include "croft/world/world.hpp"
#include "support/project_paths.hpp"
#include "support/scratch_folder.hpp"

namespace croft::test {
namespace {

constexpr std::array kTrialPlaces{Vec2{0, 0}, Vec2{-1000.25, -333}, Vec2{9'999'000, -9'999'000}};

enum class Disturbance { none, shuffle, empty };
constexpr std::array<std::string_view, 3> kDisturbances{"none", "shuffle", "empty"};
constexpr Input<Points> kUndisturbed{"points", "", {.items = Items::each}};
constexpr Choice<Disturbance> kHow{"how", "", kDisturbances};
constexpr Output<Points> kDisturbed{"points", ""};

Evaluate prepare_disturb(Setup& setup) {
  return [how = setup[kHow]](Run& run) {
    const Points& points = run[kUndisturbed];
    Rows rows = rows_where(points.size, [how](std::size_t /*row*/) { return how != Disturbance::empty; });
    if (how == Disturbance::shuffle) {
      std::ranges::sort(rows, {}, [&](std::uint32_t row) { return mix(points.ids[row]); });
    }
    run.set(kDisturbed, points.subset(rows));
  };
}

const NodeType kDisturb{.name = "disturb", .pins = {kUndisturbed, kHow, kDisturbed}, .prepare = prepare_disturb};

std::string island_png() {
  Image image{.width = 9, .height = 7};
  for (int pixel = 0; pixel < 9 * 7; ++pixel) {
    image.pixels.push_back({static_cast<std::uint8_t>(mix(pixel)), 0, 0, 255});
  }
  return encode_png(image);
}

class Court {
 public:
  explicit Court(const NodeType& type) : type_(type), types_(standard_nodes().begin(), standard_nodes().end()) {
    types_.insert(types_.end(), {&type, &kDisturb});
    std::filesystem::copy(source_folder() / "tests/nodes/playground", folder_.path(),
                          std::filesystem::copy_options::recursive);
    write_file(folder_ / "island.png", island_png());
    write_file(folder_ / "world.toml", fmt::format("{}\n[nodes.subject]\ntype = \"{}\"\n{}\n",
                                                   read_file(folder_ / "world.toml"), type.name, type.example));
    document_ = read_document(folder_.path());
  }

  Digest digest_at(Vec2 place) { return digest({}, {move_to(place)}); }

  void try_at(Vec2 place) {
    const Region bounds = move_to(place);
    const Digest whole = digest({.threads = 1, .tile = 1 << 20}, {bounds});
    require(whole != Digest{} || place != Vec2{}, "its example gives something");
    require(digest({}, {bounds}) == whole, "the planner's tiles equal the whole");
    require(digest({.threads = 4, .tile = 11}, {bounds}) == whole, "small tiles on many threads equal the whole");
    const double cut = place.x + 7.3;
    require(digest({}, {{bounds.west, bounds.south, cut, bounds.north},
                        {cut, bounds.south, bounds.east, bounds.north}}) == whole,
            "parts built alone equal the whole");
    if (place != Vec2{}) {
      return;
    }
    for (const InstructionSet& set : instruction_sets()) {
      const ForcedInstructionSet forced(set);
      require(digest({}, {bounds}) == whole, set.name + " instructions agree");
    }
    require(digest({}, {bounds}, "shuffle") == whole, "shuffled input changes nothing");
    require(digest({.tile = 11}, {bounds}, "empty") == digest({}, {bounds}, "empty"), "empty input works");
    require(digest({.tile = 16, .memory_budget = 1 << 20}, {bounds}) == whole,
            "a cache that overflows changes nothing");
    World world(document_, options({.tile = 16}, "none"));
    require(digest_in(world, bounds, true) == whole && digest_in(world, bounds, true) == whole, "cached equals fresh");
    try_an_edit(bounds);
  }

  std::vector<std::string> broken;

 private:
  Region move_to(Vec2 place) {
    place_ = place;
    return document_.settings.bounds = {place.x - 40, place.y - 40, place.x + 40, place.y + 40};
  }

  void require(bool holds, const std::string& law) {
    if (!holds) {
      broken.push_back(fmt::format("{} (at {}, {})", law, place_.x, place_.y));
    }
  }

  std::vector<Slot> slots_in(World& world) const {
    std::vector<Slot> slots;
    for (const Pin* output : type_.pins_in_role(Pin::Role::output)) {
      for (const Item& item : world.wire(fmt::format("subject.{}", output->name)).items) {
        slots.push_back(item.slot);
        std::ranges::copy(terrain_parts(world.plan(), item.slot), std::back_inserter(slots));
      }
    }
    return slots;
  }

  // Notes what each small square holds under its key.
  void check_keys(World& world, const Region& bounds, std::map<Signature, Digest>& seen) {
    const Window squares = Window::squares(bounds, 8);
    for (const Slot slot : slots_in(world)) {
      if (!is_tiled(world.plan().layout(slot).kind)) {
        continue;
      }
      world.evaluator().get_ready_for_keys(slot, bounds);
      const Data all =
          world.evaluator().read(slot, bounds.grown(world.plan().layout(slot).spill.drift == Region{} ? 0 : 40));
      for (std::size_t index = 0; index < squares.size(); ++index) {
        const Region square =
            squares.square(squares.west + index % squares.width(), squares.south + index / squares.width());
        const auto* raster = std::get_if<Raster>(&all);
        Digest digest;
        digest.add_exactly(raster != nullptr ? Data(raster->cropped(Window::within(square, raster->window().spacing)))
                                             : std::get<Points>(all).anchored_in(square));
        if (seen.emplace(world.evaluator().keys().of(slot, square), digest).first->second != digest) {
          return require(false, "a key changes whenever its result does");
        }
      }
    }
  }

  void try_an_edit(const Region& bounds) {
    WorldOptions edited = options({}, "none");
    edited.parameters.emplace_back("nudge=3");
    std::map<Signature, Digest> seen;
    World before(document_, options({}, "none"));
    World after(document_, edited);
    check_keys(before, bounds, seen);
    check_keys(after, bounds, seen);

    edited.evaluation = {.tile = 32, .memory = std::make_shared<MemoryCache>()};
    World earlier(document_, options(edited.evaluation, "none"));
    digest_in(earlier, bounds, true);
    World later(document_, edited);
    require(digest_in(later, bounds, true) == digest_in(after, bounds, true), "after an edit, cached equals fresh");
  }

  WorldOptions options(const EvaluationOptions& evaluation, std::string_view disturbance) const {
    return {.parameters = {fmt::format("east={}", place_.x), fmt::format("north={}", place_.y),
                           fmt::format("disturbance={}", disturbance)},
            .evaluation = evaluation,
            .node_types = types_};
  }

  // Each part in a world of its own.
  Digest digest(const EvaluationOptions& evaluation, const std::vector<Region>& parts,
                std::string_view disturbance = "none") {
    Digest sum;
    for (const Region& part : parts) {
      World world(document_, options(evaluation, disturbance));
      sum += digest_in(world, part, &part == parts.data());
    }
    return sum;
  }

  Digest digest_in(World& world, const Region& region, bool with_world_level) {
    Digest sum;
    std::uint64_t weight = 1;
    for (const Slot slot : slots_in(world)) {
      const Layout& layout = world.plan().layout(slot);
      const Data data = world.evaluator().read(slot, region);
      const auto defect = find_defect(data, layout);
      require(!defect, "its output is sound, but has: " + defect.value_or(""));
      Digest one;
      if (is_tiled(layout.kind) || with_world_level) {
        one.add_all(data);
      }
      // Weighted, so that a point which goes to the wrong output changes the sum.
      weight += 2;
      sum += {one.low * weight, one.high * weight};
    }
    return sum;
  }

  const NodeType& type_;
  std::vector<const NodeType*> types_;
  ScratchFolder folder_;
  Document document_;
  Vec2 place_;
};

}  // namespace

std::vector<std::string> broken_laws(const NodeType& type) {
  Court court(type);
  for (const Vec2 place : kTrialPlaces) {
    court.try_at(place);
  }
  return court.broken;
}

Digest example_digest(const NodeType& type) {
  Court court(type);
  Digest sum;
  std::ranges::for_each(kTrialPlaces, [&](Vec2 place) { sum += court.digest_at(place); });
  return sum;
}

}  // namespace croft::test
