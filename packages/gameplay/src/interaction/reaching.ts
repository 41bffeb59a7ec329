import { giveUpOn, Keys, type Npc, type Status } from "@populace/behavior";
import { Component, type Entity } from "@populace/core";
import { Rays } from "@populace/navigation";
import { Steering } from "@populace/steering";
import { Carried } from "../items/items.js";

/** Added to the range, so that a push does not put an NPC out of it just as it arrives. */
const SLACK_METRES = 0.25;
/** From the NPC's edge: near enough to have nothing in between, and far enough for a thing in the middle of a table. */
const ARM_METRES = 0.55;

/** How near an NPC comes to lay hands on something, from centre to centre. */
export function armsLength({ bodies, eid }: Npc, target: Entity): number {
  return bodies.radius[eid] + Math.max(ARM_METRES, bodies.radius[target] + 0.1);
}

function isNear(npc: Npc, target: Entity): boolean {
  const range = Math.max(armsLength(npc, target), npc.blackboard.number(Keys.InteractRange)) + SLACK_METRES;
  return npc.transforms.distance(npc.eid, target) <= range;
}

/** Brings NPCs within reach of their targets. Its members are taking the last steps, and removing one stops that move. */
export class Reaching extends Component {
  readonly savedAs = "reaching";
  private readonly carried = this.reads(Carried);
  private readonly steering = this.writes(Steering);
  private readonly rays = this.reads(Rays);

  /**
   * Done when the target is within `InteractRange` with nothing in between. A move can end in range but round a
   * corner, and then the NPC gets one try at coming closer. Whoever calls this removes the component when it stops.
   */
  reach(npc: Npc, target: Entity): Status {
    const { eid, transforms } = npc;
    if (!target) return npc.fail("targetGone");
    if (this.carried.has[target]) return this.carried.bearerOf(target) === eid ? "done" : npc.fail("targetGone");
    if (this.isInReach(npc, target)) return "done";
    if (this.has[eid] && this.steering.has[eid]) return "running";
    if (this.has[eid] || !isNear(npc, target)) return giveUpOn(npc, target, "outOfReach");
    this.add(eid);
    this.steering.moveTo(eid, transforms.placeOf(target), { range: armsLength(npc, target), target });
    return "running";
  }

  /** Of a target that is on the map. */
  isInReach(npc: Npc, target: Entity): boolean {
    const { eid } = npc;
    return isNear(npc, target) && this.rays.reaches(eid, target);
  }

  protected override removed(entity: Entity): void {
    this.steering.release(entity);
  }
}
