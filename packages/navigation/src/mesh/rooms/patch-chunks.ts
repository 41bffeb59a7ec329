import { CHUNK_BITS, CHUNK_TILES } from "../../grid/grid.js";
import type { Rectangle } from "../../grid/rectangle.js";
import type { Part } from "../../rooms/groups.js";
import type { MeshSurface } from "../mesh-surface.js";
import type { Obstacle } from "../obstacles.js";
import type { Patch } from "../spots/lattice.js";
import { INFLUENCE_METRES, type PatchPlan } from "./patch-plan.js";

/** A piece keeps to one band of heights. */
const BAND_METRES = 1;
/** Far more chunks than lie across any mesh. */
const CHUNKS_ACROSS = 2 ** 24;

/** The part of a zone that is bound together within one chunk. */
export class Stretch {
  /** Those of other chunks that it is bound to. */
  readonly bonds = new Set<Stretch>();
}

/** Joined bare patches of one stretch, within one band. */
export class Piece implements Part {
  readonly isDoorway = false;
  number = 0;
  area = 0;
  left = Infinity;
  top = Infinity;
  right = -Infinity;
  bottom = -Infinity;
  low = Infinity;
  high = -Infinity;
  /** The first is the first in the lattice's order. */
  readonly patches: Patch[] = [];

  constructor(
    readonly chunk: Chunk,
    readonly stretch: Stretch,
  ) {}

  take({ column, row, spot }: Patch, area: number): void {
    this.area += area;
    this.left = Math.min(this.left, column);
    this.top = Math.min(this.top, row);
    this.right = Math.max(this.right, column);
    this.bottom = Math.max(this.bottom, row);
    this.low = Math.min(this.low, spot.z);
    this.high = Math.max(this.high, spot.z);
  }

  get band(): number {
    return bandOf(this.patches[0]);
  }
}

/** The steps, through no door, from one piece to another. */
export interface Contact {
  readonly from: Piece;
  readonly to: Piece;
  length: number;
}

/** The patches of a square of the lattice, on every floor. Its lists are replaced when it is cut again. */
export class Chunk {
  readonly patches: Patch[] = [];
  pieces: Piece[] = [];
  /** The patches that are in doors. */
  doorways: Patch[] = [];
  /** Of its pieces, with those that come later in the lattice's order. */
  contacts: Contact[] = [];
}

function bandOf({ spot }: Patch): number {
  return Math.round(spot.z / BAND_METRES);
}

function chunkNumber(column: number, row: number): number {
  return (row >> CHUNK_BITS) * CHUNKS_ACROSS + (column >> CHUNK_BITS);
}

/** A mesh's patches, cut into pieces a chunk at a time. Only the chunks by a fixture that has come or gone are cut again. */
export class PatchChunks {
  /** In an order that depends only on the mesh. */
  readonly all: readonly Chunk[];

  private readonly byNumber = new Map<number, Chunk>();
  /** These two are by patch. */
  private readonly stretches: (Stretch | undefined)[];
  private readonly pieces: (Piece | undefined)[];
  /** The fixtures as of the last update, each with what it was to rooms. */
  private seen: Map<Obstacle, number> | undefined;

  constructor(
    private readonly surface: MeshSurface,
    private readonly plan: PatchPlan,
  ) {
    for (const patch of plan.patches) {
      const number = chunkNumber(patch.column, patch.row);
      const chunk = this.byNumber.get(number) ?? new Chunk();
      if (chunk.patches.push(patch) === 1) this.byNumber.set(number, chunk);
    }
    this.all = [...this.byNumber.values()];
    this.stretches = new Array(plan.patches.length).fill(undefined);
    this.pieces = new Array(plan.patches.length).fill(undefined);
  }

  pieceOf({ number }: Patch): Piece | undefined {
    return this.pieces[number];
  }

  /** Returns the chunks that were cut again. */
  update(): ReadonlySet<Chunk> {
    const changed = this.findChanged();
    this.plan.revise([...changed].flatMap(({ patches }) => patches));
    const touched = new Set<Chunk>();
    for (const chunk of changed) {
      this.cut(chunk);
      const { column, row } = chunk.patches[0];
      for (const other of this.within({ left: column, top: row, right: column, bottom: row }, CHUNK_TILES))
        touched.add(other);
    }
    for (const chunk of touched) this.connect(chunk);
    return changed;
  }

