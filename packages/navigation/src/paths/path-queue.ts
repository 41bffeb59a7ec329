import { gap, type Loading, NO_SURFACE, Overlaps, type Place, type Saving, Slab, Store } from "@populace/core";
import type { Endpoint } from "../graph/graph.js";
import { Navigation } from "../graph/navigation.js";
import { Fixtures } from "../grid/fixtures.js";
import { type Grid, placeOn } from "../grid/grid.js";
import { Locator } from "../search/locator.js";
import { LONG_SEARCH_WORK, pathKernel, SHORT_SEARCH_WORK } from "../search/path-finder.js";
import { encodeJob, Field, Outcome, Output, SHORT_METRES } from "../search/path-job.js";
import { Surfaces } from "../surfaces.js";
import { Lane, type StoredLane, type TicketTable } from "./lane.js";
import type { PathQuery, PathResult, PathTicket } from "./path.js";
import type { Job, Router } from "./router.js";

/**
 * Work allowed each second. It grows with the population, so that a larger world does not wait longer. The long lane gets less,
 * since a rush keeps it busy for tick after tick.
 */
const SHORT_WORK_PER_SECOND = 4_000_000;
const LONG_WORK_PER_SECOND = 3_000_000;
const WORK_PER_ENTITY_SECOND = 400;
/** How far from its goal a partial path may end. */
const PARTIAL_METRES = 256;

/** Fewer searches than this are not worth waking a worker for. */
const FEWEST_PREFETCHED = 4;

const UNREACHABLE: PathResult = { status: "unreachable" };
const CANCELLED: PathResult = { status: "cancelled" };

/** Its own fields are the short lane's. */
interface StoredQueue extends StoredLane {
  readonly long?: StoredLane;
}

/**
 * Requests wait here for the next update. They are then searched in parallel, and their results handed out together, before
 * anything else in the tick runs. Each starts in the short lane, and moves to the long one if its goal is far or its search
 * turns out long. Each lane keeps its order and has a budget of its own, so neither holds up the other.
 */
export class PathQueue extends Store {
  override readonly savedAs = "pathQueue";
  private readonly navigation = this.reads(Navigation);
  private readonly surfaces = this.reads(Surfaces);
  private readonly fixtures = this.reads(Fixtures);

  /** Totals so far, and the longest that any request has waited, in ticks. */
  readonly totals = { answered: 0, searched: 0, work: 0, longestWait: 0 };

  /** Other stores set these two, so that `createPathfinder` is bundled without meshes and saves. */
  router: Router | undefined;
  ticketTable!: TicketTable;

  private readonly locator = new Locator(this.navigation.graph, this.reads(Overlaps));
  private readonly inputs = new Slab();
  private readonly short = new Lane(SHORT_SEARCH_WORK);
  private readonly long = new Lane(LONG_SEARCH_WORK);
  /** Hosts' promises. They are a convenience on top of the queue, and no part of the simulation's state. */
  private readonly promised = new Map<PathTicket, (result: PathResult) => void>();

  get depth(): number {
    return this.short.waiting.length + this.long.waiting.length;
  }

  submit(query: PathQuery): PathTicket {
    const ticket = { query: checked(query), submitted: this.world.tick, result: undefined };
    this.short.waiting.push(ticket);
    return ticket;
  }

  /** Changes a request that has no answer yet. It keeps its place, so one that is changed in every tick is still answered. */
  amend(ticket: PathTicket, query: PathQuery): void {
    ticket.query = checked(query);
  }

  /** Resolves after the tick that answers it. */
  request(query: PathQuery): Promise<PathResult> {
    return new Promise((resolve) => this.promised.set(this.submit(query), resolve));
  }

  cancel(ticket: PathTicket): void {
    if (!ticket.result) this.answer(ticket, CANCELLED);
  }

  cancelAll(): void {
    for (const { waiting } of [this.long, this.short]) for (const ticket of waiting.splice(0)) this.cancel(ticket);
  }

  /** Whether the request would be found. It takes no search, so it is answered on the spot. */
  isReachable(query: PathQuery): boolean {
    if (this.router?.handles(query)) return this.router.endOf(query, query.range) !== undefined;
    const start = this.locator.start(query);
    return start !== undefined && this.goalOf(query, start, query.range) !== undefined;
  }

  /** Where the path for a request would end, if there is one. This takes no search either. */
  endOf(query: PathQuery): Place | undefined {
    return this.router?.handles(query) ? this.router.endOf(query, query.range) : this.endOnGrids(query);
  }

