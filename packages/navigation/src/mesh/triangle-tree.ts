/** A line between two points. */
export interface Segment {
  readonly fromX: number;
  readonly fromY: number;
  readonly fromZ: number;
  readonly toX: number;
  readonly toY: number;
  readonly toZ: number;
}

const LEAF_TRIANGLES = 4;
const BINS = 12;
/** From this depth on a node is cut in half by count, which bounds the depth whatever the geometry. */
const BALANCED_DEPTH = 32;
/** A triangle is taken to be larger by this share, so that no line slips between two that share an edge. */
const SEAM = 1e-9;
/** Boxes are larger by this many metres, for the same reason. */
const PADDING = 1e-6;
/** Stands for the reciprocal of 0, with which a line along a box's side would give NaN. */
const HUGE = 1e200;

/** Boxes, as the least x, y and z and then the greatest. */
type Boxes = Float64Array;

function empty(boxes: Boxes, at: number): void {
  boxes[at] = boxes[at + 1] = boxes[at + 2] = Infinity;
  boxes[at + 3] = boxes[at + 4] = boxes[at + 5] = -Infinity;
}

function grow(boxes: Boxes, at: number, others: Boxes, other: number): void {
  for (let axis = 0; axis < 3; axis++) {
    if (others[other + axis] < boxes[at + axis]) boxes[at + axis] = others[other + axis];
    if (others[other + axis + 3] > boxes[at + axis + 3]) boxes[at + axis + 3] = others[other + axis + 3];
  }
}

function halfArea(box: Boxes): number {
  const x = box[3] - box[0];
  const y = box[4] - box[1];
  const z = box[5] - box[2];
  return x * y + y * z + z * x;
}

/** Sorts triangles into nodes from the top down, by the surface area heuristic over bins. */
class Builder {
  readonly boxes: Boxes;
  readonly links: Int32Array;
  readonly order: Int32Array;
  nodes = 1;

  private readonly triangleBoxes: Boxes;
  private readonly binBoxes = new Float64Array(6 * BINS);
  private readonly binCounts = new Int32Array(BINS);
  private readonly costs = new Float64Array(BINS);
  private readonly box = new Float64Array(6);

  constructor(vertices: ArrayLike<number>, triangles: ArrayLike<number>) {
    const count = triangles.length / 3;
    this.boxes = new Float64Array(6 * Math.max(1, 2 * count));
    this.links = new Int32Array(2 * Math.max(1, 2 * count));
    this.order = new Int32Array(count);
    this.triangleBoxes = new Float64Array(6 * count);
    for (let triangle = 0; triangle < count; triangle++) {
      this.order[triangle] = triangle;
      for (let axis = 0; axis < 3; axis++) {
        const a = vertices[3 * triangles[3 * triangle] + axis];
        const b = vertices[3 * triangles[3 * triangle + 1] + axis];
        const c = vertices[3 * triangles[3 * triangle + 2] + axis];
        this.triangleBoxes[6 * triangle + axis] = Math.min(a, b, c) - PADDING;
        this.triangleBoxes[6 * triangle + axis + 3] = Math.max(a, b, c) + PADDING;
      }
    }
    this.build(0, 0, count, 0);
  }

  private build(node: number, first: number, end: number, depth: number): void {
    const { boxes, links } = this;
    empty(boxes, 6 * node);
    for (let i = first; i < end; i++) grow(boxes, 6 * node, this.triangleBoxes, 6 * this.order[i]);
    if (end - first <= LEAF_TRIANGLES) {
      links[2 * node] = first;
      links[2 * node + 1] = end - first;
      return;
    }
    const cut = depth < BALANCED_DEPTH ? this.partition(first, end) : first;
    const middle = cut > first && cut < end ? cut : (first + end) >> 1;
    const child = this.nodes;
    this.nodes += 2;
    links[2 * node] = child;
    links[2 * node + 1] = -1;
    this.build(child, first, middle, depth + 1);
    this.build(child + 1, middle, end, depth + 1);
  }

