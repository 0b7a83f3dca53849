#include "croft/nodes/brushed_raster.hpp"

namespace croft::nodes::paint {
namespace {

constexpr Input<Raster> kBase{"base", "What shows where nothing is painted.", {.otherwise = "0"}};
constexpr Param<FilePath> kFolder{"folder",
                                  "The folder of the painted tiles. If it is not there, nothing is painted.",
                                  {.otherwise = "`paint/` and the node's name"}};
constexpr Output<Raster> kResult{"result", "The paint over the base."};

Evaluate prepare(Setup& setup) { return BrushedRaster::prepare(setup, kBase, kFolder, /*sculpted=*/false); }

}  // namespace

extern const NodeType kType{
    .name = "paint",
    .family = "Masks",
    .summary = "Lays what is painted by hand over a generated mask or id map.",
    .pins = {kBase, kFolder, kResult},
    .example = R"(base = "@patches"
folder = "paint/woods")",
    .prepare = prepare,
};

}  // namespace croft::nodes::paint
