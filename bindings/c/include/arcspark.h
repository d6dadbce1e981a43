/* The Arcspark particle runtime. Units are pixels, seconds and degrees; y grows downwards.
 *
 * - A function that can fail returns a status. After a failure, `arcspark_last_error` says why,
 *   and no output has been written.
 * - A null pointer is refused, unless the function says that it may be null. Any other pointer
 *   must be valid. Strings are UTF-8 and end in a zero.
 * - Effects and loaders may be shared between threads. A player or a watcher is for one thread at
 *   a time.
 * - An array that a player hands out lasts until the next call on that player.
 */

#ifndef ARCSPARK_H
#define ARCSPARK_H

/* Generated. To renew it: UPDATE_HEADER=1 cargo test */

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// How a call went. Anything but 0 is a failure.
typedef enum ArcsparkStatus {
  // It worked.
  ARCSPARK_STATUS_OK = 0,
  // A pointer was null.
  ARCSPARK_STATUS_NULL_ARGUMENT = 1,
  // A string was not UTF-8, a name was unknown, or a number was out of range.
  ARCSPARK_STATUS_BAD_ARGUMENT = 2,
  // A file could not be read, or the preset is invalid or past a limit.
  ARCSPARK_STATUS_BAD_PRESET = 3,
  // A trigger or a signal was refused because earlier ones have used up the budget.
  ARCSPARK_STATUS_OVER_BUDGET = 4,
  // A bug in Arcspark. Free the object that the call was given.
  ARCSPARK_STATUS_INTERNAL = 5,
} ArcsparkStatus;

// How a batch combines with what is behind it, in gamma space. Each gives the factors for a
// premultiplied source and for the destination.
typedef enum ArcsparkBlend {
  // ONE, ONE_MINUS_SRC_ALPHA.
  ARCSPARK_BLEND_NORMAL = 0,
  // ONE, ONE.
  ARCSPARK_BLEND_ADD = 1,
  // DST_COLOR, ONE_MINUS_SRC_ALPHA.
  ARCSPARK_BLEND_MULTIPLY = 2,
  // ONE, ONE_MINUS_SRC_COLOR.
  ARCSPARK_BLEND_SCREEN = 3,
} ArcsparkBlend;

// What happened to a particle. Ignore a kind that you do not know.
typedef enum ArcsparkEventKind {
  // It was born.
  ARCSPARK_EVENT_KIND_BIRTH = 0,
  // It hit a collider or an obstacle.
  ARCSPARK_EVENT_KIND_COLLISION = 1,
  // It reached its target or the end of its rail, or its timed motion ended.
  ARCSPARK_EVENT_KIND_ARRIVAL = 2,
  // Its life ended, or it was killed.
  ARCSPARK_EVENT_KIND_DEATH = 3,
  // It passed a marker, or the timeline or a track did. Then the id is 0.
  ARCSPARK_EVENT_KIND_MARKER = 4,
} ArcsparkEventKind;

// What an `ArcsparkCueSetting` sets, and what it reads from `values`.
typedef enum ArcsparkCueKind {
  // Degrees, in place of the player's.
  ARCSPARK_CUE_KIND_ROTATION = 0,
  // A factor, in place of the player's.
  ARCSPARK_CUE_KIND_SCALE = 1,
  // Red, green and blue.
  ARCSPARK_CUE_KIND_TINT = 2,
  // None. Its labels say `name`.
  ARCSPARK_CUE_KIND_TEXT = 3,
  // The x and y of the target `name`.
  ARCSPARK_CUE_KIND_TARGET = 4,
  // The number of the parameter `name`.
  ARCSPARK_CUE_KIND_PARAMETER = 5,
  // The red, green and blue of the parameter `name`.
  ARCSPARK_CUE_KIND_COLOR_PARAMETER = 6,
} ArcsparkCueKind;

// The values of `ArcsparkShape.kind`.
typedef enum ArcsparkShapeKind {
  // Reads `position` and `radius`.
  ARCSPARK_SHAPE_KIND_CIRCLE = 0,
  // Upright. Reads `position` and `size`.
  ARCSPARK_SHAPE_KIND_RECTANGLE = 1,
  // From `position` to `end`. Only an obstacle can be one.
  ARCSPARK_SHAPE_KIND_LINE = 2,
} ArcsparkShapeKind;

