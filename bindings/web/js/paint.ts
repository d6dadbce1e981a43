// Draws players on a context that may be another's. Those that are queued together share a draw call.

import type { Affine } from "./affine.js";
import { type Device, deviceOf, type GL, INSTANCE_BYTES, type Upload } from "./device.js";
import type { DrawCommand, Tint } from "./draw-list.js";
import type { Effect } from "./load.js";
import type { Player } from "./player.js";
import type { Bounds } from "./records.js";

/** For a premultiplied source, and for what is behind it. */
const FACTORS = {
  normal: ["ONE", "ONE_MINUS_SRC_ALPHA"],
  add: ["ONE", "ONE_MINUS_SRC_ALPHA"],
  multiply: ["DST_COLOR", "ONE_MINUS_SRC_ALPHA"],
  screen: ["ONE", "ONE_MINUS_SRC_COLOR"],
} as const;

/** WebGL 1 names it only on its extension. */
const VERTEX_ARRAY_BINDING = 0x85b5;

const CLIP_SPACE: Bounds = { min: [-1, -1], max: [1, 1] };

/** The tint of a colour `0xrrggbb` at an opacity. */
export function tintOf(rgb: number, alpha: number): Tint {
  return [((rgb >> 16) & 255) / 255, ((rgb >> 8) & 255) / 255, (rgb & 255) / 255, alpha];
}

/** Leaves all bindings as they were. The browser knows them without asking the GPU's process. */
function withOwnBindings(gl: GL, device: Device, work: () => void): void {
  const unit = gl.getParameter(gl.ACTIVE_TEXTURE);
  gl.activeTexture(gl.TEXTURE0);
  const texture = gl.getParameter(gl.TEXTURE_BINDING_2D);
  const program = gl.getParameter(gl.CURRENT_PROGRAM);
  const layout = gl.getParameter(VERTEX_ARRAY_BINDING);
  const buffer = gl.getParameter(gl.ARRAY_BUFFER_BINDING);
  work();
  device.instancing.bindVertexArray(layout);
  gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
  gl.useProgram(program);
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.activeTexture(unit);
}

/** Does now what the first draw of these effects would have to. */
export function prepare(gl: GL, effects: Iterable<Effect>): void {
  const device = deviceOf(gl);
  if (!device) return;
  device.list.prepare(effects);
  withOwnBindings(gl, device, () => {
    device.upload();
    device.meshes();
    device.sprites();
  });
}

/** A player that is off screen is left out. */
export function queue(gl: GL, player: Player, clipFromWorld: Affine, tint: Tint): void {
  deviceOf(gl)?.list.add(player, { transform: clipFromWorld, tint, visible: CLIP_SPACE });
}

/** Draws what is queued. It needs normal premultiplied blending with no culling, and leaves it so. */
export function flush(gl: GL): void {
  const device = deviceOf(gl);
  const commands = device?.list.commands() ?? [];
  if (!device || commands.length === 0) return;
  withOwnBindings(gl, device, () => {
    const uploads = device.upload();
    gl.bindBuffer(gl.ARRAY_BUFFER, device.meshes().buffer);
    gl.bufferData(gl.ARRAY_BUFFER, device.list.vertices(), gl.STREAM_DRAW);
    for (const command of commands) draw(gl, device, command, uploads[command.page] as Upload);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  });
  device.list.clear();
}

function draw(gl: GL, device: Device, command: DrawCommand, page: Upload): void {
  const { blend, nearest, first, count, sprites } = command;
  const { program, layout, buffer, uniforms } = sprites ? device.sprites() : device.meshes();
  const [source, behind] = FACTORS[blend];
  gl.blendFuncSeparate(gl[source], gl[behind], gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  gl.bindTexture(gl.TEXTURE_2D, page.texture);
  gl.useProgram(program);
  gl.uniform4fv(uniforms.texels, page.texels);
  gl.uniform1f(uniforms.lastLevel, page.lastLevel);
  gl.uniform1i(uniforms.nearest, Number(nearest));
  device.instancing.bindVertexArray(layout);
  if (!sprites) return void gl.drawArrays(gl.TRIANGLES, first, count);
  const { a, b, c, d, tx, ty } = sprites.transform;
  gl.uniform3f(uniforms.clipX, a, c, tx);
  gl.uniform3f(uniforms.clipY, b, d, ty);
  gl.uniform4f(uniforms.overall, ...sprites.tint);
  gl.uniform4f(uniforms.firstFrame, ...sprites.corner, ...sprites.frameSize);
  gl.uniform1f(uniforms.columns, sprites.columns);
  const [start, end] = [first * INSTANCE_BYTES, (first + count) * INSTANCE_BYTES];
  gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
  gl.bufferData(gl.ARRAY_BUFFER, device.list.instances().subarray(start, end), gl.STREAM_DRAW);
  device.instancing.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, count);
}
