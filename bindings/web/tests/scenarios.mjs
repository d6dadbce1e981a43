// Reads `bindings/scenarios.txt`.

import { readFileSync } from "node:fs";

const CHECKS = ["births", "live", "finished", "time", "hits"];

function stepOf(line) {
  const [verb, ...words] = line.split(" ");
  const expected = CHECKS.includes(verb) ? Number(words.at(-1)) : undefined;
  return { verb, text: words.join(" "), numbers: words.map(Number), expected };
}

export const SCENARIOS = readFileSync(new URL("../../scenarios.txt", import.meta.url), "utf8")
  .split("\n= ")
  .slice(1)
  .map((scenario) => {
    const [name, ...lines] = scenario.trim().split(/\r?\n/);
    return { name, steps: lines.map(stepOf) };
  });
