import type { Area, Place, Point3 } from "@populace/core";
import { SAMPLING_STRIDE } from "../../surface.js";
import type { MeshParts } from "../mesh-parts.js";
import { entryInto, type Obstacle } from "../obstacles.js";
import { Lattice, type Patch } from "./lattice.js";

/** No step from a spot to a neighbour's goes further along either axis. */
const STEP_METRES = 2;
/** The way round a corner between two neighbours passes no further than this from the straight line, less a body's radius. */
const DETOUR_METRES = 0.65;
const BLOCK_METRES = 8;
const NO_OBSTACLES: readonly Obstacle[] = [];

/** The spots of a mesh: one on each patch of its lattice, with the fixtures that stand on and between them now. */
export class MeshSpots {
  readonly lattice: Lattice;
  private readonly nearby = new Map<Patch, readonly Obstacle[]>();
  /** The blocks that may have a patch with a fixture by it. */
  private readonly furnished = new Set<number>();
  private layoutSeen = -1;

  constructor(private readonly surface: MeshParts) {
    this.lattice = new Lattice(surface);
  }

  patchAt(point: Point3): Patch | undefined {
    const { collision } = this.surface;
    const { cursor } = collision;
    if (!collision.load(point)) return undefined;
    return this.lattice.holding(cursor.table.floor[cursor.polygon], cursor.x, cursor.y);
  }

  within([x, y, width, height]: Area, radius: number): Place[] {
    const [right, bottom] = [x + width, y + height];
    const isInside = ({ spot }: Patch): boolean => spot.x >= x && spot.y >= y && spot.x <= right && spot.y <= bottom;
    return this.lattice
      .within({ left: x, top: y, right, bottom })
      .filter((patch) => isInside(patch) && this.hasRoom(patch, radius))
      .map(({ spot }) => spot);
  }

  sample(count: number, radius: number, seed: number): Place[] {
    const { left, top, right, bottom } = this.lattice.box;
    const columns = right - left;
    const cells = columns * (bottom - top);
    const spots: Place[] = [];
    for (let n = 0, at = seed % cells; n < cells && spots.length < count; n++, at = (at + SAMPLING_STRIDE) % cells) {
      for (const patch of this.lattice.inCell(left + (at % columns), top + Math.floor(at / columns)))
        if (spots.length < count && this.hasRoom(patch, radius)) spots.push(patch.spot);
    }
    return spots;
  }

  /** Whether a body of that radius can stand at a patch's spot. */
  hasRoom(patch: Patch, radius: number): boolean {
    const isFree = radius <= this.surface.floors.radius && this.obstaclesBy(patch).length === 0;
    return this.lattice.isRoomy(patch) && (isFree || this.surface.collision.fits(patch.spot, radius));
  }

  /**
   * The fixtures that a step from within a patch to another point meets. One that cuts the corner of a wall really goes round
   * that, and so through any door or window beside it.
   */
  obstaclesMet(patch: Patch, from: Point3, to: Point3): readonly Obstacle[] {
    const { fixtures } = this.surface;
    const near = this.obstaclesBy(patch);
    if (near.length === 0) return near;
    const isBeside = (obstacle: Obstacle): boolean =>
      from !== to &&
      !fixtures.isShotOver(obstacle.entity) &&
      entryInto(obstacle, DETOUR_METRES, from, to) <= 1 &&
      !this.surface.collision.isClear(from, to.x, to.y, to.z, 0, true);
    return near.filter((obstacle) => entryInto(obstacle, 0, from, to) <= 1 || isBeside(obstacle));
  }

  /** The fixtures on a patch's floor that are within a step of its spot. */
  obstaclesBy(patch: Patch): readonly Obstacle[] {
    const { surface, nearby } = this;
    if (surface.obstacles.count === 0) return NO_OBSTACLES;
    if (this.layoutSeen !== surface.layoutRevision) this.survey();
    if (!this.furnished.has(this.blockOf(patch.column, patch.row))) return NO_OBSTACLES;
    let near = nearby.get(patch);
    if (!near) {
      const found = surface.collision.near(patch.spot, STEP_METRES);
      near = found.length > 0 ? found : NO_OBSTACLES;
      nearby.set(patch, near);
    }
    return near;
  }

  private survey(): void {
    const { surface, furnished } = this;
    this.layoutSeen = surface.layoutRevision;
    this.nearby.clear();
    furnished.clear();
    const { left, top, right, bottom } = this.lattice.box;
    const all = {
      left: left - STEP_METRES,
      top: top - STEP_METRES,
      right: right + STEP_METRES,
      bottom: bottom + STEP_METRES,
    };
    for (const { bounds } of surface.obstacles.within(all)) {
      const [lastX, lastY] = [
        Math.min(right, bounds.right + STEP_METRES),
        Math.min(bottom, bounds.bottom + STEP_METRES),
      ];
      for (let y = Math.max(top, bounds.top - STEP_METRES); y < lastY + BLOCK_METRES; y += BLOCK_METRES) {
        for (let x = Math.max(left, bounds.left - STEP_METRES); x < lastX + BLOCK_METRES; x += BLOCK_METRES)
          furnished.add(this.blockOf(x, y));
      }
    }
  }

  /** Blocks that are very far apart may share a number, which costs only time. */
  private blockOf(x: number, y: number): number {
    return ((Math.floor(y / BLOCK_METRES) & 0x7fff) << 15) | (Math.floor(x / BLOCK_METRES) & 0x7fff);
  }
}
