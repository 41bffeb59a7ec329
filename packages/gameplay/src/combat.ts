import { failMove, type Npc, Status, Verdict } from "@populace/behavior";
import type { Key } from "@populace/content";
import { Component, type Entity, type Life } from "@populace/core";

/** What melee and ranged combat have in common: a target, and the move that keeps up with it. */
export abstract class Combat extends Component {
  readonly target = this.handles();
  /** Whom this combat's own move was started for. */
  private readonly pursued = this.handles();

  /** Keeps the NPC going to its target. Fails the task if that move has failed. */
  pursue(npc: Npc, target: Entity, wantedRange: number): Status {
    const { steering, entity, transforms } = npc;
    // It comes from a blackboard, where anyone may have stored anything.
    const range = Math.max(0, wantedRange);
    const handle = this.world.handle(target);
    const outcome = steering.outcomeOf(entity);
    if (this.pursued[entity] === handle && outcome !== "cancelled") {
      return outcome ? failMove(npc, target, outcome) : Status.Running;
    }
    this.pursued[entity] = handle;
    // A move that an earlier task left running may already be doing the job.
    const isSameMove = steering.target[entity] === handle && steering.keepNear[entity] && !steering.stopOnSight[entity];
    if (isSameMove) steering.range[entity] = Math.min(steering.range[entity], range);
    else steering.moveTo(entity, transforms.x[target], transforms.y[target], { range, target, keepNear: true });
    return Status.Running;
  }

  leave({ entity, steering, blackboard }: Npc, targetKey: Key): void {
    if (this.pursued[entity]) steering.release(entity);
    this.remove(entity);
    blackboard.delete(targetKey);
  }
}

export function planAttack({ targetKey, targetState }: { targetKey: Key; targetState: Life }, npc: Npc): Verdict {
  const target = npc.blackboard.entity(targetKey);
  return target && npc.vitals.life[target] <= targetState ? Verdict.Valid : Verdict.Invalid;
}
