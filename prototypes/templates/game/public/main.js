import { Client } from "populace/client";

const TILE = 48;
const canvas = document.querySelector("canvas");
const pen = canvas.getContext("2d");
const client = await Client.connect(location.origin.replace("http", "ws"), { role: "player" });

canvas.onclick = ({ offsetX, offsetY }) => client.command(`goto ${offsetX / TILE} ${offsetY / TILE}`);

function draw() {
  for (const [y, row] of client.mirror.map.grids[0].rows.entries()) {
    for (const [x, tile] of [...row].entries()) {
      pen.fillStyle = tile === "#" ? "dimgray" : "gainsboro";
      pen.fillRect(x * TILE, y * TILE, TILE, TILE);
    }
  }
  for (const { id, x, y } of client.mirror.entities.values()) {
    pen.fillStyle = id === client.body ? "royalblue" : "firebrick";
    pen.fillRect((x - 0.3) * TILE, (y - 0.3) * TILE, 0.6 * TILE, 0.6 * TILE);
  }
  requestAnimationFrame(draw);
}
draw();
