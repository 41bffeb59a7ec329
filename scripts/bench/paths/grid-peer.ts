import PF from "pathfinding";
import type { Point } from "../harness/floor-plan.js";
import { demand } from "../harness/wrong-answer.js";
import { type Course, type CourseSetUp, type Quality, type Query, rate, readCourse } from "./course.js";

const WARM_UP_MS = 300;

/** What a search of the `pathfinding` package leaves on a node. */
interface Visited extends PF.Node {
  opened?: boolean;
  closed?: boolean;
  h?: number;
  parent?: PF.Node;
}

/** The `pathfinding` package's A*. Its manual clones the grid for each query; here only the search is timed. */
class GridPeer {
  private readonly grid: PF.Grid;
  private readonly finder = new PF.AStarFinder({
    diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles,
    heuristic: PF.Heuristic.octile,
  });
  private paths: Point[][] = [];
  private searchMs = 0;

  constructor(private readonly course: Course) {
    this.grid = new PF.Grid(course.plan.rows.map((row) => Array.from(row, (tile) => +(tile === "#"))));
    for (let at = 0; this.searchMs < WARM_UP_MS; at++) this.search(course.queries[at % course.queries.length]);
  }

  queriesPerSecond(leastMs: number): number {
    let answered = 0;
    for (this.searchMs = 0; this.searchMs < leastMs; answered += this.paths.length) {
      this.paths = this.course.queries.map((query) => this.search(query));
    }
    return (answered / this.searchMs) * 1000;
  }

  /** Of the latest paths. */
  quality(): Quality {
    const quality = rate(this.course.queries, this.paths);
    demand(quality.found === this.paths.length && quality.worstLength < 1.001, "a path is missing or not the shortest");
    return quality;
  }

  private search({ from, to }: Query): Point[] {
    this.reset();
    const start = performance.now();
    const path = this.finder.findPath(from[0] | 0, from[1] | 0, to[0] | 0, to[1] | 0, this.grid);
    this.searchMs += performance.now() - start;
    return path.map(([x, y]) => [x + 0.5, y + 0.5]);
  }

  private reset(): void {
    const { grid } = this;
    for (let y = 0; y < grid.height; y++) {
      for (let x = 0; x < grid.width; x++) {
        const node: Visited = grid.getNodeAt(x, y);
        if (!node.opened) continue;
        node.opened = false;
        node.closed = false;
        node.h = 0;
        node.parent = undefined;
      }
    }
  }
}

export function enter(setUp: CourseSetUp): GridPeer {
  return new GridPeer(readCourse(setUp));
}