  /** Cuts across the axis along which the triangles' middles are most spread, and returns where the second part starts. */
  private partition(first: number, end: number): number {
    const { order, triangleBoxes, binBoxes, binCounts, box } = this;
    empty(box, 0);
    for (let i = first; i < end; i++) {
      for (let axis = 0; axis < 3; axis++) {
        const middle = this.middleOf(i, axis);
        if (middle < box[axis]) box[axis] = middle;
        if (middle > box[axis + 3]) box[axis + 3] = middle;
      }
    }
    let axis = 0;
    for (let other = 1; other < 3; other++) if (box[other + 3] - box[other] > box[axis + 3] - box[axis]) axis = other;
    const least = box[axis];
    if (!(box[axis + 3] > least)) return first;
    const scale = (BINS * 0.999) / (box[axis + 3] - least);
    binCounts.fill(0);
    for (let bin = 0; bin < BINS; bin++) empty(binBoxes, 6 * bin);
    for (let i = first; i < end; i++) {
      const bin = ((this.middleOf(i, axis) - least) * scale) | 0;
      binCounts[bin]++;
      grow(binBoxes, 6 * bin, triangleBoxes, 6 * order[i]);
    }
    const firstBeyond = this.cheapestCut();
    let cut = first;
    for (let i = first; i < end; i++) {
      if ((((this.middleOf(i, axis) - least) * scale) | 0) >= firstBeyond) continue;
      const triangle = order[i];
      order[i] = order[cut];
      order[cut++] = triangle;
    }
    return cut;
  }

  /** The bin with which the second part starts. The first bin and the last are never empty. */
  private cheapestCut(): number {
    const { binBoxes, binCounts, costs, box } = this;
    empty(box, 0);
    for (let bin = 1, count = 0; bin < BINS; bin++) {
      grow(box, 0, binBoxes, 6 * (bin - 1));
      count += binCounts[bin - 1];
      costs[bin] = count * halfArea(box);
    }
    empty(box, 0);
    let best = BINS - 1;
    for (let bin = BINS - 1, count = 0; bin > 0; bin--) {
      grow(box, 0, binBoxes, 6 * bin);
      count += binCounts[bin];
      costs[bin] += count * halfArea(box);
      if (costs[bin] < costs[best]) best = bin;
    }
    return best;
  }

  /** Twice the middle, which sorts the same. */
  private middleOf(slot: number, axis: number): number {
    const at = 6 * this.order[slot] + axis;
    return this.triangleBoxes[at] + this.triangleBoxes[at + 3];
  }
}

/** A bounding volume hierarchy over triangles, in flat arrays. Both sides of a triangle stop a line. */
export class TriangleTree {
  /** By node. */
  private readonly boxes: Boxes;
  /** By node: a leaf's first triangle and their number, or else the first of its two children and -1. */
  private readonly links: Int32Array;
  /** In the order of the leaves: a corner, and the two edges from it. */
  private readonly triangles: Float64Array;
  private readonly stack = new Int32Array(2 * BALANCED_DEPTH + 2);
  private readonly entries = new Float64Array(2 * BALANCED_DEPTH + 2);

  /** `vertices` has x, y and z for each, and `indices` three of those for each triangle. */
  constructor(vertices: ArrayLike<number>, indices: ArrayLike<number>) {
    const { boxes, links, order, nodes } = new Builder(vertices, indices);
    this.boxes = boxes.slice(0, 6 * nodes);
    this.links = links.slice(0, 2 * nodes);
    this.triangles = new Float64Array(9 * order.length);
    for (let slot = 0; slot < order.length; slot++) {
      for (let axis = 0; axis < 3; axis++) {
        const corner = vertices[3 * indices[3 * order[slot]] + axis];
        this.triangles[9 * slot + axis] = corner;
        this.triangles[9 * slot + axis + 3] = vertices[3 * indices[3 * order[slot] + 1] + axis] - corner;
        this.triangles[9 * slot + axis + 6] = vertices[3 * indices[3 * order[slot] + 2] + axis] - corner;
      }
    }
  }

