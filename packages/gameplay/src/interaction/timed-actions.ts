import type { Npc, Status } from "@populace/behavior";
import { Component } from "@populace/core";
import type { z } from "zod";
import { secondsUpToADay } from "../fields.js";
import { Reaching } from "./reaching.js";

/** NPCs that are busy with an action which takes time, and has its whole effect at the end. */
export class TimedActions extends Component {
  readonly savedAs = "chores";
  readonly reaching = this.writes(Reaching);

  /** The tick until which the NPC waits after the action, or 0. */
  readonly lingersUntil: Float64Array = this.floats("lingersUntil");
  private readonly beganAt = this.floats("beganAt");

  /** Whether the NPC has been busy for so long. The first call starts the clock. */
  hasSpent({ eid }: Npc, seconds: number): boolean {
    const { world } = this;
    if (!this.has[eid]) {
      this.add(eid);
      this.beganAt[eid] = world.tick;
    }
    return world.tick - this.beganAt[eid] >= world.ticks(seconds);
  }

  /** For `update`: fails at once if there is a reason to, and otherwise calls `act` when the time is up. */
  perform(npc: Npc, seconds: number, failure: string | undefined, act: () => void): Status {
    if (failure) return npc.fail(failure);
    if (!this.hasSpent(npc, seconds)) return "running";
    act();
    return "done";
  }
}

export function timedActionSeconds(usual: number): z.ZodType<number> {
  return secondsUpToADay.default(usual).describe("How long it takes. Cut short, it changes nothing.");
}

export function endTimedAction({ timedActions }: { timedActions: TimedActions }, { eid }: Npc): void {
  timedActions.remove(eid);
  timedActions.reaching.remove(eid);
}
