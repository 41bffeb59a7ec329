import type { Npc } from "@populace/behavior";
import { defineOperator, Keys, type Operator, type Status } from "@populace/behavior";
import { field, type Key } from "@populace/content";
import { Component, type Entity, gap, NO_HANDLE, type Place, placeAt, placeOf, separationOf } from "@populace/core";
import { Fixtures, PathFlag } from "@populace/navigation";
import { Motion } from "@populace/steering";
import { Beliefs } from "../beliefs.js";
import { Exposure } from "../exposure.js";
import { Reports } from "../reports.js";
import { exitsTo } from "../room-search.js";
import { Routes } from "../routes.js";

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
  private readonly goalZ = this.floats("goalZ");
  private readonly legSurface = this.integers("legSurface");
  private readonly legX = this.floats("legX");
  private readonly legY = this.floats("legY");
  private readonly legZ = this.floats("legZ");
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
    const { eid, blackboard, steering } = npc;
    const goal = this.beliefs.place(npc, fields.targetKey);
    const arrival = goal && this.routes.to(npc, goal);
    this.add(eid);
    this.isLost[eid] = +!arrival;
    this.waitingSince[eid] = 0;
    blackboard.delete(fields.doorKey);
    if (!goal || !arrival) return;
    const exit = exitsTo(arrival).find((each) => each.door && !this.isSeenOpen(npc, each.door));
    const end = exit ? doorstep(exit.near, npc.transforms.placeOf(exit.door)) : goal;
    const detour = mayDetour && blackboard.isSet(fields.waryKey) ? this.exposure.detour(npc, end) : undefined;
    const leg = detour ?? end;
    const range = leg === goal ? rangeAtGoal(fields, npc) : CLOSE_METRES;
    this.goalX[eid] = goal.x;
    this.goalY[eid] = goal.y;
    this.goalZ[eid] = goal.z;
    this.setLeg(eid, leg);
    this.door[eid] = exit && !detour ? this.world.handle(exit.door) : NO_HANDLE;
    this.isDetour[eid] = +(detour !== undefined);
    steering.moveTo(eid, leg, { range });
    this.motion.pace[eid] = Math.max(0, blackboard.number(fields.paceKey)) || 0;
  }

  carryOn(fields: Fields, npc: Npc): Status {
    const { eid, steering, transforms } = npc;
    const goal = this.beliefs.place(npc, fields.targetKey);
    if (!goal) return npc.fail("targetGone");
    if (this.isLost[eid]) return npc.fail("unreachable");
    const door = this.world.resolve(this.door[eid]);
    const outcome = steering.outcomeOf(eid);
    const leg = placeAt(this.legSurface[eid], this.legX[eid], this.legY[eid], this.legZ[eid]);
    const left = transforms.distanceTo(eid, leg);
    const isLegOver = this.door[eid]
      ? !door || this.isSeenOpen(npc, door)
      : this.isDetour[eid] && (outcome !== undefined || left < WAYPOINT_METRES);
    if (
      isLegOver ||
      separationOf(goal, { x: this.goalX[eid], y: this.goalY[eid], z: this.goalZ[eid] }) > DRIFT_METRES
    ) {
      this.setOut(fields, npc, false);
      return this.isLost[eid] ? npc.fail("unreachable") : "running";
    }
    if (door && transforms.distance(eid, door) <= DOORSTEP_METRES && left < WAYPOINT_METRES) {
      npc.blackboard.set(fields.doorKey, {
        entity: this.door[eid],
        surface: leg.surface,
        x: leg.x,
        y: leg.y,
        z: leg.z,
      });
      this.waitingSince[eid] ||= this.world.tick;
      const isOverdue = this.world.tick - this.waitingSince[eid] >= this.world.ticks(PATIENCE_SECONDS);
      if (isOverdue && npc.agentProfiles.of(eid).flags & DOOR_FLAGS) this.pressOn(fields, npc, door, goal);
      return "running";
    }
    const slack =
      (left - GLANCE_METRES - Math.max(0, npc.blackboard.number(fields.rangeKey) || 0)) / npc.bodies.speed[eid];
    if (outcome === undefined) return slack > 0 ? npc.untilMoveEnds(Math.min(slack, LONGEST_REST_SECONDS)) : "running";
    if (outcome !== "arrived") return npc.fail(outcome);
    // Others stand between it and the door.
    if (door) steering.moveTo(eid, leg, { range: CLOSE_METRES });
    return door ? "running" : "done";
  }

  /** Leaves the rest of the way to steering, which opens, pries or smashes whatever the NPC's paths may. */
  private pressOn(fields: Fields, npc: Npc, door: Entity, goal: Place): void {
    const { eid } = npc;
    this.reports.door(eid, door);
    npc.blackboard.delete(fields.doorKey);
    this.door[eid] = NO_HANDLE;
    this.setLeg(eid, goal);
    npc.steering.moveTo(eid, goal, { range: rangeAtGoal(fields, npc) });
  }

  private setLeg(entity: Entity, { surface, x, y, z }: Place): void {
    this.legSurface[entity] = surface;
    this.legX[entity] = x;
    this.legY[entity] = y;
    this.legZ[entity] = z;
  }

  private isSeenOpen({ transforms, eid }: Npc, door: Entity): boolean {
    return !this.fixtures.isSolid(door) && transforms.distance(eid, door) <= GLANCE_METRES;
  }
}

