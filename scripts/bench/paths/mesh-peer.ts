import { NavMeshQuery, type Vector3 } from "recast-navigation";
import type { Point } from "../harness/floor-plan.js";
import { buildNavMesh } from "../harness/nav-mesh.js";
import { ratePerSecond } from "../harness/rounds.js";
import { type CourseSetUp, type Quality, type Query, rate, readCourse } from "./course.js";

/** The widest that keeps passages of one tile open, on Recast's cells. */
const RADIUS_METRES = 0.25;
const LIMITS = { maxPathPolys: 2048, maxStraightPathPoints: 512 };
const WARM_UP_MS = 200;

/** recast-navigation's `computePath`. Without a mesh, it finds nothing. */
class MeshPeer {
  private readonly ends: readonly Vector3[][];

  constructor(
    private readonly queries: readonly Query[],
    private readonly mesh: NavMeshQuery | undefined,
  ) {
    this.ends = queries.map(({ from, to }) => [from, to].map(([x, z]) => ({ x, y: 0, z })));
    this.queriesPerSecond(WARM_UP_MS);
  }

  queriesPerSecond(leastMs: number): number {
    return ratePerSecond(leastMs, () => this.searchAll().length);
  }

  quality(): Quality {
    return rate(
      this.queries,
      this.searchAll().map((path) => path.map(({ x, z }): Point => [x, z])),
    );
  }

  private searchAll(): Vector3[][] {
    return this.ends.map(([from, to]) => this.mesh?.computePath(from, to, LIMITS).path ?? []);
  }
}

export async function enter(setUp: CourseSetUp): Promise<MeshPeer> {
  const { plan, queries } = readCourse(setUp);
  const mesh = await buildNavMesh(plan, RADIUS_METRES);
  return new MeshPeer(queries, mesh && new NavMeshQuery(mesh, { maxNodes: 65_535 }));
}
