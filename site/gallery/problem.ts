// Why an effect did not load.

import { PresetError } from "arcspark";
import { element, messageOf } from "../dom.js";

/** A problem whose advice is known. */
export class Mistake extends Error {
  constructor(
    readonly advice: string,
    detail: string,
  ) {
    super(detail);
  }
}

const SUGGESTION = /; (did you mean .*\?)$/;

export function hideProblem(): void {
  element("#problem").hidden = true;
}

/** What to do comes first, and then the file, the place and the cause. */
export function showProblem(file: string, error: unknown, retry: () => void): void {
  const message = messageOf(error);
  const suggestion = message.match(SUGGESTION)?.[1]?.replace(/^d/, "D");
  const isInvalid = error instanceof PresetError && error.line !== undefined;
  const usual = isInvalid ? `Look at line ${error.line}.` : "Check your connection, and try again.";
  const advice = error instanceof Mistake ? error.advice : (suggestion ?? usual);
  element("#advice").textContent = advice;
  element("#cause").textContent = `${file}: ${message.replace(SUGGESTION, "")}`;
  const canRetry = !isInvalid && !(error instanceof Mistake);
  Object.assign(element("#retry"), { hidden: !canRetry, onclick: retry });
  element("#dismiss").onclick = hideProblem;
  element("#problem").hidden = false;
  element("#problem").scrollIntoView({ block: "nearest" });
}
