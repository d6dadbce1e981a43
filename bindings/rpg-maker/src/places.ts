// Where an effect plays or aims. A place is plain data, so that it can be saved.

import { type Affine, apply, IDENTITY, multiply, type Point } from "../../web/js/affine.js";
import { numberOf, unknown } from "./arguments.js";
import { scroll } from "./map.js";

export type Place =
  | { kind: "event" | "follower" | "actor" | "enemy" | "picture"; id: number }
  | { kind: "player" }
  | ({ kind: "map" | "screen" } & Point);

/** What `this`, `user` and `target` mean where a command runs. */
export type Context = Partial<Record<"this" | "user" | "target", Place>>;

/** A place as it is now. */
export interface Spot {
  /** From its centre to the screen, before the screen's zoom and shake. */
  pose: Affine;
  /** Half its width and height. */
  reach: Point;
  alpha: number;
  /** Its sprite, if it is drawn in an order that a position cannot give. */
  sprite?: PIXI.Container;
}

const FORMS = [
  "this",
  "player",
  "event:N",
  "follower:N",
  "actor:N",
  "enemy:N",
  "user",
  "target",
  "picture:N",
  "map:X,Y",
  "screen",
  "screen:X,Y",
];

export const isOnMap = ({ kind }: Place): boolean =>
  ["event", "follower", "player", "map"].includes(kind);

function readPlace(text: string, context: Context): Place {
  const [kind = "", list] = text.toLowerCase().split(/[:：]/);
  const [x, y, extra] = list?.split(/[,，]/).map(numberOf) ?? [];
  if (x === undefined) {
    if (kind === "player") return { kind };
    if (kind === "screen") return { kind, x: Graphics.width / 2, y: Graphics.height / 2 };
    if (kind === "this" || kind === "user" || kind === "target") {
      const place = context[kind];
      if (!place) throw new Error(`"${kind}" means nothing here; name another place`);
      return place;
    }
  } else if (y === undefined) {
    const numbered = (["event", "follower", "actor", "enemy", "picture"] as const).find(
      (name) => name === kind,
    );
    if (numbered) return { kind: numbered, id: x };
  } else if (extra === undefined && (kind === "map" || kind === "screen")) {
    return { kind, x, y };
  }
  throw unknown("place", text, FORMS);
}

export function placeOf(text: string, context: Context): Place {
  const place = readPlace(text, context);
  const inBattle = $gameParty.inBattle();
  if (inBattle ? isOnMap(place) : place.kind === "actor" || place.kind === "enemy") {
    throw new Error(`"${text}" is a place only ${inBattle ? "on the map" : "in a battle"}`);
  }
  if (place.kind === "event" && place !== context.this && !$gameMap.event(place.id)) {
    throw new Error(`this map has no event ${place.id}`);
  }
  return place;
}

export function placeOfBattler(battler: Battler): Place {
  return { kind: battler.isActor() ? "actor" : "enemy", id: battler.index() + 1 };
}

/** `x` and `y` count tiles from the corner of the screen. */
function tileSpot(x: number, y: number, lift: number, alpha: number): Spot {
  const [width, height, origin] = [$gameMap.tileWidth(), $gameMap.tileHeight(), scroll()];
  const tx = (x + $gameMap.displayX() + 0.5) * width - origin.x;
  const ty = (y + $gameMap.displayY() + 0.5) * height - origin.y - lift;
  return { pose: { ...IDENTITY, tx, ty }, reach: { x: width / 2, y: height / 2 }, alpha };
}

function characterSpot(character: Character | undefined): Spot | undefined {
  if (!character || character._erased) return undefined;
  const isShown = !character.isTransparent() && character._pageIndex !== -1;
  const lift = character.shiftY() + character.jumpHeight();
  return tileSpot(
    character.scrolledX(),
    character.scrolledY(),
    lift,
    isShown ? character.opacity() / 255 : 0,
  );
}

function spriteSpot(sprite: Sprite, spriteset: Spriteset, body: Sprite = sprite): Spot {
  const { anchor, width, height } = body;
  let pose: Affine = { ...IDENTITY, tx: (0.5 - anchor.x) * width, ty: (0.5 - anchor.y) * height };
  for (let node: PIXI.Container | null = sprite; node && node !== spriteset; node = node.parent) {
    node.transform.updateLocalTransform();
    pose = multiply(node.transform.localTransform, pose);
  }
  return { pose, reach: { x: width / 2, y: height / 2 }, alpha: sprite.alpha, sprite };
}

function screenSpot({ x, y }: Point): Spot {
  return { pose: { ...IDENTITY, tx: x, ty: y }, reach: { x: 0, y: 0 }, alpha: 1 };
}

function battlerSpot(members: Battler[], id: number, spriteset: Spriteset): Spot | undefined {
  const battler = members[id - 1];
  const sprite = spriteset.battlerSprites?.().find((sprite) => sprite._battler === battler);
  if (!battler) return undefined;
  if (sprite && battler.isSpriteVisible()) return spriteSpot(sprite, spriteset, sprite._mainSprite);
  // A front view shows no actors, so they stand in a row above their status window.
  return screenSpot({ x: (Graphics.width * id) / (members.length + 1), y: Graphics.height * 0.65 });
}

/** Nothing, if the event or the picture has been erased. */
export function spotOf(place: Place, spriteset: Spriteset): Spot | undefined {
  switch (place.kind) {
    case "player":
      return characterSpot($gamePlayer);
    case "event":
      return characterSpot($gameMap.event(place.id));
    case "follower":
      return characterSpot($gamePlayer.followers().follower(place.id - 1));
    case "map":
      return tileSpot($gameMap.adjustX(place.x), $gameMap.adjustY(place.y), 0, 1);
    case "screen":
      return screenSpot(place);
    case "actor":
      return battlerSpot($gameParty.battleMembers(), place.id, spriteset);
    case "enemy":
      return battlerSpot($gameTroop.members(), place.id, spriteset);
    case "picture": {
      const sprites: (Sprite & { _pictureId?: number })[] = spriteset._pictureContainer.children;
      const sprite = sprites.find((sprite) => sprite._pictureId === place.id);
      return sprite && $gameScreen.picture(place.id) ? spriteSpot(sprite, spriteset) : undefined;
    }
  }
}

export const centreOf = (spot: Spot): Point => apply(spot.pose, { x: 0, y: 0 });
