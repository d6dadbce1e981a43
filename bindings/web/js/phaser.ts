// `arcspark/phaser`: a game object for Phaser 3 and 4. Importing it adds `load.arcspark` and
// `add.arcspark` to the games that are made afterwards.

import * as Phaser from "phaser";
import { type Affine, apply, type Point } from "./affine.js";
import { addControls, type Controls } from "./controls.js";
import type { Effect } from "./load.js";
import { drawInPhaser } from "./phaser-draw.js";
import { ArcsparkFile, cachedEffect } from "./phaser-file.js";
import { type ParticleEvents, Playback, type Region } from "./playback.js";
import type { Particle } from "./records.js";

export * from "./index.js";
export type { ArcsparkFile } from "./phaser-file.js";
export type { EngineEvent, Named, ParticleEvents, Region, Shape } from "./playback.js";

declare global {
  namespace Phaser.Loader {
    interface LoaderPlugin {
      /** Loads a preset and its images. The default `url` is the key with `.ron`. */
      arcspark(
        key: string,
        url?: string,
        xhrSettings?: Phaser.Types.Loader.XHRSettingsObject,
      ): this;
    }
  }
  namespace Phaser.GameObjects.Components {
    /** Only Phaser 3 has it. */
    interface PostPipeline {}
  }
  namespace Phaser.GameObjects {
    interface GameObjectFactory {
      /** Plays a loaded effect. */
      arcspark(
        x: number,
        y: number,
        effect: string | Effect,
        config?: ArcsparkPlayerConfig,
      ): ArcsparkPlayer;
    }
  }
}

export interface ArcsparkPlayerConfig {
  /** The default is true. Otherwise it starts paused. */
  autoPlay?: boolean;
  /** Whether it destroys itself when it is complete. The default is false. */
  autoDestroy?: boolean;
}

type Matrix = Phaser.GameObjects.Components.TransformMatrix;

/** A game object, a vector, or the pointer. */
type Target = Point & Partial<Pick<Phaser.GameObjects.Extern, "getWorldTransformMatrix">>;

const COMPONENTS = Phaser.GameObjects.Components as {
  Mask?: object;
  PostPipeline?: { initPostPipeline(): void };
};

const scratch = [0, 1].map(() => new Phaser.GameObjects.Components.TransformMatrix());

function regionOf(value: unknown): Region | undefined {
  if (!(value instanceof Phaser.GameObjects.GameObject)) return undefined;
  const box = (value as Partial<Phaser.GameObjects.Components.GetBounds>).getBounds?.();
  const isRound = box && value instanceof Phaser.GameObjects.Arc;
  return isRound ? { x: box.centerX, y: box.centerY, radius: value.displayWidth / 2 } : box;
}

function locate(target: Target, { cameras }: Phaser.Scene): Point | undefined {
  if (target instanceof Phaser.Input.Pointer) {
    // Its own place in the world is worked out only when it moves.
    const camera = cameras.cameras.includes(target.camera) ? target.camera : cameras.main;
    return camera.getWorldPoint(target.x, target.y);
  }
  if (target instanceof Phaser.GameObjects.GameObject && !target.scene) return undefined;
  const matrix = target.getWorldTransformMatrix?.(scratch[0], scratch[1]);
  return matrix ? { x: matrix.tx, y: matrix.ty } : target;
}

function seat(rider: Target, { position: [x, y], rotation }: Particle): void {
  const { parentContainer } = rider as Partial<Phaser.GameObjects.GameObject>;
  const parent = parentContainer?.getWorldTransformMatrix(scratch[0], scratch[1]);
  const place = parent?.applyInverse(x, y) ?? { x, y };
  const turn = Phaser.Math.DegToRad(rotation) - (parent ? Math.atan2(parent.b, parent.a) : 0);
  Object.assign(rider, { x: place.x, y: place.y, rotation: turn });
}

type Events = ParticleEvents & { complete: [player: ArcsparkPlayer] };

/** Other names, such as `destroy`, are Phaser's own. */
type Listener<Name> = Name extends keyof Events
  ? (...values: Events[Name]) => void
  : Parameters<Phaser.Events.EventEmitter["on"]>[1];

type EventName = keyof Events | (string & {}) | symbol;

export interface ArcsparkPlayer
  extends Controls<Target>,
    Phaser.GameObjects.Components.Mask,
    Phaser.GameObjects.Components.PostPipeline {
  on<Name extends EventName>(event: Name, listener: Listener<Name>, context?: unknown): this;
  once<Name extends EventName>(event: Name, listener: Listener<Name>, context?: unknown): this;
}

