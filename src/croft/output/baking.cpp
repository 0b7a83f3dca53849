#include "croft/output/baking.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "croft/algorithms/mesh/mesh_models.hpp"
#include "croft/algorithms/raster/sampling.hpp"
#include "croft/core/files.hpp"
#include "croft/core/paths.hpp"
#include "croft/core/spelling.hpp"
#include "croft/core/text.hpp"
#include "croft/data/point_order.hpp"
#include "croft/engine/asset_looks.hpp"
#include "croft/engine/override_steps.hpp"
#include "croft/formats/csv_assembly.hpp"
#include "croft/formats/exr_writer.hpp"
#include "croft/formats/glb_models.hpp"
#include "croft/graph/built_ins.hpp"
#include "croft/output/sheet.hpp"
#include "croft/output/unsaved_bakes.hpp"
#include "croft/world/bake_files.hpp"
#include "croft/world/shape_text.hpp"
#include "croft/world/toml_text.hpp"

namespace croft {
namespace {

constexpr std::size_t kMostBakedSamples = 150'000'000;

// The items of each node's output.
using BakeTargets = std::map<std::pair<std::string, std::string>, std::vector<Slot>>;

void add_target(World& world, Slot slot, BakeTargets& targets) {
  const Step& step = world.plan().steps[slot.step];
  const Product product = step.type != nullptr ? step.type->product : Product::nothing;
  const DataKind kind = world.plan().layout(slot).kind;
  const char* remedy = product == Product::terrain ? "bake the node that gives its height"
                       : kind == DataKind::points && product != Product::instances ? "bake the spawn that it feeds"
                       : kind == DataKind::table || step.output_pins.empty()       ? "bake a node after it"
                                                                                   : nullptr;
  if (remedy != nullptr) {
    throw Error(fmt::format("{} cannot be baked; {}", in_quotes(step.node), remedy));
  }
  // Hand edits stay in their own files, and go on applying.
  const bool is_edited = product == Product::instances && world.settings().overrides->contains(step.node);
  targets[{step.node, std::string(step.output_pins[slot.output]->name)}].push_back(is_edited ? step.inputs[0].from
                                                                                             : slot);
}

Values ground_column(World& world, Slot slot, const Points& points) {
  const auto lexicon = std::make_shared<Lexicon>();
  Buffer<double> codes(points.size, 0.0);
  if (const auto ground = usual_ground(world.plan(), slot)) {
    Region places = kNowhere;
    for (std::size_t row = 0; row < points.size; ++row) {
      const Vec2 at = points.position(row).plan();
      places = hull(places, {at.x, at.y, at.x, at.y});
    }
    const Window around = Window::around(places, world.plan().layout(ground->second).spacing);
    const auto heights = sample(std::get<Raster>(world.evaluator().read(ground->second, around.region())), points);
    for (std::size_t row = 0; row < points.size; ++row) {
      codes[row] = points[Field::surface][row] == ground->first ? lexicon->add(fmt::to_string(heights[row])) : 0;
    }
  }
  return {ValueType::text, {std::move(codes)}, lexicon};
}

Values ids_column(const Ids& ids, std::size_t rows) {
  const auto lexicon = std::make_shared<Lexicon>();
  Buffer<double> codes(rows);
  for (std::size_t row = 0; row < rows; ++row) {
    codes[row] = ids[row] != 0 ? lexicon->add(id_for_sheet(ids[row])) : 0;
  }
  return {ValueType::text, {std::move(codes)}, lexicon};
}

// It has no column for what goes without saying, so a row whose asset is changed takes the new one's properties. Such
// attributes are taken out of `types`.
std::string instance_sheet(Points points, const AssetLooks& looks, AttributeTypes& types) {
  for (const Attribute& attribute : points.attributes) {
    if (looks.account_for(points, attribute)) {
      types.erase(attribute.name);
    }
  }
  types.erase(std::string(kAssetAttribute));
  const auto text_column = [](std::string_view name) { return SheetColumn{std::string(name), {}, std::string(name)}; };
  std::vector<SheetColumn> columns = field_columns(Field::sz);
  columns.insert(columns.begin(), {text_column("id"), text_column(kAssetAttribute)});
  columns.push_back(text_column(kGroundColumn));
  points.attributes.set("id", ids_column(points.ids, points.size));
  if (!rows_where(points.size, [&](std::size_t row) { return points.parents[row] != 0; }).empty()) {
    points.attributes.set(kParentColumn, ids_column(points.parents, points.size));
    columns.push_back(text_column(kParentColumn));
  }
  for (const Attribute& trait : traits_of(points)) {
    if (!is_usual_trait(trait, points.size)) {
      points.attributes.set(trait.name, trait.values);
      add_attribute_columns({{trait.name, trait.values.type}}, columns);
    }
  }
  add_attribute_columns(types, columns);
  return csv_titles(columns, false) + csv_rows(points, columns, false);
}

// Writes the files of one bake, but for the one that makes the world read them. Instances may go to `unsaved` instead.
class Oven {
 public:
  Oven(World& world, const std::vector<Slot>& slots, const Region& region, std::filesystem::path stem,
       FileView* unsaved)
      : world_(world), slots_(slots), region_(region), stem_(std::move(stem)), unsaved_(unsaved) {}

