import {
  Attacking,
  failMove,
  giveUpOn,
  lifeState,
  type Npc,
  Shun,
  type Status,
  type Verdict,
} from "@populace/behavior";
import { field, type Key } from "@populace/content";
import type { Entity, Life } from "@populace/core";

/** An attack that has done no damage for this long, and for this many uses of its weapon, is given up. */
const FUTILE_SECONDS = 60;
const FUTILE_USES = 3;
/** After this long, any other target is preferred. */
const DOUBT_SECONDS = 10;

/** What melee and ranged combat have in common: a target, and the move that keeps up with it. */
export abstract class Combat extends Attacking {
  readonly target = this.handles("target");
  /** The target for which this combat started a move, if it did. */
  private readonly pursued = this.handles("pursued");
  /** The least health that the target has had, and the tick at which it fell to that. */
  private readonly leastHealth = this.floats("leastHealth");
  private readonly hurtAt = this.integers("hurtAt");

  /** Fails the task if the target may not be attacked, cannot be hurt, or has lost no health for too long. `cooldown` is the weapon's. */
  checkProgress(npc: Npc, target: Entity, isNew: boolean, cooldown: number): Status {
    const { eid, vitals } = npc;
    const { tick, dt } = this.world;
    this.noteTarget(eid, target);
    if (!this.mayFight(eid, target)) return npc.fail("targetGone");
    if (!vitals.has[target]) return giveUpOn(npc, target, "invulnerable");
    if (isNew || vitals.health[target] < this.leastHealth[eid]) {
      this.leastHealth[eid] = vitals.health[target];
      this.hurtAt[eid] = tick;
    }
    const seconds = (tick - this.hurtAt[eid]) * dt;
    if (seconds > Math.max(FUTILE_SECONDS, FUTILE_USES * cooldown)) return giveUpOn(npc, target, "futile");
    const isDoubtful = seconds > Math.max(DOUBT_SECONDS, FUTILE_USES * cooldown);
    if (isDoubtful && npc.unreachableTargets.levelOf(eid, target) === Shun.None)
      npc.unreachableTargets.shun(eid, target, Shun.Doubted, FUTILE_SECONDS);
    return "running";
  }

  /** Keeps the NPC going to its target. Fails the task if that move has failed. */
  pursue(npc: Npc, target: Entity, wantedRange: number): Status {
    const { steering, eid, transforms } = npc;
    // The range comes from a blackboard, and so may be negative.
    const range = Math.max(0, wantedRange);
    const handle = this.world.handle(target);
    const outcome = steering.outcomeOf(eid);
    if (this.pursued[eid] === handle && outcome !== "cancelled") {
      return outcome ? failMove(npc, target, outcome) : "running";
    }
    this.pursued[eid] = handle;
    // A move that an earlier task left running may already be doing the job.
    const isSameMove = steering.target[eid] === handle && steering.keepNear[eid] && !steering.stopOnSight[eid];
    if (isSameMove) steering.range[eid] = Math.min(steering.range[eid], range);
    else steering.moveTo(eid, transforms.placeOf(target), { range, straightRange: true, target, keepNear: true });
    return "running";
  }

  stop({ eid, steering, blackboard }: Npc, targetKey: Key): void {
    if (this.pursued[eid]) steering.release(eid);
    this.remove(eid);
    blackboard.delete(targetKey);
  }
}

export const targeting = { targetKey: field.key("entity"), targetState: lifeState("Alive") };

export function planAttack({ targetKey, targetState }: { targetKey: Key; targetState: Life }, npc: Npc): Verdict {
  const target = npc.blackboard.entity(targetKey);
  return !!(target && npc.vitals.life[target] <= targetState && !npc.blackboards.isUntargetable(target, npc.eid));
}
