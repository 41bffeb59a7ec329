import type { CellCosts } from "../graph/cell-costs.js";
import type { Endpoint, Graph, GraphNode, Layer, Portal } from "../graph/graph.js";
import { type Link, splitPattern } from "../graph/links.js";
import { tileAt, worldX, worldY } from "../grid/grid.js";
import { POINT_FIELDS } from "../paths/path.js";
import { doubled } from "./open-list.js";
import { Polyline } from "./polyline.js";
import { LINKED, STEPPED } from "./search.js";
import type { SearchNodes } from "./search-nodes.js";

/** Turns a finished search into a smooth path. */
export class Route {
  /** The part of the path that is being gathered, which lies on one grid. */
  readonly leg: Polyline = new Polyline();
  /** The finished legs, as in a `Path`. Only the first `size` numbers count. */
  points: Float64Array = new Float64Array(1024);
  size = 0;
  length = 0;
  /** Whether it takes a one-way link. */
  isOneWay = false;

  private readonly chain: number[] = [];
  private tiles!: Layer;
  private portal = 0;
  private graph!: Graph;
  private costs!: CellCosts;
  private radius = 0;

  begin(graph: Graph, costs: CellCosts, radius: number, start: Endpoint): void {
    this.graph = graph;
    this.costs = costs;
    this.radius = radius;
    this.size = 0;
    this.length = 0;
    this.isOneWay = false;
    this.startLeg(start.grid, 0, start.pointX, start.pointY);
  }

  /** Whether a goal on the start's grid can be walked to in one line. */
  leadsStraightTo(goal: Endpoint): boolean {
    return this.leg.sees(this.tiles, this.radius, 0, goal.pointX, goal.pointY);
  }

  follow(nodes: SearchNodes, last: number, size: number): void {
    const { chain } = this;
    let count = 0;
    for (let node = last; node >= 0; node = nodes.parent[node]) chain[count++] = node;
    const half = size / 2;
    for (let i = count - 2; i >= 0; i--) {
      const node = chain[i];
      if (nodes.arrival[node] >= LINKED) {
        this.takeLink(nodes.links[nodes.arrival[node] - LINKED], nodes.nodeAt(chain[i + 1]), size, i === 0);
        continue;
      }
      if (nodes.arrival[node] === STEPPED) {
        if (i > 0) this.leg.add(nodes.x[node] + half, nodes.y[node] + half);
        continue;
      }
      // A jump is diagonal, then straight. The path's two ends lie anywhere in their cells, so the cell next to each
      // stands in for it: going by its own centre could be a step backwards.
      const fromX = nodes.x[chain[i + 1]];
      const fromY = nodes.y[chain[i + 1]];
      const dx = nodes.x[node] - fromX;
      const dy = nodes.y[node] - fromY;
      const diagonal = Math.min(Math.abs(dx), Math.abs(dy));
      const steps = Math.max(Math.abs(dx), Math.abs(dy));
      const final = i === 0 ? steps - 1 : steps;
      if (i === count - 2 && final > 1) this.addStep(fromX + half, fromY + half, dx, dy, 1);
      if (diagonal > 0 && diagonal < final) this.addStep(fromX + half, fromY + half, dx, dy, diagonal);
      if (final > 0) this.addStep(fromX + half, fromY + half, dx, dy, final);
    }
  }

  /** Goes in at one node, and comes out of the portal's end number `side` at the other. */
  crossPortal({ ends, serial, oneWay }: Portal, side: number, from: GraphNode, to: GraphNode, size: number): void {
    const [entry, exit] = [ends[1 - side], ends[side]];
    const half = size / 2;
    this.isOneWay ||= oneWay;
    // A large body may not fit at the very point, but does at the centre of its cell.
    this.leg.add(size > 1 ? from.x + half : entry.x, size > 1 ? from.y + half : entry.y);
    this.endLeg();
    this.startLeg(exit.grid, serial, size > 1 ? to.x + half : exit.x, size > 1 ? to.y + half : exit.y);
  }

  finish(goal: Endpoint): void {
    this.leg.add(goal.pointX, goal.pointY);
    this.endLeg();
  }

  private addStep(x: number, y: number, dx: number, dy: number, step: number): void {
    this.leg.add(x + Math.sign(dx) * Math.min(step, Math.abs(dx)), y + Math.sign(dy) * Math.min(step, Math.abs(dy)));
  }

  private takeLink(link: Link, from: GraphNode, size: number, isLast: boolean): void {
    if (link.portal) this.crossPortal(link.portal, link.exit ?? 0, from, link, size);
    if (link.crossing) this.leg.add(link.crossing[0], link.crossing[1]);
    const split = splitPattern(
      this.graph,
      this.graph.layers[link.grid][this.costs.agent.layer],
      tileAt(this.tiles.grid, link.x, link.y),
    );
    if (!split && !isLast) this.leg.add(link.x + size / 2, link.y + size / 2);
  }

  private startLeg(grid: number, portal: number, x: number, y: number): void {
    this.tiles = this.graph.layers[grid][this.costs.agent.tileLayer];
    this.portal = portal;
    this.leg.count = 0;
    this.leg.add(x, y);
  }

  private endLeg(): void {
    const { leg } = this;
    const { grid } = this.tiles;
    leg.pull(this.tiles, this.costs, this.radius);
    this.length += leg.length();
    while (this.size + leg.count * POINT_FIELDS > this.points.length) this.points = doubled(this.points);
    const { points } = this;
    for (let i = 0; i < leg.count; i++) {
      points[this.size++] = worldX(grid, leg.xs[i], leg.ys[i]);
      points[this.size++] = worldY(grid, leg.xs[i], leg.ys[i]);
      points[this.size++] = grid.index;
      points[this.size++] = i === 0 ? this.portal : 0;
      points[this.size++] = grid.z;
    }
  }
}