  /// Each returns that file's lines.
  std::string instances() {
    std::vector<Points> parts;
    AttributeTypes types;
    for (const Slot slot : slots_) {
      const std::size_t first = parts.size();
      world_.evaluator().scan(slot, region_, [&](const Data& part) {
        if (const Points points = std::get<Points>(part).lying_in(region_); points.size > 0) {
          count += parts.emplace_back(points).size;
        }
        if (count > kMostAssemblyParts) {
          throw Error(fmt::format("a bake holds at most {} million instances; bake a smaller --region",
                                  kMostAssemblyParts / 1'000'000));
        }
      });
      for (Points& part : std::span(parts).subspan(first)) {
        part.attributes.set(kGroundColumn, ground_column(world_, slot, part));
      }
      types.merge(AttributeTypes(world_.plan().layout(slot).attributes));
    }
    const std::string sheet =
        instance_sheet(sorted_by_id(concatenate(parts)), AssetLooks(world_.settings().assets), types);
    std::string lines =
        fmt::format("instances = {}\n{}", write(".csv", sheet), types.empty() ? "" : "\n[attributes]\n");
    for (const auto& [name, type] : types) {
      lines += fmt::format("{} = \"{}\"\n", toml_key(name), type_name(type));
    }
    return lines;
  }

  std::string raster() {
    const Window window = Window::around(region_, world_.plan().layout(slots_[0]).spacing);
    if (slots_.size() > 1 || window.size() > kMostBakedSamples) {
      throw Error(fmt::format(
          "a bake holds one raster, of at most {} million samples; bake a smaller --region, or another node",
          kMostBakedSamples / 1'000'000));
    }
    const auto samples = std::get<Raster>(world_.evaluator().read(slots_[0], window.region()));
    std::vector<float> pixels;
    for (std::int64_t j = window.north - 1; j >= window.south; --j) {
      std::ranges::copy(samples.row(j), std::back_inserter(pixels));
    }
    count = Window::within(region_, window.spacing).size();
    return fmt::format("raster = {}\nspacing = {}\nfalloff = 0\n",
                       write(".exr", encode_exr(pixels, static_cast<int>(window.width()))),
                       toml_number(window.spacing));
  }

  std::string curves() {
    for (const Slot slot : slots_) {
      const auto& all = std::get<Curves>(world_.evaluator().value(slot));
      for (std::size_t row = 0; row < all.size(); ++row) {
        create_folder(stem_);
        write(fmt::format("/{:06}.toml", ++count), curve_file_text(all, row));
      }
    }
    if (count == 0) {
      throw Error("that node gives no curves, so there is nothing to bake; name another");
    }
    return fmt::format("curves = {}\n", toml_string(utf8(stem_.filename())));
  }

  std::string meshes() {
    std::string lines = "\n[meshes]\n";
    for (const Slot slot : slots_) {
      const auto& all = std::get<Meshes>(world_.evaluator().value(slot));
      for (std::size_t row = 0; row < all.size(); ++row) {
        if (const Vec2 home = home_of(all[row]); region_.contains(home.x, home.y)) {
          const Vec3 at{std::round(home.x), std::round(home.y), std::round(bounds_of(all[row]).min.z)};
          const std::string name = fmt::format("{:06}.glb", ++count);
          create_folder(stem_);
          write_glb(stem_ / utf8_path(name), utf8(stem_.filename()), model_of(all[row], at));
          lines += fmt::format("{} = {{ file = {}, at = {}, attributes = {} }}\n", id_text(all.rows.ids[row]),
                               toml_string(utf8(stem_.filename()) + "/" + name), toml_numbers({at.x, at.y, at.z}),
                               toml_attributes(all.rows.attributes, row));
        }
      }
    }
    return lines;
  }

  std::uint64_t count = 0;