// The triangles of many players, with their textures together on a few pages. Keep one for the whole
// game. What it gives lasts until the next call that changes it.
typedef struct ArcsparkDrawList ArcsparkDrawList;

// A loaded effect. It never changes, and any number of players can share it.
typedef struct ArcsparkEffect ArcsparkEffect;

// Loads presets from search paths, or from the game's own asset store.
typedef struct ArcsparkLoader ArcsparkLoader;

// A playing copy of an effect. Its setters ignore a number that is not finite.
typedef struct ArcsparkPlayer ArcsparkPlayer;

// Notices when a preset's file changes.
typedef struct ArcsparkWatcher ArcsparkWatcher;

// The parts of an error. One that it lacks is "" or 0. The strings last until the next failure.
typedef struct ArcsparkErrorInfo {
  // The preset's file.
  const char *file;
  // From 1.
  uint32_t line;
  // From 1.
  uint32_t column;
  // The path to the field, such as `emitters[0].size.start`.
  const char *field;
  // What is wrong, without the other parts.
  const char *reason;
} ArcsparkErrorInfo;

// One thing that is particular to a trigger.
typedef struct ArcsparkCueSetting {
  // An `ArcsparkCueKind`.
  uint32_t kind;
  // It may be null where the kind has no use for it.
  const char *name;
  float values[3];
} ArcsparkCueSetting;

// An image that particles are drawn with. Clamp it at its edges.
typedef struct ArcsparkTexture {
  // Unique in this process: the key for your cache of uploaded textures.
  uint64_t id;
  // Width and height in pixels.
  uint32_t size[2];
  // Rows from the top, four bytes a pixel: sRGB with straight alpha.
  const uint8_t *rgba;
  // For the library's own use.
  const void *handle;
} ArcsparkTexture;

// One sprite, laid out for an instance buffer.
typedef struct ArcsparkInstance {
  // The sprite's middle, in the world.
  float position[2];
  // Width and height. A negative width mirrors the image.
  float size[2];
  // Degrees clockwise.
  float rotation;
  // sRGB with straight alpha. It multiplies the texture.
  uint8_t color[4];
  // The cell of the batch's grid, counted left to right and then downwards.
  uint32_t frame;
} ArcsparkInstance;

// A corner of a triangle.
typedef struct ArcsparkVertex {
  // In the world.
  float position[2];
  // From (0, 0) at the texture's top left to (1, 1).
  float uv[2];
  // It multiplies the texture. It is sRGB: with straight alpha in a batch, and premultiplied in
  // a draw list.
  uint8_t color[4];
} ArcsparkVertex;

// Things to draw with one texture and one blend mode. It has sprites or triangles, never both.
typedef struct ArcsparkBatch {
  struct ArcsparkTexture texture;
  enum ArcsparkBlend blend;
  // A place in the effect's emitters.
  uint32_t emitter;
  // The columns and rows of frames in the texture.
  uint32_t grid[2];
  // Whether the texture is pixel art, to be sampled without filtering.
  bool nearest;
  const struct ArcsparkInstance *instances;
  size_t instance_count;
  // Three to a triangle, of either winding.
  const struct ArcsparkVertex *vertices;
  size_t vertex_count;
} ArcsparkBatch;

// An array of batches, back to front.
typedef struct ArcsparkBatches {
  const struct ArcsparkBatch *items;
  size_t count;
} ArcsparkBatches;

// An upright box in the world.
typedef struct ArcsparkBounds {
  // Nothing is drawn, and the corners are 0.
  bool empty;
  // The top left corner.
  float min[2];
  // The bottom right corner.
  float max[2];
} ArcsparkBounds;

// What a renderer can do. All zeros are the defaults.
typedef struct ArcsparkDrawListOptions {
  // An emitter of 1,000 sprites or more gets a command of its own, with instances.
  bool instancing;
  // Added light gets commands of its own, for an engine whose lamps must not act on it.
  bool light_apart;
  // The longest side of a texture that the device can load. With 0, a shared page has up to
  // 4,096 pixels a side, and a large image keeps its size.
  uint32_t max_texture_side;
} ArcsparkDrawListOptions;

// How one player is put in a draw list. Start with `arcspark_draw_settings_default`.
typedef struct ArcsparkDrawSettings {
  // From the player's world to the vertices: the images of the x axis, the y axis and the origin.
  float transform[3][2];
  // Multiplies red, green, blue and alpha, each from 0 to 1.
  float tint[4];
  // What is on screen, after the transform. A player that is outside of it is left out.
  // If it is `empty`, none is.
  struct ArcsparkBounds visible;
} ArcsparkDrawSettings;

