// Draws the map and the entities on a canvas that follows the player.
const TILE = 32;
const FLASH_MS = 300;
const GROUND = { "#": "#3d4a3f", "~": "#4a82be" };
const COLOURS = { Hero: "#3b6fe0", Elder: "#eee", Trader: "#e0b23b", Fireball: "#ff7a1a", Greymaw: "#333" };

export class Picture {
  left = 0;
  flashes = [];

  constructor(canvas) {
    this.canvas = canvas;
    this.pen = canvas.getContext("2d");
  }

  toWorld(x, y) {
    return { x: x / TILE + this.left, y: y / TILE };
  }

  flash({ x, y, radius }) {
    this.flashes.push({ x, y, radius, until: performance.now() + FLASH_MS });
  }

  draw(rows, { entities, body }, now) {
    const across = this.canvas.width / TILE;
    if (body) this.left = Math.max(0, Math.min(rows[0].length - across, body.x - across / 2));
    this.pen.setTransform(TILE, 0, 0, TILE, -Math.round(this.left * TILE), 0);
    for (const [y, row] of rows.entries())
      for (const [x, tile] of [...row].entries()) this.box(x, y, 1, 1, GROUND[tile] ?? "#6f9d57");
    for (const entity of entities) this.entity(entity);
    this.flashes = this.flashes.filter(({ until }) => until > now);
    for (const flash of this.flashes) this.disc(flash, flash.radius, "#ff7a1a88");
  }

  entity(entity) {
    const { x, y, facing, proto, name, radius, health, life, solid, anchored, activity, components } = entity;
    if (solid) this.box(...solid.area, "#7a5230");
    if (anchored || proto === "PlayerStart") return;
    const { Boss, Sheet, Experience, Hidden } = components;
    if (Boss?.warning) this.disc(entity, Boss.warning, "#ff000044");
    const colour = Boss?.phase === 2 ? "#b01818" : (COLOURS[proto] ?? "#999");
    this.disc(entity, radius || 0.2, life === "dead" || Hidden ? "#0004" : colour);
    if (life === "alive") {
      const reach = activity === "Attack" ? 1.6 * radius : radius;
      this.disc({ x: x + reach * Math.cos(facing), y: y + reach * Math.sin(facing) }, 0.1, "#fff");
      this.box(x - 0.5, y - radius - 0.25, 1, 0.12, "#400");
      this.box(x - 0.5, y - radius - 0.25, Math.min(1, health / Sheet.maxHealth), 0.12, "#e33");
    }
    if (proto === "Fireball" || life === "dead") return;
    Object.assign(this.pen, { fillStyle: "#fff", font: "0.4px sans-serif", textAlign: "center" });
    this.pen.fillText(Experience ? `${name} (${Experience.level})` : proto, x, y + radius + 0.5);
  }

  box(x, y, width, height, colour) {
    this.pen.fillStyle = colour;
    this.pen.fillRect(x, y, width, height);
  }

  disc({ x, y }, radius, colour) {
    this.pen.fillStyle = colour;
    this.pen.beginPath();
    this.pen.arc(x, y, radius, 0, 2 * Math.PI);
    this.pen.fill();
  }
}
