/* `dump.rs`, through the C library. */

#include "../c/examples/must.h"
#include <inttypes.h>
#include <string.h>

static void word(uint32_t value) { printf(" %" PRIx32, value); }

static void words(const void *bytes, size_t size) {
  for (size_t at = 0; at < size; at += 4) {
    uint32_t value;
    memcpy(&value, (const char *)bytes + at, 4);
    word(value);
  }
}

#define WORDS(field) words(&(field), sizeof(field))

static void halves(const void *wide) {
  uint64_t value;
  memcpy(&value, wide, 8);
  word((uint32_t)(value >> 32));
  word((uint32_t)value);
}

static void dump(const char *file, ArcsparkPlayer *player) {
  ArcsparkPlayerInfo info;
  must(arcspark_player_info(player, &info));
  printf("%s time", file);
  halves(&info.time);

  ArcsparkParticles particles;
  must(arcspark_player_particles(player, &particles));
  for (size_t n = 0; n < particles.count; n++) {
    const ArcsparkParticle *p = &particles.items[n];
    printf("\n%s particle", file);
    halves(&p->id), word(p->emitter), word(p->index), WORDS(p->age), WORDS(p->position);
    WORDS(p->velocity), WORDS(p->size), WORDS(p->radius), WORDS(p->rotation), WORDS(p->color);
  }

  ArcsparkEvents events;
  must(arcspark_player_drain_events(player, &events));
  for (size_t n = 0; n < events.count; n++) {
    const ArcsparkEvent *e = &events.items[n];
    printf("\n%s event", file);
    word(e->kind), word(e->emitter), halves(&e->id), halves(&e->time), WORDS(e->position);
  }

  ArcsparkBatches batches;
  must(arcspark_player_batches(player, &batches));
  for (size_t n = 0; n < batches.count; n++) {
    const ArcsparkBatch *b = &batches.items[n];
    printf("\n%s batch", file);
    word(b->emitter), word(b->blend), word(b->nearest), WORDS(b->grid), WORDS(b->texture.size);
    words(b->instances, b->instance_count * sizeof *b->instances);
    words(b->vertices, b->vertex_count * sizeof *b->vertices);
  }
  printf("\n");
}

static void play(const char *file, ArcsparkPlayer *player) {
  const double times[] = {0.1, 0.45, 1.3, 2.9, 600.7};
  for (size_t n = 0; n < sizeof times / sizeof *times; n++) {
    must(arcspark_player_seek(player, times[n]));
    dump(file, player);
  }
  ArcsparkShape line = {.kind = ARCSPARK_SHAPE_KIND_LINE, .position = {-300, 90}, .end = {400, 40}};
  must(arcspark_player_restart_with_seed(player, 0xfedcba9876543210));
  must(arcspark_player_record_events(player, true));
  must(arcspark_player_set_rotation(player, 25));
  must(arcspark_player_set_scale(player, 1.25f));
  must(arcspark_player_set_mirrored(player, true));
  must(arcspark_player_set_tint(player, 1, 0.5f, 0.75f, 0.875f));
  must(arcspark_player_set_obstacles(player, &line, 1));
  for (int frame = 1; frame <= 90; frame++) {
    must(arcspark_player_set_position(player, (float)frame * 1.5f, (float)frame * -0.5f));
    if (frame == 20) must(arcspark_player_cue(player, -40, 30, "123", 0.5f, 1, 0.25f));
    must(arcspark_player_advance(player, 1.0 / 50));
    if (frame % 30 == 0) dump(file, player);
  }
}

int main(int count, char **files) {
  for (int n = 1; n < count; n++) {
    ArcsparkEffect *effect;
    ArcsparkPlayer *player;
    must(arcspark_load(files[n], &effect));
    must(arcspark_player_new(effect, &player));
    play(files[n], player);
    arcspark_player_free(player);
    arcspark_effect_free(effect);
  }
  return 0;
}
