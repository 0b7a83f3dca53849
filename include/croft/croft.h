/* Croft's C API: generate and stream a world inside a game or a tool. docs/c-api.md has an overview.
 *
 * - Lengths are metres. X is east, Y is north and Z is up. Texts and paths are UTF-8.
 * - A function that can fail returns NULL, or an error for you to free. Nothing prints, exits or throws.
 * - There is no global state. Any function may be called on any thread, also at once on one object, but for the one
 *   that frees it. Objects may be freed in any order, and freeing NULL does nothing.
 * - A `const` pointer that a function returns stays valid until the object that gave it is freed. Functions that take
 *   an index return NULL past the end. Later versions add members at the end of the structs that they point to.
 */
#ifndef CROFT_CROFT_H
#define CROFT_CROFT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

const char* croft_version(void);

/* Errors */

typedef struct croft_error croft_error;

typedef enum croft_error_kind {
  CROFT_ERROR_INPUT = 1, /* In a file or an argument. */
  CROFT_ERROR_MEMORY = 2,
  CROFT_ERROR_BUG = 3
} croft_error_kind;

croft_error_kind croft_error_kind_of(const croft_error* error);
/* A line for each problem: "FILE:LINE: what, and the remedy". */
const char* croft_error_message(const croft_error* error);
void croft_error_free(croft_error* error);

/* Worlds */

typedef struct croft_world croft_world;

/* West <= x < east, and south <= y < north. */
typedef struct croft_region {
  double west, south, east, north;
} croft_region;

/* Start from CROFT_WORLD_OPTIONS. */
typedef struct croft_world_options {
  size_t size;
  int threads;              /* 0 for all that are available. */
  size_t memory_cache;      /* Bytes of results to keep for later calls and versions. */
  const char* cache_folder; /* For a disk cache; NULL for none. */
} croft_world_options;

#define CROFT_WORLD_OPTIONS {sizeof(croft_world_options), 0, (size_t)256 << 20, NULL}

/* `path` is a world's folder or file, or a folder that `croft build --format cells` wrote. `options` may be NULL. */
croft_error* croft_world_open(const char* path, const croft_world_options* options, croft_world** world);
void croft_world_free(croft_world* world);

/* These make a new version of the world, which its streamers go on with. After an error it is as it was. */
/* `value` is written as for `--set`: "0.02", "true", "[1, 2]" or a text. */
croft_error* croft_world_set(croft_world* world, const char* parameter, const char* value);
croft_error* croft_world_set_seed(croft_world* world, uint64_t seed);
croft_error* croft_world_reload(croft_world* world);

/* Its edges are infinite if the world has none. */
croft_region croft_world_bounds(const croft_world* world);
/* The size of each grid's cells, from the coarsest; 0 past the end. */
double croft_world_cell_size(const croft_world* world, size_t grid);

/* Results */

typedef struct croft_result croft_result;

/* Exactly what the whole world holds in the region. */
croft_error* croft_world_generate(croft_world* world, croft_region region, croft_result** result);
void croft_result_free(croft_result* result);

typedef enum croft_type {
  CROFT_BOOL = 0,
  CROFT_INT = 1,
  CROFT_FLOAT = 2,
  CROFT_VECTOR = 3,
  CROFT_ROTATION = 4,
  CROFT_STRING = 5
} croft_type;

typedef struct croft_attribute {
  const char* name;
  croft_type type;
  const double* numbers;      /* For each row 1, or 3 of a vector, or 4 of a rotation. NULL for strings. */
  const char* const* strings; /* One for each row. NULL for other types. */
} croft_attribute;

/* Instances of one asset, from one spawn. */
typedef struct croft_instances {
  const char* spawn;
  const char* asset;
  size_t count;
  const uint64_t* ids;
  const double* positions; /* x, y, z */
  const float* rotations;  /* x, y, z, w */
  const float* scales;     /* x, y, z */
} croft_instances;

const croft_instances* croft_result_instances(const croft_result* result, size_t index);
const croft_attribute* croft_instances_attribute(const croft_instances* instances, size_t index);

/* A rectangle of terrain. Neighbours share the vertices of their common edge. */
typedef struct croft_terrain {
  const char* node;
  double spacing;
  int64_t first_column, first_row; /* Vertex (i, j) lies at (first_column + i, first_row + j) times the spacing. */
  size_t columns, rows;
  const float* heights; /* Row by row, from the south-west. */
  const float* normals; /* x, y, z */
  const uint8_t* holes; /* 1 where the square north-east of a vertex is left out. NULL if none is. */
  size_t material_count;
  const uint32_t* materials; /* Indices for croft_catalog_ground. */
  const float* weights;      /* For each vertex, one for each of those. They sum to 1. */
} croft_terrain;

typedef struct croft_terrain_lod {
  size_t index_count;
  const uint32_t* indices; /* Triangles of the terrain's vertices, counter-clockwise from above. */
  double error;            /* The most by which they miss a vertex's height. */
} croft_terrain_lod;

