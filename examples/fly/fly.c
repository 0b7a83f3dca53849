/* Flies north-east across a world, or a stored build, and counts what streams in and out.
 *
 *   croft_fly examples/continent [METRES]
 */
#include <croft/croft.h>
#include <stdio.h>
#include <stdlib.h>

static void check(croft_error* error) {
  if (error != NULL) {
    fprintf(stderr, "%s\n", croft_error_message(error));
    exit(2);
  }
}

/* A game would upload each batch's positions, rotations and scales here. */
static size_t take_cell(croft_result* cell) {
  size_t count = 0;
  const croft_instances* batch = NULL;
  for (size_t index = 0; (batch = croft_result_instances(cell, index)) != NULL; ++index) {
    count += batch->count;
  }
  croft_result_free(cell);
  return count;
}

int main(int count, char** words) {
  if (count < 2) {
    fprintf(stderr, "usage: %s WORLD [METRES]\n", words[0]);
    return 2;
  }
  const long metres = count > 2 ? strtol(words[2], NULL, 10) : 4000;
  croft_world* world = NULL;
  croft_streamer* streamer = NULL;
  check(croft_world_open(words[1], NULL, &world));
  check(croft_streamer_new(world, NULL, &streamer));

  size_t cells_in = 0;
  size_t cells_out = 0;
  size_t instances = 0;
  for (long flown = 0; flown <= metres; flown += 20) {
    const double place[2] = {0.8 * (double)flown, 0.6 * (double)flown};
    check(croft_streamer_set_viewers(streamer, place, 1));
    /* A game would draw its frame instead of waiting. */
    while (croft_streamer_work(streamer, 1.0 / 60)) {
    }
    croft_event event;
    while (croft_streamer_poll(streamer, &event)) {
      check(event.error);
      cells_in += event.kind == CROFT_CELL_IN;
      cells_out += event.kind == CROFT_CELL_OUT;
      instances += take_cell(event.result);
    }
    if (flown % 500 == 0) {
      printf("%5ld m: %zu cells in, %zu out, %zu instances so far\n", flown, cells_in, cells_out, instances);
    }
  }
  croft_streamer_free(streamer);
  croft_world_free(world);
  return 0;
}
