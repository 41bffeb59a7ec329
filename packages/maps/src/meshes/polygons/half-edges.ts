import type { Floor } from "./faces.js";

export const WALL = -1;

/** The faces' edges, each in the direction that its face runs, and paired with the one that runs back along it. */
export class HalfEdges {
  readonly count: number;
  /** The vertex at which an edge starts. */
  readonly from: Int32Array;
  readonly next: Int32Array;
  readonly previous: Int32Array;
  readonly twin: Int32Array;
  readonly face: Int32Array;

  constructor({ points, faces }: Floor) {
    this.count = faces.reduce((sum, { corners }) => sum + corners.length, 0);
    const column = (): Int32Array => new Int32Array(this.count);
    [this.from, this.next, this.previous, this.face] = [column(), column(), column(), column()];
    this.twin = column().fill(WALL);
    let edge = 0;
    for (const [face, { corners }] of faces.entries()) {
      const first = edge;
      for (const vertex of corners) {
        this.from[edge] = vertex;
        this.face[edge] = face;
        this.link(edge, edge + 1 - first === corners.length ? first : edge + 1);
        edge++;
      }
    }
    this.pair(points.length / 3);
  }

  to(edge: number): number {
    return this.from[this.next[edge]];
  }

  link(edge: number, next: number): void {
    this.next[edge] = next;
    this.previous[next] = edge;
  }

  /** The edges of one face, from this one on. */
  ring(start: number): number[] {
    const ring = [start];
    for (let edge = this.next[start]; edge !== start; edge = this.next[edge]) ring.push(edge);
    return ring;
  }

  /** Where more than two faces meet along an edge, the earliest that fit are paired. */
  private pair(vertices: number): void {
    const { from, twin, face } = this;
    const waiting = new Map<number, number>();
    for (let edge = 0; edge < this.count; edge++) {
      const [key, back] = [from[edge] * vertices + this.to(edge), this.to(edge) * vertices + from[edge]];
      const other = waiting.get(back);
      if (other !== undefined && face[other] !== face[edge]) {
        [twin[edge], twin[other]] = [other, edge];
        waiting.delete(back);
      } else if (!waiting.has(key)) waiting.set(key, edge);
    }
  }
}
