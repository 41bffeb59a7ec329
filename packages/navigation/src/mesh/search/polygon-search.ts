import { length } from "@populace/core";
import { OpenList } from "../../search/open-list.js";
import { WALL } from "../polygon-table.js";
import { type AgentMesh, Link } from "./agent-mesh.js";
import type { Blockers } from "./blockers.js";

export const enum Ending {
  Found,
  NoPath,
  GaveUp,
}

/** In the units of `Work`: expanding a polygon, and trying one point of an edge against one blocking body. */
const EXPANSION_WORK = 4;
const BODY_TESTS_A_UNIT = 8;
/** Where bodies are in the way, so many more points along an edge are tried. */
const EDGE_SAMPLES = 6;
/** Trusting the straight line a little too much saves up to a fifth of a search, and adds less than 1% to a path. */
const HEURISTIC_WEIGHT = 1.15;
/** The heuristic allows only for links that save more than this. */
const SHORT_CUT_METRES = 1;

/**
 * A* over a mesh's polygons. Each is entered at one point of an edge: that through which the way from the last such point to the
 * goal is shortest. On open floor those lie on a straight line, so the shapes of the polygons do not bend the path.
 */
export class PolygonSearch {
  // What to search for.
  startPolygon = 0;
  startX = 0.5;
  startY = 0.5;
  goalPolygon = 0;
  goalX = 0.5;
  goalY = 0.5;
  mostCost = 0.5;
  mostWork = 0.5;
  takesLinks = true;
  work = 0;

  /** By polygon, for those reached: the one before, and the edge of that which was crossed or the complement of the link's index. */
  readonly parent: Int32Array;
  readonly by: Int32Array;
  readonly atX: Float64Array;
  readonly atY: Float64Array;

  private readonly cost: Float64Array;
  private readonly estimate: Float64Array;
  /** By polygon: `stamp` once it has been reached, and one more once it has been expanded. */
  private readonly marks: Int32Array;
  /** By polygon: `stamp` for those of the dead end that holds the goal. */
  private readonly leadsToGoal: Int32Array;
  private stamp = 0;
  private readonly open = new OpenList();
  /** No way to the goal that takes a link shorter than the line between its ends costs less than this from there on. */
  private byShortCut = 0.5;
  /** The arguments of `arrive` that V8 would box. */
  private arrivalCost = 0.5;
  private arrivalX = 0.5;
  private arrivalY = 0.5;

  constructor(
    private readonly mesh: AgentMesh,
    private readonly blockers: Blockers,
  ) {
    const { length: size } = mesh.table.floor;
    [this.parent, this.by, this.marks, this.leadsToGoal] = Array.from({ length: 4 }, () => new Int32Array(size));
    [this.atX, this.atY, this.cost, this.estimate] = Array.from({ length: 4 }, () => new Float64Array(size));
  }

  run(): Ending {
    const { open, marks, goalPolygon } = this;
    const { firstLink } = this.mesh;
    this.begin();
    const expanded = this.stamp + 1;
    while (open.size > 0) {
      const polygon = open.pop();
      if (marks[polygon] === expanded) continue;
      if (polygon === goalPolygon) return Ending.Found;
      marks[polygon] = expanded;
      this.work += EXPANSION_WORK;
      if (this.work > this.mostWork) return Ending.GaveUp;
      this.crossEdges(polygon);
      if (firstLink[polygon] > 0 && this.takesLinks) this.takeLinks(polygon);
    }
    return Ending.NoPath;
  }

  /** For drawing: each polygon that the last run reached, and what getting there cost. */
  *reached(): Iterable<[polygon: number, cost: number]> {
    for (const [polygon, mark] of this.marks.entries()) if (mark >= this.stamp) yield [polygon, this.cost[polygon]];
  }

  private begin(): void {
    const { startPolygon: start, goalX, goalY } = this;
    const { links } = this.mesh;
    if (this.stamp > 0x3fff0000) {
      this.marks.fill(0);
      this.leadsToGoal.fill(0);
      this.stamp = 0;
    }
    this.stamp += 2;
    this.open.size = 0;
    for (let polygon = this.goalPolygon; polygon >= 0; polygon = this.mesh.deadEnds[polygon] - 1)
      this.leadsToGoal[polygon] = this.stamp;
    this.byShortCut = Infinity;
    for (let link = 0; this.takesLinks && link < links.length; link += Link.Fields) {
      const [toX, toY] = [links[link + Link.ToX], links[link + Link.ToY]];
      const cost = links[link + Link.Cost];
      if (cost < length(toX - links[link + Link.FromX], toY - links[link + Link.FromY]) - SHORT_CUT_METRES)
        this.byShortCut = Math.min(this.byShortCut, cost + length(goalX - toX, goalY - toY));
    }
    this.marks[start] = this.stamp;
    this.parent[start] = -1;
    this.cost[start] = 0;
    this.atX[start] = this.startX;
    this.atY[start] = this.startY;
    this.open.push(start, 0);
  }

