import type { Point } from "@populace/behavior";
import { defineComponent } from "@populace/content";
import { Component, type Entity, length, SpatialIndex, Transforms, type World } from "@populace/core";
import { Fixtures, Ground, Rays, Terrain, tileAt, tileUnder } from "@populace/navigation";
import { Sound, Sounds } from "@populace/perception";
import { z } from "zod";
import { HAND_SPEED } from "../grenades/grenades.js";
import { clearRun, LiveGrenades } from "../grenades/live-grenades.js";
import { Carried } from "../items/items.js";
import { Goods } from "./goods.js";

export const TOSS_METRES = 12;
/** A bomb warns of itself this much further than it hurts, for so long before it bursts. */
const DANGER_SHARE = 1.6;
const DANGER_SECONDS = 1.5;
const BLAST_LOUDNESS_METRES = 32;
const DECOY_SECONDS = 3;
/** The step by which a throw is shortened, until it ends where the item can lie. */
const SHORTENING_METRES = 0.25;

export class Bombs extends Component {
  readonly savedAs = "bombs";
  readonly damage: Float64Array = this.floats("damage");
  readonly radius: Float64Array = this.floats("radius");
  readonly fuse: Float64Array = this.floats("fuse");
}

export class Decoys extends Component {
  readonly savedAs = "decoys";
  readonly loudness: Float64Array = this.floats("loudness");
}

/** Thrown items, until they land. They are on the map all the while, and fly as grenades do. */
export class Missiles extends Component {
  readonly savedAs = "missiles";
  private readonly directionX = this.floats("directionX");
  private readonly directionY = this.floats("directionY");
  private readonly metresLeft = this.floats("metresLeft");

  private readonly transforms = this.world.use(Transforms);
  private readonly terrain = this.world.use(Terrain);
  private readonly rays = this.world.use(Rays);

  /** The thrower must carry the item. */
  toss(thrower: Entity, item: Entity, aim: Point): void {
    const { world } = this;
    world.events.emit("threw", thrower, { x: aim.x, y: aim.y, item: world.prototypes[item] });
    if (world.use(Bombs).has[item]) this.prime(thrower, item, aim);
    else this.launch(item, aim);
  }

  run(): void {
    const members = this.members();
    for (let i = 0; i < members.length; i++) {
      if (this.transforms.has[members[i]]) this.fly(members[i]);
      else this.remove(members[i]);
    }
  }

  private prime(thrower: Entity, bomb: Entity, aim: Point): void {
    const { world } = this;
    const { damage, radius, fuse } = world.use(Bombs);
    world.use(LiveGrenades).launch(thrower, aim, {
      damage: damage[bomb],
      radius: radius[bomb],
      fuse: fuse[bomb],
      speed: HAND_SPEED,
      onContact: false,
      dangerRadius: radius[bomb] * DANGER_SHARE,
      dangerSeconds: DANGER_SECONDS,
      loudness: BLAST_LOUDNESS_METRES,
    });
    world.use(Goods).useUp(bomb);
  }

  private launch(item: Entity, aim: Point): void {
    this.world.use(Carried).letGo(item);
    const [x, y] = [this.transforms.x[item], this.transforms.y[item]];
    const distance = length(aim.x - x, aim.y - y) || 1;
    const [dx, dy] = [(aim.x - x) / distance, (aim.y - y) / distance];
    let metres = clearRun(this.rays, x, y, aim.x, aim.y);
    while (metres > 0 && !this.canLieAt(x + dx * metres, y + dy * metres)) metres -= SHORTENING_METRES;
    this.add(item);
    this.directionX[item] = dx;
    this.directionY[item] = dy;
    this.metresLeft[item] = Math.max(0, metres);
  }

  /** On the floor or a table. No one could get it back from the void, or from inside a partition. */
  private canLieAt(x: number, y: number): boolean {
    const { terrain } = this;
    const grid = terrain.gridAt(x, y);
    if (!grid) return false;
    const tile = tileUnder(grid, x, y);
    const fixtures = this.world.use(Fixtures);
    const encloses = (fixture: Entity): boolean => fixtures.openTop[fixture] === 1 && fixtures.isSolid(fixture);
    return (
      terrain.ground(grid, ...tile) === Ground.Floor && !terrain.anchoredAt(grid, tileAt(grid, ...tile)).some(encloses)
    );
  }

  private fly(item: Entity): void {
    const { world, directionX, directionY, metresLeft } = this;
    const { x, y, grid } = this.transforms;
    const step = Math.min(HAND_SPEED * world.dt, metresLeft[item]);
    // A door may have shut since the throw.
    const flown = clearRun(
      this.rays,
      x[item],
      y[item],
      x[item] + directionX[item] * step,
      y[item] + directionY[item] * step,
    );
    world.use(SpatialIndex).wake(item);
    x[item] += directionX[item] * flown;
    y[item] += directionY[item] * flown;
    grid[item] = this.terrain.gridAt(x[item], y[item])?.index ?? -1;
    metresLeft[item] -= step;
    if (metresLeft[item] > 0 && flown >= step - 1e-9) return;
    this.remove(item);
    world.events.emit("landed", item);
    const loudness = world.use(Decoys).loudness[item];
    if (loudness > 0) world.use(Sounds).make(Sound.Combat, x[item], y[item], loudness, DECOY_SECONDS);
  }
}

function fitBomb(world: World, item: Entity, given: { damage: number; radius: number; fuse: number }): void {
  const bombs = world.use(Bombs);
  bombs.add(item);
  bombs.damage[item] = given.damage;
  bombs.radius[item] = given.radius;
  bombs.fuse[item] = given.fuse;
}

function fitDecoy(world: World, item: Entity, { loudness }: { loudness: number }): void {
  const decoys = world.use(Decoys);
  decoys.add(item);
  decoys.loudness[item] = loudness;
}

const metres = z.number().min(0).max(500);

export const bombComponent = defineComponent({
  name: "Bomb",
  summary: "An `Item` that becomes a live grenade when `TossOperator` throws it.",
  implies: ["Item"],
  fields: {
    damage: z.number().min(0).default(60).describe("At the centre of the blast."),
    radius: metres.default(4).describe("Metres at which the damage has faded to nothing."),
    fuse: z.number().min(0).max(86_400).default(2).describe("Seconds from the throw to the burst."),
  },
  add: fitBomb,
  update: fitBomb,
});

export const decoyComponent = defineComponent({
  name: "Decoy",
  summary: "An `Item` that makes a `Combat` sound, with no source, where it lands. It can be thrown again.",
  implies: ["Item"],
  fields: { loudness: metres.default(16).describe("Metres that the sound carries.") },
  add: fitDecoy,
  update: fitDecoy,
});
