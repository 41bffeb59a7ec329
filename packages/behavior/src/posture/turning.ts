import { angle, field, type Key, slotOf } from "@populace/content";
import {
  atan2,
  Bodies,
  Component,
  clamp,
  defineSystem,
  type Entity,
  NO_ENTITY,
  NO_HANDLE,
  Transforms,
  wrapAngle,
} from "@populace/core";
import { POINT_FIELDS } from "@populace/navigation";
import { Motion } from "@populace/steering";
import { Keys } from "../blackboard/keys.js";
import { defineOperator } from "../define.js";
import type { Npc } from "../running/npc.js";
import type { Operator } from "../vocabulary.js";

/** A point nearer than this has no direction worth turning to. */
const HERE_METRES = 0.05;
/** An enemy this near to its last known position is still there. */
const KNOWN_METRES = 1;

/** The entity that the coordinates under a key follow: their own, or the `Enemy` while it is at its `LastKnownPosition`. */
export function trackedUnder({ blackboard, transforms }: Npc, key: Key): Entity {
  const point = blackboard.point(key);
  const entity = blackboard.entity(slotOf(key) === Keys.LastKnownPosition ? Keys.Enemy : key);
  return point && transforms.has[entity] && transforms.distanceTo(entity, point) <= KNOWN_METRES ? entity : NO_ENTITY;
}

/** Turns bodies in every tick, however seldom their brains think. */
export class Turning extends Component {
  readonly savedAs = "turning";
  readonly direction: Float64Array = this.floats("direction");
  /** Radians a second, or 0 while it is not turning. */
  readonly speed: Float64Array = this.floats("speed");
  /** Whom it keeps turning to, between two thinks. */
  private readonly tracked = this.handles("tracked");
  private readonly bodies = this.reads(Bodies);
  private readonly transforms = this.writes(Transforms);
  private readonly motion = this.writes(Motion);

  /** At `RotateSpeed`, unless given another. */
  aim({ eid, blackboard }: Npc, direction: number, speed = blackboard.number(Keys.RotateSpeed)): void {
    this.add(eid);
    this.direction[eid] = direction;
    this.speed[eid] = Math.max(speed, 0);
    this.tracked[eid] = NO_HANDLE;
  }

  /** At the coordinates, or along the path, under a key. With neither, it stops turning. */
  aimAt(npc: Npc, key: Key, speed?: number): void {
    const path = npc.blackboard.path(key)?.points;
    const target = path ? { x: path[POINT_FIELDS], y: path[POINT_FIELDS + 1] } : npc.blackboard.point(key);
    const dx = (target?.x ?? Number.NaN) - this.transforms.x[npc.eid];
    const dy = (target?.y ?? Number.NaN) - this.transforms.y[npc.eid];
    if (!(Math.abs(dx) + Math.abs(dy) > HERE_METRES)) {
      this.rest(npc.eid);
      return;
    }
    this.aim(npc, atan2(dy, dx), speed);
    const tracked = path ? NO_ENTITY : trackedUnder(npc, key);
    if (!tracked) return;
    this.tracked[npc.eid] = this.world.handle(tracked);
    this.direction[npc.eid] = this.bearing(npc.eid, tracked);
  }

  rest(entity: Entity): void {
    this.speed[entity] = 0;
  }

  /** How far it has yet to turn. */
  left(entity: Entity): number {
    return this.speed[entity] > 0 ? Math.abs(wrapAngle(this.direction[entity] - this.transforms.facing[entity])) : 0;
  }

  /** Turns an entity now, by at most `limit` radians, in place of the way it walks. Returns how far it still has to turn. */
  turnTowards(entity: Entity, direction: number, limit: number): number {
    const { facing } = this.transforms;
    const offset = wrapAngle(direction - facing[entity]);
    const turn = clamp(offset, -limit, limit);
    this.transforms.face(entity, wrapAngle(facing[entity] + turn));
    this.motion.aimsUntil[entity] = this.world.tick;
    return Math.abs(offset - turn);
  }

  /**
   * One tick of `turnTowards`, in aiming at a target. Keeping up with the target's own movement costs none of `speed`,
   * or anyone could run rings round an NPC from close by.
   */
  track(entity: Entity, target: Entity, direction: number, speed: number): number {
    const { x, y } = this.transforms;
    const { vx, vy } = this.bodies;
    const [dx, dy] = [x[target] - x[entity], y[target] - y[entity]];
    const across = dx * (vy[target] - vy[entity]) - dy * (vx[target] - vx[entity]);
    const drift = speed > 0 ? Math.abs(across) / (dx * dx + dy * dy || 1) : 0;
    return this.turnTowards(entity, direction, (speed + drift) * this.world.dt);
  }

  run(): void {
    const { direction, speed, tracked, world } = this;
    for (const entity of this.members()) {
      if (speed[entity] === 0) continue;
      const target = tracked[entity] && world.resolve(tracked[entity]);
      if (!target || !this.transforms.has[target])
        this.turnTowards(entity, direction[entity], speed[entity] * world.dt);
      else this.track(entity, target, this.bearing(entity, target), speed[entity]);
    }
  }

  private bearing(entity: Entity, target: Entity): number {
    const { x, y } = this.transforms;
    return atan2(y[target] - y[entity], x[target] - x[entity]);
  }
}

export const turnSystem = defineSystem({
  name: "turn",
  phase: "movement",
  writes: { turning: Turning },
  update: ({ turning }) => turning.run(),
});

const stop = ({ turning }: { turning: Turning }, { eid }: Npc): void => turning.rest(eid);

export const turningOperators: readonly Operator[] = [
  defineOperator({
    name: "FaceOperator",
    summary:
      "Turns, at `RotateSpeed`, to the coordinates or along the path under `targetKey`. With nothing there, it is done at once.",
    fields: {
      targetKey: field.key("any", { default: "LastKnownPosition" }),
      tolerance: angle(5),
      alike: field.boolean({
        default: false,
        summary: "Faces the way that the entity under `targetKey` does, and not at it.",
      }),
    },
    uses: { turning: Turning },
    lasts: () => 0,
    update({ targetKey, tolerance, alike, turning }, npc) {
      const model = alike ? npc.blackboard.entity(targetKey) : 0;
      if (model) turning.aim(npc, npc.transforms.facing[model]);
      else turning.aimAt(npc, targetKey);
      return turning.left(npc.eid) <= Math.abs(tolerance) ? "done" : "running";
    },
    stop,
  }),
  defineOperator({
    name: "TurnOperator",
    summary: "Turns, at `RotateSpeed`, to the direction that lies `by` so many degrees clockwise.",
    fields: { by: angle() },
    uses: { turning: Turning },
    start: ({ by, turning }, npc) => turning.aim(npc, npc.transforms.facing[npc.eid] + by),
    lasts: () => 0,
    update: ({ turning }, { eid }) => (turning.left(eid) < 1e-3 ? "done" : "running"),
    stop,
  }),
];
