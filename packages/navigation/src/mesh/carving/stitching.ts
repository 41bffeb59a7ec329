import { length } from "@populace/core";
import { WALL } from "../polygon-table.js";
import type { Piece } from "./pieces.js";

/** Edges this near to one line are on it, and an overlap shorter than this is none. */
const TOLERANCE_METRES = 1e-6;

/** A piece, and the number of its polygon. */
export interface Numbered {
  readonly piece: Piece;
  readonly polygon: number;
}

/** The part of an edge that one neighbour lies along, in metres from the edge's start, and the points at its two ends. */
interface Span {
  readonly polygon: number;
  readonly from: number;
  readonly to: number;
  readonly start: readonly [number, number];
  readonly end: readonly [number, number];
}

/**
 * A piece's edges, as x, y and the neighbour for each. A side along which several neighbours lie is split at their very
 * corners, so that both sides of every edge agree on where it is.
 */
export function stitch(own: Numbered, others: readonly Numbered[]): number[] {
  const { outline, bounds } = own.piece;
  const near = others.filter(
    ({ polygon, piece: { bounds: box } }) =>
      polygon !== own.polygon &&
      Math.max(box.left - bounds.right, bounds.left - box.right, box.top - bounds.bottom, bounds.top - box.bottom) <=
        TOLERANCE_METRES,
  );
  const edges: number[] = [];
  for (let at = 0; at < outline.length; at += 2) {
    const next = (at + 2) % outline.length;
    const [x, y, dx, dy] = [
      outline[at],
      outline[at + 1],
      outline[next] - outline[at],
      outline[next + 1] - outline[at + 1],
    ];
    let [point, reached]: [readonly [number, number], number] = [[x, y], 0];
    for (const span of spansAlong(x, y, dx, dy, near)) {
      if (span.from > reached + TOLERANCE_METRES) {
        edges.push(...point, WALL);
        point = span.start;
      }
      edges.push(...point, span.polygon);
      [point, reached] = [span.end, span.to];
    }
    if (reached < length(dx, dy) - TOLERANCE_METRES) edges.push(...point, WALL);
  }
  return edges;
}

function spansAlong(x: number, y: number, dx: number, dy: number, near: readonly Numbered[]): Span[] {
  const size = length(dx, dy);
  const spans: Span[] = [];
  for (const { piece, polygon } of near) {
    const { outline } = piece;
    for (let at = 0; at < outline.length; at += 2) {
      // A neighbour's edge runs the other way, so its end comes first.
      const next = (at + 2) % outline.length;
      const a = ((outline[next] - x) * dx + (outline[next + 1] - y) * dy) / size;
      const b = ((outline[at] - x) * dx + (outline[at + 1] - y) * dy) / size;
      const from = Math.max(0, a);
      const to = Math.min(size, b);
      if (!(to - from > TOLERANCE_METRES)) continue;
      // How far the two are apart at each end of the overlap.
      const aside = (dx * (outline[next + 1] - y) - dy * (outline[next] - x)) / size;
      const slope = ((dx * (outline[at + 1] - y) - dy * (outline[at] - x)) / size - aside) / (b - a);
      if (Math.max(Math.abs(aside + slope * (from - a)), Math.abs(aside + slope * (to - a))) > TOLERANCE_METRES)
        continue;
      spans.push({ polygon, from, to, start: [outline[next], outline[next + 1]], end: [outline[at], outline[at + 1]] });
    }
  }
  return spans.sort((one, other) => one.from - other.from);
}
