import { type Entity, NO_ENTITY } from "@populace/core";
import type { MeshSurface } from "../mesh-surface.js";
import type { Obstacle } from "../obstacles.js";
import type { Patch } from "../spots/lattice.js";
import { Walls } from "./walls.js";

/** Floor that is further than this from the walls is open. So a gap of 2 m has none, and one of 3.2 m always has some. */
const OPEN_METRES = 1.05;
/** Open floor takes in the patches within so many steps, which lie between it and its walls. */
const MARGIN_STEPS = 2;
const NO_PATCHES: readonly Patch[] = [];

/**
 * A whole mesh's patches, sorted into zones for one who opens doors but cannot climb. A zone is a stretch of open floor, or a
 * passage too narrow to have any. Zones end at doors, and where the floor narrows, but not at low furniture. The arrays are by patch.
 */
export class PatchPlan {
  /** Row by row. */
  readonly patches: readonly Patch[];
  /** From 1; or 0 for a patch whose spot is inside a fixture. */
  readonly zones: Int32Array;
  /** The door that a patch's spot is inside. */
  readonly doors: Int32Array;

  private readonly walls: Walls;
  private readonly isOpen: Uint8Array;
  /** 1 where walls are so far off that every step is over open floor too. */
  private readonly isWideOpen: Uint8Array;
  private readonly isBlocked: Uint8Array;
  private readonly reach: number;

  constructor(private readonly surface: MeshSurface) {
    const { lattice } = surface.spots;
    this.patches = lattice.within(lattice.box);
    const { length } = this.patches;
    this.zones = new Int32Array(length);
    this.doors = new Int32Array(length);
    this.isOpen = new Uint8Array(length);
    this.isWideOpen = new Uint8Array(length);
    this.isBlocked = new Uint8Array(length);
    this.walls = new Walls(surface.data);
    this.reach = Math.max(0, OPEN_METRES - surface.data.radius);
    for (const { number, floors, spot } of this.patches) {
      this.isWideOpen[number] = +!this.walls.isAnyNear(floors, spot.x, spot.y, this.reach + 1);
      this.isOpen[number] = this.isWideOpen[number] || +!this.walls.isAnyNear(floors, spot.x, spot.y, this.reach);
    }
  }

  /** Takes in the fixtures as they are now. */
  revise(): void {
    const { spots, fixtures } = this.surface;
    const { zones, doors, isBlocked, isOpen } = this;
    for (const patch of this.patches) {
      const here = spots.obstaclesMet(patch, patch.spot, patch.spot);
      isBlocked[patch.number] = +here.some(({ entity }) => !fixtures.isDoor(entity));
      doors[patch.number] = here.length === 0 || isBlocked[patch.number] ? NO_ENTITY : here[0].entity;
    }
    zones.fill(0);
    let count = 0;
    const isLoose = ({ number }: Patch): boolean => zones[number] === 0 && doors[number] === NO_ENTITY;
    const isFurniture = ({ entity }: Obstacle): boolean => !fixtures.isDoor(entity) && fixtures.isShotOver(entity);
    const spread = (from: readonly Patch[], admits: (from: Patch, to: Patch) => boolean): Patch[] => {
      const reached: Patch[] = [];
      for (const patch of from) {
        for (const other of spots.lattice.sidesOf(patch)) {
          if (!isLoose(other) || !admits(patch, other)) continue;
          if (!spots.obstaclesMet(patch, patch.spot, other.spot).every(isFurniture)) continue;
          zones[other.number] = zones[patch.number];
          reached.push(other);
        }
      }
      return reached;
    };
    const flood = (first: Patch, admits: (from: Patch, to: Patch) => boolean): void => {
      zones[first.number] = ++count;
      for (let edge = [first]; edge.length > 0; ) edge = spread(edge, admits);
    };
    for (const patch of this.patches)
      if (isOpen[patch.number] && isLoose(patch)) flood(patch, (from, to) => this.isOpenStep(from, to));
    let edge = this.patches.filter(({ number }) => zones[number] > 0 && !this.isWideOpen[number]);
    for (let step = 0; step < MARGIN_STEPS; step++) edge = spread(edge, () => true);
    for (const patch of this.patches) if (isLoose(patch)) flood(patch, () => true);
    for (const { number } of this.patches) if (isBlocked[number]) zones[number] = 0;
  }

  /** The neighbours with nothing but doors in the way. */
  stepsFrom(patch: Patch): readonly Patch[] {
    const { spots, fixtures } = this.surface;
    if (this.isBlocked[patch.number]) return NO_PATCHES;
    const sides = spots.lattice.sidesOf(patch);
    if (spots.obstaclesBy(patch).length === 0) return sides;
    return sides.filter(
      (other) =>
        !this.isBlocked[other.number] &&
        spots.obstaclesMet(patch, patch.spot, other.spot).every(({ entity }) => fixtures.isDoor(entity)),
    );
  }

  /** For one of the steps from a patch. */
  doorBetween(from: Patch, to: Patch): Entity {
    return this.surface.spots.obstaclesMet(from, from.spot, to.spot)[0]?.entity ?? NO_ENTITY;
  }

  /** A thin wall with a gap may pass between two spots that are both well clear of it. */
  private isOpenStep(from: Patch, to: Patch): boolean {
    if (!this.isOpen[to.number]) return false;
    if (this.isWideOpen[from.number]) return true;
    const [x, y] = [(from.spot.x + to.spot.x) / 2, (from.spot.y + to.spot.y) / 2];
    return !this.walls.isAnyNear(from.floors, x, y, this.reach);
  }
}