  endOnGrids(query: PathQuery): Place | undefined {
    const start = this.locator.start(query);
    const end = start && this.goalOf(query, start, query.range);
    return end && placeOn(this.navigation.graph.grids[end.grid] as Grid, end.pointX, end.pointY);
  }

  /** The answer that a request would get, found on the spot. Nothing is charged or counted, so it changes no run. */
  preview(query: PathQuery): PathResult {
    const job = this.prepare(query);
    return job ? this.resultOf(job, this.run([job])[0]) : UNREACHABLE;
  }

  /** The job that would answer a request, or undefined if it is unreachable. */
  prepare(query: PathQuery): Job | undefined {
    const router = this.router?.handles(query) ? this.router : undefined;
    const job = router ? router.prepare(query, query.range, "found") : this.prepareOnGrids(query, query.range, "found");
    if (job || !query.partial) return job;
    return router
      ? router.prepare(query, PARTIAL_METRES, "partial")
      : this.prepareOnGrids(query, PARTIAL_METRES, "partial");
  }

  prepareOnGrids(query: PathQuery, range: number, status: Job["status"]): Job | undefined {
    const start = this.locator.start(query);
    const end = start && query.kind === "goal" ? this.goalOf(query, start, range) : start;
    return start && end && { agent: query.agent, status, input: encodeJob(this.inputs, query, start, end) };
  }

  dispatch(): void {
    const { world } = this;
    const more = WORK_PER_ENTITY_SECOND * (world.population - this.fixtures.count);
    this.navigation.prefetch.collect();
    this.serve(this.short, (SHORT_WORK_PER_SECOND + more) * world.dt);
    this.serve(this.long, (LONG_WORK_PER_SECOND + more) * world.dt);
    this.navigation.prefetch.discard();
  }

  /** Has any workers begin on the searches that the next `dispatch` is likely to make. */
  prefetch(): void {
    const { navigation, short, long, world } = this;
    if (world.jobs.workers === 0 || this.depth < FEWEST_PREFETCHED) return;
    const first = short.waiting.slice(0, short.likelyServed);
    const later = [...long.waiting.slice(0, long.likelyServed), ...first.filter(({ query }) => isFar(query))];
    const tickets: PathTicket[] = [];
    const inputs: Float64Array[] = [];
    const add = (ticket: PathTicket, isHurried: boolean): void => {
      const { result, query } = ticket;
      const job = result || this.hasLostAnEnd(query) || this.router?.handles(query) ? undefined : this.prepare(query);
      if (!job) return;
      job.input[Field.IsHurried] = +isHurried;
      job.input[Field.HasHierarchy] = +navigation.hasHierarchy(job.agent);
      tickets.push(ticket);
      inputs.push(job.input);
    };
    for (const ticket of first) if (!isFar(ticket.query)) add(ticket, true);
    for (const ticket of later.slice(0, long.likelyServed)) add(ticket, false);
    navigation.share();
    navigation.prefetch.begin(tickets, inputs, world.jobs.start(pathKernel, inputs));
  }

  override save(saving: Saving): StoredQueue {
    return { ...this.short.save(saving, this.ticketTable), long: this.long.save(saving, this.ticketTable) };
  }

  override restore(stored: StoredQueue, loading: Loading): void {
    this.short.restore(stored, loading, this.ticketTable);
    if (stored.long) this.long.restore(stored.long, loading, this.ticketTable);
  }

  private hasLostAnEnd({ from, to }: PathQuery): boolean {
    return this.hasGone(from) || this.hasGone(to);
  }

  private hasGone(place: Place): boolean {
    return place.surface !== NO_SURFACE && !this.surfaces.of(place);
  }

  private goalOf(query: PathQuery, start: Endpoint, range: number): Endpoint | undefined {
    return this.locator.goal(query, start, this.navigation.reachabilityOf(query.agent), range);
  }

  private serve(lane: Lane, allowance: number): void {
    const { waiting, budget } = lane;
    budget.refill(allowance);
    const credit = budget.credit;
    let next = 0;
    for (let searched = 0; next < waiting.length && budget.credit > 0; ) {
      const size = lane.batchSize(searched, credit - budget.credit);
      const tickets: PathTicket[] = [];
      const jobs: Job[] = [];
      for (; next < waiting.length && jobs.length < size && budget.credit > 0; next++) {
        const job = this.admit(lane, waiting[next]);
        if (!job) continue;
        tickets.push(waiting[next]);
        jobs.push(job);
      }
      const outputs = this.run(jobs, tickets);
      for (let i = 0; i < jobs.length; i++) this.conclude(lane, tickets[i], jobs[i], outputs[i]);
      searched += jobs.length;
    }
    waiting.splice(0, next);
    lane.noteServed(next);
  }

