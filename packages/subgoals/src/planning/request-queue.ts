import { Store } from "@populace/core";
import { type Pursuit, Request, type RequestKind, type SubgoalBrain } from "../subgoal-brain.js";

const URGENCIES = 100;
const PRIORITIES = 3;

/** The requests of all the world's subgoal brains: by priority with reviews last, then by urgency, and then by age. */
export class RequestQueue extends Store {
  override readonly savedAs = "subgoalRequests";
  depth = 0;
  private made = 0;
  /** The lowest rank is served first, and within it the oldest. A request is saved with its pursuit, which puts it back. */
  private readonly lanes: { readonly rank: number; requests: Set<Request> }[] = [];

  /** Replaces any request that the pursuit has waiting. */
  ask(brain: SubgoalBrain, pursuit: Pursuit, kind: RequestKind): void {
    this.withdraw(pursuit);
    this.enter(new Request(brain, pursuit, kind, ++this.made, this.world.tick));
  }

  enter(request: Request): void {
    this.laneOf(request).add(request);
    request.pursuit.request = request;
    this.depth++;
  }

  withdraw(pursuit: Pursuit): void {
    if (!pursuit.request) return;
    this.laneOf(pursuit.request).delete(pursuit.request);
    pursuit.request = undefined;
    this.depth--;
  }

  /** Removes and returns the first in order or, with `oldest`, the one that has waited longest. */
  take(oldest: boolean): Request | undefined {
    let first: Request | undefined;
    for (const { requests } of this.lanes) {
      if (requests.size === 0) continue;
      const [head] = requests;
      if (!first || head.number < first.number) first = head;
      if (!oldest) break;
    }
    if (first) this.withdraw(first.pursuit);
    return first;
  }

  /** Removes and returns the oldest request that is no review, if it was made in that tick or before. */
  takeMadeBy(tick: number): Request | undefined {
    let first: Request | undefined;
    for (const { requests } of this.lanes) {
      const [head] = requests;
      if (head && head.kind !== "Review" && head.tick <= tick && (!first || head.number < first.number)) first = head;
    }
    if (first) this.withdraw(first.pursuit);
    return first;
  }

  override save(): { made: number } | undefined {
    return this.made > 0 ? { made: this.made } : undefined;
  }

  /** The brains have been loaded by now, and have put their requests back in any order. */
  override restore({ made }: { made: number }): void {
    this.made = made;
    for (const lane of this.lanes) lane.requests = new Set([...lane.requests].sort((a, b) => a.number - b.number));
  }

  private laneOf({ kind, pursuit: { goal } }: Request): Set<Request> {
    const rank = (goal.priority + (kind === "Review" ? PRIORITIES : 0)) * URGENCIES - goal.urgency;
    const known = this.lanes.find((lane) => lane.rank === rank);
    if (known) return known.requests;
    const requests = new Set<Request>();
    this.lanes.push({ rank, requests });
    this.lanes.sort((a, b) => a.rank - b.rank);
    return requests;
  }
}
