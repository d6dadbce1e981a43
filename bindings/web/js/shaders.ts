// The editor's sampling: premultiplied colours, and a mip level chosen by the area a pixel covers.
// A heading adapts each shader to WebGL 1 or 2.

export const HEADINGS = {
  1: {
    vertex: "",
    fragment: `#extension GL_OES_standard_derivatives : enable
#extension GL_EXT_shader_texture_lod : enable
#ifdef GL_EXT_shader_texture_lod
#define textureLod texture2DLodEXT
#else
#define textureLod(image, at, level) texture2D(image, at, (level) > 0.0 ? 0.0 : -16.0)
#endif
#define painted gl_FragColor
precision highp float;
`,
  },
  2: {
    vertex: `#version 300 es
#define attribute in
#define varying out
`,
    fragment: `#version 300 es
#define varying in
precision highp float;
out vec4 painted;
`,
  },
};

export const SPRITE = `
uniform vec3 clipX, clipY;
uniform vec4 overall, firstFrame;
uniform float columns;
attribute vec2 corner, position, size, frameHalves;
attribute float angle;
attribute vec4 color;
varying vec2 uv;
varying vec4 tint;
void main() {
  vec2 arm = (corner - 0.5) * size;
  float turn = radians(mod(angle, 360.0));
  vec3 world = vec3(position + arm * cos(turn) + vec2(-arm.y, arm.x) * sin(turn), 1.0);
  gl_Position = vec4(dot(clipX, world), dot(clipY, world), 0.0, 1.0);
  tint = vec4(color.rgb * color.a, color.a) * overall;
  float frame = frameHalves.x + 65536.0 * frameHalves.y;
  float row = floor((frame + 0.5) / columns);
  uv = firstFrame.xy + (vec2(frame - row * columns, row) + corner) * firstFrame.zw;
}`;

export const MESH = `
attribute vec2 position, onPage;
attribute vec4 color;
varying vec2 uv;
varying vec4 tint;
void main() {
  gl_Position = vec4(position, 0.0, 1.0);
  uv = onPage;
  tint = color;
}`;

/** `texels` is the size of the page, and then of the texture whose top left corner it fills. */
export const PAINT = `
uniform highp sampler2D image;
uniform vec4 texels;
uniform float lastLevel;
uniform bool nearest;
varying vec2 uv;
varying vec4 tint;
void main() {
  vec2 at = uv * texels.xy;
  vec2 across = dFdx(at), down = dFdy(at);
  float level = min(0.5 * log2(max(abs(across.x * down.y - across.y * down.x), 1.0)), lastLevel);
  if (nearest) {
    at = floor(at) + 0.5;
    level = 0.0;
  }
  painted = tint * textureLod(image, clamp(at, vec2(0.5), texels.xy - 0.5) / texels.zw, level);
}`;
