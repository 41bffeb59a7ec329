import { type Point3, sharedArray } from "@populace/core";
import { type AgentProfile, costPast } from "../../barrier.js";
import type { Portal } from "../../graph/graph.js";
import { mayEnter, portalCost } from "../../graph/portal-rules.js";
import { hasKind } from "../../grounds/ground-kind.js";
import { FLOOR_REACH_METRES } from "../../surface.js";
import type { MeshLayer } from "../carving/layer.js";
import { Cursor } from "../cursor.js";
import type { MeshSurface } from "../mesh-surface.js";
import { BAKING_ERROR_METRES } from "../shared-collision.js";
import { AgentCursor, type AgentMesh, Link } from "./agent-mesh.js";
import { markDeadEnds } from "./dead-ends.js";
import { Islands } from "./islands.js";
import type { MeshPoint } from "./job.js";

/** How far from a body to look for its polygon, when it is on a table or in a doorway. */
const START_METRES = 1.5;
const ROUNDING_METRES = 1e-3;

/** A cursor that may be only where a walk from one island leads. */
class GoalCursor extends Cursor {
  islands!: Islands;
  from = 0;
  avoided = 0;

  protected mayEnter(polygon: number): boolean {
    return (
      this.islands.leads(this.from, this.islands.of(polygon)) && !hasKind(this.avoided, this.table.ground[polygon])
    );
  }
}

/** What the main thread knows of a mesh for one agent profile. It is a cache, which `refresh` brings up to date. */
export class AgentView {
  /** It is another object whenever the workers must be handed it again. */
  mesh!: AgentMesh;

  private cursor!: AgentCursor;
  private goalCursor!: GoalCursor;
  private islands: Islands | undefined;
  private revision = -1;
  private shapeRevision = -1;
  private portalRevision = -1;

  constructor(
    private readonly surface: MeshSurface,
    private readonly layer: MeshLayer,
    private readonly agent: AgentProfile,
  ) {}

  refresh(portals: readonly Portal[], portalRevision: number): void {
    const { table, revision, shapeRevision } = this.layer.refresh();
    const { costs: rates, avoided } = this.agent.ground;
    const isNew = table !== this.mesh?.table || rates !== this.mesh.rates;
    if (!isNew && revision === this.revision && portalRevision === this.portalRevision) return;
    if (isNew) {
      const [penalties, firstLink] = [
        sharedArray(Float32Array, table.floor.length),
        sharedArray(Int32Array, table.floor.length),
      ];
      this.use({
        floors: this.surface.floors,
        table,
        penalties,
        rates,
        avoided,
        deadEnds: sharedArray(Int32Array, table.floor.length),
        links: new Float64Array(),
        firstLink,
      });
    }
    const hasOpenedOrClosed = this.weigh();
    if (isNew || hasOpenedOrClosed || shapeRevision !== this.shapeRevision || portalRevision !== this.portalRevision) {
      this.link(portals);
      markDeadEnds(this.mesh);
      this.islands = undefined;
    }
    [this.revision, this.shapeRevision, this.portalRevision] = [revision, shapeRevision, portalRevision];
  }

  /** Where a search begins for a body that is at a point. */
  start(from: Point3): MeshPoint | undefined {
    return this.nearest(this.cursor, from, START_METRES + this.margin, FLOOR_REACH_METRES);
  }

  /** The point nearest the goal, and no further from it than `range`, that can be reached from the start. */
  goal(start: MeshPoint, to: Point3, range: number): MeshPoint | undefined {
    const { goalCursor } = this;
    this.islands ??= new Islands(this.mesh);
    goalCursor.islands = this.islands;
    goalCursor.avoided = this.mesh.avoided;
    goalCursor.from = this.islands.of(start.polygon);
    return this.nearest(goalCursor, to, range + ROUNDING_METRES, Math.max(range, FLOOR_REACH_METRES));
  }

  /** How far from a link's end the agent may have to stand. */
  get linkReach(): number {
    return this.surface.floors.radius + BAKING_ERROR_METRES + this.margin;
  }

  /** How many polygons have been looked at since this was last asked. */
  takeWork(): number {
    const work = this.cursor.work + this.goalCursor.work;
    this.cursor.work = this.goalCursor.work = 0;
    return work;
  }

  private get margin(): number {
    return this.layer.radius - this.surface.floors.radius;
  }

  private use(mesh: AgentMesh): void {
    this.mesh = mesh;
    this.cursor = new AgentCursor(mesh);
    this.goalCursor = new GoalCursor(mesh.floors, mesh.table);
  }

  private nearest(cursor: Cursor, { x, y, z }: Point3, reach: number, mostRise: number): MeshPoint | undefined {
    cursor.x = x;
    cursor.y = y;
    cursor.z = z;
    cursor.reach = reach;
    cursor.mostRise = mostRise;
    return cursor.findNearest() ? { polygon: cursor.polygon, x: cursor.x, y: cursor.y } : undefined;
  }

  /** Returns whether any polygon has become open or closed. The number of a polygon that has gone is never used again. */
  private weigh(): boolean {
    const { penalties, rates } = this.mesh;
    const { barrier } = this.surface.fixtures;
    let hasChanged = false;
    for (const [polygon, { fixtures, ground }] of this.layer.special) {
      const penalty = fixtures.reduce(
        (sum, fixture) => sum + costPast(barrier[fixture], this.agent),
        rates[ground] === Infinity ? Infinity : 0,
      );
      hasChanged ||= (penalty === Infinity) !== (penalties[polygon] === Infinity);
      penalties[polygon] = penalty;
    }
    return hasChanged;
  }

  private link(portals: readonly Portal[]): void {
    const { firstLink, links: old } = this.mesh;
    const links: number[] = [];
    for (let link = 0; link < old.length; link += Link.Fields) firstLink[old[link + Link.FromPolygon]] = 0;
    for (const portal of portals) {
      if (portal.ends.some(({ grid }) => grid !== this.surface.index)) continue;
      const ends = portal.ends.map(({ x, y, z = 0 }) =>
        this.nearest(this.cursor, { x, y, z }, this.linkReach, FLOOR_REACH_METRES),
      );
      for (const side of [0, 1]) {
        const [from, to] = [ends[side], ends[1 - side]];
        if (!from || !to || !mayEnter(portal, side, this.agent)) continue;
        const next = firstLink[from.polygon] - 1;
        firstLink[from.polygon] = links.length + 1;
        links.push(from.x, from.y, to.x, to.y, from.polygon, to.polygon, portalCost(portal), portal.serial, next);
      }
    }
    this.cursor.work = 0;
    const isSame = links.length === old.length && links.every((value, at) => value === old[at]);
    if (!isSame) this.use({ ...this.mesh, links: Float64Array.from(links) });
  }
}