// One draw call.
typedef struct ArcsparkDrawCommand {
  // A place in the pages.
  size_t page;
  // Added light has an alpha of 0, so NORMAL draws it too. It is ADD only with `light_apart`,
  // and has the factors of NORMAL there.
  enum ArcsparkBlend blend;
  // Whether the page is to be sampled without filtering.
  bool nearest;
  // Whether `first` and `count` are of the instances, and not of the vertices.
  bool instanced;
  size_t first;
  size_t count;
  // The rest is for instances. So many frames lie side by side.
  uint32_t columns;
  // The top left corner of the first frame on the page, from 0 to 1.
  float corner[2];
  // The size of a frame on the page, from 0 to 1.
  float frame_size[2];
  // As in the settings. It has yet to be applied.
  float transform[3][2];
  // It multiplies each colour, once that has been premultiplied.
  float tint[4];
} ArcsparkDrawCommand;

// One texture of a draw list. It starts clear, and gains patches.
typedef struct ArcsparkPage {
  // Unique in this process: the key for your cache of uploaded pages.
  uint64_t id;
  // Width and height in pixels. They never change.
  uint32_t size[2];
  // How many mip levels to sample. In smaller ones, its images run into each other.
  uint32_t level_count;
  // Upload the patches that you have not had yet.
  size_t patch_count;
} ArcsparkPage;

// All that a renderer needs for a frame.
typedef struct ArcsparkDrawData {
  // Back to front.
  const struct ArcsparkDrawCommand *commands;
  size_t command_count;
  // Three to a triangle, of either winding, with premultiplied colours.
  const struct ArcsparkVertex *vertices;
  size_t vertex_count;
  const struct ArcsparkInstance *instances;
  size_t instance_count;
  // Free your upload of a page that is no longer among them.
  const struct ArcsparkPage *pages;
  size_t page_count;
} ArcsparkDrawData;

// A part of a page. Its size is 0 if no effect uses its image any more.
typedef struct ArcsparkPatch {
  // Where its top left corner goes.
  uint32_t corner[2];
  uint32_t size[2];
  // Rows from the top, four bytes a pixel: sRGB with premultiplied alpha.
  const uint8_t *pixels;
} ArcsparkPatch;

// The facts about an effect. Its strings last as long as the effect.
typedef struct ArcsparkEffectInfo {
  // The preset's name, which may be empty.
  const char *name;
  // How long emitters emit, in seconds: one cycle if the effect loops.
  double duration;
  // Whether it emits until it is stopped.
  bool looping;
  // The emitters' names. Particles, events and batches give a place in this array.
  const char *const *emitters;
  // The length of `emitters`.
  size_t emitter_count;
} ArcsparkEffectInfo;

// An array of names, which lasts as long as its effect.
typedef struct ArcsparkNames {
  const char *const *items;
  size_t count;
} ArcsparkNames;

// The facts about a parameter.
typedef struct ArcsparkParameterInfo {
  bool is_color;
  // The preset's value: red, green and blue, or a number three times.
  float value[3];
  float min;
  float max;
} ArcsparkParameterInfo;

// A named moment.
typedef struct ArcsparkMarker {
  // It lasts as long as the effect.
  const char *name;
  // How far to shake the camera, in pixels.
  float shake;
  // How long to stop time, in seconds.
  float hit_stop;
} ArcsparkMarker;

// A place on a rail.
typedef struct ArcsparkRailPoint {
  // In the rail's own coordinates.
  float position[2];
  // The way that the rail runs there, with a length of 1.
  float direction[2];
} ArcsparkRailPoint;

// Returns the bytes of the file at `path` and writes their number to `size`, or returns null if
// there is no such file. They are copied at once, and stay yours. It must not throw or longjmp.
typedef const uint8_t *(*ArcsparkLookup)(void *context, const char *path, size_t *size);

// Where a player has got to.
typedef struct ArcsparkPlayerInfo {
  // Seconds since the start. It runs on from cycle to cycle.
  double time;
  // How many particles are alive.
  size_t live_count;
  // Whether nothing is left to see and nothing more will be born. An effect that waits for a
  // signal, or to be turned on, has not finished.
  bool finished;
} ArcsparkPlayerInfo;

