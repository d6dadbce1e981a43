// The display object of an effect, on PixiJS 4 and 5. Its position only decides the draw order.

import { type Affine, multiply } from "../../web/js/affine.js";
import type { GL } from "../../web/js/device.js";
import { flush } from "../../web/js/paint.js";
import type { Spot } from "./places.js";
import type { Look } from "./request.js";

type Draw = (gl: GL, clipFromScreen: Affine, alpha: number) => void;

/** The map sorts by these. Its own are 1 for low characters, 3 for others and 8 for animations. */
const MAP_Z = { below: 0.5, same: 3, above: 8, top: 8 };

const batchers = new WeakMap<PixiRenderer, ObjectRenderer>();

/** Neighbours share a draw call, which PixiJS asks for when it turns to something else. */
function batcherOf(renderer: PixiRenderer): ObjectRenderer {
  const draw = () => {
    renderer.state.set?.(PIXI.State.for2d());
    renderer.state.setBlend(true);
    renderer.state.setBlendMode(0);
    flush(renderer.gl);
  };
  const batcher = batchers.get(renderer) ?? { start() {}, stop: draw, flush: draw };
  batchers.set(renderer, batcher);
  return batcher;
}

export class EffectSprite extends PIXI.Container {
  z = 0;
  readonly spriteId = Sprite._counter++;
  readonly #draw: Draw;
  readonly spriteset: Spriteset;
  #choice: unknown[] = [];

  constructor(spriteset: Spriteset, draw: Draw) {
    super();
    this.spriteset = spriteset;
    this.#draw = draw;
  }

  /** Puts it among the other sprites. */
  arrange(layer: Look["layer"], spot: Spot): void {
    const { _pictureContainer: pictures, _tilemap: map, _battleField: field } = this.spriteset;
    const owner = spot.sprite;
    this.z = MAP_Z[layer ?? "above"];
    // Characters sort by their feet, and the later of two on one line is in front.
    this.y = Math.ceil(spot.pose.ty + spot.reach.y);
    if (layer === "top") this.#join(pictures);
    else if (owner?.parent === pictures) this.#join(pictures, owner, layer === "below");
    else if (map) this.#join(map);
    else if (field && layer === "below") {
      const battlers: PIXI.Container[] = this.spriteset.battlerSprites?.() ?? [];
      this.#join(
        field,
        field.children.find((child) => battlers.includes(child)),
        true,
      );
    } else if (field) this.#join(field, layer === "same" ? owner : undefined);
  }

  /** Without a neighbour, it goes to the front. It stays where it is until the choice changes. */
  #join(parent: PIXI.Container, neighbour?: PIXI.Container, behind = false): void {
    const choice = [parent, neighbour, behind];
    if (choice.every((part, index) => part === this.#choice[index])) return;
    this.#choice = choice;
    this.remove();
    const index = neighbour ? parent.children.indexOf(neighbour) : -1;
    parent.addChildAt(this, index < 0 ? parent.children.length : index + Number(!behind));
  }

  remove(): void {
    this.parent?.removeChild(this);
  }

  /** PixiJS 4 calls this. */
  _renderWebGL(renderer: PixiRenderer): void {
    renderer.setObjectRenderer?.(batcherOf(renderer));
    this.#paint(renderer, renderer._activeRenderTarget?.projectionMatrix);
  }

  /** PixiJS 5 calls this. */
  _render(renderer: PixiRenderer): void {
    renderer.batch?.setObjectRenderer(batcherOf(renderer));
    this.#paint(renderer, renderer.projection?.projectionMatrix);
  }

  #paint(renderer: PixiRenderer, projection: Affine | undefined): void {
    // Some plugins zoom the map alone.
    const screen = this.parent === this.spriteset._tilemap ? this.parent : this.spriteset;
    if (projection)
      this.#draw(renderer.gl, multiply(projection, screen.worldTransform), this.worldAlpha);
  }
}
