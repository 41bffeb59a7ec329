import { angleOf, type Mirror, tileAt } from "@populace/client";
import { BoxGeometry, ExtrudeGeometry, Group, OctahedronGeometry, Shape, Vector2 } from "three";
import { colourOfFixture, OPEN, PLAIN_FIXTURE, shapeOnMesh, turnOf } from "../drawing/fixtures.js";
import { COLOUR } from "../drawing/palette.js";
import { isBody, type Sprite } from "../sprites.js";
import type { Viewpoint } from "../view.js";
import { Instances } from "./instances.js";
import { BODY_METRES } from "./orbit-camera.js";
import { Specks } from "./specks.js";

const SHOT_METRES = 1.2;
const FALLEN_METRES = 0.15;
/** Under this scale, or in a greater crowd, a body is a speck. */
const SHAPE_SCALE = 4;
const MOST_SHAPES = 600;
const SPECK_METRES = 0.5;
const LEAST_SPECK_PX = 2.5;
/** What is this far outside the picture may still reach into it. */
const MARGIN_METRES = 8;
/** The plan's grey would be lost against the level. */
const NO_FACTION = "#f0dcb0";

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
  private readonly specks = new Specks();
  readonly group = new Group().add(this.specks.points, this.bodies.group, this.boxes.group, this.gems.group);

  show(sprites: readonly Sprite[], mirror: Mirror, camera: Viewpoint): void {
    const seen = sprites.filter((sprite) => camera.shows(sprite, MARGIN_METRES + sprite.state.radius));
    const isCrowd = camera.scale < SHAPE_SCALE || seen.filter(isBody).length > MOST_SHAPES;
    this.specks.begin(isCrowd ? seen.length : 0, Math.max(LEAST_SPECK_PX, SPECK_METRES * camera.scale));
    for (const sprite of seen) {
      const { x, y, facing, state, appearance } = sprite;
      const z = sprite.z + state.altitude;
      if (state.anchored) this.addFixture(sprite, mirror);
      else if (isBody(sprite)) {
        const colour =
          state.life === "dead" ? COLOUR.dim : appearance.factions.length > 0 ? appearance.colour : NO_FACTION;
        const tall = state.life === "dead" || state.life === "critical" ? FALLEN_METRES : BODY_METRES;
        if (isCrowd) this.specks.add(x, y, z + 0.7 * tall, colour);
        else this.bodies.add(x, y, z, facing, state.radius, state.radius, tall, colour);
      } else this.gems.add(x, y, z, 0, 0.5, 0.5, 0.5, appearance.item ? COLOUR.item : COLOUR.dim);
    }
    for (const { entity, tick, x, y, z = 0, vx, vy, vz = 0 } of mirror.projectiles.values()) {
      if (entity !== null) continue;
      const seconds = (mirror.tick - tick) / mirror.tickRate;
      const height = z + vz * seconds + SHOT_METRES;
      this.gems.add(x + vx * seconds, y + vy * seconds, height, Math.atan2(vy, vx), 0.8, 0.15, 0.15, COLOUR.warn);
    }
    for (const instances of [this.bodies, this.boxes, this.gems, this.specks]) instances.commit();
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
