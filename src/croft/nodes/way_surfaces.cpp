#include "croft/nodes/way_surfaces.hpp"

#include <fmt/core.h>

#include "croft/core/hash.hpp"
#include "croft/core/parallel.hpp"

namespace croft::nodes::way_surfaces {
namespace {

constexpr double kMostPieces = 1e6;

double area_of_corridors(const Curves& curves, Metres margin) {
  double area = 0;
  for (std::size_t curve = 0; curve < curves.size(); ++curve) {
    for (const Path& path : curves[curve].paths) {
      for (std::size_t segment = 0; segment < path.segment_count(); ++segment) {
        const PathVertex& from = path.vertices[segment];
        const PathVertex& to = path.vertices[path.after(segment)];
        const Metres width = (from.left_width + from.right_width + to.left_width + to.right_width) / 2 + 2 * margin;
        const Metres ends = !path.closed && segment == 0 ? width : 0;
        area += (length((to.position - from.position).plan()) + ends) * width;
      }
    }
  }
  return area;
}

// Reads the ground for a few pieces at a time, and makes those in parallel.
void make_pieces(Run& run, std::size_t count, const std::function<Raster(std::size_t)>& ground_for,
                 const std::function<Mesh(std::size_t, const Raster&)>& make,
                 const std::function<void(std::size_t, Mesh)>& keep) {
  constexpr std::size_t kAtOnce = 32;
  for (std::size_t first = 0; first < count; first += kAtOnce) {
    run.survey().check_cancelled();
    std::vector<Raster> grounds;
    for (std::size_t piece = first; piece < std::min(count, first + kAtOnce); ++piece) {
      grounds.push_back(ground_for(piece));
    }
    std::vector<Mesh> meshes(grounds.size());
    parallel_for(meshes.size(), [&](std::size_t index) { meshes[index] = make(first + index, grounds[index]); });
    for (std::size_t index = 0; index < meshes.size(); ++index) {
      if (meshes[index].face_count() > 0) {
        keep(first + index, std::move(meshes[index]));
      }
    }
  }
}

}  // namespace

Material material_of(const Setup& setup, const Look& look) {
  Material material = material_from(setup, look.material, look.color);
  if (!setup.given(look.material)) {
    material.name = look.name;
    if (!setup.given(look.color)) {
      material.color = {look.plain_color.x, look.plain_color.y, look.plain_color.z, 1};
    }
  }
  material.surface = setup.value_or(look.tag, std::string(look.name));
  return material;
}

Material water_material(const Setup& setup) {
  Material material = material_of(setup, {kMeshMaterial, kWaterColor, kWaterTag, "water", {0.025, 0.09, 0.13}});
  material.roughness = setup.value_or(kWaterRoughness, setup.given(kMeshMaterial) ? material.roughness : 0.15);
  return material;
}

Evaluate prepare_paving(Setup& setup, const Input<Raster>& terrain, PavingStyle style) {
  style.ground = setup.given(terrain) ? style.ground : PavingStyle::Ground::ignored;
  style.ground_spacing = setup.given(terrain) ? setup[terrain].spacing : setup.world_spacing();
  style.texture_size = setup[kTextureSize];
  const Metres wanted = setup.value_or(kSpacing, std::min(style.ground_spacing, 1.0));
  for (style.spacing = style.ground_spacing; style.spacing < wanted;) {
    style.spacing *= 2;
  }
  while (style.spacing > wanted) {
    style.spacing /= 2;
  }
  const std::int64_t side = std::max<std::int64_t>(1, std::llround(setup[kPieceSize] / style.spacing));
  return [=, &terrain, salt = setup.salt(), place = setup.place(kGraded)](Run& run) {
    const Curves& curves = run[kGraded];
    const Metres around = style.margin + style.verge + 2 * style.spacing;
    check_face_count(2 * area_of_corridors(curves, around) / (style.spacing * style.spacing), R"(raise "spacing")");
    for (std::uint32_t curve = 0; curve < curves.size(); ++curve) {
      if (area_of_corridors(curves.subset(std::array{curve}), 0) == 0) {
        run.warn({place, R"(a curve has no width; give it a "width")"});
      }
    }
    const Paving paving(curves, style);
    const std::vector<Window> pieces = paving.pieces(side);
    ShapesMaker<Mesh> maker(Points{.size = 1});
    make_pieces(
        run, pieces.size(),
        [&](std::size_t piece) {
          return style.ground == PavingStyle::Ground::ignored
                     ? Raster()
                     : run.survey().read<Raster>(terrain, paving.ground_window(pieces[piece]).region());
        },
        [&](std::size_t piece, const Raster& ground) { return paving.mesh_of(pieces[piece], ground); },
        [&](std::size_t piece, Mesh mesh) {
          maker.add(std::move(mesh), 0, hash_square(salt, pieces[piece].west, pieces[piece].south));
        });
    run.set(kPieces, maker.finish());
  };
}

StillWaters::StillWaters(const Setup& setup)
    : sheet_{.material = water_material(setup), .texture_size = setup[kTextureSize]},
      piece_size_(setup[kPieceSize]),
      ground_spacing_(setup.given(kShore) ? setup[kShore].spacing : 0) {}

void StillWaters::add(Run& run, std::span<const Loop> area, double level, std::uint64_t id, std::size_t source,
                      ShapesMaker<Mesh>& maker) const {
  Region bounds = kNowhere;
  for (const Loop& loop : area) {
    std::ranges::for_each(loop, [&](Vec2 corner) { bounds = hull(bounds, region_around(corner, corner)); });
  }
  const Window grid = bounds.empty() ? Window{} : Window::squares(bounds, piece_size_);
  if (static_cast<double>(grid.size()) > kMostPieces) {
    throw Error(fmt::format(R"(this would be {} pieces, and the most is a million; raise "piece_size")", grid.size()));
  }
  WaterSheet sheet = sheet_;
  sheet.level = level;
  const auto column = [&](std::size_t piece) { return grid.west + static_cast<std::int64_t>(piece) % grid.width(); };
  const auto row = [&](std::size_t piece) { return grid.south + static_cast<std::int64_t>(piece) / grid.width(); };
  const auto region = [&](std::size_t piece) { return grid.square(column(piece), row(piece)); };
  make_pieces(
      run, grid.size(),
      [&](std::size_t piece) {
        const Region needed = overlap(region(piece), bounds);
        return ground_spacing_ > 0 ? run.survey().read<Raster>(kShore, Window::around(needed, ground_spacing_).region())
                                   : Raster();
      },
      [&](std::size_t piece, const Raster& ground) {
        return still_water(area, region(piece), ground_spacing_ > 0 ? &ground : nullptr, sheet);
      },
      [&](std::size_t piece, Mesh mesh) {
        maker.add(std::move(mesh), source, hash_square(id, column(piece), row(piece)));
      });
}

}  // namespace croft::nodes::way_surfaces
