import { cos, type Kernel, type KernelFactory, length, Slab, sin, TAU } from "@populace/core";
import { hasKind } from "../../grounds/ground-kind.js";
import type { Reached } from "../../paths/router.js";
import { WALK_PER_RANGE } from "../../search/flood.js";
import { SHORT_SEARCH_WORK } from "../../search/path-finder.js";
import { encodeOutput, Field, Outcome } from "../../search/path-job.js";
import { ARRIVED } from "../cursor.js";
import type { AgentMesh } from "./agent-mesh.js";
import { Blockers } from "./blockers.js";
import { Funnel } from "./funnel.js";
import { MeshField } from "./job.js";
import { Ending, PolygonSearch } from "./polygon-search.js";

/** By surface, then by agent profile. */
export type AgentMeshes = readonly (readonly (AgentMesh | undefined)[] | undefined)[];

/** A body that is further than this from where its search starts first walks there. */
const START_METRES = 0.1;
/** So many random points are tried for a random path. */
const GUESSES = 6;
const GOLDEN_RATIO = 0.618_033_988_749_895;
const NO_BODIES = new Float64Array(0);

/** Answers jobs on one mesh for one agent profile. */
class MeshPathFinder {
  private readonly blockers = new Blockers();
  readonly search: PolygonSearch;
  readonly funnel: Funnel;

  constructor(readonly mesh: AgentMesh) {
    this.search = new PolygonSearch(mesh, this.blockers);
    this.funnel = new Funnel(mesh, this.search, this.blockers);
  }

  get work(): number {
    return this.search.work + this.funnel.cursor.work;
  }

  answer(job: Float64Array): Outcome {
    const { search, funnel, blockers } = this;
    const surface = job[MeshField.Surface] | 0;
    search.work = funnel.cursor.work = 0;
    search.mostWork = job[Field.IsHurried] ? SHORT_SEARCH_WORK : Infinity;
    search.startPolygon = job[MeshField.StartPolygon] | 0;
    search.startX = job[MeshField.StartX];
    search.startY = job[MeshField.StartY];
    blockers.set(
      job.length > Field.BlockingBodies ? job.subarray(Field.BlockingBodies) : NO_BODIES,
      surface,
      job[Field.Radius],
    );
    const ending = job[Field.Roll] >= 0 ? this.searchAround(job[Field.Range], job[Field.Roll]) : this.searchToGoal(job);
    if (ending !== Ending.Found) return ending === Ending.GaveUp ? Outcome.PutOff : Outcome.NoPath;
    const { startX, startY } = search;
    funnel.begin(surface);
    funnel.addPoint(job[MeshField.FromX], job[MeshField.FromY], job[MeshField.FromZ], 0);
    if (length(startX - job[MeshField.FromX], startY - job[MeshField.FromY]) > START_METRES)
      funnel.addPoint(startX, startY, funnel.heightOf(search.startPolygon, startX, startY), 0);
    funnel.follow();
    return Outcome.Found;
  }

  private searchToGoal(job: Float64Array): Ending {
    const { search, blockers } = this;
    search.goalPolygon = job[MeshField.GoalPolygon] | 0;
    search.goalX = job[MeshField.GoalX];
    search.goalY = job[MeshField.GoalY];
    search.mostCost = job[Field.MostCost];
    search.takesLinks = true;
    const ending = search.run();
    // With no way round the blocking bodies and no limit on the cost, it is the plain path: they may yet move.
    if (ending !== Ending.NoPath || blockers.count === 0 || search.mostCost < Infinity) return ending;
    blockers.set(NO_BODIES, 0, 0);
    return search.run();
  }

  /** To a random point in range that is a short walk away on plain floor; or else as far towards such a point as is plain. */
  private searchAround(range: number, roll: number): Ending {
    const { search } = this;
    const { cursor } = this.funnel;
    const { rates, table, avoided } = this.mesh;
    const { startPolygon, startX, startY } = search;
    let furthest = { polygon: startPolygon, x: startX, y: startY, metres: 0 };
    search.takesLinks = false;
    search.mostCost = range * WALK_PER_RANGE * rates[table.ground[startPolygon]];
    cursor.isPlain = true;
    cursor.mostRate = Math.max(1, rates[table.ground[startPolygon]]);
    for (let guess = 0; guess < GUESSES; guess++) {
      const angle = TAU * (roll + guess * GOLDEN_RATIO);
      const metres = range * Math.sqrt((roll * 4096 * (guess + 1)) % 1);
      cursor.polygon = startPolygon;
      cursor.x = startX;
      cursor.y = startY;
      cursor.toX = startX + cos(angle) * metres;
      cursor.toY = startY + sin(angle) * metres;
      let isOnFloor = cursor.advance() === ARRIVED;
      if (!isOnFloor) {
        const walked = length(cursor.x - startX, cursor.y - startY);
        if (walked > furthest.metres) furthest = { polygon: cursor.polygon, x: cursor.x, y: cursor.y, metres: walked };
        cursor.land();
        cursor.x = cursor.toX;
        cursor.y = cursor.toY;
        cursor.reach = 0;
        cursor.mostRise = metres;
        isOnFloor = cursor.findNearest();
      }
      const mayStay = isOnFloor && cursor.mayEnter(cursor.polygon) && !hasKind(avoided, table.ground[cursor.polygon]);
      const ending = mayStay ? this.searchTo(cursor) : Ending.NoPath;
      if (ending !== Ending.NoPath) return ending;
    }
    search.mostCost = Infinity;
    return this.searchTo(furthest);
  }

  private searchTo({ polygon, x, y }: { polygon: number; x: number; y: number }): Ending {
    const { search } = this;
    search.goalPolygon = polygon;
    search.goalX = x;
    search.goalY = y;
    return search.run();
  }
}

/** For drawing: runs a job with a search of its own, and gives the point at which that entered each polygon. */
export function exploreMesh(mesh: AgentMesh, job: Float64Array): Reached[] {
  const finder = explorers.get(mesh) ?? new MeshPathFinder(mesh);
  explorers.set(mesh, finder);
  finder.answer(job);
  const { search, funnel } = finder;
  return Array.from(search.reached(), ([polygon, cost]) => {
    const [x, y] = [search.atX[polygon], search.atY[polygon]];
    return { x, y, z: funnel.heightOf(polygon, x, y), cost };
  });
}

const explorers = new WeakMap<AgentMesh, MeshPathFinder>();

/** Answers one job: see `job.ts` for its input. Its output is that of a search on grids. */
class MeshPathKernel implements Kernel<AgentMeshes> {
  private meshes: AgentMeshes = [];
  private readonly finders = new WeakMap<AgentMesh, MeshPathFinder>();
  private readonly outputs = new Slab();

  share(meshes: AgentMeshes): void {
    this.meshes = meshes;
  }

  run(job: Float64Array): Float64Array {
    const mesh = this.meshes[job[MeshField.Surface]]?.[job[Field.AgentProfile]] as AgentMesh;
    let finder = this.finders.get(mesh);
    if (!finder) {
      finder = new MeshPathFinder(mesh);
      this.finders.set(mesh, finder);
    }
    const outcome = finder.answer(job);
    return encodeOutput(this.outputs, outcome, finder.work, finder.funnel);
  }
}

export const meshPathKernel: KernelFactory<AgentMeshes> = { name: "meshPaths", create: () => new MeshPathKernel() };
