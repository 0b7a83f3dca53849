/** A small world that is quick to draw. */
export const GROVE = `format = 1

[world]
bounds = [0, 0, 64, 64]
spacing = 4

[params]
relief = { default = 6, min = 0, max = 20, doc = "How high the hills are" }

[assets]
pine = { primitive = "cone", size = [2, 2, 5], color = "#35603a" }

[nodes.ground]
type = "noise"
wavelength = 50
range = [0, "$relief"]

[nodes.land]
type = "terrain"
height = "@ground"

[nodes.seeds]
type = "scatter"
surface = "@ground"
density = 0.01   # sparse

[nodes.trees]
type = "spawn"
points = "@seeds"
assets = { pine = 1 }
`;
