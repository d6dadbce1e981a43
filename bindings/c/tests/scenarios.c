/* Runs `bindings/scenarios.txt`, which it reads from its standard input. */

#include "../examples/must.h"
#include <math.h>
#include <string.h>

static ArcsparkLoader *loader;
static ArcsparkPlayer *player;
static size_t births;
static bool is_paused;

static void load(const char *preset, bool is_new) {
  ArcsparkEffect *effect;
  must(arcspark_loader_parse(loader, preset, strlen(preset), &effect));
  if (is_new) {
    arcspark_player_free(player);
    must(arcspark_player_new(effect, &player));
    must(arcspark_player_record_events(player, true));
    births = 0, is_paused = false;
  } else {
    must(arcspark_player_set_effect(player, effect));
  }
  arcspark_effect_free(effect);
}

static void frame(void) {
  ArcsparkEvents events;
  must(arcspark_player_advance(player, is_paused ? 0 : 1.0 / 60));
  must(arcspark_player_drain_events(player, &events));
  for (size_t n = 0; n < events.count; n++) births += events.items[n].kind == ARCSPARK_EVENT_KIND_BIRTH;
}

static ArcsparkPlayerInfo about(void) {
  ArcsparkPlayerInfo info;
  must(arcspark_player_info(player, &info));
  return info;
}

static size_t hits(const float *numbers) {
  ArcsparkShape circle = {.position = {numbers[0], numbers[1]}, .radius = numbers[2]};
  ArcsparkParticles found;
  must(arcspark_player_hits(player, &circle, &found));
  return found.count;
}

#define IS(word) (strcmp(verb, word) == 0)

/* False for a check that fails, or a verb that it does not know. */
static bool run(const char *verb, const char *rest) {
  float n[4] = {0};
  sscanf(rest, "%f %f %f %f", &n[0], &n[1], &n[2], &n[3]);
  if (IS("births")) return births == (size_t)n[0];
  if (IS("live")) return about().live_count == (size_t)n[0];
  if (IS("finished")) return about().finished == (n[0] > 0);
  if (IS("time")) return fabs(about().time * 60 - n[0]) < 0.01;
  if (IS("hits")) return hits(n) == (size_t)n[3];
  if (IS("play") || IS("swap")) load(rest, IS("play"));
  else if (IS("once")) load(rest, true), must(arcspark_player_stop_after_cycle(player));
  else if (IS("frames")) for (int count = 0; count < (int)n[0]; count++) frame();
  else if (IS("move")) must(arcspark_player_set_position(player, n[0], n[1]));
  else if (IS("pause") || IS("resume")) is_paused = IS("pause");
  else if (IS("restart")) must(arcspark_player_restart(player));
  else if (IS("stop")) must(arcspark_player_stop_emitting(player));
  else if (IS("off") || IS("on")) must(arcspark_player_set_emitting(player, IS("on")));
  else if (IS("clear")) must(arcspark_player_clear(player));
  else if (IS("signal")) must(arcspark_player_signal(player, rest));
  else if (IS("trigger")) must(arcspark_player_trigger(player, n[0], n[1]));
  else return false;
  return true;
}

int main(void) {
  char line[1024];
  int failures = 0, scenarios = 0;
  must(arcspark_loader_new(&loader));
  for (int number = 1; fgets(line, sizeof line, stdin); number++) {
    const char *verb = strtok(line, " \r\n"), *rest = strtok(NULL, "\r\n");
    if (!verb || IS("#")) continue;
    if (IS("=")) scenarios++;
    else if (!run(verb, rest ? rest : "")) failures++, printf("line %d fails\n", number);
  }
  arcspark_player_free(player);
  arcspark_loader_free(loader);
  printf("%d scenarios, %d failures\n", scenarios, failures);
  return failures != 0 || scenarios == 0;
}
