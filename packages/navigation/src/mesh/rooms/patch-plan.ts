import { type Entity, NO_ENTITY } from "@populace/core";
import type { MeshSurface } from "../mesh-surface.js";
import type { Patch } from "../spots/lattice.js";
import { Walls } from "./walls.js";

/** Floor that is further than this from the walls is open. So a gap of 2 m has none, and one of 3.2 m always has some. */
const OPEN_METRES = 1.05;
/** Open floor takes in the patches within so many steps, which lie between it and its walls. */
const MARGIN_STEPS = 2;
/** In `depths`, for floor that is neither open nor in a margin, and for a door. */
const NARROW = MARGIN_STEPS + 1;
const DOOR = MARGIN_STEPS + 2;
const NO_PATCHES: readonly Patch[] = [];

/** A fixture bears on no patch that is further than this from its bounds: two metres to the steps that meet it, and their margin. */
export const INFLUENCE_METRES = 4 + MARGIN_STEPS;

/**
 * What each of a mesh's patches is to one who opens doors but cannot climb. Neighbours are bound into zones. A zone is a stretch of
 * open floor, or a passage too narrow to have any. Zones end at doors, and where the floor narrows, but not at low furniture. The
 * arrays are by patch.
 */
export class PatchPlan {
  /** Row by row. */
  readonly patches: readonly Patch[];
  /** The door that a patch's spot is inside. */
  readonly doors: Int32Array;

  private readonly walls: Walls;
  private readonly isOpen: Uint8Array;
  /** 1 where walls are so far off that every step is over open floor too. */
  private readonly isWideOpen: Uint8Array;
  private readonly isBlocked: Uint8Array;
  /** The steps from open floor. */
  private readonly depths: Uint8Array;
  /** For a patch in a margin: the number of the neighbour that it is bound to, which is a step nearer to open floor. Or -1. */
  private readonly parents: Int32Array;
  private readonly reach: number;

  constructor(private readonly surface: MeshSurface) {
    const { lattice } = surface.spots;
    this.patches = lattice.within(lattice.box);
    const { length } = this.patches;
    this.doors = new Int32Array(length);
    this.isOpen = new Uint8Array(length);
    this.isWideOpen = new Uint8Array(length);
    this.isBlocked = new Uint8Array(length);
    this.depths = new Uint8Array(length);
    this.parents = new Int32Array(length);
    this.walls = new Walls(surface.data);
    this.reach = Math.max(0, OPEN_METRES - surface.data.radius);
    for (const { number, floors, spot } of this.patches) {
      this.isWideOpen[number] = +!this.walls.isAnyNear(floors, spot.x, spot.y, this.reach + 1);
      this.isOpen[number] = this.isWideOpen[number] || +!this.walls.isAnyNear(floors, spot.x, spot.y, this.reach);
    }
  }

  /** Takes in the fixtures as they are now. It must be given every patch that a change bears on. */
  revise(patches: readonly Patch[]): void {
    const { spots, fixtures } = this.surface;
    const { doors, isBlocked, depths, parents } = this;
    for (const patch of patches) {
      const { number, spot } = patch;
      const here = spots.obstaclesMet(patch, spot, spot);
      isBlocked[number] = +here.some(({ entity }) => !fixtures.isDoor(entity));
      doors[number] = here.length === 0 || isBlocked[number] ? NO_ENTITY : here[0].entity;
      depths[number] = doors[number] ? DOOR : this.isOpen[number] ? 0 : NARROW;
      parents[number] = -1;
    }
    for (let depth = 1; depth <= MARGIN_STEPS; depth++) {
      for (const patch of patches) {
        if (depths[patch.number] !== NARROW) continue;
        const [parent] = spots.lattice
          .sidesOf(patch)
          .filter((other) => depths[other.number] === depth - 1 && this.isPassable(other, patch))
          .sort((a, b) => a.key - b.key);
        if (!parent) continue;
        depths[patch.number] = depth;
        parents[patch.number] = parent.number;
      }
    }
  }

  /** Whether its spot is inside no fixture. */
  isBare({ number }: Patch): boolean {
    return this.doors[number] === NO_ENTITY && this.isBlocked[number] === 0;
  }

  /** Whether the step between two neighbours makes them one zone. It is the same both ways. */
  areBound(a: Patch, b: Patch): boolean {
    if (a.key > b.key) return this.areBound(b, a);
    const { depths, parents } = this;
    const depth = depths[a.number];
    if (depth !== depths[b.number]) return parents[a.number] === b.number || parents[b.number] === a.number;
    return (depth === NARROW || (depth === 0 && this.isOpenStep(a, b))) && this.isPassable(a, b);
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

  /** Whether nothing but low furniture is in the way. */
  private isPassable(from: Patch, to: Patch): boolean {
    const { spots, fixtures } = this.surface;
    return spots
      .obstaclesMet(from, from.spot, to.spot)
      .every(({ entity }) => !fixtures.isDoor(entity) && fixtures.isShotOver(entity));
  }

  /** A thin wall with a gap may pass between two spots that are both well clear of it. */
  private isOpenStep(from: Patch, to: Patch): boolean {
    if (this.isWideOpen[from.number] || this.isWideOpen[to.number]) return true;
    const [x, y] = [(from.spot.x + to.spot.x) / 2, (from.spot.y + to.spot.y) / 2];
    return !this.walls.isAnyNear(from.floors, x, y, this.reach);
  }
}
