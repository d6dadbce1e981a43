// The plugin's parameters, and how it tells of a mistake.

import { messageOf } from "../../web/js/load.js";

export const PLUGIN = "Arcspark";

const parameters = PluginManager.parameters(PLUGIN);

export const FOLDER = (parameters.folder || "arcspark").replace(/\/*$/, "/");

let unshown: Error | undefined;

/** The next update shows it on the engine's error screen, unless the game is to carry on. */
export function report(cause: unknown, context?: string): void {
  const reason = messageOf(cause);
  const message = context ? `${context}: ${reason}` : reason;
  console.error(`${PLUGIN}: ${message}`);
  if (parameters.stopOnError === "false") return;
  // MV reads a message as HTML, and some versions also as part of a URL.
  const escaped = message.replace(/[&<>%]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  unshown ??= Object.assign(new Error(Utils.RPGMAKER_NAME === "MV" ? escaped : message), {
    name: PLUGIN,
  });
}

/** Call it within the engine's update, which catches it. */
export function throwReported(): void {
  const error = unshown;
  unshown = undefined;
  if (error) throw error;
}

export function reporting(context: string, act: () => void): void {
  try {
    act();
  } catch (cause) {
    report(cause, context);
  }
}
