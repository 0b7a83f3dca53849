#pragma once

#include <span>

#include "croft/algorithms/ways/paving.hpp"
#include "croft/algorithms/ways/still_water.hpp"
#include "croft/nodes/mesh_settings.hpp"

/// What the nodes for roads and water share.
namespace croft::nodes::way_surfaces {

inline constexpr std::string_view kColorForm = kMeshColor.options.form;

inline constexpr Input<Curves> kGraded{"curves", "The curves that were carved, with their heights and widths."};
inline constexpr Input<Raster> kShore{
    "terrain", "The finished ground. Water that it hides is left out.", {.otherwise = "none is left out"}};
inline constexpr Param<Setting> kWaterColor{"color",
                                            "The color, as it looks on a screen. It tints a `material`.",
                                            {.otherwise = "blue, or the material's own", .form = kColorForm}};
inline constexpr Param<double> kWaterRoughness{"roughness",
                                               "From 0 for a mirror to 1 for chalk.",
                                               {.min = 0, .max = 1, .otherwise = "0.15, or the material's own"}};
inline constexpr Param<std::string> kWaterTag{"surface_tag", "The surface tag of its faces.", {.otherwise = "`water`"}};
inline constexpr Param<Metres> kTextureSize{"texture_size",
                                            "What one repeat of a texture covers, east and north.",
                                            {.initial = 4, .min = 1e-3, .max = 1e6, .unit = "m"}};
inline constexpr Param<Metres> kSpacing{
    "spacing",
    "Of the mesh's vertices. It is rounded down to the terrain's times a power of two.",
    {.min = 0.05, .max = 1000, .unit = "m", .otherwise = "the terrain's, and at most 1 m"}};
inline constexpr Param<Metres> kPieceSize{"piece_size",
                                          "It is cut along a grid of this size, so that each cell gets its own part.",
                                          {.initial = 64, .min = 4, .max = 4096, .unit = "m"}};
inline constexpr Output<Meshes> kPieces{"meshes", "The pieces."};

/// A surface's pins, and what holds where they are left out.
struct Look {
  const Param<std::string>& material;
  const Param<Setting>& color;
  const Param<std::string>& tag;
  std::string_view name;
  /// Linear.
  Vec3 plain_color;
};

Material material_of(const Setup& setup, const Look& look);
Material water_material(const Setup& setup);

/// The work of `road` and `river`. It fills in the style's spacings and texture size.
Evaluate prepare_paving(Setup& setup, const Input<Raster>& terrain, PavingStyle style);

/// Makes the pieces of level water.
class StillWaters {
 public:
  explicit StillWaters(const Setup& setup);

  /// Adds the water over an area, with the attributes of the maker's row `source`.
  void add(Run& run, std::span<const Loop> area, double level, std::uint64_t id, std::size_t source,
           ShapesMaker<Mesh>& maker) const;

 private:
  WaterSheet sheet_;
  Metres piece_size_;
  /// 0 without a terrain.
  Metres ground_spacing_;
};

}  // namespace croft::nodes::way_surfaces