// One particle, in the world.
typedef struct ArcsparkParticle {
  // The same on every machine and at every frame rate, and unique in its player.
  uint64_t id;
  // A place in the effect's emitters.
  uint32_t emitter;
  // Its place in its burst or group.
  uint32_t index;
  // Seconds since its birth.
  float age;
  // In pixels.
  float position[2];
  // In pixels a second.
  float velocity[2];
  // The sprite's width and height.
  float size[2];
  // Half its smaller side, times the emitter's hitbox scale.
  float radius;
  // Degrees clockwise.
  float rotation;
  // Red, green, blue and straight alpha, from 0 to 1.
  float color[4];
} ArcsparkParticle;

// An array of particles.
typedef struct ArcsparkParticles {
  const struct ArcsparkParticle *items;
  size_t count;
} ArcsparkParticles;

// An area or an obstacle in the world.
typedef struct ArcsparkShape {
  // An `ArcsparkShapeKind`.
  uint32_t kind;
  // The middle, or where a line starts.
  float position[2];
  float radius;
  float size[2];
  float end[2];
} ArcsparkShape;

// A particle that has touched an area.
typedef struct ArcsparkContact {
  // As it is now, or was when it died.
  struct ArcsparkParticle particle;
  // The point of the area that it touched first.
  float point[2];
} ArcsparkContact;

// An array of contacts.
typedef struct ArcsparkContacts {
  const struct ArcsparkContact *items;
  size_t count;
} ArcsparkContacts;

// A moment in a particle's life.
typedef struct ArcsparkEvent {
  // What happened.
  enum ArcsparkEventKind kind;
  // A place in the effect's emitters.
  uint32_t emitter;
  // The particle's id.
  uint64_t id;
  // When, on the player's clock.
  double time;
  // Where, in the world.
  float position[2];
} ArcsparkEvent;

// An array of events.
typedef struct ArcsparkEvents {
  const struct ArcsparkEvent *items;
  size_t count;
} ArcsparkEvents;

// What only some events have.
typedef struct ArcsparkEventDetails {
  // For a marker, a place in `arcspark_effect_markers`.
  size_t marker;
  // For an arrival that `has_target`, the id of what it reached.
  uint64_t target;
  bool has_target;
  // For a death, whether a cancel was the cause.
  bool is_cancelled;
} ArcsparkEventDetails;

// One of a list of targets.
typedef struct ArcsparkTarget {
  // The game's own.
  uint64_t id;
  float position[2];
} ArcsparkTarget;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Gives the parts of `arcspark_last_error`.
enum ArcsparkStatus arcspark_last_error_info(struct ArcsparkErrorInfo *out);

// The library's version, such as "1.2.3".
const char *arcspark_version(void);

// Why the last failed call on this thread failed, or "". It lasts until the next failure.
const char *arcspark_last_error(void);

// Sets a number that drives and formulas read. It is kept within its range.
enum ArcsparkStatus arcspark_player_set_parameter(struct ArcsparkPlayer *player,
                                                  const char *name,
                                                  float value);

// Sets a colour parameter. Each channel is from 0 to 1.
enum ArcsparkStatus arcspark_player_set_color_parameter(struct ArcsparkPlayer *player,
                                                        const char *name,
                                                        float red,
                                                        float green,
                                                        float blue);

// Ends the emitters whose `until` is this signal, and starts those that wait for it.
enum ArcsparkStatus arcspark_player_signal(struct ArcsparkPlayer *player, const char *name);

// Turns one emitter off or on.
enum ArcsparkStatus arcspark_player_set_emitter_enabled(struct ArcsparkPlayer *player,
                                                        const char *name,
                                                        bool enabled);

// Turns the emission off and on. Off ends `endless` particles, and on brings them back. Other
// particles are untouched, and triggers still play.
enum ArcsparkStatus arcspark_player_set_emitting(struct ArcsparkPlayer *player, bool emitting);

// False after the emission has been turned off or stopped.
enum ArcsparkStatus arcspark_player_is_emitting(const struct ArcsparkPlayer *player, bool *out);

// A trigger with settings of its own. An unknown name is a failure, and then nothing plays.
enum ArcsparkStatus arcspark_player_trigger_with(struct ArcsparkPlayer *player,
                                                 float x,
                                                 float y,
                                                 const struct ArcsparkCueSetting *settings,
                                                 size_t count);

