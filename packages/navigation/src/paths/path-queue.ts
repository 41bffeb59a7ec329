import {
  gap,
  type Loading,
  NO_SURFACE,
  Overlaps,
  type Place,
  type Saving,
  Slab,
  Store,
  WorkBudget,
} from "@populace/core";
import type { Endpoint } from "../graph/graph.js";
import { Navigation } from "../graph/navigation.js";
import { type Grid, placeOn } from "../grid/grid.js";
import { Locator } from "../search/locator.js";
import { encodeJob, pathKernel } from "../search/path-finder.js";
import { Surfaces } from "../surfaces.js";
import type { PathQuery, PathResult, PathTicket } from "./path.js";
import { TICKETS } from "./stored-paths.js";

/** Work allowed each second. It grows with the population, so that a larger world does not wait longer. */
const BASE_WORK_PER_SECOND = 4_000_000;
const WORK_PER_ENTITY_SECOND = 1_000;
/** Guesses at a job's work, by which a batch is sized before any of it is run. */
const GUESS_PER_JOB = 200;
const GUESS_PER_METRE = 20;
/** However wrong the guesses, the budget is looked at again after this many jobs. */
const LARGEST_BATCH = 256;
/** How far from its goal a partial path may end. */
const PARTIAL_METRES = 256;

const UNREACHABLE: PathResult = { status: "unreachable" };
const CANCELLED: PathResult = { status: "cancelled" };

interface StoredQueue {
  readonly credit: number;
  readonly waiting: readonly number[];
}

interface Job {
  readonly ticket: PathTicket;
  readonly status: "found" | "partial";
  readonly input: Float64Array;
}

/**
 * Requests wait here for the next update, in order. They are then searched in parallel, and their results handed
 * out together, before anything else in the tick runs.
 */
export class PathQueue extends Store {
  override readonly savedAs = "pathQueue";
  private readonly navigation = this.reads(Navigation);
  private readonly surfaces = this.reads(Surfaces);

  /** Totals so far, and the longest that any request has waited, in ticks. */
  readonly totals = { answered: 0, searched: 0, work: 0, longestWait: 0 };

  private readonly locator = new Locator(this.navigation.graph, this.reads(Overlaps));
  private readonly inputs = new Slab();
  private readonly budget = new WorkBudget();
  private readonly waiting: PathTicket[] = [];
  /** Hosts' promises. They are a convenience on top of the queue, and no part of the simulation's state. */
  private readonly promised = new Map<PathTicket, (result: PathResult) => void>();

  get depth(): number {
    return this.waiting.length;
  }

  submit(query: PathQuery): PathTicket {
    const ticket = { query: checked(query), submitted: this.world.tick, result: undefined };
    this.waiting.push(ticket);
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
    for (const ticket of this.waiting.splice(0)) this.cancel(ticket);
  }

  /** Whether the request would be found. It takes no search, so it is answered on the spot. */
  isReachable(query: PathQuery): boolean {
    const start = this.locator.start(query);
    return start !== undefined && this.goalOf(query, start, query.range) !== undefined;
  }

  /** Where the path for a request would end, if there is one. This takes no search either. */
  endOf(query: PathQuery): Place | undefined {
    const start = this.locator.start(query);
    const end = start && this.goalOf(query, start, query.range);
    return end && placeOn(this.navigation.graph.grids[end.grid] as Grid, end.pointX, end.pointY);
  }

  /** The answer that a request would get, found on the spot. Nothing is charged or counted, so it changes no run. */
  preview(query: PathQuery): PathResult {
    const job = this.prepare(query);
    if (!job) return UNREACHABLE;
    this.navigation.share();
    return this.resultOf(query, job.status, this.world.jobs.run(pathKernel, [job.input])[0]);
  }

  /** The job that would answer a request, or undefined if it is unreachable. */
  prepare(query: PathQuery): Omit<Job, "ticket"> | undefined {
    const start = this.locator.start(query);
    if (!start) return undefined;
    const goal = query.kind === "random" ? start : this.goalOf(query, start, query.range);
    if (goal) return { status: "found", input: encodeJob(this.inputs, query, start, goal) };
    const nearest = query.partial ? this.goalOf(query, start, PARTIAL_METRES) : undefined;
    return nearest && { status: "partial", input: encodeJob(this.inputs, query, start, nearest) };
  }

  dispatch(): void {
    const { budget, waiting, world } = this;
    budget.refill((BASE_WORK_PER_SECOND + WORK_PER_ENTITY_SECOND * world.population) * world.dt);
    let next = 0;
    while (next < waiting.length && budget.credit > 0) {
      const batch: Job[] = [];
      for (let guessed = 0; next < waiting.length && batch.length < LARGEST_BATCH && guessed < budget.credit; next++) {
        const job = this.admit(waiting[next]);
        if (!job) continue;
        batch.push(job);
        guessed += guessWork(job.ticket.query);
      }
      this.runBatch(batch);
    }
    waiting.splice(0, next);
  }

  override save(saving: Saving): StoredQueue {
    const waiting = this.waiting.flatMap((ticket) => (ticket.result ? [] : saving.refer(TICKETS, ticket)));
    return { credit: this.budget.credit, waiting };
  }

  override restore({ credit, waiting }: StoredQueue, loading: Loading): void {
    this.budget.credit = credit;
    for (const number of waiting) this.waiting.push(loading.lookUp(TICKETS, number));
  }

  private hasGone(place: Place): boolean {
    return place.surface !== NO_SURFACE && !this.surfaces.of(place);
  }

  private goalOf(query: PathQuery, start: Endpoint, range: number): Endpoint | undefined {
    return this.locator.goal(query, start, this.navigation.reachabilityOf(query.agent), range);
  }

  /** Answers at once what needs no search. */
  private admit(ticket: PathTicket): Job | undefined {
    if (ticket.result) return undefined;
    if (this.hasGone(ticket.query.from) || this.hasGone(ticket.query.to)) {
      this.answer(ticket, CANCELLED);
      return undefined;
    }
    this.locator.work = 0;
    const job = this.prepare(ticket.query);
    this.charge(this.locator.work);
    if (!job) this.answer(ticket, UNREACHABLE);
    return job && { ticket, status: job.status, input: job.input };
  }

  private runBatch(batch: readonly Job[]): void {
    if (batch.length === 0) return;
    this.navigation.share();
    const inputs = batch.map(({ input }) => input);
    const outputs = this.world.jobs.run(pathKernel, inputs);
    batch.forEach(({ ticket, status }, index) => {
      this.totals.searched++;
      this.charge(outputs[index][0]);
      this.answer(ticket, this.resultOf(ticket.query, status, outputs[index]));
    });
  }

  private resultOf({ agent }: PathQuery, status: Job["status"], output: Float64Array): PathResult {
    if (output.length <= 2) return UNREACHABLE;
    // Made at its full length: an array that has grown carries spare room, and paths live long.
    const points = new Array<number>(output.length - 2);
    for (let at = 0; at < points.length; at++) points[at] = output[at + 2];
    return { status, path: { points, length: output[1], agent, revision: this.navigation.changes.revision } };
  }

  private charge(work: number): void {
    this.budget.spend(work);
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

function checked(query: PathQuery): PathQuery {
  const { from, to, range } = query;
  if (Number.isFinite(from.x + from.y + to.x + to.y) && range >= 0) return query;
  throw new RangeError("a path request needs finite coordinates and a range of 0 or more");
}

function guessWork({ kind, from, to, range }: PathQuery): number {
  return GUESS_PER_JOB + GUESS_PER_METRE * (kind === "random" ? range : gap(from, to));
}
