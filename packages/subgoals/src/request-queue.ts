import { type Loading, Store } from "@populace/core";
import { type Mind, type Pursuit, Request, type RequestKind } from "./mind.js";

const URGENCIES = 100;
const REVIEWS = 3;

interface Lane {
  /** The lower, the sooner it is served. */
  readonly rank: number;
  requests: Request[];
  next: number;
}

/** The requests of all the world's subgoal brains: by priority with reviews last, then by urgency, and then by age. */
export class RequestQueue extends Store {
  override readonly savedAs = "subgoalRequests";
  depth = 0;
  private made = 0;
  /** Each request is saved with its pursuit, which puts it back. */
  private readonly lanes: Lane[] = [];

  /** In place of any that the pursuit has waiting. */
  ask(mind: Mind, pursuit: Pursuit, kind: RequestKind): void {
    this.withdraw(pursuit);
    this.enter(new Request(mind, pursuit, kind, ++this.made, this.world.tick));
  }

  enter(request: Request): void {
    const { goal } = request.pursuit;
    const isReview = request.kind === "Review";
    const rank = (isReview ? REVIEWS + goal.priority : goal.priority) * URGENCIES - goal.urgency;
    let lane = this.lanes.find((each) => each.rank === rank);
    if (!lane) {
      lane = { rank, requests: [], next: 0 };
      this.lanes.push(lane);
      this.lanes.sort((a, b) => a.rank - b.rank);
    }
    let at = lane.requests.length;
    while (at > lane.next && lane.requests[at - 1].number > request.number) at--;
    lane.requests.splice(at, 0, request);
    request.pursuit.request = request;
    this.depth++;
  }

  withdraw(pursuit: Pursuit): void {
    if (!pursuit.request) return;
    pursuit.request.isLive = false;
    pursuit.request = undefined;
    this.depth--;
  }

  /** Removes and gives the first in order or, with `oldest`, the one that has waited longest. */
  take(oldest: boolean): Request | undefined {
    let first: Request | undefined;
    for (const lane of this.lanes) {
      const head = headOf(lane);
      if (head && (!first || head.number < first.number)) first = head;
      if (first && !oldest) break;
    }
    if (first) this.withdraw(first.pursuit);
    return first;
  }

  override save(): { made: number } | undefined {
    return this.made > 0 ? { made: this.made } : undefined;
  }

  override restore({ made }: { made: number }, _loading: Loading): void {
    this.made = made;
  }
}

function headOf(lane: Lane): Request | undefined {
  while (lane.next < lane.requests.length && !lane.requests[lane.next].isLive) lane.next++;
  if (lane.next > 0 && 2 * lane.next >= lane.requests.length) {
    lane.requests = lane.requests.slice(lane.next);
    lane.next = 0;
  }
  return lane.next < lane.requests.length ? lane.requests[lane.next] : undefined;
}
