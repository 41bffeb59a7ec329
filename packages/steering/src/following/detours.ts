import { Bodies, clamp, type Entity, length, SpatialIndex, Store, Transforms } from "@populace/core";
import { type Path, PLUG_FIELDS, POINT_FIELDS, POINT_PORTAL } from "@populace/navigation";
import { Motion } from "../motion.js";
import { Detour, Steering } from "../steering.js";
import { Squeezing } from "./squeezing.js";
import { StandingRoom } from "./standing-room.js";

/** It looks this far beyond its own edge, so that a row of bodies across a corridor is noted at once. */
const LOOK_METRES = 2.5;
/** For one move. Each new plug earns it more patience, so there must be an end to them. */
const MOST_PLUGS = 32;
/** A line that comes within this share of the walker's radius of a plug runs into it. */
const BLOCKED_SHARE = 0.6;

/** Notes the bodies that hold a walker up and will not make room, so that its searches look for another way. */
export class Detours extends Store {
  private readonly transforms = this.reads(Transforms);
  private readonly bodies = this.reads(Bodies);
  private readonly index = this.reads(SpatialIndex);
  private readonly motion = this.reads(Motion);
  private readonly steering = this.writes(Steering);
  private readonly squeezing = this.reads(Squeezing);
  private readonly room = this.reads(StandingRoom);

  /** Returns whether it found any that it did not know of. */
  notePlugs(entity: Entity): boolean {
    const { steering } = this;
    const { x, y } = this.transforms;
    const known = steering.plugs[entity] ?? [];
    const isKnown = (other: Entity): boolean =>
      known.some((value, at) => at % PLUG_FIELDS === 0 && value === x[other] && known[at + 1] === y[other]);
    const fresh = this.plugsNear(entity)
      .filter((other) => !isKnown(other))
      .slice(0, MOST_PLUGS - known.length / PLUG_FIELDS);
    if (fresh.length === 0) return false;
    steering.plugs[entity] = [...known, ...fresh.flatMap((other) => [x[other], y[other], this.bodies.radius[other]])];
    steering.detour[entity] = Detour.Sought;
    return true;
  }

  /** Sees whether a new path gets round the plugs. Headway on the first that does is counted from its start. */
  judge(entity: Entity, { points }: Path): void {
    const { steering } = this;
    let isClear = true;
    for (let to = POINT_FIELDS; isClear && to < points.length; to += POINT_FIELDS) {
      const from = to - POINT_FIELDS;
      if (points[to + POINT_PORTAL]) continue;
      isClear = !this.meetsPlug(entity, points[from], points[from + 1], points[to], points[to + 1]);
    }
    if (isClear && steering.detour[entity] === Detour.Sought) {
      steering.mark[entity] = Infinity;
      steering.best[entity] = Infinity;
    }
    steering.detour[entity] = isClear ? Detour.Taken : Detour.None;
  }

  /** Whether a short cut to that point would lead it back to what it is going round. */
  forbids(entity: Entity, toX: number, toY: number): boolean {
    const { x, y } = this.transforms;
    return this.steering.detour[entity] !== Detour.None && this.meetsPlug(entity, x[entity], y[entity], toX, toY);
  }

  private meetsPlug(entity: Entity, fromX: number, fromY: number, toX: number, toY: number): boolean {
    const plugs = this.steering.plugs[entity] ?? [];
    const margin = this.bodies.radius[entity] * BLOCKED_SHARE;
    const [dx, dy] = [toX - fromX, toY - fromY];
    for (let at = 0; at < plugs.length; at += PLUG_FIELDS) {
      const [x, y] = [plugs[at] - fromX, plugs[at + 1] - fromY];
      const along = clamp((x * dx + y * dy) / (dx * dx + dy * dy || 1), 0, 1);
      if (length(x - along * dx, y - along * dy) < plugs[at + 2] + margin) return true;
    }
    return false;
  }

  /** In serial order. */
  private plugsNear(entity: Entity): Entity[] {
    const { index, bodies, transforms } = this;
    const { serial } = this.world;
    const reach = bodies.radius[entity] + LOOK_METRES;
    const plugs: Entity[] = [];
    for (
      let i = index.near(transforms.x[entity], transforms.y[entity], reach + bodies.largestRadius) - 1;
      i >= 0;
      i--
    ) {
      const other = index.entity[index.found[i]];
      if (other === this.motion.chaseTarget[entity] || !this.room.stays(other, entity)) continue;
      const isNear = transforms.distance(entity, other) <= reach + bodies.radius[other];
      if (isNear && !this.squeezing.obliges(other, entity)) plugs.push(other);
    }
    return plugs.sort((a, b) => serial[a] - serial[b]);
  }
}
