import { NO_SURFACE, type Place, placeAt, Slab, Store, type World } from "@populace/core";
import type { AgentProfile } from "../../barrier.js";
import { Navigation } from "../../graph/navigation.js";
import { mayEnter, portalCost } from "../../graph/portal-rules.js";
import { hasKind } from "../../grounds/ground-kind.js";
import { type PathQuery, POINT_PORTAL } from "../../paths/path.js";
import { PathQueue } from "../../paths/path-queue.js";
import type { Job, Reached, Router } from "../../paths/router.js";
import { Field, Outcome, Output } from "../../search/path-job.js";
import { Work } from "../../search/work.js";
import { Surfaces } from "../../surfaces.js";
import { heightOn } from "../floors.js";
import { MeshSurface } from "../mesh-surface.js";
import { AgentView } from "./agent-view.js";
import { type Bridge, type Leg, planLegs } from "./itinerary.js";
import { encodeMeshJob, MeshField } from "./job.js";
import { exploreMesh, meshPathKernel } from "./kernel.js";

/** One search of a job, and the link by which it is begun. */
interface Part {
  readonly job: Job;
  readonly isOnMesh: boolean;
  readonly portal: number;
}

/** Answers the path requests that have to do with a mesh. One that goes from surface to surface is several searches, joined. */
export class MeshRouter extends Store implements Router {
  private readonly surfaces = this.reads(Surfaces);
  private readonly navigation = this.reads(Navigation);
  private readonly queue = this.reads(PathQueue);

  work = 0;
  /** By surface, then by agent profile. */
  private views: (AgentView | undefined)[][] = [];
  private isShared = false;
  private surfacesSeen = -1;
  private hasMeshes = false;
  private portalsSeen = -1;
  /** Those between a mesh and another surface. */
  private bridging: Navigation["graph"]["portals"] = [];
  private readonly inputs = new Slab();

  constructor(world: World) {
    super(world);
    this.queue.router = this;
  }

  handles({ from, to }: PathQuery): boolean {
    this.refresh();
    return this.hasMeshes && (this.bridging.length > 0 || this.isMesh(from.surface) || this.isMesh(to.surface));
  }

  endOf(query: PathQuery, range: number): Place | undefined {
    const last = this.legsOf(query, range)?.at(-1);
    return last && this.endOfLeg(last.query);
  }

  prepare(query: PathQuery, range: number, status: Job["status"]): Job | undefined {
    const parts: Part[] = [];
    for (const { query: leg, portal } of this.legsOf(query, range) ?? []) {
      const isOnMesh = this.isMesh(leg.from.surface);
      if (!this.staysOnOneKind(leg)) return undefined;
      const job = isOnMesh ? this.prepareOnMesh(leg, status) : this.queue.prepareOnGrids(leg, leg.range, status);
      if (!job) return undefined;
      parts.push({ job, isOnMesh, portal });
    }
    return parts[0] && { agent: query.agent, status, input: parts[0].job.input, parts };
  }

  run(jobs: readonly Job[], runOnGrids: (jobs: readonly Job[]) => Float64Array[]): Float64Array[] {
    const [onMeshes, onGrids]: [Float64Array[], Job[]] = [[], []];
    const partsOf = (job: Job): readonly Part[] =>
      (job.parts as Part[] | undefined) ?? [{ job, isOnMesh: false, portal: 0 }];
    for (const whole of jobs) {
      for (const { job, isOnMesh } of partsOf(whole)) {
        job.input[Field.IsHurried] = whole.input[Field.IsHurried];
        if (isOnMesh) onMeshes.push(job.input);
        else onGrids.push(job);
      }
    }
    if (!this.isShared)
      this.world.jobs.share(
        meshPathKernel,
        Array.from(this.views, (views) => views && Array.from(views, (view) => view?.mesh)),
      );
    this.isShared = true;
    const fromMeshes = onMeshes.length > 0 ? this.world.jobs.run(meshPathKernel, onMeshes) : [];
    const fromGrids = onGrids.length > 0 ? runOnGrids(onGrids) : [];
    let [mesh, grid] = [0, 0];
    const outputOf = ({ isOnMesh }: Part): Float64Array => (isOnMesh ? fromMeshes[mesh++] : fromGrids[grid++]);
    return jobs
      .map(partsOf)
      .map((parts) => (parts.length === 1 ? outputOf(parts[0]) : joined(parts, parts.map(outputOf))));
  }

