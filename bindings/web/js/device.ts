// What we keep on a WebGL context of either version: a draw list, its pages, and two programs.

import { DrawList, type Page } from "./draw-list.js";
import { HEADINGS, MESH, PAINT, SPRITE } from "./shaders.js";

export type GL = WebGLRenderingContext | WebGL2RenderingContext;

export const INSTANCE_BYTES = 28;
const VERTEX_BYTES = 20;

const UNIFORMS = [
  "clipX",
  "clipY",
  "overall",
  "firstFrame",
  "columns",
  "texels",
  "lastLevel",
  "nearest",
] as const;

/** A program and the buffer that feeds it. */
export interface Pipeline {
  program: WebGLProgram;
  layout: WebGLVertexArrayObject;
  buffer: WebGLBuffer;
  uniforms: Record<(typeof UNIFORMS)[number], WebGLUniformLocation | null>;
}

export interface Upload {
  texture: WebGLTexture;
  /** The shader's uniform of this name. */
  texels: number[];
  lastLevel: number;
  patchCount: number;
}

/** The calls that WebGL 1 has only as extensions. */
type Instancing = Pick<
  WebGL2RenderingContext,
  "createVertexArray" | "bindVertexArray" | "vertexAttribDivisor" | "drawArraysInstanced"
>;

function instancingOf(gl: GL): Instancing {
  const layouts = gl.getExtension("OES_vertex_array_object");
  const instances = gl.getExtension("ANGLE_instanced_arrays");
  gl.getExtension("EXT_shader_texture_lod");
  if (!layouts || !instances || !gl.getExtension("OES_standard_derivatives")) {
    throw new Error("Arcspark needs WebGL with instancing, vertex arrays and derivatives");
  }
  return {
    createVertexArray: layouts.createVertexArrayOES.bind(layouts),
    bindVertexArray: layouts.bindVertexArrayOES.bind(layouts),
    vertexAttribDivisor: instances.vertexAttribDivisorANGLE.bind(instances),
    drawArraysInstanced: instances.drawArraysInstancedANGLE.bind(instances),
  };
}

/** A name, a count of numbers, their type, and their offset in bytes. */
type Attribute = [string, number, GLenum, number];

/** Its methods change what is bound. */
export class Device {
  readonly instancing: Instancing;
  /** Its vertices are in clip space. */
  readonly list: DrawList;
  readonly #gl: GL;
  readonly #version: 1 | 2;
  readonly #uploads = new Map<number, Upload>();
  #sprites: Pipeline | undefined;
  #meshes: Pipeline | undefined;

  constructor(gl: GL) {
    this.#gl = gl;
    // Phaser adds some of WebGL 2's calls to a context of version 1, but not this one.
    this.#version = "texStorage2D" in gl ? 2 : 1;
    this.instancing = "texStorage2D" in gl ? gl : instancingOf(gl);
    const maxTextureSide = gl.getParameter(gl.MAX_TEXTURE_SIZE) ?? 2048;
    this.list = new DrawList({ instancing: true, maxTextureSide });
  }

