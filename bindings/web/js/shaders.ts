// The editor's sampling: premultiplied colours, and a mip level chosen by the area a pixel covers.

const VERTEX = `#version 300 es
uniform vec4 clipFromWorld;
out vec2 uv;
out vec4 tint;
void place(vec2 world, vec4 color) {
  gl_Position = vec4(world * clipFromWorld.xy + clipFromWorld.zw, 0.0, 1.0);
  tint = vec4(color.rgb * color.a, color.a);
}`;

export const SPRITE = `${VERTEX}
uniform uvec2 grid;
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 size;
layout(location = 2) in float angle;
layout(location = 3) in vec4 color;
layout(location = 4) in uint frame;
layout(location = 5) in vec2 corner;
void main() {
  vec2 arm = (corner - 0.5) * size;
  float turn = radians(mod(angle, 360.0));
  place(position + arm * cos(turn) + vec2(-arm.y, arm.x) * sin(turn), color);
  uv = (vec2(frame % grid.x, frame / grid.x) + corner) / vec2(grid);
}`;

export const MESH = `${VERTEX}
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 onImage;
layout(location = 2) in vec4 color;
void main() {
  place(position, color);
  uv = onImage;
}`;

export const PAINT = `#version 300 es
precision highp float;
uniform highp sampler2D image;
uniform bool nearest;
in vec2 uv;
in vec4 tint;
out vec4 painted;
void main() {
  vec2 size = vec2(textureSize(image, 0));
  vec2 across = dFdx(uv) * size, down = dFdy(uv) * size;
  float level = 0.5 * log2(max(abs(across.x * down.y - across.y * down.x), 1.0));
  vec2 middle = (floor(uv * size) + 0.5) / size;
  painted = tint * (nearest ? textureLod(image, middle, 0.0) : textureLod(image, uv, level));
}`;