  /** How far along the segment it first meets a triangle, from 0 to 1; Infinity if it meets none. */
  cast(segment: Segment): number {
    const { boxes, links, triangles, stack, entries } = this;
    const { fromX: x, fromY: y, fromZ: z } = segment;
    const dx = segment.toX - x;
    const dy = segment.toY - y;
    const dz = segment.toZ - z;
    const perX = dx === 0 ? HUGE : 1 / dx;
    const perY = dy === 0 ? HUGE : 1 / dy;
    const perZ = dz === 0 ? HUGE : 1 / dz;
    // Which of a box's six numbers the line meets first, along each axis.
    const nearX = perX < 0 ? 3 : 0;
    const nearY = perY < 0 ? 4 : 1;
    const nearZ = perZ < 0 ? 5 : 2;
    let nearest = 1;
    let isHit = false;
    let depth = 1;
    stack[0] = 0;
    entries[0] = 0;
    while (depth > 0) {
      if (entries[--depth] > nearest) continue;
      const first = links[2 * stack[depth]];
      const count = links[2 * stack[depth] + 1];
      if (count < 0) {
        const bottom = depth;
        for (let child = first; child < first + 2; child++) {
          const at = 6 * child;
          let enter = 0;
          let leave = nearest;
          let t = (boxes[at + nearX] - x) * perX;
          if (t > enter) enter = t;
          t = (boxes[at + nearY] - y) * perY;
          if (t > enter) enter = t;
          t = (boxes[at + nearZ] - z) * perZ;
          if (t > enter) enter = t;
          t = (boxes[at + 3 - nearX] - x) * perX;
          if (t < leave) leave = t;
          t = (boxes[at + 5 - nearY] - y) * perY;
          if (t < leave) leave = t;
          t = (boxes[at + 7 - nearZ] - z) * perZ;
          if (t < leave) leave = t;
          if (enter > leave) continue;
          // The nearer child goes on top.
          let slot = depth++;
          if (slot > bottom && entries[bottom] < enter) {
            stack[slot] = stack[bottom];
            entries[slot] = entries[bottom];
            slot = bottom;
          }
          stack[slot] = child;
          entries[slot] = enter;
        }
        continue;
      }
      // The test of Möller and Trumbore.
      for (let at = 9 * first, end = at + 9 * count; at < end; at += 9) {
        const px = dy * triangles[at + 8] - dz * triangles[at + 7];
        const py = dz * triangles[at + 6] - dx * triangles[at + 8];
        const pz = dx * triangles[at + 7] - dy * triangles[at + 6];
        const determinant = triangles[at + 3] * px + triangles[at + 4] * py + triangles[at + 5] * pz;
        if (Math.abs(determinant) < 1e-12) continue;
        const scale = 1 / determinant;
        const sx = x - triangles[at];
        const sy = y - triangles[at + 1];
        const sz = z - triangles[at + 2];
        const u = (sx * px + sy * py + sz * pz) * scale;
        if (u < -SEAM || u > 1 + SEAM) continue;
        const qx = sy * triangles[at + 5] - sz * triangles[at + 4];
        const qy = sz * triangles[at + 3] - sx * triangles[at + 5];
        const qz = sx * triangles[at + 4] - sy * triangles[at + 3];
        const v = (dx * qx + dy * qy + dz * qz) * scale;
        if (v < -SEAM || u + v > 1 + SEAM) continue;
        const along = (triangles[at + 6] * qx + triangles[at + 7] * qy + triangles[at + 8] * qz) * scale;
        if (!(along >= 0 && along <= nearest)) continue;
        nearest = along;
        isHit = true;
      }
    }
    return isHit ? nearest : Infinity;
  }
}
