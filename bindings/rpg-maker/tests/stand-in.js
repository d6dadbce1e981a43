// RPG Maker's engines are not packages, so this stands in for the parts that the plugin touches, on
// the real PixiJS 4 or 5. `real.js` gives the same `game` from a real project.

const IS_MZ = PIXI.VERSION.startsWith("5");
const TILE = 48;

const Utils = { RPGMAKER_NAME: IS_MZ ? "MZ" : "MV" };
const Graphics = { width: 816, height: 624 };
const AudioManager = { playSe() {} };
const BattleManager = {};
const PluginManager = { commands: {}, parameters: () => window.pluginParameters ?? {} };
if (IS_MZ)
  PluginManager.registerCommand = (_, name, run) =>
    Object.assign(PluginManager.commands, { [name]: run });

class Sprite extends PIXI.Sprite {
  static _counter = 0;
  spriteId = Sprite._counter++;
  // Unlike PixiJS's, these ignore the scale.
  get width() {
    return this.texture.width;
  }
  get height() {
    return this.texture.height;
  }
  static square(tint, side, anchorY) {
    const art = Object.assign(document.createElement("canvas"), { width: side, height: side });
    Object.assign(art.getContext("2d"), { fillStyle: tint }).fillRect(0, 0, side, side);
    const sprite = new Sprite(new PIXI.Texture(new PIXI.BaseTexture(art)));
    sprite.anchor.set(anchorY && 0.5, anchorY);
    return sprite;
  }
}

class Character {
  constructor(id, x, y, note) {
    this.eventId = () => id;
    this.event = () => ({ meta: note ? { arcspark: /:(.*)>/.exec(note)[1] } : {} });
    this.locate(x, y);
  }
  locate(x, y) {
    Object.assign(this, { _realX: x, _realY: y });
  }
  erase() {
    this._erased = true;
  }
  setTransparent(on) {
    this.transparent = on;
  }
  isTransparent = () => this.transparent;
  scrolledX = () => $gameMap.adjustX(this._realX);
  scrolledY = () => $gameMap.adjustY(this._realY);
  shiftY = () => 6;
  jumpHeight = () => 0;
  opacity = () => 255;
}

class Game_Map {
  setup(id) {
    this.id = id;
    this.data = MAPS[id];
    this.all = this.data.events.map((event, index) => new Character(index + 1, ...event));
    this.setDisplayPos(0, 0);
  }
  setDisplayPos(x, y) {
    Object.assign(this, { x: (x + MAP_SIDE) % MAP_SIDE, y });
  }
  adjustX(x) {
    return x - this.x + (this.data.loops && x < this.x - (MAP_SIDE - 17) / 2 ? MAP_SIDE : 0);
  }
  mapId = () => this.id;
  adjustY = (y) => y - this.y;
  displayX = () => this.x;
  displayY = () => this.y;
  event = (id) => this.all[id - 1];
  events = () => this.all;
  isLoopHorizontal = () => this.data.loops;
  isLoopVertical = () => false;
  regionId = (_, y) => Number(y === REGION_ROW);
  tileWidth = () => TILE;
  tileHeight = () => TILE;
  width = () => MAP_SIDE;
  height = () => MAP_SIDE;
}

class Game_Interpreter {
  list = [];
  eventId = () => 1;
  isOnCurrentMap = () => !this.wasTransferred;
  setWaitMode(mode) {
    this._waitMode = mode;
  }
  updateWaitMode() {
    this._waitMode = "";
    return false;
  }
  pluginCommand() {}
  transfer(id) {
    game.transfer(id);
    this.wasTransferred = true;
  }
  update() {
    while (!this.updateWaitMode() && this.list.length > 0) {
      const line = this.list.shift();
      if (line.transfer) this.transfer(line.transfer);
      else if (typeof line === "number") $gameSwitches.setValue(line, true);
      else if (typeof line === "string") this.pluginCommand("Arcspark", line.split(" "));
      else PluginManager.commands[line[0]].call(this, line[1]);
    }
  }
}

class Spriteset_Base extends PIXI.Container {
  field = this.addChild(new PIXI.Container());
  _pictureContainer = this.addChild(new PIXI.Container());
  picture = Object.assign(this._pictureContainer.addChild(Sprite.square("#0000ff", 100, 0)), {
    _pictureId: 1,
  });
  update() {
    const [, , , x = 0, y = 0, across = 0, down = 0, opacity] = $gameScreen.picture(1) ?? [];
    this.picture.setTransform(x, y, across / 100, down / 100);
    Object.assign(this.picture, { alpha: opacity / 255, visible: opacity > 0 });
  }
}

