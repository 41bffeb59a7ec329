import { Intent, type Place, type Point, placeAt } from "@populace/core";
import { type AgentProfile, wayPast } from "../barrier.js";
import { Ground } from "../ground.js";
import { FLIES, hasKind } from "../grounds/ground-kind.js";
import { LONGEST_WALK_METRES, type SpotWalk } from "../surface.js";
import type { Fixtures } from "./fixtures.js";
import { contains, type Grid, KIND_SHIFT, localX, localY, OBSTRUCTED, tileAt, worldX, worldY } from "./grid.js";

/** Walks are counted in fifths of a tile, so that a diagonal is a whole number of them. */
const STRAIGHT = 5;
const DIAGONAL = 7;

/** The field is a window with the start in its middle. */
const SIDE_BITS = 7;
const SIDE = 1 << SIDE_BITS;
const HALF = SIDE / 2;
const CELL_BITS = 2 * SIDE_BITS;
const CELL_MASK = (1 << CELL_BITS) - 1;
/** More than any walk. */
const STAMP_STEP = 512;
const LAST_STAMP = 2 ** 29;

const enum Footing {
  Bare,
  /** A door or a table that the agent can get past. */
  Passable,
  Blocked,
}

/** No walk between two cells so far apart is shorter than this. */
function leastWalk(dx: number, dy: number): number {
  const across = Math.abs(dx);
  const down = Math.abs(dy);
  return STRAIGHT * Math.max(across, down) + (DIAGONAL - STRAIGHT) * Math.min(across, down);
}

/**
 * The cells of one grid in order of the walk to them, worked out only as far as is asked. A cell is the square that the
 * agent needs, named for its top left tile. This is Dijkstra's algorithm.
 */
class WalkField {
  /** The cell that `next` last gave, and the walk to it. */
  x = 0;
  y = 0;
  walk = 0;

  /** By cell of the window: `stamp` less the shortest walk known. What earlier fields left reads as a longer walk. */
  private readonly nearness = new Int32Array(SIDE * SIDE);
  private stamp = 0;
  /** Cells reached by each kind of step, as `walk << CELL_BITS | cell`. Each queue stays sorted, so there is no heap. */
  private readonly straights = new Int32Array(SIDE * SIDE);
  private readonly diagonals = new Int32Array(SIDE * SIDE);
  private straightsTaken = 0;
  private straightsAdded = 0;
  private diagonalsTaken = 0;
  private diagonalsAdded = 0;
  private left = 0;
  private top = 0;
  private grid!: Grid;
  private agent!: AgentProfile;

  constructor(private readonly fixtures: Fixtures) {}

  /** With no start, or one off the grid, nothing is reached. */
  begin(grid: Grid, agent: AgentProfile, start: Point | undefined): void {
    this.grid = grid;
    this.agent = agent;
    this.straightsTaken = this.straightsAdded = this.diagonalsTaken = this.diagonalsAdded = 0;
    if (this.stamp >= LAST_STAMP) {
      this.nearness.fill(0);
      this.stamp = 0;
    }
    this.stamp += STAMP_STEP;
    if (!start) return;
    const x = Math.floor(localX(grid, start.x, start.y) - (agent.size - 1) / 2);
    const y = Math.floor(localY(grid, start.x, start.y) - (agent.size - 1) / 2);
    if (!contains(grid, x, y)) return;
    this.left = (x - HALF) | 0;
    this.top = (y - HALF) | 0;
    this.stepStraight(HALF * SIDE + HALF, 0);
  }

  /** Moves on to the next nearest cell, unless that is a longer walk than `limit`. */
  next(limit: number): boolean {
    for (;;) {
      const straight = this.straightsTaken < this.straightsAdded ? this.straights[this.straightsTaken] : LAST_STAMP;
      const diagonal = this.diagonalsTaken < this.diagonalsAdded ? this.diagonals[this.diagonalsTaken] : LAST_STAMP;
      const entry = Math.min(straight, diagonal);
      const walk = entry >> CELL_BITS;
      const cell = entry & CELL_MASK;
      if (walk > limit) return false;
      if (entry === straight) this.straightsTaken++;
      else this.diagonalsTaken++;
      if (this.nearness[cell] !== this.stamp - walk) continue;
      this.x = this.left + (cell & (SIDE - 1));
      this.y = this.top + (cell >> SIDE_BITS);
      this.walk = walk;
      this.spread(cell);
      return true;
    }
  }

  /** Whether the walk to a cell is shorter than `walk`. */
  beats(x: number, y: number, walk: number): boolean {
    if (this.straightsAdded === 0 || leastWalk(x - this.left - HALF, y - this.top - HALF) >= walk) return false;
    const cell = (y - this.top) * SIDE + x - this.left;
    while (this.nearness[cell] <= this.stamp - walk) if (!this.next(walk - STRAIGHT - 1)) return false;
    return true;
  }

  /** Whether a body can stay in the cell that `next` last gave, without being in a doorway, over the void or on ground that it keeps off. */
  isStandingRoom(): boolean {
    const { grid, fixtures } = this;
    const { size } = this.agent;
    const first = tileAt(grid, this.x, this.y);
    if (this.footing(first) !== Footing.Bare) return false;
    for (let row = 0; row < size; row++) {
      for (let tile = first + row * grid.stride, end = tile + size; tile < end; tile++) {
        const live = grid.live[tile];
        if (live === Ground.Void || hasKind(this.agent.ground.avoided, live >> KIND_SHIFT)) return false;
        if (fixtures.anchoredAt(grid, tile).length > 0) return false;
      }
    }
    return true;
  }

