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
    if (info.time >= 0.4 && info.time < 0.5) {
      uint32_t sum = 0, pixel;
      for (size_t at = 0; at < (size_t)b->texture.size[0] * b->texture.size[1]; at++) {
        memcpy(&pixel, b->texture.rgba + 4 * at, 4);
        sum = sum * 31 + pixel;
      }
      printf("\n%s pixels", file);
      word(sum);
    }
  }
  printf("\n");
}

static void answer_the_game(const ArcsparkEffect *effect, ArcsparkPlayer *player, int frame) {
  ArcsparkCueSetting settings[514] = {{ARCSPARK_CUE_KIND_ROTATION, NULL, {-40}},
                                      {ARCSPARK_CUE_KIND_SCALE, NULL, {0.5f}}};
  size_t count = 2;
  float share = (float)frame / 128;
  ArcsparkNames names;
  must(arcspark_effect_parameters(effect, &names));
  for (size_t n = 0; n < names.count; n++) {
    ArcsparkParameterInfo info;
    must(arcspark_effect_parameter_info(effect, n, &info));
    const char *name = names.items[n];
    must(info.is_color ? arcspark_player_set_color_parameter(player, name, share, 0.5f, 0.25f)
                       : arcspark_player_set_parameter(player, name, share));
    uint32_t kind = info.is_color ? ARCSPARK_CUE_KIND_COLOR_PARAMETER : ARCSPARK_CUE_KIND_PARAMETER;
    settings[count++] = (ArcsparkCueSetting){kind, name, {share, 0.5f, 0.25f}};
  }
  must(arcspark_effect_targets(effect, &names));
  for (size_t n = 0; n < names.count; n++) {
    settings[count++] = (ArcsparkCueSetting){ARCSPARK_CUE_KIND_TARGET, names.items[n], {120, -70}};
  }
  if (frame == 25) must(arcspark_player_trigger_with(player, 9, 5, settings, count));
  if (frame == 35 || frame == 40) must(arcspark_player_set_emitting(player, frame == 40));
  must(arcspark_effect_signals(effect, &names));
  for (size_t n = 0; frame == 45 && n < names.count; n++) {
    must(arcspark_player_signal(player, names.items[n]));
  }
  ArcsparkEffectInfo info;
  must(arcspark_effect_info(effect, &info));
  if (frame == 50) must(arcspark_player_set_emitter_enabled(player, info.emitters[0], false));
  if (frame == 80) must(arcspark_player_stop_emitting(player));
}

static void play(const char *file, const ArcsparkEffect *effect, ArcsparkPlayer *player) {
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
    const ArcsparkCueSetting label[] = {{ARCSPARK_CUE_KIND_TEXT, "123", {0}},
                                        {ARCSPARK_CUE_KIND_TINT, NULL, {0.5f, 1, 0.25f}}};
    if (frame == 20) must(arcspark_player_trigger_with(player, -40, 30, label, 2));
    answer_the_game(effect, player, frame);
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
    play(files[n], effect, player);
    arcspark_player_free(player);
    arcspark_effect_free(effect);
  }
  return 0;
}
