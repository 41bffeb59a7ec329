import { magnitude, normalOf, type Vector } from "../geometry.js";
import { type Floor, isPlanar, planDistance, STRAIGHT, trianglesOf, turnAt, WELD } from "./faces.js";
import { HalfEdges, WALL } from "./half-edges.js";
import { Sets } from "./sets.js";

/** The cosine of the sharpest fold, of 10°, that one polygon may take in. */
const LEAST_COSINE = 0.985;
/** A height is found by trying each of a polygon's triangles, so merging stops at this many. */
const MOST_TRIANGLES = 24;

interface Patch {
  readonly normal: Vector;
  readonly triangles: readonly number[];
  readonly isFlat: boolean;
}

/** Merges faces into larger convex ones, across their longest edges first. Only those that are not flat keep detail. */
export function mergeFaces(floor: Floor): void {
  const merging = new Merging(floor);
  merging.mergeAll();
  merging.straighten();
  floor.faces = merging.faces();
}

class Merging {
  private readonly points: readonly number[];
  private readonly edges: HalfEdges;
  private readonly isGone: Uint8Array;
  private readonly sets: Sets;
  /** By the first face of each set. */
  private readonly patches: Patch[];

  constructor(floor: Floor) {
    const { points, faces } = floor;
    this.points = points;
    this.edges = new HalfEdges(floor);
    this.isGone = new Uint8Array(this.edges.count);
    this.sets = new Sets(faces.length);
    this.patches = faces.map((face) => {
      const triangles = trianglesOf(points, face);
      return { normal: normalOf(points, face.corners), triangles, isFlat: isPlanar(points, face.corners, triangles) };
    });
  }

  mergeAll(): void {
    const { edges, isGone } = this;
    const lengths = Float64Array.from(edges.from, (vertex, edge) => planDistance(this.points, vertex, edges.to(edge)));
    let inner = [...edges.twin.keys()].filter((edge) => edges.twin[edge] > edge);
    inner.sort((a, b) => lengths[b] - lengths[a]);
    for (let before = Infinity; inner.length < before; ) {
      before = inner.length;
      for (const edge of inner) if (!isGone[edge]) this.mergeAcross(edge);
      inner = inner.filter((edge) => !isGone[edge]);
    }
  }

  /** Removes each corner at which an edge goes straight on, with the same neighbour. */
  straighten(): void {
    const { edges, isGone } = this;
    const { from, next, twin } = edges;
    for (let edge = 0; edge < edges.count; edge++) {
      while (!isGone[edge]) {
        const second = next[edge];
        const back = twin[second];
        if ((back === WALL ? WALL : next[back]) !== twin[edge]) break;
        if (!this.isStraight(from[edge], from[second], edges.to(second))) break;
        isGone[second] = 1;
        edges.link(edge, next[second]);
        if (back === WALL) continue;
        isGone[twin[edge]] = 1;
        edges.link(back, next[twin[edge]]);
        [twin[edge], twin[back]] = [back, edge];
      }
    }
  }

  faces(): Floor["faces"] {
    const { edges } = this;
    const faces = new Map<number, Floor["faces"][number]>();
    for (let edge = 0; edge < edges.count; edge++) {
      const set = this.sets.find(edges.face[edge]);
      if (this.isGone[edge] || faces.has(set)) continue;
      const { isFlat, triangles } = this.patches[set];
      faces.set(set, { corners: this.cornersOf(edge), detail: isFlat ? undefined : triangles });
    }
    return [...faces.values()];
  }

  private mergeAcross(edge: number): void {
    const { edges, points, sets } = this;
    const { from, next, previous, twin } = edges;
    let [first, last] = [edge, edge];
    while (twin[previous[first]] === next[twin[first]] && previous[first] !== edge) first = previous[first];
    while (twin[next[last]] === previous[twin[last]] && next[last] !== first) last = next[last];
    const joints = [
      [previous[first], next[twin[first]]],
      [previous[twin[last]], next[last]],
    ];
    if (joints.some(([into, out]) => turnAt(points, from[into], from[out], edges.to(out)) < -STRAIGHT)) return;
    const [one, other] = [sets.find(edges.face[edge]), sets.find(edges.face[twin[edge]])];
    const patch = one === other ? undefined : this.joined(edge, this.patches[one], this.patches[other]);
    if (!patch) return;
    for (let shared = first; shared !== next[last]; shared = next[shared]) {
      this.isGone[shared] = 1;
      this.isGone[twin[shared]] = 1;
    }
    for (const [into, out] of joints) edges.link(into, out);
    this.patches[sets.join(one, other)] = patch;
  }

  private joined(edge: number, one: Patch, other: Patch): Patch | undefined {
    const [a, b] = [one.normal, other.normal];
    if (a[0] * b[0] + a[1] * b[1] + a[2] * b[2] < LEAST_COSINE * magnitude(a) * magnitude(b)) return undefined;
    const normal: Vector = [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
    const sides = [edge, this.edges.twin[edge]].map((side) => this.cornersOf(side));
    // A flat patch needs no more triangles than its outline gives.
    const [ours, theirs] = [one, other].map(({ isFlat, triangles }, side) =>
      isFlat ? trianglesOf(this.points, { corners: sides[side] }) : triangles,
    );
    const isFlat = one.isFlat && other.isFlat && isPlanar(this.points, sides[0], theirs);
    if (isFlat) return { normal, triangles: [], isFlat };
    if (ours === theirs) return { normal, triangles: ours, isFlat };
    return ours.length + theirs.length > 9 * MOST_TRIANGLES
      ? undefined
      : { normal, triangles: [...ours, ...theirs], isFlat };
  }

  private cornersOf(edge: number): number[] {
    return this.edges.ring(edge).map((each) => this.edges.from[each]);
  }

  private isStraight(a: number, b: number, c: number): boolean {
    const { points } = this;
    if (Math.abs(turnAt(points, a, b, c)) > STRAIGHT) return false;
    const share = planDistance(points, a, b) / planDistance(points, a, c);
    return Math.abs(points[3 * a + 2] * (1 - share) + points[3 * c + 2] * share - points[3 * b + 2]) <= WELD;
  }
}