  private spread(cell: number): void {
    const { stride } = this.grid;
    const tile = tileAt(this.grid, this.x, this.y);
    const east = this.footing(tile + 1);
    const west = this.footing(tile - 1);
    const south = this.footing(tile + stride);
    const north = this.footing(tile - stride);
    const walk = this.walk + STRAIGHT;
    if (east !== Footing.Blocked) this.stepStraight(cell + 1, walk);
    if (west !== Footing.Blocked) this.stepStraight(cell - 1, walk);
    if (south !== Footing.Blocked) this.stepStraight(cell + SIDE, walk);
    if (north !== Footing.Blocked) this.stepStraight(cell - SIDE, walk);
    // No corner is cut.
    if ((south | east) === Footing.Bare) this.stepDiagonally(cell + SIDE + 1, tile + stride + 1);
    if ((south | west) === Footing.Bare) this.stepDiagonally(cell + SIDE - 1, tile + stride - 1);
    if ((north | east) === Footing.Bare) this.stepDiagonally(cell - SIDE + 1, tile - stride + 1);
    if ((north | west) === Footing.Bare) this.stepDiagonally(cell - SIDE - 1, tile - stride - 1);
  }

  private stepStraight(cell: number, walk: number): void {
    if (this.nearness[cell] >= this.stamp - walk) return;
    this.nearness[cell] = this.stamp - walk;
    this.straights[this.straightsAdded++] = (walk << CELL_BITS) | cell;
  }

  private stepDiagonally(cell: number, tile: number): void {
    const walk = this.walk + DIAGONAL;
    if (this.nearness[cell] >= this.stamp - walk || this.footing(tile) !== Footing.Bare) return;
    this.nearness[cell] = this.stamp - walk;
    this.diagonals[this.diagonalsAdded++] = (walk << CELL_BITS) | cell;
  }

  private footing(tile: number): Footing {
    return this.grid.live[tile] === 0 && this.agent.size === 1 ? Footing.Bare : this.examine(tile);
  }

  /** The grid's border of void ends the scan before it can leave the array. */
  private examine(first: number): Footing {
    const { live, stride } = this.grid;
    const { size, ground } = this.agent;
    let footing = Footing.Bare;
    for (let row = 0; row < size; row++) {
      for (let tile = first + row * stride, end = tile + size; tile < end; tile++) {
        if (live[tile] === 0) continue;
        if (live[tile] & Ground.Wall || hasKind(ground.closed, live[tile] >> KIND_SHIFT)) return Footing.Blocked;
        if (live[tile] & Ground.Void && !(ground.avoided === FLIES && this.isInside(tile))) return Footing.Blocked;
        if ((live[tile] & OBSTRUCTED) === 0) continue;
        if (!this.canPass(tile)) return Footing.Blocked;
        footing = Footing.Passable;
      }
    }
    return footing;
  }

  private isInside(tile: number): boolean {
    const { grid } = this;
    return contains(grid, (tile % grid.stride) - 1, Math.floor(tile / grid.stride) - 1);
  }

  private canPass(tile: number): boolean {
    const { fixtures } = this;
    for (const fixture of fixtures.anchoredAt(this.grid, tile)) {
      const way = fixtures.isSolid(fixture) ? wayPast(fixtures.barrier[fixture], this.agent) : Intent.Open;
      if (way !== Intent.Open && way !== Intent.Climb) return false;
    }
    return true;
  }
}

/** A `SpotWalk` over any grid, whose spots are the middles of cells. Its tables are large, so all grids share one. */
export class GridWalk implements SpotWalk {
  /** A new one for each spot: the first write to any place makes V8 discard all the code that it has compiled for places. */
  spot: Place = placeAt(0, 0.5, 0.5, 0.5);

  private readonly own: WalkField;
  private readonly rival: WalkField;
  private grid!: Grid;
  private size = 1;

  constructor(fixtures: Fixtures) {
    this.own = new WalkField(fixtures);
    this.rival = new WalkField(fixtures);
  }

  get walked(): number {
    return this.own.walk / STRAIGHT;
  }

  begin(grid: Grid, agent: AgentProfile, start: Point, rival: Point | undefined): this {
    this.grid = grid;
    this.size = agent.size;
    this.own.begin(grid, agent, start);
    this.rival.begin(grid, agent, rival);
    return this;
  }

  next(metres: number): boolean {
    const { own, grid, size } = this;
    if (!own.next(Math.floor(Math.min(metres, LONGEST_WALK_METRES) * STRAIGHT))) return false;
    const x = own.x + size / 2;
    const y = own.y + size / 2;
    this.spot = placeAt(grid.index, worldX(grid, x, y), worldY(grid, x, y), grid.z);
    return true;
  }

  isStandingRoom(): boolean {
    return this.own.isStandingRoom();
  }

  isRivalNearer(): boolean {
    return this.rival.beats(this.own.x, this.own.y, this.own.walk);
  }
}