const croft_terrain* croft_result_terrain(const croft_result* result, size_t index);
/* Level 0 is exact, and each next has squares twice as wide. Neighbours meet without cracks at any levels. */
const croft_terrain_lod* croft_terrain_level(const croft_terrain* terrain, size_t level);

typedef struct croft_material {
  const char* name;
  const char* surface_tag;
  float color[4]; /* Linear. */
  float metallic, roughness;
  float alpha_cutoff; /* 0 unless it is cut out. */
  bool blended, double_sided;
  const void* texture; /* A PNG or JPEG file that multiplies the colour, or NULL. */
  size_t texture_bytes;
  double tile; /* Of ground: how far its texture goes before it repeats. */
} croft_material;

/* Triangles with one material. */
typedef struct croft_mesh {
  const char* name;
  uint64_t id; /* The parts of one mesh of a world share it. */
  double origin[3];
  size_t vertex_count;
  const float* positions; /* x, y, z, from the origin */
  const float* normals;   /* This and the next two may be NULL. */
  const float* uvs;
  const float* colors; /* Linear, with alpha. */
  size_t index_count;
  const uint32_t* indices;
  const croft_material* material;
} croft_mesh;

const croft_mesh* croft_result_mesh(const croft_result* result, size_t index);
/* The collision of the meshes whose attribute "collider" is "pieces". Each has the id of its mesh. */
const croft_mesh* croft_result_convex_piece(const croft_result* result, size_t index);
/* Closed meshes that are neither solid nor seen. Their attributes say what they are. */
const croft_mesh* croft_result_volume(const croft_result* result, size_t index);
/* Together, these stand for the whole result in the distance. */
const croft_mesh* croft_result_proxy(const croft_result* result, size_t index);
/* Each has one row. */
const croft_attribute* croft_mesh_attribute(const croft_mesh* mesh, size_t index);

/* Assets and terrain materials */

typedef struct croft_catalog croft_catalog;

typedef struct croft_asset {
  const char* name;
  const char* marker;   /* What a thing with no model is to the game; else "". */
  const char* collider; /* "none", "box", "capsule", "convex" or "mesh" */
  double bounds_min[3], bounds_max[3];
  double cull_distance; /* May be infinite. */
  bool shadows;
  size_t lod_count;
  const double* lod_distances; /* From which each is shown. The first is 0. */
} croft_asset;

/* That of the world's present version. */
croft_error* croft_world_catalog(const croft_world* world, croft_catalog** catalog);
void croft_catalog_free(croft_catalog* catalog);
const croft_asset* croft_catalog_asset(const croft_catalog* catalog, size_t index);
const croft_mesh* croft_asset_part(const croft_asset* asset, size_t lod, size_t index);
const croft_material* croft_catalog_ground(const croft_catalog* catalog, size_t index);

/* Streaming */

typedef struct croft_streamer croft_streamer;

/* Start from CROFT_STREAMER_OPTIONS. */
typedef struct croft_streamer_options {
  size_t size;
  bool own_threads;  /* If not, it works only in croft_streamer_work, on that thread alone. */
  bool follow_files; /* Whether it reloads the world when its files are saved, or a new build is written. */
} croft_streamer_options;

#define CROFT_STREAMER_OPTIONS {sizeof(croft_streamer_options), true, false}

croft_error* croft_streamer_new(croft_world* world, const croft_streamer_options* options, croft_streamer** streamer);
void croft_streamer_free(croft_streamer* streamer);

/* `places` holds x, y for each. Work on cells that are no longer near any is cancelled. */
croft_error* croft_streamer_set_viewers(croft_streamer* streamer, const double* places, size_t count);
/* For the grid of that cell size or, with 0, for the others. It is three cells unless it is set. */
croft_error* croft_streamer_set_radius(croft_streamer* streamer, double cell_size, double radius);
/* Works, or waits for its own threads, until all is done or the time is up. A cell that has been started is finished.
 * Returns whether there is more to do. */
bool croft_streamer_work(croft_streamer* streamer, double seconds);

typedef enum croft_event_kind {
  CROFT_CELL_IN = 1,
  CROFT_CELL_OUT = 2,
  CROFT_CELL_REPLACED = 3, /* A cell that is in has new content. */
  CROFT_RELOADED = 4,      /* The catalog may have changed. Replaced cells follow. */
  CROFT_FAILED = 5         /* A cell, or with a size of 0 a new version, could not be made. What is in stays. */
} croft_event_kind;

typedef struct croft_event {
  croft_event_kind kind;
  double cell_size;
  int64_t cell_x, cell_y; /* Its south-west corner is these times its size. */
  croft_result* result;   /* Of a cell that came in or was replaced: yours to free. Else NULL. */
  croft_error* error;     /* Of a failure: yours to free. Else NULL. */
} croft_event;

/* Takes the next event, if there is one. It never waits for work. */
bool croft_streamer_poll(croft_streamer* streamer, croft_event* event);

#ifdef __cplusplus
}
#endif

#endif
