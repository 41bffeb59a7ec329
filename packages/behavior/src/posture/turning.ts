import { angle, blackboardKey, type Key } from "@populace/content";
import { atan2, Component, type Entity, Transforms, wrapAngle } from "@populace/core";
import { POINT_FIELDS } from "@populace/navigation";
import { z } from "zod";
import { Keys } from "../keys.js";
import type { Npc } from "../npc.js";
import { turnTowards } from "../operators/rotation.js";
import { defineOperator, type Operator, Status } from "../vocabulary.js";

/** A point nearer than this has no direction worth turning to. */
const HERE_METRES = 0.05;

/** Turns bodies in every tick, however seldom their brains think. */
export class Turning extends Component {
  readonly savedAs = "turning";
  private readonly direction = this.floats("direction");
  /** Radians a second, or 0 while it is not turning. */
  private readonly speed = this.floats("speed");
  private readonly transforms = this.reads(Transforms);

  /** At `RotateSpeed`, unless given another. */
  aim({ entity, blackboard }: Npc, direction: number, speed = blackboard.number(Keys.RotateSpeed)): void {
    this.add(entity);
    this.direction[entity] = direction;
    this.speed[entity] = Math.max(speed, 0);
  }

  /** At the coordinates, or along the path, under a key. With neither, it stops turning. */
  aimAt(npc: Npc, key: Key, speed?: number): void {
    const path = npc.blackboard.path(key)?.points;
    const target = path ? { x: path[POINT_FIELDS], y: path[POINT_FIELDS + 1] } : npc.blackboard.point(key);
    const dx = (target?.x ?? Number.NaN) - this.transforms.x[npc.entity];
    const dy = (target?.y ?? Number.NaN) - this.transforms.y[npc.entity];
    if (Math.abs(dx) + Math.abs(dy) > HERE_METRES) this.aim(npc, atan2(dy, dx), speed);
    else this.rest(npc.entity);
  }

  rest(entity: Entity): void {
    this.speed[entity] = 0;
  }

  /** How far it has yet to turn. */
  left(entity: Entity): number {
    return this.speed[entity] > 0 ? Math.abs(wrapAngle(this.direction[entity] - this.transforms.facing[entity])) : 0;
  }

  run(): void {
    const { world, speed } = this;
    const members = this.members();
    for (let i = 0; i < members.length; i++) {
      const entity = members[i];
      if (speed[entity] > 0) turnTowards(world, entity, this.direction[entity], speed[entity] * world.dt);
    }
  }
}

const stop = (_: unknown, { world, entity }: Npc): void => world.use(Turning).rest(entity);

export const turningOperators: readonly Operator[] = [
  defineOperator({
    name: "FaceOperator",
    summary:
      "Turns, at `RotateSpeed`, to the coordinates or along the path under `targetKey`. With nothing there, it is done at once.",
    fields: {
      targetKey: blackboardKey("any", "LastKnownPosition"),
      tolerance: angle(5),
      alike: z
        .boolean()
        .default(false)
        .describe("Faces the way that the entity under `targetKey` does, and not at it."),
    },
    update({ targetKey, tolerance, alike }, npc) {
      const turning = npc.world.use(Turning);
      const model = alike ? npc.blackboard.entity(targetKey) : 0;
      if (model) turning.aim(npc, npc.transforms.facing[model]);
      else turning.aimAt(npc, targetKey);
      return turning.left(npc.entity) <= Math.abs(tolerance) ? Status.Done : Status.Running;
    },
    stop,
  }),
  defineOperator({
    name: "TurnOperator",
    summary: "Turns, at `RotateSpeed`, to the direction that lies `by` so many degrees clockwise.",
    fields: { by: angle() },
    start: ({ by }, npc) => npc.world.use(Turning).aim(npc, npc.transforms.facing[npc.entity] + by),
    update: (_, { world, entity }) => (world.use(Turning).left(entity) < 1e-3 ? Status.Done : Status.Running),
    stop,
  }),
];
