/* The library as a C program sees it. Run it in a folder that holds `tile.png`. */

#include "../examples/must.h"
#include <math.h>
#include <string.h>

static int failures;

#define CHECK(condition) \
  ((condition) ? (void)0 : (void)(failures++, printf("line %d: %s\n", __LINE__, #condition)))
#define FAILS(call, status, words) \
  CHECK((call) == ARCSPARK_STATUS_##status && strstr(arcspark_last_error(), words))
#define REFUSED(call, name) FAILS(call, NULL_ARGUMENT, "`" name "` is null")

/* Four bullets leave the origin at 100 px/s: right, down, left and up. */
static const char CROSS[] =
    "(version: 1, name: \"Cross\", duration: 2, targets: {\"foe\": (0, 0)}, emitters: [(name: "
    "\"bullets\", emission: (bursts: [(count: 4)]), lifetime: 2, size: (start: 8), collision: (), "
    "ballistic: Polar(travel: (speed: 100), direction: (law: Ring)), sprite: (image: "
    "File(\"tile.png\"), blend: Screen, nearest: true))])";

static ArcsparkLoader *loader;
static ArcsparkEffect *cross;

static bool near(const float position[2], float x, float y) {
  return fabsf(position[0] - x) < 0.01f && fabsf(position[1] - y) < 0.01f;
}

static ArcsparkPlayerInfo about(ArcsparkPlayer *player) {
  ArcsparkPlayerInfo info;
  must(arcspark_player_info(player, &info));
  return info;
}

static void a_contact_has_its_point_and_a_filter(ArcsparkPlayer *player) {
  /* Twice the size, a quarter turn clockwise, at 10, 20. So the first bullet goes down at 200 px/s. */
  const float transform[] = {0, 2, -2, 0, 10, 20};
  must(arcspark_player_set_transform(player, transform));
  must(arcspark_player_begin_sweep(player));
  for (int step = 0; step < 4; step++) must(arcspark_player_advance(player, 0.25));
  ArcsparkShape below = {.kind = ARCSPARK_SHAPE_KIND_CIRCLE, .position = {10, 80}, .radius = 5};
  const char *const names[] = {"bullets", "bulets"};
  ArcsparkContacts found;
  must(arcspark_player_contacts(player, &below, names, 1, &found));
  CHECK(found.count == 1 && found.items[0].particle.index == 0 && near(found.items[0].point, 10, 75));
  FAILS(arcspark_player_contacts(player, &below, names, 2, &found), BAD_ARGUMENT, "bulets");
  must(arcspark_player_begin_sweep(player));
  must(arcspark_player_contacts(player, &below, NULL, 0, &found));
  bool is_idle;
  must(arcspark_player_is_idle(player, &is_idle));
  CHECK(found.count == 0 && !is_idle);
}

static void a_list_joins_players_and_leaves_out_the_unseen(ArcsparkPlayer *player) {
  ArcsparkDrawList *list;
  must(arcspark_draw_list_new(NULL, &list));
  must(arcspark_draw_list_prepare(list, &cross, 1));
  ArcsparkDrawSettings settings = arcspark_draw_settings_default();
  must(arcspark_draw_list_add(list, player, NULL));
  settings.transform[2][0] = 100;
  must(arcspark_draw_list_add(list, player, &settings));
  settings.visible = (ArcsparkBounds){.min = {900, 0}, .max = {1000, 100}};
  must(arcspark_draw_list_add(list, player, &settings));
  ArcsparkDrawData data;
  must(arcspark_draw_list_data(list, &data));
  CHECK(data.command_count == 1 && data.commands[0].count == 48 && data.page_count == 1);
  CHECK(data.commands[0].blend == ARCSPARK_BLEND_SCREEN && data.commands[0].nearest);
  CHECK(fabsf(data.vertices[24].position[0] - data.vertices[0].position[0] - 100) < 0.01f);
  ArcsparkPatch patch;
  must(arcspark_draw_list_patch(list, 0, 0, &patch));
  CHECK(patch.pixels && patch.size[0] > 0);
  FAILS(arcspark_draw_list_patch(list, 1, 0, &patch), BAD_ARGUMENT, "page 1");
  arcspark_draw_list_free(list);
}

static void bullets_fly_hit_and_die(ArcsparkPlayer *player) {
  must(arcspark_player_record_events(player, true));
  must(arcspark_player_teleport(player, 10, 20));
  must(arcspark_player_advance(player, 0.5));
  ArcsparkParticles found;
  must(arcspark_player_particles(player, &found));
  CHECK(found.count == 4 && near(found.items[0].position, 60, 20));
  CHECK(near(found.items[1].velocity, 0, 100) && found.items[1].index == 1);

  ArcsparkShape below = {.kind = ARCSPARK_SHAPE_KIND_RECTANGLE, .position = {10, 50}, .size = {2, 2}};
  must(arcspark_player_hits(player, &below, &found));
  CHECK(found.count == 1 && found.items[0].index == 1);
  bool was_alive;
  must(arcspark_player_kill(player, found.items[0].id, &was_alive));
  CHECK(was_alive && about(player).live_count == 3 && about(player).time == 0.5);

  ArcsparkEvents events;
  must(arcspark_player_drain_events(player, &events));
  CHECK(events.count == 5 && events.items[4].kind == ARCSPARK_EVENT_KIND_DEATH);
  CHECK(events.items[4].id == found.items[0].id && near(events.items[4].position, 10, 70));
  must(arcspark_player_stop_emitting(player));
  must(arcspark_player_clear(player));
  CHECK(about(player).finished);
  must(arcspark_player_restart(player));
  CHECK(about(player).live_count == 4);
}

static void an_obstacle_turns_a_bullet_back(ArcsparkPlayer *player) {
  ArcsparkShape rock = {.kind = ARCSPARK_SHAPE_KIND_CIRCLE, .position = {60, 0}, .radius = 10};
  must(arcspark_player_set_obstacles(player, &rock, 1));
  must(arcspark_player_advance(player, 1));
  ArcsparkParticles found;
  must(arcspark_player_particles(player, &found));
  CHECK(found.items[0].position[0] <= 50 && near(found.items[2].position, -100, 0));
  must(arcspark_player_set_obstacles(player, NULL, 0));
}

static void batches_carry_geometry_and_pixels(ArcsparkPlayer *player) {
  must(arcspark_player_seek(player, 1));
  ArcsparkBatches batches;
  must(arcspark_player_batches(player, &batches));
  const ArcsparkBatch *batch = batches.items;
  CHECK(batches.count == 1 && batch->blend == ARCSPARK_BLEND_SCREEN && batch->nearest);
  CHECK(batch->instance_count == 4 && batch->vertex_count == 0);
  CHECK(near(batch->instances[3].position, 0, -100) && near(batch->instances[3].size, 8, 8));

  /* The tile's top left quarter is #ff4030, and its bottom left is (60, 110, 255) at half alpha. */
  uint8_t level[8 * 8 * 4];
  const size_t bottom_left = 7 * 8 * 4;
  CHECK(memcmp(batch->texture.rgba + bottom_left, "\x3c\x6e\xff", 3) == 0);
  must(arcspark_texture_mip_level(&batch->texture, 0, level, sizeof level));
  CHECK(memcmp(level + bottom_left, "\x1e\x37", 2) == 0);
  must(arcspark_texture_mip_level(&batch->texture, 2, level, 2 * 2 * 4));
  CHECK(memcmp(level, "\xff\x40\x30\xff", 4) == 0);
  FAILS(arcspark_texture_mip_level(&batch->texture, 0, level, 255), BAD_ARGUMENT, "256 bytes");
  FAILS(arcspark_texture_mip_level(&batch->texture, 4, level, 256), BAD_ARGUMENT, "no level 4");
  REFUSED(arcspark_texture_mip_level(&batch->texture, 0, NULL, 256), "out");

  must(arcspark_player_triangles(player, &batches));
  CHECK(batches.items->instance_count == 0 && batches.items->vertex_count == 24);
  CHECK(near(batches.items->vertices[0].position, 96, -4));
}

static void bad_values_are_refused(ArcsparkPlayer *player) {
  ArcsparkShape odd = {.kind = 9};
  ArcsparkParticles found;
  must(arcspark_player_set_target(player, "foe", 1, 2));
  FAILS(arcspark_player_set_target(player, "fo", 1, 2), BAD_ARGUMENT, "no target \"fo\"");
  ArcsparkCueSetting label = {.kind = ARCSPARK_CUE_KIND_TEXT, .name = "\xff"};
  FAILS(arcspark_player_trigger_with(player, 0, 0, &label, 1), BAD_ARGUMENT, "not UTF-8");
  FAILS(arcspark_player_hits(player, &odd, &found), BAD_ARGUMENT, "kind 9");
  FAILS(arcspark_player_set_obstacles(player, &odd, 1), BAD_ARGUMENT, "kind 9");
  FAILS(arcspark_player_set_obstacles(player, &odd, SIZE_MAX), BAD_ARGUMENT, "cannot have");
  must(arcspark_player_set_position(player, NAN, INFINITY));
  must(arcspark_player_advance(player, NAN));
  must(arcspark_player_particles(player, &found));
  CHECK(about(player).time == 0 && near(found.items[0].position, 0, 0));
  must(arcspark_player_set_trigger_budget(player, 6));
  must(arcspark_player_trigger_with(player, 0, 0, NULL, 0));
  FAILS(arcspark_player_trigger(player, 0, 0), OVER_BUDGET, "limit of 6");
}

static void a_level_is_shifted_culled_and_reloaded(ArcsparkPlayer *player) {
  ArcsparkNames targets;
  must(arcspark_effect_targets(cross, &targets));
  CHECK(targets.count == 1 && strcmp(targets.items[0], "foe") == 0);
  must(arcspark_player_advance(player, 0.5));
  must(arcspark_player_shift_world(player, 1000, 0));
  ArcsparkBounds bounds;
  must(arcspark_player_bounds(player, &bounds));
  CHECK(!bounds.empty && near(bounds.min, 946, -54) && near(bounds.max, 1054, 54));

  const char falling[] = "(version: 1, emitters: [(emission: (bursts: [(count: 1)]), "
                         "velocity: (gravity: (0, 80), inherit: 1))])";
  ArcsparkEffect *effect;
  must(arcspark_loader_parse(loader, falling, strlen(falling), &effect));
  must(arcspark_player_set_rotation(player, 90));
  must(arcspark_player_set_world_gravity(player, true));
  must(arcspark_player_set_velocity(player, 20, 0));
  must(arcspark_player_set_effect(player, effect));
  must(arcspark_player_unset_velocity(player));
  ArcsparkParticles found;
  must(arcspark_player_particles(player, &found));
  CHECK(found.count == 1 && near(found.items[0].position, 1010, 10));
  bool dropped = true;
  must(arcspark_player_has_dropped_events(player, &dropped));
  CHECK(!dropped && !arcspark_texture_exists(UINT64_MAX) && strchr(arcspark_version(), '.'));
  arcspark_effect_free(effect);

  const char bad[] = "(version: 1,\nemitters: [(lifetime: -1)])";
  ArcsparkErrorInfo error;
  FAILS(arcspark_loader_parse(loader, bad, strlen(bad), &effect), BAD_PRESET, "lifetime");
  must(arcspark_last_error_info(&error));
  CHECK(error.line == 2 && !*error.file && strcmp(error.field, "emitters[0].lifetime") == 0);
}

static const uint8_t *from_pack(void *context, const char *path, size_t *size) {
  if (strcmp(path, "pack/a.ron") != 0) return NULL;
  *size = strlen(context);
  return context;
}

static void nulls_are_refused(ArcsparkPlayer *player) {
  ArcsparkEffect *effect;
  ArcsparkWatcher *watcher;
  ArcsparkShape shape = {0};
  union {
    ArcsparkEffectInfo effect;
    ArcsparkPlayerInfo player;
    ArcsparkParticles particles;
    ArcsparkEvents events;
    ArcsparkBatches batches;
    uint8_t pixel[4];
    bool flag;
  } out;
  REFUSED(arcspark_load(NULL, &effect), "path");
  REFUSED(arcspark_load("a.ron", NULL), "out");
  REFUSED(arcspark_loader_new(NULL), "out");
  REFUSED(arcspark_loader_search(NULL, "a"), "loader");
  REFUSED(arcspark_loader_search(loader, NULL), "folder");
  REFUSED(arcspark_loader_set_lookup(NULL, from_pack, NULL), "loader");
  REFUSED(arcspark_loader_set_lookup(loader, NULL, NULL), "lookup");
  REFUSED(arcspark_loader_load(NULL, "a.ron", &effect), "loader");
  REFUSED(arcspark_loader_parse(NULL, "a", 1, &effect), "loader");
  REFUSED(arcspark_loader_parse(loader, NULL, 1, &effect), "bytes");
  REFUSED(arcspark_watcher_new(NULL, "a.ron", &watcher), "loader");
  REFUSED(arcspark_watcher_new(loader, NULL, &watcher), "path");
  REFUSED(arcspark_watcher_poll(NULL, &effect), "watcher");
  REFUSED(arcspark_effect_info(NULL, &out.effect), "effect");
  REFUSED(arcspark_player_new(NULL, &player), "effect");
  REFUSED(arcspark_player_new(cross, NULL), "out");
  REFUSED(arcspark_player_advance(NULL, 1), "player");
  REFUSED(arcspark_player_seek(NULL, 1), "player");
  REFUSED(arcspark_player_restart(NULL), "player");
  REFUSED(arcspark_player_restart_with_seed(NULL, 1), "player");
  REFUSED(arcspark_player_set_position(NULL, 0, 0), "player");
  REFUSED(arcspark_player_teleport(NULL, 0, 0), "player");
  REFUSED(arcspark_player_set_rotation(NULL, 0), "player");
  REFUSED(arcspark_player_set_scale(NULL, 1), "player");
  REFUSED(arcspark_player_set_mirrored(NULL, true), "player");
  REFUSED(arcspark_player_set_tint(NULL, 1, 1, 1, 1), "player");
  REFUSED(arcspark_player_set_trigger_budget(NULL, 1), "player");
  REFUSED(arcspark_player_stop_emitting(NULL), "player");
  REFUSED(arcspark_player_clear(NULL), "player");
  REFUSED(arcspark_player_record_events(NULL, true), "player");
  REFUSED(arcspark_player_set_target(NULL, "foe", 0, 0), "player");
  REFUSED(arcspark_player_set_target(player, NULL, 0, 0), "name");
  REFUSED(arcspark_player_trigger(NULL, 0, 0), "player");
  REFUSED(arcspark_player_trigger_with(NULL, 0, 0, NULL, 0), "player");
  REFUSED(arcspark_player_kill(NULL, 1, &out.flag), "player");
  REFUSED(arcspark_player_info(NULL, &out.player), "player");
  REFUSED(arcspark_player_particles(NULL, &out.particles), "player");
  REFUSED(arcspark_player_hits(NULL, &shape, &out.particles), "player");
  REFUSED(arcspark_player_hits(player, NULL, &out.particles), "area");
  REFUSED(arcspark_player_set_obstacles(NULL, &shape, 1), "player");
  REFUSED(arcspark_player_set_obstacles(player, NULL, 1), "obstacles");
  REFUSED(arcspark_player_drain_events(NULL, &out.events), "player");
  REFUSED(arcspark_player_batches(NULL, &out.batches), "player");
  REFUSED(arcspark_player_triangles(NULL, &out.batches), "player");
  REFUSED(arcspark_texture_mip_level(NULL, 0, out.pixel, 4), "texture");
  arcspark_player_free(NULL);
  arcspark_effect_free(NULL);
  arcspark_loader_free(NULL);
  arcspark_watcher_free(NULL);
}

/* Frees the effect. */
static bool is_named(ArcsparkEffect *effect, const char *name) {
  ArcsparkEffectInfo info;
  must(arcspark_effect_info(effect, &info));
  bool same = strcmp(info.name, name) == 0;
  arcspark_effect_free(effect);
  return same;
}

static void a_lookup_serves_presets_from_its_search_paths(void) {
  char preset[] = "(version: 1, name: \"Packed\", emitters: [])";
  ArcsparkLoader *packed;
  ArcsparkEffect *effect = NULL;
  must(arcspark_loader_new(&packed));
  must(arcspark_loader_set_lookup(packed, from_pack, preset));
  FAILS(arcspark_loader_load(packed, "a.ron", &effect), BAD_PRESET, "a.ron: cannot read");
  CHECK(effect == NULL);
  must(arcspark_loader_search(packed, "pack"));
  must(arcspark_loader_load(packed, "a.ron", &effect));
  CHECK(is_named(effect, "Packed"));
  arcspark_loader_free(packed);
}

static void save(const char *text) {
  FILE *file = fopen("watched.ron", "w");
  CHECK(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static void a_watcher_reports_a_broken_save_and_then_a_good_one(void) {
  ArcsparkWatcher *watcher;
  ArcsparkEffect *effect = cross;
  must(arcspark_watcher_new(loader, "watched.ron", &watcher));
  must(arcspark_watcher_poll(watcher, &effect));
  CHECK(effect == NULL);
  save("(version: 1,\nemiters: [])");
  FAILS(arcspark_watcher_poll(watcher, &effect), BAD_PRESET, "watched.ron:2:");
  save(CROSS);
  must(arcspark_watcher_poll(watcher, &effect));
  CHECK(is_named(effect, "Cross"));
  arcspark_watcher_free(watcher);
}

static void a_signal_fires_at_the_size_of_a_parameter(void) {
  static const char GUN[] =
      "(version: 2, parameters: {\"power\": Number(min: 0, max: 4)}, emitters: [(starts: "
      "On(\"fire\"), emission: (bursts: [(count: 8)]), drives: [(by: Parameter(\"power\"), "
      "property: Amount)])])";
  ArcsparkEffect *gun;
  ArcsparkPlayer *player;
  must(arcspark_loader_parse(loader, GUN, strlen(GUN), &gun));
  must(arcspark_player_new(gun, &player));
  must(arcspark_player_set_parameter(player, "power", 2));
  CHECK(about(player).live_count == 0);
  must(arcspark_player_signal(player, "fire"));
  CHECK(about(player).live_count == 4);
  CHECK(arcspark_player_signal(player, "fir") != ARCSPARK_STATUS_OK);
  CHECK(strstr(arcspark_last_error(), "fire"));
  CHECK(arcspark_player_set_color_parameter(player, "power", 1, 1, 1) != ARCSPARK_STATUS_OK);
  REFUSED(arcspark_player_set_parameter(player, NULL, 1), "name");
  must(arcspark_player_set_emitting(player, false));
  CHECK(about(player).live_count == 4);
  arcspark_player_free(player);
  arcspark_effect_free(gun);
}

static void a_shooter_hears_markers_cancels_and_rewinds(void) {
  const char *text =
      "(version: 3, markers: [(time: 0.25, name: \"hit\", shake: 6)], targets: {\"foe\": (0, 0)},"
      "rails: {\"way\": (anchors: [(at: (0, 0)), (at: (30, 40))])},"
      "emitters: [(name: \"shots\", emission: (bursts: [(count: 2)]), lifetime: 9,"
      "ballistic: Homing(target: \"foe\", travel: (speed: 100), radius: 1))])";
  ArcsparkEffect *effect;
  ArcsparkPlayer *player, *saved;
  ArcsparkRailPoint point;
  ArcsparkEvents events;
  ArcsparkEventDetails details;
  ArcsparkMarker marker;
  size_t cancelled;
  must(arcspark_loader_parse(loader, text, strlen(text), &effect));
  must(arcspark_effect_rail_at(effect, "way", 25, &point));
  CHECK(point.position[0] == 15 && point.position[1] == 20);
  must(arcspark_player_new(effect, &player));
  const ArcsparkTarget foes[] = {{7, {500, 0}}, {8, {100, 0}}};
  must(arcspark_player_set_targets(player, "foe", foes, 2));
  must(arcspark_player_record_events(player, true));
  must(arcspark_player_advance(player, 0.5));
  must(arcspark_player_drain_events(player, &events));
  CHECK(events.count == 3 && events.items[2].kind == ARCSPARK_EVENT_KIND_MARKER);
  must(arcspark_player_event_details(player, 2, &details));
  must(arcspark_effect_marker_info(effect, details.marker, &marker));
  CHECK(strcmp(marker.name, "hit") == 0 && marker.shake == 6);
  must(arcspark_player_clone(player, &saved));
  must(arcspark_player_cancel(player, NULL, NULL, 0, &cancelled));
  CHECK(cancelled == 2 && about(player).live_count == 0);
  must(arcspark_player_restore(player, saved));
  must(arcspark_player_advance(player, 1));
  must(arcspark_player_drain_events(player, &events));
  must(arcspark_player_event_details(player, 0, &details));
  CHECK(events.items[0].kind == ARCSPARK_EVENT_KIND_ARRIVAL && details.target == 8);
  arcspark_player_free(saved);
  arcspark_player_free(player);
  arcspark_effect_free(effect);
}

int main(void) {
  CHECK(strcmp(arcspark_last_error(), "") == 0);
  must(arcspark_loader_new(&loader));
  must(arcspark_loader_parse(loader, CROSS, strlen(CROSS), &cross));
  ArcsparkEffectInfo info;
  must(arcspark_effect_info(cross, &info));
  CHECK(info.duration == 2 && !info.looping && info.emitter_count == 1);
  CHECK(strcmp(info.emitters[0], "bullets") == 0);

  void (*const tests[])(ArcsparkPlayer *) = {
      bullets_fly_hit_and_die, an_obstacle_turns_a_bullet_back, batches_carry_geometry_and_pixels,
      bad_values_are_refused,  nulls_are_refused,               a_level_is_shifted_culled_and_reloaded,
      a_contact_has_its_point_and_a_filter, a_list_joins_players_and_leaves_out_the_unseen,
  };
  for (size_t n = 0; n < sizeof tests / sizeof *tests; n++) {
    ArcsparkPlayer *player;
    must(arcspark_player_new(cross, &player));
    tests[n](player);
    arcspark_player_free(player);
  }
  a_signal_fires_at_the_size_of_a_parameter();
  a_shooter_hears_markers_cancels_and_rewinds();
  a_lookup_serves_presets_from_its_search_paths();
  a_watcher_reports_a_broken_save_and_then_a_good_one();
  arcspark_effect_free(cross);
  arcspark_loader_free(loader);
  printf("%d checks failed\n", failures);
  return failures != 0;
}
