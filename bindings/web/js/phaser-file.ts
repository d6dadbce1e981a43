// Loads a preset, and the images beside it, as one file of Phaser's loader.

import * as Phaser from "phaser";
import { type Effect, loadWith, parse } from "./load.js";
import { prepare } from "./paint.js";

/** Stands in for an effect that failed to load, as Phaser's missing texture does for an image. */
let blank: Effect | undefined;

const cacheOf = (scene: Phaser.Scene) => scene.sys.cache.addCustom("arcspark");

/** @throws If `load.arcspark` has never finished. */
export function cachedEffect(scene: Phaser.Scene, key: string): Effect {
  const effect: Effect | undefined = cacheOf(scene).get(key);
  if (effect) return effect;
  const message = `Arcspark effect "${key}" not found`;
  if (!blank) throw new Error(`${message}: call this.load.arcspark in preload`);
  console.warn(message);
  return blank;
}

const waiting = new WeakMap<Phaser.Loader.LoaderPlugin, Effect[]>();

/** The effects of one run of the loader are packed and uploaded together, as that run ends. */
function prepareWithOthers(loader: Phaser.Loader.LoaderPlugin, effect: Effect): void {
  const effects = waiting.get(loader) ?? [];
  waiting.set(loader, effects);
  effects.push(effect);
  loader.once(Phaser.Loader.Events.POST_PROCESS, () => {
    const renderer = loader.systems.game.renderer;
    if (waiting.delete(loader) && renderer && "gl" in renderer) prepare(renderer.gl, effects);
  });
}

/** The loader's `loaderror` event gives it. */
export class ArcsparkFile extends Phaser.Loader.File {
  /** Why it failed. For a bad preset it is a `PresetError`. */
  error: Error | undefined;

  constructor(
    loader: Phaser.Loader.LoaderPlugin,
    key: string,
    url?: string,
    xhrSettings?: Phaser.Types.Loader.XHRSettingsObject,
  ) {
    const cache = cacheOf(loader.scene);
    const kind = { type: "arcspark", extension: "ron", responseType: "arraybuffer" } as const;
    super(loader, { ...kind, key, url, xhrSettings, cache });
  }

  override load(): void {
    const loader = this.loader;
    this.state = Phaser.Loader.FILE_LOADING;
    this.src = Phaser.Loader.GetURL(this, loader.baseURL);
    this.#fetch().then(
      (effect) => {
        this.data = effect;
        prepareWithOthers(loader, effect);
        this.state = Phaser.Loader.FILE_LOADED;
        loader.nextFile(this, true);
      },
      (error: Error) => {
        this.error = error;
        console.error(`Failed to process file: arcspark "${this.key}": ${error.message}`);
        loader.nextFile(this, false);
      },
    );
  }

  async #fetch(): Promise<Effect> {
    const settings = this.loader.xhr;
    blank ??= await parse("(version: 1, emitters: [])");
    return loadWith(this.src, (url) => this.#read(url, settings));
  }

  /** Through Phaser's own request, with the game's headers, credentials and time limit. */
  #read(src: string, settings: Phaser.Types.Loader.XHRSettingsObject): Promise<Uint8Array> {
    return new Promise((resolve, reject) => {
      const fail = (why: string) => reject(new Error(`cannot read ${src}: ${why}`));
      const accept = ({ status, response }: XMLHttpRequest) =>
        status >= 400 ? fail(`HTTP ${status}`) : resolve(new Uint8Array(response));
      const request = {
        src,
        url: src,
        base64: src.startsWith("data:"),
        xhrSettings: this.xhrSettings,
        onLoad: accept,
        onBase64Load: accept,
        onError: () => fail("the request failed"),
        onAbort: () => fail("the request was aborted"),
        onProgress: () => {},
      };
      Phaser.Loader.XHRLoader(request as unknown as Phaser.Loader.File, settings);
    });
  }
}