  private findChanged(): Set<Chunk> {
    const { obstacles, fixtures } = this.surface;
    const before = this.seen;
    const now = new Map<Obstacle, number>();
    for (const obstacle of obstacles.all())
      now.set(obstacle, 2 * +fixtures.isDoor(obstacle.entity) + +fixtures.isShotOver(obstacle.entity));
    this.seen = now;
    if (!before) return new Set(this.all);
    return new Set(
      [...before.keys(), ...now.keys()]
        .filter((obstacle) => before.get(obstacle) !== now.get(obstacle))
        .flatMap(({ bounds }) => this.within(bounds, INFLUENCE_METRES)),
    );
  }

  private within({ left, top, right, bottom }: Rectangle, margin: number): Chunk[] {
    const { box } = this.surface.spots.lattice;
    const first = (from: number, least: number): number => Math.max(least, Math.floor(from - margin)) & -CHUNK_TILES;
    const chunks: Chunk[] = [];
    for (let row = first(top, box.top); row <= Math.min(box.bottom, bottom + margin); row += CHUNK_TILES) {
      for (let x = first(left, box.left); x <= Math.min(box.right, right + margin); x += CHUNK_TILES) {
        const chunk = this.byNumber.get(chunkNumber(x, row));
        if (chunk) chunks.push(chunk);
      }
    }
    return chunks;
  }

  private cut(chunk: Chunk): void {
    const { plan, stretches, pieces } = this;
    const { lattice } = this.surface.spots;
    for (const { number } of chunk.patches) stretches[number] = pieces[number] = undefined;
    for (const first of chunk.patches) {
      if (stretches[first.number]) continue;
      const stretch = new Stretch();
      const own = chunkNumber(first.column, first.row);
      const members = [first];
      stretches[first.number] = stretch;
      for (const patch of members) {
        for (const other of lattice.sidesOf(patch)) {
          if (stretches[other.number] || chunkNumber(other.column, other.row) !== own) continue;
          if (!plan.areBound(patch, other)) continue;
          stretches[other.number] = stretch;
          members.push(other);
        }
      }
    }
    chunk.doorways = chunk.patches.filter(({ number }) => plan.doors[number]);
    chunk.pieces = [];
    for (const first of chunk.patches)
      if (!pieces[first.number] && plan.isBare(first)) chunk.pieces.push(this.growPiece(chunk, first));
  }

  private growPiece(chunk: Chunk, first: Patch): Piece {
    const { plan, stretches, pieces } = this;
    const piece = new Piece(chunk, stretches[first.number] as Stretch);
    pieces[first.number] = piece;
    piece.patches.push(first);
    for (const patch of piece.patches) {
      piece.take(patch, +this.surface.spots.lattice.isRoomy(patch));
      for (const other of plan.stepsFrom(patch)) {
        if (pieces[other.number] || stretches[other.number] !== piece.stretch) continue;
        if (!plan.isBare(other) || bandOf(other) !== piece.band) continue;
        pieces[other.number] = piece;
        piece.patches.push(other);
      }
    }
    return piece;
  }

  /** Finds its bonds and contacts, once it and the chunks round it are cut. */
  private connect(chunk: Chunk): void {
    const { plan, pieces } = this;
    const stretches = this.stretches as Stretch[];
    for (const stretch of new Set(chunk.patches.map(({ number }) => stretches[number]))) stretch.bonds.clear();
    for (const patch of chunk.patches) {
      const own = stretches[patch.number];
      for (const other of this.surface.spots.lattice.sidesOf(patch))
        if (stretches[other.number] !== own && plan.areBound(patch, other)) own.bonds.add(stretches[other.number]);
    }
    chunk.contacts = chunk.pieces.flatMap((from) => {
      const contacts = new Map<Piece, Contact>();
      for (const patch of from.patches) {
        for (const other of plan.stepsFrom(patch)) {
          const to = pieces[other.number];
          if (!to || to.patches[0].key <= from.patches[0].key || plan.doorBetween(patch, other)) continue;
          const contact = contacts.get(to) ?? { from, to, length: 0 };
          contact.length++;
          contacts.set(to, contact);
        }
      }
      return [...contacts.values()];
    });
  }
}
