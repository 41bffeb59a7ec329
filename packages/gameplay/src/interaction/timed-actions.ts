import type { Npc, Status } from "@populace/behavior";
import { Component } from "@populace/core";
import { z } from "zod";
import { Reaching } from "./reaching.js";

/** Time for a brain to allow, besides the work itself, for stepping round a corner. */
const REACHING_SECONDS = 1;

/** Those at work on an act that takes a moment, and has its whole effect at the end. */
export class TimedActions extends Component {
  readonly savedAs = "chores";
  /** The tick until which it stands by once the deed is done, or 0. */
  readonly lingersUntil: Float64Array = this.floats("lingersUntil");
  private readonly beganAt = this.floats("beganAt");

  /** Whether the NPC has been at it for so long. The first call starts the clock. */
  hasSpent({ eid }: Npc, seconds: number): boolean {
    const { world } = this;
    if (!this.has[eid]) {
      this.add(eid);
      this.beganAt[eid] = world.tick;
    }
    return world.tick - this.beganAt[eid] >= world.ticks(seconds);
  }
}

export function timedActionSeconds(usual: number): z.ZodType<number> {
  return z.number().min(0).max(86_400).default(usual).describe("How long it takes. Cut short, it changes nothing.");
}

/** For `update`: fails at once if there is an objection, and otherwise does the deed when the time is up. */
export function work(npc: Npc, seconds: number, objection: string | undefined, deed: () => void): Status {
  if (objection) return npc.fail(objection);
  if (!npc.world.use(TimedActions).hasSpent(npc, seconds)) return "running";
  deed();
  return "done";
}

export function lastsWithReaching({ seconds }: { seconds: number }): number {
  return seconds + REACHING_SECONDS;
}

export function endTimedAction(_: unknown, { world, eid }: Npc): void {
  world.use(TimedActions).remove(eid);
  world.use(Reaching).remove(eid);
}