 private:
  std::string write(const std::string& ending, std::string_view bytes) const {
    if (unsaved_ != nullptr) {
      *unsaved_ = unsaved_->with(utf8_path(utf8(stem_) + ending), std::string(bytes));
    } else {
      create_folder(stem_.parent_path());
      write_file(utf8_path(utf8(stem_) + ending), bytes);
    }
    return toml_string(utf8(stem_.filename()) + ending);
  }

  World& world_;
  const std::vector<Slot>& slots_;
  Region region_;
  std::filesystem::path stem_;
  FileView* unsaved_;
};

// After any earlier bake of the node, and clear of all that lies in the folder.
std::filesystem::path free_stem(const World& world, const FileView& files, const std::string& node) {
  std::string name = node;
  std::ranges::replace_if(
      name, [](char c) { return std::string_view("/\\:*?\"<>|.").find(c) != std::string::npos; }, '_');
  const std::filesystem::path folder = utf8_path(world.settings().file).parent_path() / "baked";
  const auto earlier = world.settings().bakes->find(node);
  const std::string last = earlier != world.settings().bakes->end() ? earlier->second.back().where.file : "";
  for (int number = 1;; ++number) {
    std::string stem = utf8(folder / (utf8_path(number > 1 ? fmt::format("{}_{}", name, number) : name)));
    const std::string file = stem + ".toml";
    const auto is_taken = [&](const char* ending) { return std::filesystem::exists(utf8_path(stem + ending)); };
    if (std::pair(file.size(), file) > std::pair(last.size(), last) && !files.version(utf8_path(file)) &&
        !files.version(utf8_path(stem + ".csv")) && std::ranges::none_of(std::array{"", ".csv", ".exr"}, is_taken)) {
      return utf8_path(stem);
    }
  }
}

BakeTargets find_targets(World& world, std::span<const std::string> nodes) {
  BakeTargets targets;
  for (const std::string& node : nodes) {
    std::ranges::for_each(world.wire(node).items, [&](const Item& item) { add_target(world, item.slot, targets); });
  }
  for (const Slot slot : nodes.empty() ? world.products() : std::vector<Slot>()) {
    if (const Product product = world.plan().steps[slot.step].type->product;
        product == Product::instances || product == Product::meshes) {
      add_target(world, slot, targets);
    }
  }
  return targets;
}

std::vector<Baked> bake_into(FileView& files, World& world, const BakeTargets& targets,
                             const std::optional<Region>& region, bool is_unsaved) {
  std::vector<Baked> done;
  for (const auto& [name, slots] : targets) {
    const DataKind kind = world.plan().layout(slots[0]).kind;
    const Region area = kind == DataKind::curves
                            ? kEverywhere
                            : region.value_or(is_tiled(kind) ? world.settings().bounds : kEverywhere);
    if (is_tiled(kind) && area == kEverywhere) {
      throw Error("a world without bounds cannot be baked whole; give --region=W,S,E,N");
    }
    const std::filesystem::path stem = free_stem(world, files, name.first);
    Oven oven(world, slots, area, stem, is_unsaved ? &files : nullptr);
    const std::string lines = kind == DataKind::points   ? oven.instances()
                              : kind == DataKind::raster ? oven.raster()
                              : kind == DataKind::curves ? oven.curves()
                                                         : oven.meshes();
    const std::string limits =
        area == kEverywhere
            ? ""
            : fmt::format("region = {}\n", toml_numbers({area.west, area.south, area.east, area.north}));
    done.push_back({name.first, kind, oven.count, utf8_path(utf8(stem) + ".toml")});
    files = files.with(done.back().file, fmt::format("format = {}\nnode = {}\noutput = {}\n{}{}", kBakeFormat,
                                                     toml_string(name.first), toml_string(name.second), limits, lines));
  }
  return done;
}

}  // namespace

std::vector<Baked> bake(World& world, std::span<const std::string> nodes, const std::optional<Region>& region) {
  FileView files = world.settings().files;
  std::vector<Baked> done = bake_into(files, world, find_targets(world, nodes), region, false);
  files.saved();
  return done;
}

UnsavedBakes bake_spawns(World& world, const std::map<std::string, Region>& regions) {
  UnsavedBakes bakes{world.settings().files};
  for (const auto& [spawn, region] : regions) {
    BakeTargets targets;
    for (const Slot slot : world.products()) {
      if (const Step& step = world.plan().steps[slot.step];
          step.node == spawn && step.type->product == Product::instances) {
        add_target(world, slot, targets);
      }
    }
    std::ranges::move(bake_into(bakes.files, world, targets, region, true), std::back_inserter(bakes.done));
  }
  return bakes;
}

}  // namespace croft
