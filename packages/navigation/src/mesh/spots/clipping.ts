// Convex outlines as x, y, x, y…, wound as a mesh's polygons are.

import { clamp, length, type MeshData, type Point } from "@populace/core";

/** The part of an outline on one side of a line: where `sign` times its x (`axis` 0) or its y (1) less `at` is not negative. */
function clip(outline: readonly number[], axis: number, at: number, sign: number): number[] {
  const kept: number[] = [];
  for (let to = 0, from = outline.length - 2; to < outline.length; from = to, to += 2) {
    const before = sign * (outline[from + axis] - at);
    const after = sign * (outline[to + axis] - at);
    if (before * after < 0) {
      const share = before / (before - after);
      kept.push(
        outline[from] + (outline[to] - outline[from]) * share,
        outline[from + 1] + (outline[to + 1] - outline[from + 1]) * share,
      );
    }
    if (after >= 0) kept.push(outline[to], outline[to + 1]);
  }
  return kept;
}

/** The part of a polygon in a cell of a square metre, measured from the middle of that. */
export function partInCell({ firstCorner, corners, vertices }: MeshData, floor: number, { x, y }: Point): number[] {
  const outline: number[] = [];
  for (let corner = firstCorner[floor]; corner < firstCorner[floor + 1]; corner++)
    outline.push(vertices[3 * corners[corner]] - x, vertices[3 * corners[corner] + 1] - y);
  return clip(clip(clip(clip(outline, 0, -0.5, 1), 0, 0.5, -1), 1, -0.5, 1), 1, 0.5, -1);
}

export function areaOf(outline: readonly number[]): number {
  let twice = 0;
  for (let to = 0, from = outline.length - 2; to < outline.length; from = to, to += 2)
    twice += outline[from] * outline[to + 1] - outline[to] * outline[from + 1];
  return twice / 2;
}

/** The point of a segment that is nearest to the origin, as a share of the way along it. */
export function nearestShare(x: number, y: number, dx: number, dy: number): number {
  return clamp(-(x * dx + y * dy) / (dx * dx + dy * dy || 1), 0, 1);
}

/** The origin, if the outline holds it. If not, its nearest point, moved inwards by up to `inset`. */
export function nearestInside(outline: readonly number[], inset: number): Point {
  let [x, y, least] = [0, 0, Infinity];
  let [middleX, middleY] = [0, 0];
  let isInside = true;
  for (let to = 0, from = outline.length - 2; to < outline.length; from = to, to += 2) {
    const dx = outline[to] - outline[from];
    const dy = outline[to + 1] - outline[from + 1];
    if (dy * outline[from] - dx * outline[from + 1] < -1e-9) isInside = false;
    const share = nearestShare(outline[from], outline[from + 1], dx, dy);
    const away = length(outline[from] + dx * share, outline[from + 1] + dy * share);
    if (away < least) [x, y, least] = [outline[from] + dx * share, outline[from + 1] + dy * share, away];
    middleX += (2 * outline[to]) / outline.length;
    middleY += (2 * outline[to + 1]) / outline.length;
  }
  if (isInside) return { x: 0, y: 0 };
  const share = Math.min(1, inset / length(middleX - x, middleY - y));
  return { x: x + (middleX - x) * share, y: y + (middleY - y) * share };
}