class Spriteset_Map extends Spriteset_Base {
  _tilemap = this.field;
  bodies = $gameMap.events().map(() => this.field.addChild(Sprite.square("#ff0000", TILE, 1)));
  update() {
    super.update();
    $gameMap.events().forEach((event, index) => {
      const [x, y] = [(event.scrolledX() + 0.5) * TILE, (event.scrolledY() + 1) * TILE - 6];
      Object.assign(this.bodies[index], {
        x,
        y,
        z: 3,
        visible: !event._erased && !event.transparent,
      });
    });
  }
}

class Spriteset_Battle extends Spriteset_Base {
  _battleField = this.field;
  bodies = $gameTroop.members().map((_battler, index) =>
    Object.assign(this.field.addChild(Sprite.square("#ff0000", 100, 1)), {
      _battler,
      x: 200 + 200 * index,
      y: 300,
    }),
  );
  battlerSprites = () => this.bodies;
  isBusy() {
    return false;
  }
}

class Window_BattleLog {
  _methods = [];
  startAction(subject, action, targets) {
    this._methods.push({
      name: "showAnimation",
      params: [subject, targets, action.item().animationId],
    });
  }
  showAnimation() {
    game.animations++;
  }
}

class Scene_Boot {
  isReady() {
    return true;
  }
}

class Scene_Battle {
  terminate() {}
}

function store() {
  const values = [];
  return {
    value: (id) => values[id] ?? 0,
    setValue: (id, value) => Object.assign(values, { [id]: value }),
  };
}

const battlers = (count, isActor) =>
  Array.from({ length: count }, (_, index) => ({
    isActor: () => isActor,
    isSpriteVisible: () => !isActor,
    index: () => index,
  }));

const DataManager = {
  createGameObjects() {
    const [actors, enemies, pictures] = [battlers(1, true), battlers(2, false), []];
    Object.assign(window, {
      $gameMap: new Game_Map(),
      $gamePlayer: new Character(0, 2, 2),
      $gameParty: { battleMembers: () => actors, inBattle: () => false },
      $gameTroop: { members: () => enemies },
      $gameScreen: {
        picture: (id) => pictures[id],
        showPicture: (...picture) => Object.assign(pictures, { [picture[0]]: picture }),
        startShake: (power) => Object.assign($gameScreen, { _shakePower: power }),
        erasePicture: (id) => delete pictures[id],
      },
      $gameSwitches: store(),
      $gameVariables: store(),
    });
  },
  makeSaveContents: () => ({}),
  extractSaveContents() {},
};

window.startGame = async () => {
  const options = { ...Graphics, backgroundColor: 0x20242e };
  const renderer = IS_MZ ? new PIXI.Renderer(options) : new PIXI.WebGLRenderer(options);
  // As MV does, which makes PixiJS set every attribute on the default vertex array.
  if (!IS_MZ) PIXI.glCore.VertexArrayObject.FORCE_NATIVE = true;
  while (!new Scene_Boot().isReady()) await new Promise((next) => setTimeout(next, 10));
  let [spriteset, interpreter, log] = [];
  const show = (kind) => {
    if (IS_MZ) spriteset?.destroy({ children: true });
    [spriteset, interpreter, log] = [new kind(), new Game_Interpreter(), new Window_BattleLog()];
    $gameParty.inBattle = () => kind === Spriteset_Battle;
  };
  window.game = {
    canvas: renderer.view,
    gl: renderer.gl,
    render() {
      spriteset._tilemap?.children.sort(
        (a, b) => a.z - b.z || a.y - b.y || a.spriteId - b.spriteId,
      );
      renderer.render(spriteset);
    },
    newGame() {
      DataManager.createGameObjects();
      game.transfer(1);
    },
    transfer(id) {
      $gameMap.setup(id);
      show(Spriteset_Map);
    },
    start(list) {
      interpreter.list = list;
      interpreter.update();
    },
    frame() {
      interpreter.update();
      spriteset.update();
    },
    openAndCloseMenu: () => show(Spriteset_Map),
    saveAndLoad() {
      const [saved, map] = [JSON.stringify(DataManager.makeSaveContents()), $gameMap];
      DataManager.createGameObjects();
      window.$gameMap = map;
      DataManager.extractSaveContents(JSON.parse(saved));
      show(Spriteset_Map);
    },
    startBattle: () => show(Spriteset_Battle),
    endBattle() {
      new Scene_Battle().terminate();
      show(Spriteset_Map);
    },
    useSkill(tag) {
      const item = { animationId: 1, meta: tag ? { arcspark: tag } : {} };
      log.startAction($gameParty.battleMembers()[0], { item: () => item }, $gameTroop.members());
      for (const { name, params } of log._methods.splice(0)) log[name](...params);
    },
    isBattleWaiting: () => spriteset.isBusy(),
    animations: 0,
  };
};
