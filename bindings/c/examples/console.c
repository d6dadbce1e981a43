/* `console FILE.ron` plays a preset for a second, counts its events, and plots it in characters.
 * It needs nothing but the library, and is valid C++ too. */

#include "must.h"
#include <string.h>

enum { COLUMNS = 64, ROWS = 32, CELL_WIDTH = 8, CELL_HEIGHT = 16 };

static void plot(ArcsparkPlayer *player) {
  char cells[ROWS][COLUMNS];
  memset(cells, ' ', sizeof cells);
  ArcsparkParticles particles;
  must(arcspark_player_particles(player, &particles));
  for (size_t n = 0; n < particles.count; n++) {
    const ArcsparkParticle *particle = &particles.items[n];
    float column = particle->position[0] / (float)CELL_WIDTH;
    float row = particle->position[1] / (float)CELL_HEIGHT;
    if (column >= 0 && column < (float)COLUMNS && row >= 0 && row < (float)ROWS)
      cells[(int)row][(int)column] = particle->color[3] > 0.5f ? '*' : '.';
  }
  for (int row = 0; row < ROWS; row++) printf("%.*s\n", (int)COLUMNS, cells[row]);
}

int main(int count, char **arguments) {
  if (count != 2) {
    fprintf(stderr, "usage: console FILE.ron\n");
    return 2;
  }
  ArcsparkEffect *effect;
  ArcsparkPlayer *player;
  must(arcspark_load(arguments[1], &effect));
  must(arcspark_player_new(effect, &player));
  must(arcspark_player_set_position(player, 256, 256));
  must(arcspark_player_record_events(player, true));

  size_t births = 0;
  ArcsparkBatches batches;
  for (int frame = 0; frame < 60; frame++) {
    ArcsparkEvents events;
    must(arcspark_player_advance(player, 1.0 / 60));
    must(arcspark_player_drain_events(player, &events));
    for (size_t n = 0; n < events.count; n++)
      births += events.items[n].kind == ARCSPARK_EVENT_KIND_BIRTH;
    must(arcspark_player_batches(player, &batches));
  }

  ArcsparkEffectInfo info;
  must(arcspark_effect_info(effect, &info));
  printf("%s: %zu births\n", info.name, births);
  for (size_t n = 0; n < batches.count; n++) {
    const ArcsparkBatch *batch = &batches.items[n];
    printf("  %s: %zu sprites, %zu triangles\n", info.emitters[batch->emitter],
           batch->instance_count, batch->vertex_count / 3);
  }
  plot(player);

  arcspark_player_free(player);
  arcspark_effect_free(effect);
  return 0;
}
