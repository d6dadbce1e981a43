// `arcspark/pixi`: a display object for PixiJS 8. Importing it teaches `Assets` to load `.ron` files.

import {
  Bounds,
  Container,
  type ContainerOptions,
  checkExtension,
  DOMAdapter,
  ExtensionType,
  extensions,
  type LoaderParser,
  Matrix,
  type PointData,
  RenderContainer,
  type Renderer,
  State,
  Ticker,
  UPDATE_PRIORITY,
  WebGLRenderer,
} from "pixi.js";
import { type Affine, apply, IDENTITY, invert, multiply } from "./affine.js";
import { addControls, type Controls } from "./controls.js";
import { Effect, loadWith } from "./load.js";
import { flush, prepare } from "./paint.js";
import { type ParticleEvents, Playback, type Region } from "./playback.js";
import type { Particle } from "./records.js";

export * from "./index.js";
export type { EngineEvent, Named, ParticleEvents, Region, Shape } from "./playback.js";

declare global {
  namespace PixiMixins {
    interface ContainerEvents extends ParticleEvents {
      complete: [];
    }
  }
}

async function read(url: string): Promise<Uint8Array> {
  const response = await DOMAdapter.get().fetch(url);
  if (!response.ok) throw new Error(`cannot read ${url}: HTTP ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** Those whose textures no renderer has had yet. */
const loaded = new Set<Effect>();

extensions.add({
  extension: { type: ExtensionType.LoadParser, name: "arcspark" },
  id: "arcspark",
  name: "arcspark",
  test: (url) => checkExtension(url, ".ron"),
  async load(url) {
    const effect = await loadWith(url, read);
    loaded.add(effect);
    return effect;
  },
  unload(effect) {
    loaded.delete(effect);
    effect.free();
  },
} satisfies LoaderParser<Effect>);

function prepareLoaded(renderer: WebGLRenderer): void {
  if (loaded.size === 0) return;
  prepare(renderer.gl, loaded);
  loaded.clear();
}

/** `Assets` knows no renderer, so effects are uploaded in the first frame after they have loaded. */
extensions.add(
  class {
    static readonly extension = { type: ExtensionType.WebGLSystem, name: "arcspark" };
    readonly prerender: () => void;

    constructor(renderer: WebGLRenderer) {
      this.prerender = () => prepareLoaded(renderer);
    }
  },
);

export interface ArcsparkPlayerOptions extends ContainerOptions {
  /** From `Assets.load`. */
  effect: Effect;
  /**
   * The container that particles stay behind in, and whose coordinates targets, hits and obstacles
   * use. Give the one that your camera moves. The default is the stage.
   */
  world?: Container;
  /** What drives it. The default is `Ticker.shared`. With `null`, call `update` yourself. */
  ticker?: Ticker | null;
  /** The default is true. Otherwise it starts paused. */
  autoPlay?: boolean;
  /** Whether it destroys itself when it is complete. The default is false. */
  autoDestroy?: boolean;
}

function worldFrom(object: Container, world: Container | undefined): Affine {
  let matrix = IDENTITY;
  let node: Container | null = object;
  // Moving the stage itself moves the view, and not what is on it.
  for (; node && node !== world && (node.parent || node === object); node = node.parent) {
    node.updateLocalTransform();
    matrix = multiply(node.localTransform, matrix);
  }
  const isInside = !world?.parent || node === world;
  return isInside ? matrix : multiply(invert(worldFrom(world, undefined)), matrix);
}

function regionOf(object: Container, world: Container | undefined): Region {
  const { minX, minY, maxX, maxY } = object.getLocalBounds();
  const { a, b, c, d, tx, ty } = worldFrom(object, world);
  const box = new Bounds();
  box.addFrame(minX, minY, maxX, maxY, new Matrix(a, b, c, d, tx, ty));
  return box.rectangle;
}

function seat(rider: PointData, { position: [x, y], rotation }: Particle, world?: Container): void {
  const parent = rider instanceof Container ? rider.parent : null;
  const outer = parent?.parent && parent !== world ? worldFrom(parent, world) : IDENTITY;
  const turn = (rotation * Math.PI) / 180 - Math.atan2(outer.b, outer.a);
  Object.assign(rider, apply(invert(outer), { x, y }), { rotation: turn });
}

type GlobalUniforms = Record<"uProjectionMatrix" | "uWorldTransformMatrix", Affine> & {
  uWorldColorAlpha: Float32Array;
};

const NORMAL_BLENDING = State.for2d();
let warned = false;
/** Where the last player was found among its instructions. The next is likely to follow it. */
let lastPlace = 0;

export interface ArcsparkPlayer extends Controls<Container | PointData> {}

/** A playing effect. It emits `birth`, `collision`, `arrival`, `death`, `marker` and `complete`. */
// biome-ignore lint/suspicious/noUnsafeDeclarationMerging: `addControls` defines them.
export class ArcsparkPlayer extends RenderContainer {
  readonly #playback: Playback<Container | PointData>;
  readonly #ticker: Ticker | null;

  static {
    addControls(ArcsparkPlayer.prototype, (object) => object.#playback);
  }

  constructor(options: Effect | ArcsparkPlayerOptions) {
    const all = options instanceof Effect ? { effect: options } : options;
    if (!(all?.effect instanceof Effect)) {
      throw new TypeError("ArcsparkPlayer needs an effect from Assets.load");
    }
    const { effect, world, ticker = Ticker.shared, autoPlay = true, autoDestroy, ...rest } = all;
    super({ label: "ArcsparkPlayer", ...rest });
    this.#playback = new Playback(effect, {
      worldFromObject: () => worldFrom(this, world),
      parent: () => this.parent,
      locate: (target) => {
        if (!(target instanceof Container)) return target;
        return target.destroyed ? undefined : apply(worldFrom(target, world), target.pivot);
      },
      regionOf: (value) => (value instanceof Container ? regionOf(value, world) : undefined),
      seat: (rider, particle) => seat(rider, particle, world),
      isGone: (rider) => rider instanceof Container && rider.destroyed,
      remove: (rider) => rider instanceof Container && rider.destroy({ children: true }),
      hasListeners: (event) => this.listenerCount(event) > 0,
      emit: (event, detail) => this.emit<string>(event, detail),
      destroy: () => this.destroy(),
    });
    this.#playback.paused = !autoPlay;
    this.#playback.autoDestroy = autoDestroy === true;
    this.addBounds = (bounds: Bounds) => {
      for (const { x, y } of this.#playback.corners()) bounds.addFrame(x, y, x, y);
    };
    // After the game has moved things, and before the application draws.
    this.#ticker = ticker?.add(this.update, this, UPDATE_PRIORITY.LOW + 1) ?? null;
  }

  /** Plays on by the ticker's last step. */
  update(ticker: Pick<Ticker, "deltaMS">): void {
    this.#playback.update(ticker.deltaMS / 1000);
    if (!this.destroyed) this.onViewUpdate();
  }

  /** They change with every seek, trigger and move, so they are never kept. */
  override get bounds(): Bounds {
    this.updateBounds();
    return this._bounds;
  }

  override render(renderer: Renderer): void {
    if (!(renderer instanceof WebGLRenderer)) {
      if (!warned) console.warn('Arcspark draws only with WebGL: set `preference: "webgl"`');
      warned = true;
      return;
    }
    const { uProjectionMatrix, uWorldTransformMatrix, uWorldColorAlpha } = renderer.globalUniforms
      .uniformGroup.uniforms as GlobalUniforms;
    const clipFromGroup = multiply(uProjectionMatrix, uWorldTransformMatrix);
    // The colour's bytes are red, green, blue and alpha from the lowest.
    const own = (index: number) => ((this.groupColorAlpha >>> (8 * index)) & 255) / 255;
    const outerAlpha = uWorldColorAlpha[3] as number;
    const channel = (index: number) =>
      (own(index) * (uWorldColorAlpha[index] as number)) / (outerAlpha || 1);
    const tint = [channel(0), channel(1), channel(2), own(3) * outerAlpha] as const;
    prepareLoaded(renderer);
    this.#playback.queue(renderer.gl, multiply(clipFromGroup, this.groupTransform), tint);
    if (isFollowedByPlayer(this)) return;
    renderer.state.set(NORMAL_BLENDING);
    flush(renderer.gl);
  }

  override destroy(options?: Parameters<Container["destroy"]>[0]): void {
    if (this.destroyed) return;
    this.#ticker?.remove(this.update, this);
    super.destroy(options);
    this.#playback.free();
  }
}

/** Whether PixiJS draws another of us next, with no sprite, mask or filter between. */
function isFollowedByPlayer(player: ArcsparkPlayer): boolean {
  const set = (player.renderGroup ?? player.parentRenderGroup)?.instructionSet;
  if (!set) return false;
  const all: unknown[] = set.instructions;
  lastPlace = all[lastPlace + 1] === player ? lastPlace + 1 : all.indexOf(player);
  const next = lastPlace >= 0 && lastPlace + 1 < set.instructionSize && all[lastPlace + 1];
  return next instanceof ArcsparkPlayer && next.isRenderable && next.render === player.render;
}