// What to draw: sprites as instances, and trails, ribbons, labels and pieces as triangles.
enum ArcsparkStatus arcspark_player_batches(struct ArcsparkPlayer *player,
                                            struct ArcsparkBatches *out);

// What to draw, all as triangles, for a renderer without instancing.
enum ArcsparkStatus arcspark_player_triangles(struct ArcsparkPlayer *player,
                                              struct ArcsparkBatches *out);

// Writes what the editor samples: a mip level, with premultiplied alpha. Level 0 is the full
// size. Each further one halves both sides, rounding down but not below 1, until it is one pixel.
// `out` has room for `capacity` bytes, and needs four for each pixel.
enum ArcsparkStatus arcspark_texture_mip_level(const struct ArcsparkTexture *texture,
                                               uint32_t level,
                                               uint8_t *out,
                                               size_t capacity);

// Whether a batch can still have the texture of this id. Once it cannot, free your upload.
bool arcspark_texture_exists(uint64_t id);

// The box around all that is drawn now, for culling. The batches then cost nothing more.
enum ArcsparkStatus arcspark_player_bounds(struct ArcsparkPlayer *player,
                                           struct ArcsparkBounds *out);

// Thins out the births of every player evenly, from now on. It runs from 0 to 1, and the default is 1.
// It spares the emitters that are `essential`, that have a `hitbox`, or that have only a few particles.
void arcspark_set_quality(float quality);

// Makes an empty list. `options` may be null.
enum ArcsparkStatus arcspark_draw_list_new(const struct ArcsparkDrawListOptions *options,
                                           struct ArcsparkDrawList **out);

// Puts the textures of effects on the pages now, so that you can upload them while the game loads.
// Otherwise that happens when an effect is first drawn. One call for many packs best.
enum ArcsparkStatus arcspark_draw_list_prepare(struct ArcsparkDrawList *list,
                                               struct ArcsparkEffect *const *effects,
                                               size_t count);

// Removes the commands. The pages stay, but for those that no effect needs any more.
enum ArcsparkStatus arcspark_draw_list_clear(struct ArcsparkDrawList *list);

// Settings that change nothing, and leave nothing out.
struct ArcsparkDrawSettings arcspark_draw_settings_default(void);

// Adds a player in front of the others. `settings` may be null.
enum ArcsparkStatus arcspark_draw_list_add(struct ArcsparkDrawList *list,
                                           struct ArcsparkPlayer *player,
                                           const struct ArcsparkDrawSettings *settings);

// What to draw.
enum ArcsparkStatus arcspark_draw_list_data(struct ArcsparkDrawList *list,
                                            struct ArcsparkDrawData *out);

// Works out one patch of the page at a place in the pages. It replaces only the last patch.
enum ArcsparkStatus arcspark_draw_list_patch(struct ArcsparkDrawList *list,
                                             size_t page,
                                             size_t index,
                                             struct ArcsparkPatch *out);

// It may be null.
void arcspark_draw_list_free(struct ArcsparkDrawList *list);

// Describes an effect.
enum ArcsparkStatus arcspark_effect_info(const struct ArcsparkEffect *effect,
                                         struct ArcsparkEffectInfo *out);

// The names that `arcspark_player_set_target` takes.
enum ArcsparkStatus arcspark_effect_targets(const struct ArcsparkEffect *effect,
                                            struct ArcsparkNames *out);

// The names that `arcspark_player_signal` takes.
enum ArcsparkStatus arcspark_effect_signals(const struct ArcsparkEffect *effect,
                                            struct ArcsparkNames *out);

// The names of the parameters, both numbers and colours.
enum ArcsparkStatus arcspark_effect_parameters(const struct ArcsparkEffect *effect,
                                               struct ArcsparkNames *out);

// Describes the parameter at a place in `arcspark_effect_parameters`.
enum ArcsparkStatus arcspark_effect_parameter_info(const struct ArcsparkEffect *effect,
                                                   size_t index,
                                                   struct ArcsparkParameterInfo *out);

// The markers' names. `ArcsparkEventDetails` gives a place in this array.
enum ArcsparkStatus arcspark_effect_markers(const struct ArcsparkEffect *effect,
                                            struct ArcsparkNames *out);