/** Where to wait for a door. In a thick wall, the edge of the room is too far from it. */
function doorstep(near: Place, door: Place): Place {
  const distance = gap(near, door);
  if (distance <= DOORSTEP_METRES - CLOSE_METRES) return near;
  return placeAt(near.surface, door.x + (near.x - door.x) / distance, door.y + (near.y - door.y) / distance, near.z);
}

function rangeAtGoal({ rangeKey }: Fields, { blackboard }: Npc): number {
  return Math.max(0, blackboard.number(rangeKey)) || CLOSE_METRES;
}

export const travel: Operator = defineOperator({
  name: "TravelOperator",
  summary:
    "Goes to where its team believes the target to be, room by room, through any door that is not known to be locked. At a shut one it stores that under `doorKey`, and waits for it to be opened: for 1 s if its paths may open, pry or smash, and then it goes on by those means. With `wait`, later tasks are planned from the goal.",
  fields: {
    targetKey: field.key("coordinates", { default: "Goal" }),
    rangeKey: field.key("number", { default: "Range" }),
    paceKey: field.key("number", {
      default: "Pace",
      summary: "The most metres a second. Without it, or at 0, it runs.",
    }),
    waryKey: field.key("boolean", {
      default: "Wary",
      summary: "If set, it swings wide where that shows less of it to the threats.",
    }),
    doorKey: field.output("coordinates", { default: "ShutDoor" }),
    wait: field.boolean({ default: true, summary: "If false, the tasks after it run while it walks." }),
  },
  uses: { beliefs: Beliefs, journeys: Journeys, motion: Motion },
  runsInBackground: ({ wait }) => !wait,
  alwaysPlans: () => true,
  predictsOnly: true,
  plan({ targetKey, wait, beliefs }, npc) {
    const goal = wait && beliefs.place(npc, targetKey);
    if (goal) npc.blackboard.set(Keys.OwnerCoordinates, placeOf(goal));
    return true;
  },
  start(fields, npc) {
    npc.blackboard.delete(Keys.OwnerCoordinates);
    fields.journeys.setOut(fields, npc, true);
  },
  update: (fields, npc) => fields.journeys.carryOn(fields, npc),
  stop({ doorKey, journeys, motion }, { eid, steering, blackboard }) {
    journeys.remove(eid);
    motion.pace[eid] = 0;
    steering.release(eid);
    blackboard.delete(doorKey);
  },
});
