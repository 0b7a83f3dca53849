#include "croft/output/export.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "croft/core/files.hpp"
#include "croft/core/spelling.hpp"
#include "croft/core/text.hpp"
#include "croft/output/csv_writer.hpp"
#include "croft/output/glb_writer.hpp"
#include "croft/output/obj_writer.hpp"

namespace croft {
namespace {

// Terrain is known beforehand, but instances only up to a bound. Where that is over the limit they are counted, which
// is many times faster than writing them.
void refuse_early_if_too_large(World& world, BuildRequest request) {
  double vertices = 0;
  double instances = 0;
  for (const Slot slot : world.products()) {
    const Layout& layout = world.plan().layout(slot);
    instances += request.region.area() * layout.density;
    vertices += layout.kind == DataKind::raster ? request.region.area() / (layout.spacing * layout.spacing) : 0;
  }
  const auto size_with = [&](double count) {
    return glb_size(static_cast<std::uint64_t>(std::min(vertices, 1e15)),
                    static_cast<std::uint64_t>(std::min(count, 1e15)));
  };
  if (size_with(0) > kGlbLimit) {
    refuse_large_glb(size_with(0));
  }
  if (size_with(instances) > kGlbLimit) {
    double counted = 0;
    request.take = [&](const Chunk& chunk) -> InOrder {
      std::size_t here = 0;
      for (const InstanceBatch& batch : chunk.instances) {
        here += batch.points.size;
      }
      return [&, here] {
        if (counted += static_cast<double>(here); size_with(counted) > kGlbLimit) {
          refuse_large_glb(size_with(counted));
        }
      };
    };
    world.build(request);
  }
}

// A column can hold both numbers and texts, but not vectors as well.
AttributeTypes volume_attributes(World& world) {
  AttributeTypes all;
  for (const Slot slot : world.products()) {
    const Step& step = world.plan().steps[slot.step];
    for (const auto& [name, type] :
         step.type->product == Product::volumes ? step.outputs[0].attributes : AttributeTypes()) {
      if (part_count(all.try_emplace(name, type).first->second) != part_count(type)) {
        throw Error({about_node(step.node, step.where,
                                {{},
                                 fmt::format("{} is a {} here and a {} in other volumes; give it one type",
                                             in_quotes(name), type_name(type), type_name(all[name]))})});
      }
    }
  }
  return all;
}

std::unique_ptr<Writer> writer_for(const std::string& format, World& world, const std::filesystem::path& folder) {
  if (format == "glb") {
    return glb_writer(folder, world.settings().assets, world.settings().materials);
  }
  return format == "obj" ? obj_writer(folder) : csv_writer(folder, world.instance_attributes());
}

}  // namespace

BuildTotals export_world(World& world, BuildRequest request, const std::vector<std::string>& formats,
                         const std::filesystem::path& folder) {
  const std::vector<std::string> known{"glb", "csv", "obj", "none"};
  std::set<std::string> wanted;
  for (const std::string& format : formats) {
    wanted.emplace(trimmed(format));
  }
  for (const std::string& format : wanted) {
    if (std::ranges::count(known, format) == 0) {
      throw Error(fmt::format("there is no format {}; {}", in_quotes(format), suggest(format, known)));
    }
  }
  wanted.erase("none");
  world.products();
  if (wanted.empty()) {
    return world.build(request);
  }
  if (wanted.contains("glb")) {
    refuse_early_if_too_large(world, request);
  }
  create_folder(folder);
  std::vector<std::unique_ptr<Writer>> writers;
  writers.reserve(wanted.size());
  for (const std::string& format : wanted) {
    writers.push_back(writer_for(format, world, folder));
    if (format == "csv") {
      writers.push_back(volumes_csv_writer(folder, volume_attributes(world)));
    }
  }
  request.take = [&](const Chunk& chunk) -> InOrder {
    std::vector<InOrder> rests(writers.size());
    std::ranges::transform(writers, rests.begin(), [&](const auto& writer) { return writer->encode(chunk); });
    return [waiting = std::move(rests)] {
      for (const InOrder& rest : waiting) {
        if (rest) {
          rest();
        }
      }
    };
  };
  const BuildTotals totals = world.build(request);
  std::ranges::for_each(writers, &Writer::finish);
  std::ranges::for_each(writers, &Writer::publish);
  return totals;
}

}  // namespace croft
