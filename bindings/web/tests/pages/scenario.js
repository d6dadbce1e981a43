// Plays one scenario on an engine's object, and gives what each step found.

window.playScenario = async (steps) => {
  let [effect, births, completions] = [undefined, 0, 0];
  const play = (loaded) => {
    effect = game.effect(loaded, 0, 0);
    effect.on("birth", () => births++).on("complete", () => completions++);
  };
  const verbs = {
    play,
    once(loaded) {
      play(loaded);
      effect.playOnce();
    },
    swap: (loaded) => effect.setEffect(loaded),
    frames: (_, count) => game.step(count),
    move: (_, x, y) => Object.assign(effect, { x, y }),
    pause: () => effect.pause(),
    resume: () => effect.resume(),
    restart: () => effect.restart(),
    stop: () => effect.stop(),
    off: () => effect.player.setEmitting(false),
    on: () => effect.player.setEmitting(true),
    clear: () => effect.player.clear(),
    signal: (name) => effect.signal(name),
    trigger: (_, x, y) => effect.trigger(x, y),
    births: () => births,
    live: () => effect.liveCount,
    finished: () => completions,
    time: () => Math.round(effect.player.time * 60),
    hits: (_, x, y, radius) => effect.hits({ x, y, radius }).length,
  };
  const found = [];
  for (const { verb, text, numbers, expected } of steps) {
    const answer = verbs[verb](
      text.startsWith("(") ? await Arcspark.parse(text) : text,
      ...numbers,
    );
    found.push(expected === undefined ? undefined : answer);
  }
  return found;
};