// Describes the marker at a place in `arcspark_effect_markers`.
enum ArcsparkStatus arcspark_effect_marker_info(const struct ArcsparkEffect *effect,
                                                size_t index,
                                                struct ArcsparkMarker *out);

// The rails' names.
enum ArcsparkStatus arcspark_effect_rails(const struct ArcsparkEffect *effect,
                                          struct ArcsparkNames *out);

// A rail's length in pixels.
enum ArcsparkStatus arcspark_effect_rail_length(const struct ArcsparkEffect *effect,
                                                const char *name,
                                                float *out);

// The place at a distance along a rail. A closed rail goes round, and an open one keeps its ends.
enum ArcsparkStatus arcspark_effect_rail_at(const struct ArcsparkEffect *effect,
                                            const char *name,
                                            float distance,
                                            struct ArcsparkRailPoint *out);

// Its players play on. It may be null.
void arcspark_effect_free(struct ArcsparkEffect *effect);

// Reads a preset and the images beside it.
enum ArcsparkStatus arcspark_load(const char *path, struct ArcsparkEffect **out);

// Makes a loader that reads from disk, with no search paths.
enum ArcsparkStatus arcspark_loader_new(struct ArcsparkLoader **out);

// Its effects and watchers live on. It may be null.
void arcspark_loader_free(struct ArcsparkLoader *loader);

// Adds a folder to look in for presets, images and fonts. Earlier folders win.
enum ArcsparkStatus arcspark_loader_search(struct ArcsparkLoader *loader, const char *folder);

// Asks `lookup` for every file, and never the disk. It is called during a load, on that thread,
// with `context`, which may be null.
enum ArcsparkStatus arcspark_loader_set_lookup(struct ArcsparkLoader *loader,
                                               ArcsparkLookup lookup,
                                               void *context);

// Loads the preset at `path`, or else at that path in one of the search paths.
enum ArcsparkStatus arcspark_loader_load(const struct ArcsparkLoader *loader,
                                         const char *path,
                                         struct ArcsparkEffect **out);

// Loads a preset from memory, as though it lay in the working folder.
enum ArcsparkStatus arcspark_loader_parse(const struct ArcsparkLoader *loader,
                                          const void *bytes,
                                          size_t size,
                                          struct ArcsparkEffect **out);

// Watches a preset on disk from now on. It reloads through a copy of `loader`.
enum ArcsparkStatus arcspark_watcher_new(const struct ArcsparkLoader *loader,
                                         const char *path,
                                         struct ArcsparkWatcher **out);

// Gives a new effect if the file has changed since the last call, and otherwise null.
// A broken save fails once, with the reason.
enum ArcsparkStatus arcspark_watcher_poll(struct ArcsparkWatcher *watcher,
                                          struct ArcsparkEffect **out);

// It may be null.
void arcspark_watcher_free(struct ArcsparkWatcher *watcher);

// Starts a copy of the effect at time 0, at the origin.
enum ArcsparkStatus arcspark_player_new(const struct ArcsparkEffect *effect,
                                        struct ArcsparkPlayer **out);

// Takes a snapshot: a new player that goes on with the same bits. Free it as any other.
enum ArcsparkStatus arcspark_player_clone(const struct ArcsparkPlayer *player,
                                          struct ArcsparkPlayer **out);

// Makes a player the same as another, in the memory that it has. It restores a snapshot, or takes
// one again. The two must not be one player.
enum ArcsparkStatus arcspark_player_restore(struct ArcsparkPlayer *player,
                                            const struct ArcsparkPlayer *snapshot);

// It may be null.
void arcspark_player_free(struct ArcsparkPlayer *player);

// Plays on. While the game is paused, go on calling it with 0: hit tests then report only what
// overlaps, and a move leaves no particles along its way.
enum ArcsparkStatus arcspark_player_advance(struct ArcsparkPlayer *player, double seconds);

// Jumps to a time, forwards or backwards. Triggers, signals, kills and a stop are forgotten.
enum ArcsparkStatus arcspark_player_seek(struct ArcsparkPlayer *player, double seconds);

// Goes back to time 0, keeping its pose, targets and other settings.
enum ArcsparkStatus arcspark_player_restart(struct ArcsparkPlayer *player);

// Restarts with other random values. The default is the preset's seed.
enum ArcsparkStatus arcspark_player_restart_with_seed(struct ArcsparkPlayer *player, uint64_t seed);

