import { DEFAULT_RADIUS } from "@populace/core";
import type { PathQuery } from "@populace/navigation";
import { Dice } from "../harness/dice.js";
import { FloorPlan, type Point } from "../harness/floor-plan.js";
import { openGenerated } from "../harness/generated-world.js";
import { ratePerSecond } from "../harness/rounds.js";
import { median } from "../harness/statistics.js";
import { demand } from "../harness/wrong-answer.js";
import { type Course, type CourseSetUp, checkClearance, type Quality, rate, readCourse } from "./course.js";
import { Navigator, pathsOf } from "./navigator.js";

const WARM_UP_MS = 300;
const EDITED_SPOTS = 40;
const QUERIES_AN_EDIT = 10;

/** A query's cost, in the units of the path budget and in time. */
export interface Cost {
  readonly work: number;
  readonly microseconds: number;
}

class Searcher {
  private readonly requests: readonly PathQuery[];
  /** Floor that may be walled up for a while. No query starts or ends there. */
  private readonly spots: readonly Point[];
  private edits = 0;

  constructor(
    private readonly course: Course,
    private readonly navigator: Navigator,
    private readonly readyMs: number,
  ) {
    const { plan, queries } = course;
    const ends = new Set(queries.flatMap(({ from, to }) => [String(from), String(to)]));
    const isBare = ([x, y]: Point): boolean => plan.rows[Math.floor(y)][Math.floor(x)] === ".";
    this.requests = queries.map(({ from, to }) => navigator.request(from, to));
    this.spots = plan.scatter(EDITED_SPOTS, new Dice(4)).filter((spot) => !ends.has(String(spot)) && isBare(spot));
    this.queriesPerSecond(WARM_UP_MS);
  }

  queriesPerSecond(leastMs: number): number {
    return ratePerSecond(leastMs, () => this.navigator.answer(this.requests).length);
  }

  /** The edits are timed too: a tile is walled up, ten queries follow, it is cleared, and ten more follow. */
  queriesPerSecondWhileEditing(leastMs: number): number {
    const { navigator, requests, spots } = this;
    return ratePerSecond(leastMs, () => {
      for (let first = 0; first < requests.length; first += QUERIES_AN_EDIT) {
        navigator.edit(spots[(this.edits >> 1) % spots.length], this.edits++ % 2 === 0 ? "#" : ".");
        navigator.answer(requests.slice(first, first + QUERIES_AN_EDIT));
      }
      return requests.length;
    });
  }

  /** `editMs` is the median of changing a tile, rebuilding, and asking whether a goal can be reached. */
  upkeep(): { readyMs: number; editMs: number } {
    const { navigator, requests } = this;
    this.clearSpots();
    const editMs = this.spots.flatMap((spot) =>
      ["#", "."].map((character) => {
        const start = performance.now();
        navigator.edit(spot, character);
        navigator.queue.isReachable(requests[requests.length - 1]);
        return performance.now() - start;
      }),
    );
    return { readyMs: this.readyMs, editMs: median(editMs) };
  }

  /** The median of changing a tile, rebuilding, and answering the last query, which brings the hierarchy up to date. */
  editAndSearchMs(): number {
    const { navigator, requests } = this;
    const times = this.spots.flatMap((spot) =>
      ["#", "."].map((character) => {
        const start = performance.now();
        navigator.edit(spot, character);
        navigator.answer(requests.slice(-1));
        return performance.now() - start;
      }),
    );
    return median(times);
  }

  meanCost(): Cost {
    return this.costOf(this.requests);
  }

  /** Walls in the goal of the last query, and compares asking for it then with the average query. */
  unreachable(): { reachable: Cost; unreachable: Cost } {
    const { navigator, course } = this;
    this.clearSpots();
    const reachable = this.costOf(this.requests);
    const [x, y] = course.queries[course.queries.length - 1].to;
    const ring = [-1, 0, 1]
      .flatMap((dy) => [-1, 0, 1].map((dx): Point => [x + dx, y + dy]))
      .filter((at) => (at[0] !== x || at[1] !== y) && !course.plan.isWall(...at));
    const outside = course.queries.filter(({ from }) => Math.hypot(from[0] - x, from[1] - y) >= 2);
    const requests = outside.map(({ from }) => navigator.request(from, [x, y]));
    for (const at of ring) navigator.edit(at, "#");
    const refused = navigator.answer(requests).every(({ result }) => result?.status === "unreachable");
    demand(refused, "a path was found to a goal that is walled in");
    const unreachable = this.costOf(requests);
    for (const at of ring) navigator.edit(at, ".");
    return { reachable, unreachable };
  }

  /** Checks the paths with the edited spots walled up, and then with the map as it was. */
  qualityAfterEdits(): Quality {
    const rows = this.course.plan.rows.map((row) => [...row]);
    for (const [x, y] of this.spots) {
      rows[Math.floor(y)][Math.floor(x)] = "#";
      this.navigator.edit([x, y], "#");
    }
    const edited = new FloorPlan(rows.map((row) => row.join("")));
    checkClearance(edited, pathsOf(this.navigator.answer(this.requests)), DEFAULT_RADIUS);
    this.clearSpots();
    return this.quality();
  }

  quality(): Quality {
    const { plan, queries } = this.course;
    const paths = pathsOf(this.navigator.answer(this.requests));
    const quality = rate(queries, paths);
    demand(quality.found === queries.length, `only ${quality.found} of ${queries.length} paths reach their goal`);
    checkClearance(plan, paths, DEFAULT_RADIUS);
    return quality;
  }

  private clearSpots(): void {
    for (const spot of this.spots) this.navigator.edit(spot, ".");
  }

  private costOf(requests: readonly PathQuery[]): Cost {
    const { navigator } = this;
    const before = navigator.queue.totals.work;
    navigator.answer(requests);
    const work = (navigator.queue.totals.work - before) / requests.length;
    return { work, microseconds: 1e6 / ratePerSecond(WARM_UP_MS / 10, () => navigator.answer(requests).length) };
  }
}

/** A map is ready when its files have been opened and its first and last queries answered, all in a cold process. */
export async function enter(setUp: CourseSetUp): Promise<Searcher> {
  const course = readCourse(setUp);
  const { plan, queries } = course;
  const start = performance.now();
  const navigator = new Navigator(await openGenerated({ plan, workers: 0 }));
  navigator.answer([queries[0], queries[queries.length - 1]].map(({ from, to }) => navigator.request(from, to)));
  return new Searcher(course, navigator, performance.now() - start);
}
