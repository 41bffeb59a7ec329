import { Crowd, type CrowdAgent, type NavMesh, NavMeshQuery, setRandomSeed } from "recast-navigation";
import { TICK_RATE } from "../harness/generated-world.js";
import { ratePerSecond } from "../harness/rounds.js";
import { demand } from "../harness/wrong-answer.js";
import {
  bakeForRecast,
  distance,
  fromRecast,
  lengthOf,
  METRES_PER_SECOND,
  type Point,
  RADIUS_METRES,
  type Triangles,
  type Trip,
  toRecast,
} from "./level.js";
import { type Walk, walk } from "./walk.js";

/** recast-navigation on one level: `computePath`, and DetourCrowd with its default avoidance. */
export class Detour {
  private readonly query: NavMeshQuery;
  private readonly crowd: Crowd;
  private readonly members: CrowdAgent[];

  constructor(mesh: NavMesh, starts: readonly Point[]) {
    this.query = new NavMeshQuery(mesh);
    this.crowd = new Crowd(mesh, { maxAgents: starts.length + 1, maxAgentRadius: RADIUS_METRES });
    this.members = starts.map((start) =>
      this.crowd.addAgent(toRecast(start), { radius: RADIUS_METRES, height: 1.8, maxSpeed: METRES_PER_SECOND }),
    );
    setRandomSeed(1);
  }

  randomPoints(count: number): Point[] {
    return Array.from({ length: count }, () => fromRecast(this.query.findRandomPoint().randomPoint));
  }

  pathsPerSecond(trips: readonly Trip[], leastMs: number): number {
    const ends = trips.map((trip) => trip.map(toRecast));
    return ratePerSecond(leastMs, () => ends.map(([from, to]) => this.query.computePath(from, to)).length);
  }

  /** For a goal that it cannot reach, Detour reports success and ends somewhere else. */
  lengths(trips: readonly Trip[]): (number | undefined)[] {
    return trips.map(([from, to]) => {
      const points = this.query.computePath(toRecast(from), toRecast(to)).path.map(fromRecast);
      return points.length > 0 && distance(points[points.length - 1], to) < 0.5 ? lengthOf(points) : undefined;
    });
  }

  walk(goals: readonly Point[]): Walk {
    for (const [agent, goal] of goals.entries())
      demand(this.members[agent].requestMoveTarget(toRecast(goal)), "a goal is off the mesh");
    return walk(
      () => this.crowd.update(1 / TICK_RATE),
      () => this.members.map((member) => fromRecast(member.position())),
    );
  }
}

export async function enter({
  triangles,
  starts,
}: {
  triangles: Triangles;
  starts: readonly Point[];
}): Promise<Detour> {
  return new Detour(await bakeForRecast(triangles), starts);
}
