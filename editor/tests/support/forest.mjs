// A small world for the tests of the graph.

export const SETTINGS = `format = 1

[world]
bounds = [0, 0, 64, 64]
spacing = 2
`;

export const FOREST = `${SETTINGS}
[assets]
pine = { primitive = "cone", size = [2, 2, 6] }

[nodes]
ground = { type = "noise", wavelength = 60, range = [0, 20] }
damp = { type = "noise", wavelength = 30 }
seeds = { type = "scatter", surface = "@ground", density = 0.02 }
low = { type = "filter", points = "@seeds", where = "@ground < 10" }
trees = { type = "spawn", points = "@low", assets = "pine" }
`;
