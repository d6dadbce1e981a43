/* Draws players with an SDL 2 renderer (2.0.18 or later, and not the software one).
 * It is also the pattern for any other engine. SDL has no mipmaps, so a sprite that is much smaller
 * than its image is grainier than in the editor.
 * A function that gives an int gives 0, or else -1 with the reason in `SDL_GetError`. */
#ifndef ARCSPARK_SDL_H
#define ARCSPARK_SDL_H

#include "arcspark.h"
#include <SDL.h>

typedef struct ArcsparkSdlPage {
  uint64_t id;
  size_t patch_count;
  SDL_Texture *texture;
} ArcsparkSdlPage;

typedef struct ArcsparkSdlState {
  ArcsparkDrawList *list;
  /* One for each of the list's pages. */
  ArcsparkSdlPage *pages;
  size_t page_count;
} ArcsparkSdlState;

/* Start with `{renderer, NULL}`. */
typedef struct ArcsparkSdl {
  SDL_Renderer *renderer;
  ArcsparkSdlState *state;
} ArcsparkSdl;

static inline int arcspark_sdl_failed(void) { return SDL_SetError("%s", arcspark_last_error()); }

static inline void arcspark_sdl_free_pages(ArcsparkSdlState *state) {
  for (size_t n = 0; n < state->page_count; n++) {
    if (state->pages[n].texture) SDL_DestroyTexture(state->pages[n].texture);
  }
  SDL_free(state->pages);
}

/* Frees the uploaded textures. Call it before the renderer is destroyed. */
static inline void arcspark_sdl_forget(ArcsparkSdl *sdl) {
  if (!sdl->state) return;
  arcspark_sdl_free_pages(sdl->state);
  arcspark_draw_list_free(sdl->state->list);
  SDL_free(sdl->state);
  sdl->state = NULL;
}

/* The list that `arcspark_sdl_draw_list` draws, or NULL if there is no memory for it. */
static inline ArcsparkDrawList *arcspark_sdl_list(ArcsparkSdl *sdl) {
  if (!sdl->state && (sdl->state = (ArcsparkSdlState *)SDL_calloc(1, sizeof *sdl->state))) {
    SDL_RendererInfo info;
    ArcsparkDrawListOptions options = {false, false, 0};
    if (!SDL_GetRendererInfo(sdl->renderer, &info)) options.max_texture_side = (uint32_t)info.max_texture_width;
    arcspark_draw_list_new(&options, &sdl->state->list);
  }
  return sdl->state ? sdl->state->list : NULL;
}

static inline SDL_Texture *arcspark_sdl_clear_texture(SDL_Renderer *renderer, const uint32_t size[2]) {
  void *zeros = SDL_calloc((size_t)size[0] * size[1], 4);
  SDL_Texture *texture = !zeros ? NULL : SDL_CreateTexture(
      renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, (int)size[0], (int)size[1]);
  if (texture) SDL_UpdateTexture(texture, NULL, zeros, (int)size[0] * 4);
  SDL_free(zeros);
  return texture;
}

static inline int arcspark_sdl_upload(ArcsparkSdl *sdl, const ArcsparkDrawData *data) {
  ArcsparkSdlState *state = sdl->state;
  ArcsparkSdlPage *pages = (ArcsparkSdlPage *)SDL_calloc(data->page_count + 1, sizeof *pages);
  if (!pages) return SDL_OutOfMemory();
  for (size_t n = 0; n < data->page_count; n++) {
    pages[n].id = data->pages[n].id;
    for (ArcsparkSdlPage *old = state->pages; old != state->pages + state->page_count; old++) {
      if (old->id == pages[n].id) pages[n] = *old, old->texture = NULL;
    }
  }
  arcspark_sdl_free_pages(state);
  state->pages = pages, state->page_count = data->page_count;
  for (size_t n = 0; n < data->page_count; n++) {
    if (!pages[n].texture) pages[n].texture = arcspark_sdl_clear_texture(sdl->renderer, data->pages[n].size);
    if (!pages[n].texture) return -1;
    for (ArcsparkPatch patch; pages[n].patch_count < data->pages[n].patch_count; pages[n].patch_count++) {
      if (arcspark_draw_list_patch(state->list, n, pages[n].patch_count, &patch)) return arcspark_sdl_failed();
      SDL_Rect area = {(int)patch.corner[0], (int)patch.corner[1], (int)patch.size[0], (int)patch.size[1]};
      if (patch.pixels && SDL_UpdateTexture(pages[n].texture, &area, patch.pixels, area.w * 4)) return -1;
    }
  }
  return 0;
}

static inline SDL_BlendMode arcspark_sdl_blend(ArcsparkBlend blend) {
  SDL_BlendFactor source = SDL_BLENDFACTOR_ONE, behind = SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA;
  if (blend == ARCSPARK_BLEND_MULTIPLY) source = SDL_BLENDFACTOR_DST_COLOR;
  if (blend == ARCSPARK_BLEND_SCREEN) behind = SDL_BLENDFACTOR_ONE_MINUS_SRC_COLOR;
  return SDL_ComposeCustomBlendMode(source, behind, SDL_BLENDOPERATION_ADD, SDL_BLENDFACTOR_ONE,
                                    SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD);
}

/* Uploads what is new on the list's pages, draws the players that were added to it, and clears it. */
static inline int arcspark_sdl_draw_list(ArcsparkSdl *sdl) {
  ArcsparkDrawData data;
  if (arcspark_draw_list_data(arcspark_sdl_list(sdl), &data)) return arcspark_sdl_failed();
  int failed = arcspark_sdl_upload(sdl, &data);
  for (size_t n = 0; n < data.command_count && !failed; n++) {
    const ArcsparkDrawCommand *command = &data.commands[n];
    const ArcsparkVertex *first = &data.vertices[command->first];
    SDL_Texture *texture = sdl->state->pages[command->page].texture;
    /* SDL applies a scale mode to what it has queued as well. */
    SDL_ScaleMode mode, wanted = command->nearest ? SDL_ScaleModeNearest : SDL_ScaleModeLinear;
    if (SDL_GetTextureScaleMode(texture, &mode) || mode != wanted) {
      SDL_RenderFlush(sdl->renderer);
      SDL_SetTextureScaleMode(texture, wanted);
    }
    const int stride = sizeof *first;
    failed = SDL_SetTextureBlendMode(texture, arcspark_sdl_blend(command->blend)) ||
             SDL_RenderGeometryRaw(sdl->renderer, texture, first->position, stride,
                                   (const SDL_Color *)first->color, stride, first->uv, stride,
                                   (int)command->count, NULL, 0, 0);
  }
  arcspark_draw_list_clear(sdl->state->list);
  return failed ? -1 : 0;
}

/* Draws one player. */
static inline int arcspark_sdl_draw(ArcsparkSdl *sdl, ArcsparkPlayer *player) {
  if (arcspark_draw_list_add(arcspark_sdl_list(sdl), player, NULL)) return arcspark_sdl_failed();
  return arcspark_sdl_draw_list(sdl);
}

#endif