  /** Deals at once with what needs no search in this lane. */
  private admit(lane: Lane, ticket: PathTicket): Job | undefined {
    const { query } = ticket;
    if (ticket.result) return undefined;
    if (this.hasLostAnEnd(query)) {
      this.answer(ticket, CANCELLED);
      return undefined;
    }
    if (lane === this.short && isFar(query)) {
      this.long.waiting.push(ticket);
      return undefined;
    }
    const { locator, router } = this;
    locator.work = 0;
    if (router) router.work = 0;
    const job = this.prepare(query);
    this.charge(lane, locator.work + (router?.work ?? 0));
    if (job) job.input[Field.IsHurried] = +(lane === this.short);
    else this.answer(ticket, UNREACHABLE);
    return job;
  }

  private run(jobs: readonly Job[], tickets?: readonly PathTicket[]): Float64Array[] {
    const isRouted = this.router && jobs.some(({ parts }) => parts);
    return isRouted
      ? (this.router as Router).run(jobs, (parts) => this.runOnGrids(parts))
      : this.runOnGrids(jobs, tickets);
  }

  /** A job that lacked a hierarchy is run again with it. Only that run counts, so it cannot matter whether there was one. */
  private runOnGrids(jobs: readonly Job[], tickets?: readonly PathTicket[]): Float64Array[] {
    const outputs = this.search(jobs, tickets);
    const lacks = (index: number): boolean => outputs[index][Output.Outcome] === Outcome.NeedsHierarchy;
    for (let first = 0; first < jobs.length; first++) {
      if (!lacks(first)) continue;
      const { agent } = jobs[first];
      const again = [...jobs.keys()].filter((index) => jobs[index].agent === agent && lacks(index));
      this.navigation.needHierarchy(agent);
      for (const [at, output] of this.search(again.map((index) => jobs[index])).entries()) outputs[again[at]] = output;
    }
    return outputs;
  }

  /** With their tickets, jobs may turn out to have been prefetched. */
  private search(jobs: readonly Job[], tickets?: readonly PathTicket[]): Float64Array[] {
    const { navigation } = this;
    for (const { agent, input } of jobs) input[Field.HasHierarchy] = +navigation.hasHierarchy(agent);
    const known = jobs.map(({ input }, at) => tickets && navigation.prefetch.outputFor(tickets[at], input));
    const inputs = jobs.filter((_, at) => !known[at]).map(({ input }) => input);
    if (inputs.length > 0) navigation.share();
    const outputs = inputs.length > 0 ? this.world.jobs.run(pathKernel, inputs) : [];
    let next = 0;
    return known.map((output) => output ?? outputs[next++]);
  }

  private conclude(lane: Lane, ticket: PathTicket, job: Job, output: Float64Array): void {
    this.charge(lane, output[Output.Work]);
    if (output[Output.Outcome] === Outcome.PutOff) {
      this.long.waiting.push(ticket);
      return;
    }
    this.totals.searched++;
    this.answer(ticket, this.resultOf(job, output));
  }

  private resultOf({ agent, status }: Job, output: Float64Array): PathResult {
    if (output[Output.Outcome] !== Outcome.Found) return UNREACHABLE;
    // Made at its full length: an array that has grown carries spare room, and paths live long.
    const points = new Array<number>(output.length - Output.Points);
    for (let at = 0; at < points.length; at++) points[at] = output[at + Output.Points];
    return {
      status,
      path: { points, length: output[Output.Length], agent, revision: this.navigation.changes.revision },
    };
  }

  private charge(lane: Lane, work: number): void {
    lane.budget.spend(work);
    this.totals.work += work;
  }

  private answer(ticket: PathTicket, result: PathResult): void {
    ticket.result = result;
    this.totals.answered++;
    this.totals.longestWait = Math.max(this.totals.longestWait, this.world.tick - ticket.submitted);
    if (this.promised.size === 0) return;
    this.promised.get(ticket)?.(result);
    this.promised.delete(ticket);
  }
}

function isFar({ kind, range, from, to }: PathQuery): boolean {
  return (kind === "random" ? range : gap(from, to)) > SHORT_METRES;
}

function checked(query: PathQuery): PathQuery {
  const { from, to, range } = query;
  if (Number.isFinite(from.x + from.y + to.x + to.y) && range >= 0) return query;
  throw new RangeError("a path request needs finite coordinates and a range of 0 or more");
}
