#include "croft/nodes/brushed_raster.hpp"

namespace croft::nodes::sculpt {
namespace {

constexpr Input<Raster> kBase{"base", "The generated terrain, or any other raster.", {.otherwise = "0"}};
constexpr Param<FilePath> kFolder{"folder",
                                  "The folder of the sculpted tiles. If it is not there, nothing is sculpted.",
                                  {.otherwise = "`sculpt/` and the node's name"}};
constexpr Output<Raster> kResult{"result", "The base plus the sculpted offsets."};

Evaluate prepare(Setup& setup) { return BrushedRaster::prepare(setup, kBase, kFolder, /*sculpted=*/true); }

}  // namespace

extern const NodeType kType{
    .name = "sculpt",
    .family = "Terrain shaping",
    .summary = "Adds what is sculpted by hand to a terrain, whatever becomes of the terrain.",
    .pins = {kBase, kFolder, kResult},
    .example = R"(base = "@ground"
folder = "sculpt/banks")",
    .prepare = prepare,
};

}  // namespace croft::nodes::sculpt
