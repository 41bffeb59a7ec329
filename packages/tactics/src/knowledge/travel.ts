import type { Npc, Point } from "@populace/behavior";
import { defineOperator, Keys, type Operator, Status, Verdict } from "@populace/behavior";
import { blackboardKey, type Key, outputKey } from "@populace/content";
import { Component, type Entity, length, NO_HANDLE } from "@populace/core";
import { type Exit, Fixtures, PathFlag } from "@populace/navigation";
import { Motion } from "@populace/steering";
import { z } from "zod";
import { Beliefs, gap } from "./beliefs.js";
import { Exposure } from "./exposure.js";
import { Reports } from "./reports.js";
import { exitsTo } from "./room-search.js";
import { Routes } from "./routes.js";

/** From here it sees that a door is open, and goes on without slowing; and from here it can lay a hand on one. */
const GLANCE_METRES = 3;
const DOORSTEP_METRES = 1.5;
const WAYPOINT_METRES = 1.2;
/** A goal that has moved this far gets a new route. */
const DRIFT_METRES = 2;
const CLOSE_METRES = 0.3;
/** At a shut door, its brain has this long to deal with it. */
const PATIENCE_SECONDS = 1;
const LONGEST_REST_SECONDS = 0.3;
const DOOR_FLAGS = PathFlag.Interact | PathFlag.Pry | PathFlag.Smash;

interface Fields {
  readonly targetKey: Key;
  readonly rangeKey: Key;
  readonly paceKey: Key;
  readonly waryKey: Key;
  readonly doorKey: Key;
}

/** The leg that each agent is on: to the next door, to a waypoint, or to its goal. */
export class Journeys extends Component {
  readonly savedAs = "journeys";
  private readonly goalX = this.floats("goalX");
  private readonly goalY = this.floats("goalY");
  private readonly legX = this.floats("legX");
  private readonly legY = this.floats("legY");
  private readonly door = this.handles("door");
  private readonly isDetour = this.bytes("isDetour");
  private readonly isLost = this.bytes("isLost");
  /** The tick at which it came to the shut door, or 0. */
  private readonly waitingSince = this.integers("waitingSince");

  private readonly beliefs = this.reads(Beliefs);
  private readonly fixtures = this.reads(Fixtures);
  private readonly routes = this.reads(Routes);
  private readonly exposure = this.reads(Exposure);
  private readonly motion = this.writes(Motion);
  private readonly reports = this.writes(Reports);

  setOut(fields: Fields, npc: Npc, mayDetour: boolean): void {
    const { entity, blackboard, steering } = npc;
    const goal = this.beliefs.place(npc, fields.targetKey);
    const arrival = goal && this.routes.to(npc, goal);
    this.add(entity);
    this.isLost[entity] = +!arrival;
    this.waitingSince[entity] = 0;
    blackboard.delete(fields.doorKey);
    if (!goal || !arrival) return;
    const exit = exitsTo(arrival).find((each) => each.door && !this.isSeenOpen(npc, each.door));
    const end = exit ? doorstepOf(exit) : goal;
    const detour = mayDetour && blackboard.isSet(fields.waryKey) ? this.exposure.detour(npc, end) : undefined;
    const leg = detour ?? end;
    const range = leg === goal ? rangeAtGoal(fields, npc) : CLOSE_METRES;
    this.goalX[entity] = goal.x;
    this.goalY[entity] = goal.y;
    this.legX[entity] = leg.x;
    this.legY[entity] = leg.y;
    this.door[entity] = exit && !detour ? this.world.handle(exit.door) : NO_HANDLE;
    this.isDetour[entity] = +(detour !== undefined);
    steering.moveTo(entity, leg.x, leg.y, { range });
    this.motion.pace[entity] = Math.max(0, blackboard.number(fields.paceKey)) || 0;
  }