  sprites(): Pipeline {
    if (this.#sprites) return this.#sprites;
    const gl = this.#gl;
    const attributes: Attribute[] = [
      ["position", 2, gl.FLOAT, 0],
      ["size", 2, gl.FLOAT, 8],
      ["angle", 1, gl.FLOAT, 16],
      ["color", 4, gl.UNSIGNED_BYTE, 20],
      ["frameHalves", 2, gl.UNSIGNED_SHORT, 24],
    ];
    this.#sprites = this.#pipeline(SPRITE, INSTANCE_BYTES, attributes, 1);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([0, 0, 1, 0, 0, 1, 1, 1]), gl.STATIC_DRAW);
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
    gl.enableVertexAttribArray(0);
    return this.#sprites;
  }

  meshes(): Pipeline {
    const gl = this.#gl;
    this.#meshes ??= this.#pipeline(MESH, VERTEX_BYTES, [
      ["position", 2, gl.FLOAT, 0],
      ["onPage", 2, gl.FLOAT, 8],
      ["color", 4, gl.UNSIGNED_BYTE, 16],
    ]);
    return this.#meshes;
  }

  /** Some drivers want location 0 to change with each vertex, so instances leave it to `corner`. */
  #pipeline(vertex: string, stride: number, attributes: Attribute[], divisor = 0): Pipeline {
    const gl = this.#gl;
    const [program, buffer] = [gl.createProgram(), gl.createBuffer()];
    const layout = this.instancing.createVertexArray();
    this.instancing.bindVertexArray(layout);
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    attributes.forEach(([name, count, type, offset], index) => {
      const location = index + divisor;
      gl.bindAttribLocation(program, location, name);
      gl.vertexAttribPointer(location, count, type, type === gl.UNSIGNED_BYTE, stride, offset);
      gl.enableVertexAttribArray(location);
      this.instancing.vertexAttribDivisor(location, divisor);
    });
    if (divisor) gl.bindAttribLocation(program, 0, "corner");
    this.#attach(program, gl.VERTEX_SHADER, HEADINGS[this.#version].vertex + vertex);
    this.#attach(program, gl.FRAGMENT_SHADER, HEADINGS[this.#version].fragment + PAINT);
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
      throw new Error(`cannot link the shaders: ${gl.getProgramInfoLog(program)}`);
    }
    const uniforms = {} as Pipeline["uniforms"];
    for (const name of UNIFORMS) uniforms[name] = gl.getUniformLocation(program, name);
    return { program, layout, buffer, uniforms };
  }

  #attach(program: WebGLProgram, kind: GLenum, source: string): void {
    const gl = this.#gl;
    const shader = gl.createShader(kind);
    if (!shader) return;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    gl.deleteShader(shader);
  }

  /** Brings the textures up to date with the list's pages, and gives one for each. */
  upload(): Upload[] {
    const pages = this.list.pages();
    this.#releaseAllBut(pages);
    return pages.map((page) => {
      const upload = this.#uploads.get(page.id) ?? this.#allocate(page);
      if (upload.patchCount < page.patchCount) this.#addPatches(page, upload);
      return upload;
    });
  }

  #allocate(page: Page): Upload {
    const gl = this.#gl;
    // WebGL 1 has mip levels only for sides that are powers of two.
    const fit = (side: number) => (this.#version === 1 ? 2 ** (32 - Math.clz32(side - 1)) : side);
    const [width, height, texture] = [fit(page.width), fit(page.height), gl.createTexture()];
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    const texels = [page.width, page.height, width, height];
    const upload = { texture, texels, lastLevel: page.levelCount - 1, patchCount: 0 };
    this.#uploads.set(page.id, upload);
    return upload;
  }

  #addPatches(page: Page, upload: Upload): void {
    const gl = this.#gl;
    const unpacking = [gl.UNPACK_FLIP_Y_WEBGL, gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL];
    const before = unpacking.map((name) => [name, gl.getParameter(name)]);
    for (const name of unpacking) gl.pixelStorei(name, false);
    gl.bindTexture(gl.TEXTURE_2D, upload.texture);
    for (; upload.patchCount < page.patchCount; upload.patchCount++) {
      const patch = this.list.patch(page, upload.patchCount);
      if (!patch) continue;
      const { x, y, width, height, pixels } = patch;
      gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    }
    for (const [name, value] of before) gl.pixelStorei(name, value);
    gl.generateMipmap(gl.TEXTURE_2D);
  }

  /** Deletes the pages of effects that are gone. It must not be called while players are queued. */
  releaseTextures(): void {
    this.list.clear();
    this.#releaseAllBut(this.list.pages());
  }

  #releaseAllBut(pages: Page[]): void {
    for (const [id, { texture }] of this.#uploads) {
      if (pages.some((page) => page.id === id)) continue;
      this.#uploads.delete(id);
      this.#gl.deleteTexture(texture);
    }
  }
}

const devices = new WeakMap<GL, Device>();

/** All players on a context share one. A restored context gets a new one. */
export function deviceOf(gl: GL): Device | undefined {
  if (gl.isContextLost()) return undefined;
  let device = devices.get(gl);
  if (!device) {
    device = new Device(gl);
    devices.set(gl, device);
    gl.canvas.addEventListener("webglcontextlost", () => devices.delete(gl), { once: true });
  }
  return device;
}
