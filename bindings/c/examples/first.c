/* Plays `fountain.ron` with SDL 2 for a second, and fails if it draws nothing. */

#include <arcspark_sdl.h>

int main(void) {
  SDL_Window *window;
  SDL_Renderer *renderer;
  if (SDL_CreateWindowAndRenderer(800, 600, 0, &window, &renderer)) return 1;
  // #region
  ArcsparkEffect *effect;
  ArcsparkPlayer *player;
  ArcsparkSdl sdl = {.renderer = renderer};
  if (arcspark_load("fountain.ron", &effect)) return SDL_Log("%s", arcspark_last_error()), 1;
  arcspark_player_new(effect, &player);
  arcspark_player_set_position(player, 400, 300);
  // #endregion
  for (int frame = 0; frame < 60; frame++, SDL_Delay(16)) {
    SDL_RenderPresent(renderer);
    SDL_RenderClear(renderer);
    // #region
    /* In each frame: */
    arcspark_player_advance(player, 1.0 / 60);
    arcspark_sdl_draw(&sdl, player);
    // #endregion
  }
  uint8_t pixel[4] = {0};
  SDL_RenderReadPixels(renderer, &(SDL_Rect){400, 280, 1, 1}, SDL_PIXELFORMAT_RGBA32, pixel, 4);
  return pixel[2] == 0;
}
