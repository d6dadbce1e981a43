// The parts of RPG Maker MV and MZ, and of their PixiJS 4 and 5, that the plugin uses.

type Matrix = import("../../web/js/affine.js").Affine;

type ObjectRenderer = Record<"start" | "stop" | "flush", () => void>;

/** A renderer of PixiJS 4 has the first two optional members, and one of PixiJS 5 has the others. */
interface PixiRenderer {
  gl: WebGLRenderingContext;
  state: {
    setBlend(on: boolean): void;
    setBlendMode(mode: number): void;
    set?(state: object): void;
  };
  setObjectRenderer?(batcher: ObjectRenderer): void;
  _activeRenderTarget?: { projectionMatrix: Matrix };
  batch?: { setObjectRenderer(batcher: ObjectRenderer): void };
  projection?: { projectionMatrix: Matrix };
}

declare namespace PIXI {
  const State: { for2d(): object };
  class Container {
    y: number;
    alpha: number;
    worldAlpha: number;
    parent: Container | null;
    children: Container[];
    worldTransform: Matrix;
    transform: { localTransform: Matrix; updateLocalTransform(): void };
    addChildAt(child: Container, index: number): void;
    removeChild(child: Container): void;
  }
}

declare class Sprite extends PIXI.Container {
  static _counter: number;
  width: number;
  height: number;
  anchor: { x: number; y: number };
}

interface BattlerSprite extends Sprite {
  _battler?: Battler;
  _mainSprite?: Sprite;
}

interface Spriteset extends PIXI.Container {
  _pictureContainer: Sprite & { children: (Sprite & { _pictureId?: number })[] };
  _tilemap?: PIXI.Container;
  _battleField?: PIXI.Container;
  battlerSprites?(): BattlerSprite[];
  update(): void;
}

interface Noted {
  meta?: Record<string, string | true>;
}

interface Battler {
  isActor(): boolean;
  isSpriteVisible(): boolean;
  index(): number;
  weapons?(): Noted[];
}

interface Character {
  _erased?: boolean;
  _pageIndex?: number;
  erase(): void;
  scrolledX(): number;
  scrolledY(): number;
  shiftY(): number;
  jumpHeight(): number;
  opacity(): number;
  isTransparent(): boolean;
}

interface Interpreter {
  _waitMode: string;
  _arcsparkWait?: number[];
  eventId(): number;
  isOnCurrentMap(): boolean;
  setWaitMode(mode: string): void;
  updateWaitMode(): boolean;
  pluginCommand(command: string, args: string[]): void;
}

interface BattleLog {
  _methods: { name: string; params: unknown[] }[];
  startAction(
    subject: Battler,
    action: { item(): Noted & { animationId: number } },
    targets: Battler[],
  ): void;
  showArcspark(tag: string, subject: Battler, targets: Battler[]): void;
}

interface GameMap {
  setup(mapId: number): void;
  mapId(): number;
  event(id: number): Character | undefined;
  events(): (Character & { eventId(): number; event(): Noted })[];
  width(): number;
  height(): number;
  tileWidth(): number;
  tileHeight(): number;
  displayX(): number;
  displayY(): number;
  adjustX(x: number): number;
  adjustY(y: number): number;
  isLoopHorizontal(): boolean;
  isLoopVertical(): boolean;
  regionId(x: number, y: number): number;
}

declare const Spriteset_Map: { prototype: Spriteset };
declare const Spriteset_Battle: { prototype: Spriteset & { isBusy(): boolean } };
declare const Scene_Boot: { prototype: { isReady(): boolean } };
declare const Scene_Battle: { prototype: { terminate(): void } };
declare const Game_Interpreter: { prototype: Interpreter };
declare const Game_Map: { prototype: GameMap };
declare const Window_BattleLog: { prototype: BattleLog };

declare const Utils: { RPGMAKER_NAME: "MV" | "MZ" };
declare const Graphics: { width: number; height: number };
declare const AudioManager: {
  playSe(sound: { name: string; volume: number; pitch: number; pan: number }): void;
};
declare const BattleManager: { _subject?: Battler | null };
declare const DataManager: {
  createGameObjects(): void;
  makeSaveContents(): { arcspark?: string };
  extractSaveContents(contents: { arcspark?: string }): void;
};
declare const PluginManager: {
  parameters(plugin: string): Record<string, string | undefined>;
  registerCommand?(
    plugin: string,
    command: string,
    run: (this: Interpreter, args: Record<string, string>) => void,
  ): void;
};

declare const $gameMap: GameMap;
declare const $gamePlayer: Character & {
  followers(): { follower(index: number): Character | undefined };
};
declare const $gameParty: { inBattle(): boolean; battleMembers(): Battler[] };
declare const $gameTroop: { members(): Battler[] };
declare const $gameScreen: {
  picture(id: number): object | null | undefined;
  erasePicture(id: number): void;
  startShake(power: number, speed: number, frames: number): void;
};
declare const $gameSwitches: { setValue(id: number, on: boolean): void };
declare const $gameVariables: {
  value(id: number): number | string;
  setValue(id: number, value: number): void;
};
declare const $gameTemp: { reserveCommonEvent(id: number): void };

/** The build makes this module. Its strings are base 64. */
declare module "embedded" {
  export const runtime: string;
  export const images: Record<string, string>;
}
