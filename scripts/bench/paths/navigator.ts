import { DEFAULT_RADIUS } from "@populace/core";
import {
  goalQuery,
  Navigation,
  PathFlag,
  type PathQuery,
  PathQueue,
  type PathTicket,
  waypointsOf,
} from "@populace/navigation";
import type { Simulation } from "@populace/simulation";
import type { Point } from "../harness/floor-plan.js";
import { demand } from "../harness/wrong-answer.js";

/** Asks a world's path queue what a `Walker` would, and edits its map as the console does. */
export class Navigator {
  readonly queue: PathQueue;
  private readonly navigation: Navigation;

  constructor(private readonly simulation: Simulation) {
    this.queue = simulation.world.use(PathQueue);
    this.navigation = simulation.world.use(Navigation);
  }

  request(from: Point, to: Point): PathQuery {
    const agent = this.navigation.agentProfile(DEFAULT_RADIUS, PathFlag.Interact);
    return goalQuery(
      agent,
      DEFAULT_RADIUS,
      { surface: 0, x: from[0], y: from[1], z: 0 },
      { surface: 0, x: to[0], y: to[1], z: 0 },
    );
  }

  answer(requests: readonly PathQuery[]): PathTicket[] {
    const tickets = requests.map((request) => this.queue.submit(request));
    while (this.queue.depth > 0) this.queue.dispatch();
    return tickets;
  }

  /** Changes a tile, and brings the graph up to date at once. */
  edit([x, y]: Point, character: string): void {
    const { ok, text } = this.simulation.execute(`tile ${x} ${y} ${character}`);
    demand(ok, text);
    this.navigation.rebuild();
  }
}

export function pathsOf(tickets: readonly PathTicket[]): Point[][] {
  return tickets.map(({ result }) => (result?.status === "found" ? waypointsOf(result.path) : []));
}