  private crossEdges(polygon: number): void {
    const { marks, stamp, goalX, goalY } = this;
    const { table, penalties, rates, deadEnds } = this.mesh;
    const { xs, ys, neighbours, ground } = table;
    const x = this.atX[polygon];
    const y = this.atY[polygon];
    const sofar = this.cost[polygon];
    const rate = rates[ground[polygon]];
    const hasBlockers = this.blockers.count > 0;
    for (let edge = table.firstEdge[polygon], end = table.endEdge[polygon]; edge < end; edge++) {
      const next = neighbours[edge];
      if (next === WALL || marks[next] > stamp || penalties[next] === Infinity) continue;
      if (deadEnds[next] === polygon + 1 && this.leadsToGoal[next] !== stamp) continue;
      const dx = xs[edge + 1] - xs[edge];
      const dy = ys[edge + 1] - ys[edge];
      // The best point divides the two ends' feet on the edge's line as their distances from it do.
      const near = Math.abs(dx * (y - ys[edge]) - dy * (x - xs[edge]));
      const far = Math.abs(dx * (goalY - ys[edge]) - dy * (goalX - xs[edge])) + 1e-12;
      const nearFoot = (x - xs[edge]) * dx + (y - ys[edge]) * dy;
      const farFoot = (goalX - xs[edge]) * dx + (goalY - ys[edge]) * dy;
      let share = (nearFoot * far + farFoot * near) / ((near + far) * (dx * dx + dy * dy));
      share = Math.max(0, Math.min(1, share));
      if (hasBlockers) share = this.freeShare(polygon, edge, share);
      if (share < 0) continue;
      const toX = xs[edge] + dx * share;
      const toY = ys[edge] + dy * share;
      const penalty = penalties[next] - penalties[polygon];
      const cost = sofar + rate * Math.sqrt((toX - x) * (toX - x) + (toY - y) * (toY - y)) + Math.max(0, penalty);
      this.arrivalCost = cost;
      this.arrivalX = toX;
      this.arrivalY = toY;
      this.arrive(next, polygon, edge);
    }
  }

  /** Takes the arrival as the way into a polygon, unless one is known that promises more. */
  private arrive(next: number, from: number, by: number): void {
    const { arrivalCost: cost, arrivalX: x, arrivalY: y, goalX, goalY, goalPolygon } = this;
    const { table, rates } = this.mesh;
    const straight = Math.sqrt((goalX - x) * (goalX - x) + (goalY - y) * (goalY - y));
    const isGoal = next === goalPolygon;
    const left = isGoal ? straight * rates[table.ground[next]] : Math.min(straight, this.byShortCut);
    if (cost + left > this.mostCost || (this.marks[next] === this.stamp && cost + left >= this.estimate[next])) return;
    this.marks[next] = this.stamp;
    this.estimate[next] = cost + left;
    this.cost[next] = cost;
    this.atX[next] = x;
    this.atY[next] = y;
    this.parent[next] = from;
    this.by[next] = by;
    this.open.push(next, cost + (isGoal ? left : HEURISTIC_WEIGHT * left));
  }

  /** The point of an edge nearest to `wanted` that can be walked to past the blocking bodies, or -1. */
  private freeShare(polygon: number, edge: number, wanted: number): number {
    const { blockers } = this;
    const { floors, table } = this.mesh;
    const { xs, ys } = table;
    const isLast = table.neighbours[edge] === this.goalPolygon;
    let best = -1;
    for (let sample = -1; sample <= EDGE_SAMPLES && best !== wanted; sample++) {
      const share = sample < 0 ? wanted : sample / EDGE_SAMPLES;
      if (best >= 0 && Math.abs(share - wanted) >= Math.abs(best - wanted)) continue;
      const x = xs[edge] + (xs[edge + 1] - xs[edge]) * share;
      const y = ys[edge] + (ys[edge + 1] - ys[edge]) * share;
      this.work += Math.ceil(blockers.count / BODY_TESTS_A_UNIT);
      if (blockers.block(floors, table.floor[polygon], this.atX[polygon], this.atY[polygon], x, y)) continue;
      if (!isLast || !blockers.block(floors, table.floor[this.goalPolygon], x, y, this.goalX, this.goalY)) best = share;
    }
    return best;
  }

  private takeLinks(polygon: number): void {
    const { blockers } = this;
    const { links, firstLink, rates, table, floors } = this.mesh;
    for (let link = firstLink[polygon] - 1; link >= 0; link = links[link + Link.Next] | 0) {
      const next = links[link + Link.ToPolygon] | 0;
      this.work++;
      if (this.marks[next] > this.stamp) continue;
      const x = links[link + Link.FromX];
      const y = links[link + Link.FromY];
      if (
        blockers.count > 0 &&
        blockers.block(floors, table.floor[polygon], this.atX[polygon], this.atY[polygon], x, y)
      )
        continue;
      const walk = length(x - this.atX[polygon], y - this.atY[polygon]);
      this.arrivalCost = this.cost[polygon] + walk * rates[table.ground[polygon]] + links[link + Link.Cost];
      this.arrivalX = links[link + Link.ToX];
      this.arrivalY = links[link + Link.ToY];
      this.arrive(next, polygon, ~link);
    }
  }
}
