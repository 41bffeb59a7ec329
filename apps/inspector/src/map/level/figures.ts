import { angleOf, type Mirror, tileAt } from "@populace/client";
import { BoxGeometry, ExtrudeGeometry, Group, OctahedronGeometry, Shape, Vector2 } from "three";
import { colourOfFixture, OPEN, PLAIN_FIXTURE, shapeOnMesh, turnOf } from "../drawing/fixtures.js";
import { COLOUR } from "../drawing/palette.js";
import { isBody, type Sprite } from "../sprites.js";
import { Instances } from "./instances.js";
import { BODY_METRES } from "./orbit-camera.js";

const SHOT_METRES = 1.2;
const FALLEN_METRES = 0.15;

/** A disc with a nose, as on the plan, raised to a height of 1. */
function bodyShape(): ExtrudeGeometry {
  const back = [0.9, 2, Math.PI, -2, -0.9].map((angle) => new Vector2(Math.cos(angle), Math.sin(angle)));
  return new ExtrudeGeometry(new Shape([new Vector2(1.6, 0), ...back]), { bevelEnabled: false }).rotateX(-Math.PI / 2);
}

/** The entities and the projectiles. */
export class Figures {
  private readonly bodies = new Instances(bodyShape(), true);
  private readonly boxes = new Instances(new BoxGeometry().translate(0, 0.5, 0), false);
  private readonly gems = new Instances(new OctahedronGeometry(0.5).translate(0, 0.5, 0), false);
  readonly group = new Group().add(this.bodies.group, this.boxes.group, this.gems.group);

  /** `least` is the smallest radius that can be seen from where the camera is. */
  show(sprites: readonly Sprite[], mirror: Mirror, least: number): void {
    for (const sprite of sprites) {
      const { x, y, facing, state, appearance } = sprite;
      const z = sprite.z + state.altitude;
      if (state.anchored) this.addFixture(sprite, mirror);
      else if (isBody(sprite)) {
        const radius = Math.max(least, state.radius);
        const tall = state.life === "dead" || state.life === "critical" ? FALLEN_METRES : BODY_METRES;
        this.bodies.add(x, y, z, facing, radius, radius, tall, state.life === "dead" ? COLOUR.dim : appearance.colour);
      } else this.gems.add(x, y, z, 0, 0.5, 0.5, 0.5, appearance.item ? COLOUR.item : COLOUR.dim);
    }
    for (const { entity, tick, x, y, z = 0, vx, vy, vz = 0 } of mirror.projectiles.values()) {
      if (entity !== null) continue;
      const seconds = (mirror.tick - tick) / mirror.tickRate;
      const height = z + vz * seconds + SHOT_METRES;
      this.gems.add(x + vx * seconds, y + vy * seconds, height, Math.atan2(vy, vx), 0.8, 0.15, 0.15, COLOUR.warn);
    }
    for (const instances of [this.bodies, this.boxes, this.gems]) instances.commit();
  }

  /** An open door is its threshold. */
  private addFixture(sprite: Sprite, { map }: Mirror): void {
    const fixture = sprite.appearance.fixture ?? PLAIN_FIXTURE;
    const grid = tileAt(map, sprite)?.grid;
    const tall = fixture.door && sprite.state.glyph === OPEN ? 0.08 : fixture.low ? 0.9 : 2;
    const [left, top, width, height] = grid ? fixture.shape : shapeOnMesh(fixture);
    const [x, y] = [left + width / 2 - 0.5, top + height / 2 - 0.5];
    const angle = grid ? angleOf(grid) : turnOf(sprite);
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const colour = colourOfFixture(fixture);
    this.boxes.add(
      sprite.x + x * cos - y * sin,
      sprite.y + x * sin + y * cos,
      sprite.z,
      angle,
      width,
      height,
      tall,
      colour,
    );
  }
}
