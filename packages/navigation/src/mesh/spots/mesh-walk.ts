import { gap, Intent, type Place, type Point, type Point3, placeAt } from "@populace/core";
import { type AgentProfile, wayPast } from "../../barrier.js";
import { hasKind } from "../../grounds/ground-kind.js";
import { doubled, OpenList } from "../../search/open-list.js";
import { LONGEST_WALK_METRES, type SpotWalk } from "../../surface.js";
import type { MeshParts } from "../mesh-parts.js";
import { layerRadius } from "../shared-collision.js";
import type { Patch } from "./lattice.js";
import type { MeshSpots } from "./mesh-spots.js";

/** One walk counts as shorter than another only by more than this. */
const TIE_METRES = 0.1;

/** Whether the ground at a spot is of one of the kinds in a mask. */
function liesOn(mesh: MeshParts, { x, y, z }: Place, kinds: number): boolean {
  return kinds !== 0 && hasKind(kinds, mesh.collision.groundKindAt(x, y, z));
}

/** A mesh's patches in order of the walk to their spots, worked out only as far as is asked. This is Dijkstra's algorithm. */
class PatchField {
  /** The patch that `next` last gave, and the walk to it. */
  patch!: Patch;
  metres = 0;

  /** By patch: the shortest walk known, which holds only if its stamp is this field's. */
  private walks = new Float64Array(256);
  private stamps = new Float64Array(256);
  private stamp = 0;
  private readonly open = new OpenList();
  private agent!: AgentProfile;
  private start: Point | undefined;

  constructor(
    private readonly surface: MeshParts,
    private readonly spots: MeshSpots,
  ) {}

  /** With no start, or one off the mesh, nothing is reached. */
  begin(agent: AgentProfile, start: Point3 | undefined): void {
    this.agent = agent;
    this.stamp++;
    this.open.size = 0;
    const first = start && this.spots.patchAt(start);
    this.start = first && start;
    if (!start || !first) return;
    // A fixture may lie between the start and its own patch's spot.
    for (const patch of [first, ...this.spots.lattice.sidesOf(first)])
      if (this.canStep(first, start, patch)) this.reach(patch, gap(first.spot, patch.spot));
  }

  /** Moves on to the next nearest patch, unless that is a longer walk than `limit`. */
  next(limit: number): boolean {
    const { open } = this;
    const { lattice } = this.spots;
    while (open.size > 0 && open.least <= limit) {
      const metres = open.least;
      const patch = lattice.patches[open.pop()];
      if (metres > this.walks[patch.number]) continue;
      this.patch = patch;
      this.metres = metres;
      for (const other of lattice.sidesOf(patch)) this.step(other);
      // No fixture's corner is cut.
      if (this.spots.obstaclesBy(patch).length === 0) for (const other of lattice.cornersOf(patch)) this.step(other);
      else for (const other of lattice.cornersOf(patch)) if (this.isOpenRound(other)) this.step(other);
      return true;
    }
    return false;
  }

  /** Whether the walk to a patch is shorter than so many metres. */
  beats(patch: Patch, metres: number): boolean {
    if (!this.start || gap(this.start, patch.spot) > metres + 2) return false;
    while (this.walkTo(patch) >= metres) if (!this.next(metres)) return false;
    return true;
  }

  private walkTo({ number }: Patch): number {
    return this.stamps[number] === this.stamp ? this.walks[number] : Infinity;
  }

  private step(to: Patch): void {
    const { patch } = this;
    const metres = this.metres + gap(patch.spot, to.spot);
    if (metres < this.walkTo(to) && this.canStep(patch, patch.spot, to)) this.reach(to, metres);
  }

  private reach({ number }: Patch, metres: number): void {
    while (number >= this.walks.length) [this.walks, this.stamps] = [doubled(this.walks), doubled(this.stamps)];
    this.walks[number] = metres;
    this.stamps[number] = this.stamp;
    this.open.push(number, metres);
  }

  private isOpenRound({ column, row }: Patch): boolean {
    const { patch, spots } = this;
    const isBetween = (side: Patch): boolean => side.column === column || side.row === row;
    return spots.lattice.sidesOf(patch).every((side) => !isBetween(side) || this.canStep(patch, patch.spot, side));
  }

  private canStep(patch: Patch, from: Point3, to: Patch): boolean {
    const { fixtures } = this.surface;
    if (liesOn(this.surface, to.spot, this.agent.ground.closed)) return false;
    for (const { entity } of this.spots.obstaclesMet(patch, from, to.spot)) {
      const way = fixtures.isSolid(entity) ? wayPast(fixtures.barrier[entity], this.agent) : Intent.Open;
      if (way !== Intent.Open && way !== Intent.Climb) return false;
    }
    return true;
  }
}

/** A `SpotWalk` over a mesh. It leads a wide body through gaps that are too narrow for it, so ask the paths too. */
export class MeshWalk implements SpotWalk {
  spot: Place = placeAt(0, 0.5, 0.5, 0.5);

  private readonly own: PatchField;
  private readonly rival: PatchField;
  private radius = 0;
  private avoided = 0;

  constructor(
    private readonly surface: MeshParts,
    private readonly spots: MeshSpots,
  ) {
    this.own = new PatchField(surface, spots);
    this.rival = new PatchField(surface, spots);
  }

  get walked(): number {
    return this.own.metres;
  }

  begin(agent: AgentProfile, start: Point3, rival: Point3 | undefined): this {
    const { floors } = this.surface;
    this.radius = layerRadius(floors, agent.clearance);
    this.avoided = agent.ground.avoided;
    this.own.begin(agent, start);
    this.rival.begin(agent, rival);
    return this;
  }

  next(metres: number): boolean {
    if (!this.own.next(Math.min(metres, LONGEST_WALK_METRES))) return false;
    this.spot = this.own.patch.spot;
    return true;
  }

  isStandingRoom(): boolean {
    const { spots, spot } = this;
    const { patch } = this.own;
    if (liesOn(this.surface, spot, this.avoided)) return false;
    return spots.obstaclesMet(patch, spot, spot).length === 0 && spots.hasRoom(patch, this.radius);
  }

  isRivalNearer(): boolean {
    return this.rival.beats(this.own.patch, this.own.metres - TIE_METRES);
  }
}