// Moves the effect. Births in the next step are spread along the way there.
enum ArcsparkStatus arcspark_player_set_position(struct ArcsparkPlayer *player, float x, float y);

// Sets the position, the rotation, the scale and the mirroring from an engine's transform. Its six
// numbers are the x and y of its x axis, of its y axis and of its origin.
enum ArcsparkStatus arcspark_player_set_transform(struct ArcsparkPlayer *player,
                                                  const float *transform);

// Moves the effect at once, leaving no particles in between.
enum ArcsparkStatus arcspark_player_teleport(struct ArcsparkPlayer *player, float x, float y);

// Turns the whole effect clockwise. The default is 0.
enum ArcsparkStatus arcspark_player_set_rotation(struct ArcsparkPlayer *player, float degrees);

// Scales the whole effect. The default is 1.
enum ArcsparkStatus arcspark_player_set_scale(struct ArcsparkPlayer *player, float scale);

// Flips the effect left to right, before it is turned. The default is false.
enum ArcsparkStatus arcspark_player_set_mirrored(struct ArcsparkPlayer *player, bool mirrored);

// Multiplies the colour of everything. The default is all 1.
enum ArcsparkStatus arcspark_player_set_tint(struct ArcsparkPlayer *player,
                                             float red,
                                             float green,
                                             float blue,
                                             float alpha);

// States the velocity that particles inherit, in pixels a second. Call it in each frame if the
// game moves the effect at another rate than it advances it.
enum ArcsparkStatus arcspark_player_set_velocity(struct ArcsparkPlayer *player, float x, float y);

// Goes back to working the velocity out from the move in each step, which is the default.
enum ArcsparkStatus arcspark_player_unset_velocity(struct ArcsparkPlayer *player);

// Whether the gravity of new particles keeps its direction when the effect is turned.
// The default is false.
enum ArcsparkStatus arcspark_player_set_world_gravity(struct ArcsparkPlayer *player, bool in_world);

// Adds an offset to every position in the world, for a game that moves its origin.
enum ArcsparkStatus arcspark_player_shift_world(struct ArcsparkPlayer *player, float x, float y);

// Swaps in another effect, such as a reloaded one. It keeps the time and all that the game has set.
enum ArcsparkStatus arcspark_player_set_effect(struct ArcsparkPlayer *player,
                                               const struct ArcsparkEffect *effect);

// How many particles triggers may have at once. The default is 1,000,000.
enum ArcsparkStatus arcspark_player_set_trigger_budget(struct ArcsparkPlayer *player,
                                                       size_t particles);

// Stops the effect and its triggers so far from emitting. Live particles play out.
enum ArcsparkStatus arcspark_player_stop_emitting(struct ArcsparkPlayer *player);

// Makes the effect stop as its present cycle ends, so that a loop plays once and finishes.
enum ArcsparkStatus arcspark_player_stop_after_cycle(struct ArcsparkPlayer *player);

// For a game that tests hits on another tick than it advances. Call it after each tick's tests, and
// they look back to the last call instead of over the last step.
enum ArcsparkStatus arcspark_player_begin_sweep(struct ArcsparkPlayer *player);

// Removes every particle and trail without a death. The effect goes on emitting.
enum ArcsparkStatus arcspark_player_clear(struct ArcsparkPlayer *player);

// Turns the recording of events on or off. The default is off. They pile up until drained.
enum ArcsparkStatus arcspark_player_record_events(struct ArcsparkPlayer *player, bool record);

// Puts one of the effect's targets at a place in the world. An unknown name is a failure.
enum ArcsparkStatus arcspark_player_set_target(struct ArcsparkPlayer *player,
                                               const char *name,
                                               float x,
                                               float y);

// Plays one more cycle of the effect at a place in the world, with fresh random values.
enum ArcsparkStatus arcspark_player_trigger(struct ArcsparkPlayer *player, float x, float y);

// Kills a particle now, which raises its death. `out` is true once for each particle that a hit test
// can report, even if that has already died in the last step.
enum ArcsparkStatus arcspark_player_kill(struct ArcsparkPlayer *player,
                                         uint64_t id,
                                         bool *out);

// Whether nothing is left to see, and nothing will be born until the game makes a call.
enum ArcsparkStatus arcspark_player_is_idle(const struct ArcsparkPlayer *player, bool *out);

