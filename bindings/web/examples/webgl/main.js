import { load, Renderer } from "arcspark";

const renderer = new Renderer(document.querySelector("canvas"));
const player = (await load("fountain.ron")).play();
player.setPosition(400, 450);
let start;
requestAnimationFrame(function frame(now) {
  start ??= now;
  player.advance((now - start) / 1000 - player.time);
  renderer.clear();
  renderer.draw(player);
  requestAnimationFrame(frame);
});
