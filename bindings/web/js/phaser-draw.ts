// Draws as one of Phaser's own batches, which Phaser ends when something else is drawn.
// Versions 3 and 4 have different renderers.

import * as Phaser from "phaser";
import { type Affine, clipFromPixels, multiply } from "./affine.js";
import type { GL } from "./device.js";
import type { Tint } from "./draw-list.js";
import { flush, tintOf } from "./paint.js";

type Camera = Phaser.Cameras.Scene2D.Camera;
type Matrix = Phaser.GameObjects.Components.TransformMatrix;
type Queue = (gl: GL, clipFromObject: Affine, tint: Tint) => void;

/** The parts that we use, declared here because a game has the types of only one version. */
interface Renderer3 {
  gl: GL;
  currentBlendMode: number;
  projectionWidth: number;
  projectionHeight: number;
  game: Phaser.Game;
  pipelines: Record<"preBatch" | "postBatch" | "set", (object: object) => void> & {
    get(name: string): object | undefined;
    add(name: string, pipeline: object): object;
  };
  setBlendMode(mode: number): void;
}

interface Pipelines3 {
  Pipelines: { SinglePipeline: new (config: { game: Phaser.Game }) => object };
}

interface Renderer4 {
  gl: GL;
  blendModes: unknown[];
  glWrapper: { update(state: object): void };
  renderNodes: {
    currentBatchDrawingContext: Context4 | null;
    setCurrentBatchNode(node: BatchNode4, context: Context4): void;
    finishBatch(): void;
  };
}

interface BatchNode4 {
  run(context: Context4): void;
}

interface Context4 {
  renderer: Renderer4;
  camera: Camera;
  width: number;
  height: number;
  useCanvas: boolean;
  beginDraw(): void;
}

const matricesOf: (
  object: Phaser.GameObjects.Extern,
  camera: Camera,
  parent?: Matrix,
  ignoreCameraPosition?: boolean,
) => { calc: Matrix } = Phaser.GameObjects.GetCalcMatrix;

function pipelineIn3({ game, gl, pipelines }: Renderer3): object {
  const known = pipelines.get("Arcspark");
  if (known) return known;
  const { SinglePipeline } = (Phaser.Renderer.WebGL as unknown as Pipelines3).Pipelines;
  const pipeline = new SinglePipeline({ game });
  return pipelines.add("Arcspark", Object.assign(pipeline, { flush: () => flush(gl) }));
}

const NODE_IN_4: BatchNode4 = {
  run(context) {
    const { gl, glWrapper, blendModes } = context.renderer;
    context.beginDraw();
    glWrapper.update({ blend: blendModes[Phaser.BlendModes.NORMAL] });
    flush(gl);
  },
};

function drawIn3(
  renderer: Renderer3,
  object: Phaser.GameObjects.Extern,
  camera: Camera,
  parent: Matrix | undefined,
  queue: Queue,
): void {
  const blendMode = renderer.currentBlendMode;
  camera.addToRenderList(object);
  renderer.pipelines.preBatch(object);
  renderer.setBlendMode(Phaser.BlendModes.NORMAL);
  renderer.pipelines.set(pipelineIn3(renderer));
  const clip = clipFromPixels(renderer.projectionWidth, renderer.projectionHeight);
  const tint = tintOf(object.tintTopLeft, object.alphaTopLeft * camera.alpha);
  queue(renderer.gl, multiply(clip, matricesOf(object, camera, parent).calc), tint);
  renderer.setBlendMode(blendMode);
  renderer.pipelines.postBatch(object);
}

function drawIn4(
  renderer: Renderer4,
  object: Phaser.GameObjects.Extern,
  context: Context4,
  parent: Matrix | undefined,
  queue: Queue,
): void {
  context.camera.addToRenderList(object);
  const nodes = renderer.renderNodes;
  if (nodes.currentBatchDrawingContext !== context) nodes.finishBatch();
  nodes.setCurrentBatchNode(NODE_IN_4, context);
  const { calc } = matricesOf(object, context.camera, parent, !context.useCanvas);
  const clip = clipFromPixels(context.width, context.height);
  queue(renderer.gl, multiply(clip, calc), tintOf(object.tintTopLeft, object.alphaTopLeft));
}

/** Takes the arguments of a game object's `renderWebGL`. */
export function drawInPhaser(
  renderer: object,
  object: Phaser.GameObjects.Extern,
  view: object,
  parent: Matrix | undefined,
  queue: Queue,
): void {
  if ("renderNodes" in renderer)
    drawIn4(renderer as Renderer4, object, view as Context4, parent, queue);
  else drawIn3(renderer as Renderer3, object, view as Camera, parent, queue);
}