const { POST_UPDATE, PAUSE, RESUME, SLEEP, WAKE } = Phaser.Scenes.Events;
/** A scene has no frames between these. */
const INTERRUPTIONS = [PAUSE, RESUME, SLEEP, WAKE];

/** A playing effect. It emits `birth`, `collision`, `arrival`, `death`, `marker` and `complete`. */
export class ArcsparkPlayer extends Phaser.GameObjects.Extern {
  readonly #playback: Playback<Target>;
  #seconds = 0;

  static {
    addControls(ArcsparkPlayer.prototype, (object) => object.#playback);
    Object.assign(ArcsparkPlayer.prototype, COMPONENTS.Mask, COMPONENTS.PostPipeline);
  }

  /** `effect` is a key that was given to `load.arcspark`, or an effect. */
  constructor(
    scene: Phaser.Scene,
    x: number,
    y: number,
    effect: string | Effect,
    config: ArcsparkPlayerConfig = {},
  ) {
    super(scene);
    this.type = "ArcsparkPlayer";
    this.setPosition(x, y);
    COMPONENTS.PostPipeline?.initPostPipeline.call(this);
    this.#playback = new Playback(
      typeof effect === "string" ? cachedEffect(scene, effect) : effect,
      {
        worldFromObject: () => this.#flipped(this.getWorldTransformMatrix(scratch[0], scratch[1])),
        parent: () => this.parentContainer,
        locate: (target) => locate(target, scene),
        regionOf,
        seat,
        isGone: (rider) => !locate(rider, scene),
        remove: (rider) => (rider as Partial<Phaser.GameObjects.GameObject>).destroy?.(),
        hasListeners: (event) => this.listenerCount(event) > 0,
        emit: (event, detail) => this.emit(event, detail ?? this),
        destroy: () => this.destroy(),
      },
    );
    this.#playback.paused = config.autoPlay === false;
    this.#playback.autoDestroy = config.autoDestroy === true;
    if (scene.sys.game.config.renderType === Phaser.CANVAS) {
      console.warn("Arcspark draws only with WebGL: set `type: Phaser.WEBGL`");
    }
    // The scene's `update` comes after `preUpdate`, and may still move the object.
    scene.sys.events.on(POST_UPDATE, this.#advance, this);
    for (const event of INTERRUPTIONS) scene.sys.events.on(event, this.#hold, this);
  }

  override preUpdate(_time = 0, delta = 0): void {
    const clock: Phaser.Time.Clock | undefined = this.scene.time;
    this.#seconds = clock?.paused ? 0 : (delta / 1000) * (clock?.timeScale ?? 1);
  }

  #advance(): void {
    const seconds = this.#seconds;
    this.#seconds = 0;
    if (seconds > 0) this.#playback.update(seconds);
    else this.#hold();
  }

  #hold(): void {
    this.#playback.hold();
  }

  /** The box around all that is drawn now, in the world. */
  getBounds(output = new Phaser.Geom.Rectangle()): Phaser.Geom.Rectangle {
    const pose = this.#flipped(this.getWorldTransformMatrix());
    const points = this.#playback.corners().map((corner) => apply(pose, corner));
    return Phaser.Geom.Rectangle.FromPoints(points, output);
  }

  /** Phaser 4 calls it with no `this`. */
  protected renderWebGL(
    renderer: object,
    object: ArcsparkPlayer,
    view: object,
    parent?: Matrix,
  ): void {
    drawInPhaser(renderer, object, view, parent, (gl, clipFromObject, tint) =>
      object.#playback.queue(gl, object.#flipped(clipFromObject), tint),
    );
  }

  protected preDestroy(): void {
    const { events } = this.scene.sys;
    events.off(POST_UPDATE, this.#advance, this);
    for (const event of INTERRUPTIONS) events.off(event, this.#hold, this);
    this.#playback.free();
  }

  #flipped({ a, b, c, d, tx, ty }: Affine): Affine {
    const x = this.flipX ? -1 : 1;
    const y = this.flipY ? -1 : 1;
    return { a: a * x, b: b * x, c: c * y, d: d * y, tx, ty };
  }
}

Phaser.Loader.FileTypesManager.register(
  "arcspark",
  function (this: Phaser.Loader.LoaderPlugin, ...file: Parameters<typeof this.arcspark>) {
    this.addFile(new ArcsparkFile(this, ...file));
    return this;
  },
);

Phaser.GameObjects.GameObjectFactory.register(
  "arcspark",
  function (
    this: Phaser.GameObjects.GameObjectFactory,
    ...values: Parameters<typeof this.arcspark>
  ) {
    return this.existing(new ArcsparkPlayer(this.scene, ...values));
  },
);
