// An engine's objects that ride particles, and the ids that such objects have as targets.

import { halves } from "./ids.js";
import type { Particle } from "./records.js";

/** What riders need of the engine. */
export interface Stable<Rider> {
  /** Gives it the particle's position and rotation, which are in the world. */
  seat(rider: Rider, particle: Particle): void;
  isGone(rider: Rider): boolean;
  remove(rider: Rider): void;
}

const ids = new WeakMap<object, number>();
let lastId = 0;
let lastGroup = 0;

export function targetId(target: object): number {
  if (!ids.has(target)) ids.set(target, ++lastId);
  return ids.get(target) as number;
}

/** The riders of one emitter. */
export class Riders<Rider extends object, Seat extends Particle = Particle> {
  readonly #byParticle = new Map<Particle["id"], Rider>();
  readonly #group = 1 + (lastGroup++ % 2 ** 20);
  readonly #stable: Stable<Rider>;
  readonly #create: (particle: Seat) => Rider | undefined;

  constructor(stable: Stable<Rider>, create: (particle: Seat) => Rider | undefined) {
    this.#stable = stable;
    this.#create = create;
  }

  /** Forgets the riders that the game has removed, and gives their particles. */
  takeGone(): Particle["id"][] {
    const gone = [...this.#byParticle].filter(([, rider]) => this.#stable.isGone(rider));
    for (const [id] of gone) this.#byParticle.delete(id);
    return gone.map(([id]) => id);
  }

  follow(particles: Seat[]): void {
    const live = new Set(particles.map((particle) => particle.id));
    for (const [id, rider] of this.#byParticle) {
      if (live.has(id)) continue;
      this.#byParticle.delete(id);
      this.#stable.remove(rider);
    }
    for (const particle of particles) {
      const rider = this.#byParticle.get(particle.id) ?? this.#mount(particle);
      if (rider) this.#stable.seat(rider, particle);
    }
  }

  #mount(particle: Seat): Rider | undefined {
    const rider = this.#create(particle);
    if (!rider) return undefined;
    // One that a restore brings back is the same target as it was.
    const [high = 0, low = 0] = halves(particle.id);
    ids.set(rider, this.#group * 2 ** 32 + ((Math.imul(high, 0x9e3779b1) ^ low) >>> 0));
    this.#byParticle.set(particle.id, rider);
    return rider;
  }
}