  carryOn(fields: Fields, npc: Npc): Status {
    const { entity, steering, transforms } = npc;
    const goal = this.beliefs.place(npc, fields.targetKey);
    if (!goal) return npc.fail("targetGone");
    if (this.isLost[entity]) return npc.fail("unreachable");
    const door = this.world.resolve(this.door[entity]);
    const outcome = steering.outcomeOf(entity);
    const left = length(this.legX[entity] - transforms.x[entity], this.legY[entity] - transforms.y[entity]);
    const isLegOver = this.door[entity]
      ? !door || this.isSeenOpen(npc, door)
      : this.isDetour[entity] && (outcome !== undefined || left < WAYPOINT_METRES);
    if (isLegOver || gap(goal, { x: this.goalX[entity], y: this.goalY[entity] }) > DRIFT_METRES) {
      this.setOut(fields, npc, false);
      return this.isLost[entity] ? npc.fail("unreachable") : Status.Running;
    }
    if (door && transforms.distance(entity, door) <= DOORSTEP_METRES && left < WAYPOINT_METRES) {
      npc.blackboard.set(fields.doorKey, { entity: this.door[entity], x: this.legX[entity], y: this.legY[entity] });
      this.waitingSince[entity] ||= this.world.tick;
      const isOverdue = this.world.tick - this.waitingSince[entity] >= this.world.ticks(PATIENCE_SECONDS);
      if (isOverdue && npc.agentProfiles.of(entity).flags & DOOR_FLAGS) this.pressOn(fields, npc, door, goal);
      return Status.Running;
    }
    const slack =
      (left - GLANCE_METRES - Math.max(0, npc.blackboard.number(fields.rangeKey) || 0)) / npc.bodies.speed[entity];
    if (outcome === undefined)
      return slack > 0 ? npc.untilMoveEnds(Math.min(slack, LONGEST_REST_SECONDS)) : Status.Running;
    if (outcome !== "arrived") return npc.fail(outcome);
    // Others stand between it and the door.
    if (door) steering.moveTo(entity, this.legX[entity], this.legY[entity], { range: CLOSE_METRES });
    return door ? Status.Running : Status.Done;
  }

  /** Leaves the rest of the way to steering, which opens, pries or smashes whatever the NPC's paths may. */
  private pressOn(fields: Fields, npc: Npc, door: Entity, goal: Point): void {
    const { entity } = npc;
    this.reports.door(entity, door);
    npc.blackboard.delete(fields.doorKey);
    this.door[entity] = NO_HANDLE;
    this.legX[entity] = goal.x;
    this.legY[entity] = goal.y;
    npc.steering.moveTo(entity, goal.x, goal.y, { range: rangeAtGoal(fields, npc) });
  }

  private isSeenOpen({ transforms, entity }: Npc, door: Entity): boolean {
    return !this.fixtures.isSolid(door) && transforms.distance(entity, door) <= GLANCE_METRES;
  }
}

function rangeAtGoal({ rangeKey }: Fields, { blackboard }: Npc): number {
  return Math.max(0, blackboard.number(rangeKey)) || CLOSE_METRES;
}

export function doorstepOf({ nearX, nearY }: Exit): Point {
  return { x: nearX, y: nearY };
}

export const travel: Operator = defineOperator({
  name: "TravelOperator",
  summary:
    "Goes to where its team believes the target to be, room by room, through any door that is not known to be locked. At a shut one it stores that under `doorKey`, and waits for it to be opened: for 1 s if its paths may open, pry or smash, and then it goes on by those means. With `wait`, later tasks are planned from the goal.",
  fields: {
    targetKey: blackboardKey("coordinates", "Goal"),
    rangeKey: blackboardKey("number", "Range"),
    paceKey: blackboardKey("number", "Pace").describe("The most metres a second. Without it, or at 0, it runs."),
    waryKey: blackboardKey("boolean", "Wary").describe(
      "If set, it swings wide where that shows less of it to the threats.",
    ),
    doorKey: outputKey("coordinates", "ShutDoor"),
    wait: z.boolean().default(true).describe("If false, the tasks after it run while it walks."),
  },
  runsInBackground: ({ wait }) => !wait,
  lasts: () => Infinity,
  alwaysPlans: () => true,
  predictsOnly: true,
  plan({ targetKey, wait }, npc) {
    const goal = wait && npc.world.use(Beliefs).place(npc, targetKey);
    if (goal) npc.blackboard.set(Keys.OwnerCoordinates, { x: goal.x, y: goal.y });
    return Verdict.Valid;
  },
  start(fields, npc) {
    npc.blackboard.delete(Keys.OwnerCoordinates);
    npc.world.use(Journeys).setOut(fields, npc, true);
  },
  update: (fields, npc) => npc.world.use(Journeys).carryOn(fields, npc),
  stop({ doorKey }, { world, entity, steering, blackboard }) {
    world.use(Journeys).remove(entity);
    world.use(Motion).pace[entity] = 0;
    steering.release(entity);
    blackboard.delete(doorKey);
  },
});
