import { Client } from "populace/client";

const TILE = 48;
const canvas = document.querySelector("canvas");
const pen = canvas.getContext("2d");
localStorage.secret ??= crypto.getRandomValues(new Uint32Array(4)).join("-");
const client = await Client.connect(location.origin.replace("http", "ws"), { token: localStorage.secret });

const held = new Set();
window.onkeydown = ({ key }) => held.add(key);
window.onkeyup = ({ key }) => held.delete(key);
canvas.onclick = async ({ offsetX, offsetY }) => {
  const isClicked = ({ x, y }) => Math.hypot(x - offsetX / TILE, y - offsetY / TILE) < 0.6;
  const target = client.frame().entities.find(isClicked);
  if (target) document.querySelector("#reply").value = (await client.command(`zap #${target.id}`)).text;
};

requestAnimationFrame(function draw(now) {
  client.drive(held.has("ArrowRight") - held.has("ArrowLeft"), held.has("ArrowDown") - held.has("ArrowUp"));
  const { entities, body } = client.frame(now);
  for (const [y, row] of client.mirror.map.grids[0].rows.entries()) {
    for (const [x, tile] of [...row].entries()) {
      pen.fillStyle = tile === "#" ? "dimgray" : "gainsboro";
      pen.fillRect(x * TILE, y * TILE, TILE, TILE);
    }
  }
  for (const { id, x, y, life } of entities) {
    pen.fillStyle = life === "dead" ? "silver" : id === client.body ? "royalblue" : "firebrick";
    pen.fillRect((x - 0.3) * TILE, (y - 0.3) * TILE, 0.6 * TILE, 0.6 * TILE);
  }
  document.querySelector("#mana").value = Math.floor(body?.components.Mana.current ?? 0);
  requestAnimationFrame(draw);
});