// Describes a player.
enum ArcsparkStatus arcspark_player_info(struct ArcsparkPlayer *player,
                                         struct ArcsparkPlayerInfo *out);

// The live particles, in draw order.
enum ArcsparkStatus arcspark_player_particles(struct ArcsparkPlayer *player,
                                              struct ArcsparkParticles *out);

// The particles that touched `area` at any time in the last step.
// This array also outlasts calls that steer the player, so you can kill as you go through it.
enum ArcsparkStatus arcspark_player_hits(struct ArcsparkPlayer *player,
                                         const struct ArcsparkShape *area,
                                         struct ArcsparkParticles *out);

// As `arcspark_player_hits`, with the point where each touched first. It looks only at the `count`
// emitters of these names, or at all if `count` is 0.
enum ArcsparkStatus arcspark_player_contacts(struct ArcsparkPlayer *player,
                                             const struct ArcsparkShape *area,
                                             const char *const *emitters,
                                             size_t count,
                                             struct ArcsparkContacts *out);

// Replaces the game's obstacles, which every emitter that has `collision` hits.
// With a `count` of 0, `obstacles` may be null.
enum ArcsparkStatus arcspark_player_set_obstacles(struct ArcsparkPlayer *player,
                                                  const struct ArcsparkShape *obstacles,
                                                  size_t count);

// The events since the last call, oldest first.
// This array also outlasts calls that steer the player.
enum ArcsparkStatus arcspark_player_drain_events(struct ArcsparkPlayer *player,
                                                 struct ArcsparkEvents *out);

// Whether events were lost, because more than 1,000,000 were waiting or a step was too long.
enum ArcsparkStatus arcspark_player_has_dropped_events(struct ArcsparkPlayer *player, bool *out);

// More about the event at a place in the last `arcspark_player_drain_events`.
enum ArcsparkStatus arcspark_player_event_details(const struct ArcsparkPlayer *player,
                                                  size_t index,
                                                  struct ArcsparkEventDetails *out);

// Makes a target a list, such as the enemies on screen. Give the whole list whenever it changes.
enum ArcsparkStatus arcspark_player_set_targets(struct ArcsparkPlayer *player,
                                                const char *name,
                                                const struct ArcsparkTarget *targets,
                                                size_t count);

// The handle of the last trigger that was played, or 0.
enum ArcsparkStatus arcspark_player_last_trigger(const struct ArcsparkPlayer *player,
                                                 uint32_t *out);

// Moves one trigger, with its `Local` particles. `out` is false if it is over.
enum ArcsparkStatus arcspark_player_move_trigger(struct ArcsparkPlayer *player,
                                                 uint32_t trigger,
                                                 float x,
                                                 float y,
                                                 bool *out);

// Gives one trigger its own place for a target. `out` is false if it is over.
enum ArcsparkStatus arcspark_player_set_trigger_target(struct ArcsparkPlayer *player,
                                                       uint32_t trigger,
                                                       const char *name,
                                                       float x,
                                                       float y,
                                                       bool *out);

// Stops one trigger from emitting. `out` is false if it is over.
enum ArcsparkStatus arcspark_player_stop_trigger(struct ArcsparkPlayer *player,
                                                 uint32_t trigger,
                                                 bool *out);

// Sets an area that bullets die on leaving, or none if it is null. The bullets are the `count`
// emitters of these names. If `count` is 0, they are those that have a hitbox.
enum ArcsparkStatus arcspark_player_set_region(struct ArcsparkPlayer *player,
                                               const struct ArcsparkShape *region,
                                               const char *const *emitters,
                                               size_t count);

// Ends the bullets in an area, or all of them if it is null, and gives their number. The names are
// as for `arcspark_player_set_region`.
enum ArcsparkStatus arcspark_player_cancel(struct ArcsparkPlayer *player,
                                           const struct ArcsparkShape *area,
                                           const char *const *emitters,
                                           size_t count,
                                           size_t *out);

// Leaves out an emitter's sprites, for a game that puts objects of its own on its particles.
enum ArcsparkStatus arcspark_player_set_sprites_hidden(struct ArcsparkPlayer *player,
                                                       const char *name,
                                                       bool hidden);

// The live particles of one emitter.
enum ArcsparkStatus arcspark_player_particles_of(struct ArcsparkPlayer *player,
                                                 const char *name,
                                                 struct ArcsparkParticles *out);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ARCSPARK_H */