  explore({ parts }: Job, onGrids: (job: Job) => Reached[]): Reached[] {
    return (parts as Part[]).flatMap(({ job, isOnMesh }) => {
      if (!isOnMesh) return onGrids(job);
      const view = this.views[job.input[MeshField.Surface]][job.agent.index] as AgentView;
      return exploreMesh(view.mesh, job.input);
    });
  }

  private refresh(): void {
    const { surfaces, navigation } = this;
    if (this.surfacesSeen !== surfaces.revision) {
      this.surfacesSeen = surfaces.revision;
      this.hasMeshes = surfaces.all.some((surface) => surface instanceof MeshSurface);
      this.views = this.views.map((views, index) => (surfaces.all[index] ? views : []));
    }
    if (this.portalsSeen === navigation.portalRevision) return;
    this.portalsSeen = navigation.portalRevision;
    this.bridging = navigation.graph.portals.filter(
      ({ ends: [near, far] }) => near.grid !== far.grid && (this.isMesh(near.grid) || this.isMesh(far.grid)),
    );
  }

  private isMesh(surface: number): boolean {
    return this.surfaces.all[surface] instanceof MeshSurface;
  }

  private legsOf(query: PathQuery, range: number): Leg[] | undefined {
    const whole = range === query.range ? query : { ...query, range };
    if (this.bridging.length === 0 || query.kind === "random") return [{ query: whole, portal: 0 }];
    return planLegs(whole, this.bridgesFor(query.agent), (leg) => this.endOfLeg(leg) !== undefined);
  }

  private bridgesFor(agent: AgentProfile): Bridge[] {
    return this.bridging.flatMap((portal) => {
      const ends = this.navigation.endsOf(portal);
      if (ends.some((end) => hasKind(agent.ground.closed, this.surfaces.groundKindAt(end)))) return [];
      const sides = [0, 1].filter((side) => mayEnter(portal, side, agent));
      return sides.map((side) => ({
        from: ends[side],
        to: ends[1 - side],
        cost: portalCost(portal),
        serial: portal.serial,
      }));
    });
  }

  /** A goal that is on no surface may still be in range of this one. */
  private staysOnOneKind({ from, to }: PathQuery): boolean {
    return (
      to.surface === from.surface ||
      to.surface === NO_SURFACE ||
      !(this.isMesh(from.surface) || this.isMesh(to.surface))
    );
  }

  private endOfLeg(query: PathQuery): Place | undefined {
    const { from, to, range } = query;
    this.work += Work.LocatedCell;
    if (!this.isMesh(from.surface)) return this.staysOnOneKind(query) ? this.queue.endOnGrids(query) : undefined;
    const view = this.viewFor(query);
    const start = this.staysOnOneKind(query) ? view.start(from) : undefined;
    const end = start && view.goal(start, to, range);
    this.work += view.takeWork();
    const { floors, table } = view.mesh;
    return end && placeAt(from.surface, end.x, end.y, heightOn(floors, table.floor[end.polygon], end.x, end.y));
  }

  private prepareOnMesh(query: PathQuery, status: Job["status"]): Job | undefined {
    const view = this.viewFor(query);
    const start = view.start(query.from);
    const goal = start && query.kind === "goal" ? view.goal(start, query.to, query.range) : start;
    this.work += view.takeWork();
    return start && goal && { agent: query.agent, status, input: encodeMeshJob(this.inputs, query, start, goal) };
  }

  private viewFor({ from, agent }: PathQuery): AgentView {
    const surface = this.surfaces.all[from.surface] as MeshSurface;
    this.views[from.surface] ??= [];
    const views = this.views[from.surface];
    const view = views[agent.index] ?? new AgentView(surface, surface.layerFor(agent.clearance), agent);
    const { mesh } = view;
    views[agent.index] = view;
    view.refresh(this.navigation.graph.portals, this.navigation.portalRevision);
    if (view.mesh !== mesh) this.isShared = false;
    return view;
  }
}

function joined(parts: readonly Part[], outputs: readonly Float64Array[]): Float64Array {
  const whole: number[] = [Outcome.Found, 0, 0];
  for (const [index, output] of outputs.entries()) {
    if (whole[Output.Outcome] === Outcome.Found) whole[Output.Outcome] = output[Output.Outcome];
    whole[Output.Work] += output[Output.Work];
    whole[Output.Length] += output[Output.Length];
    for (let at = Output.Points; at < output.length; at++)
      whole.push(at === Output.Points + POINT_PORTAL ? parts[index].portal : output[at]);
  }
  return Float64Array.from(whole);
}
