import { type Area, type DebugView, type Point3, type Shape, type Tone, through, type World } from "@populace/core";
import { type AgentProfile, PathFlag } from "./barrier.js";
import type { Graph, GraphNode } from "./graph/graph.js";
import { NOT_BARE } from "./graph/layer.js";
import { linksFrom, penaltyAt } from "./graph/links.js";
import { Navigation } from "./graph/navigation.js";
import { CRUMBS, type Pattern, type Polygon, polygonAt } from "./graph/polygons.js";
import { boxUnder, CHUNK_TILES, chunkAt, chunkBox, type Grid, tileAt, worldX, worldY } from "./grid/grid.js";
import type { Rectangle } from "./grid/rectangle.js";
import { Terrain } from "./grid/terrain.js";
import { Ground } from "./ground.js";
import { groundViewOf, NO_GROUND_COSTS } from "./grounds/ground-kind.js";
import { meshNeighbours, meshPolygons, meshRevision } from "./mesh/drawing.js";
import type { PathQuery } from "./paths/path.js";
import { PathQueue } from "./paths/path-queue.js";
import type { Job, Reached } from "./paths/router.js";
import { PathFinder } from "./search/path-finder.js";
import { Field, Outcome, Output } from "./search/path-job.js";

/** Links are drawn for a body of ordinary size that can deal with anything. */
const ANYONE: AgentProfile = {
  index: -1,
  clearance: 0.375,
  size: 1,
  flags: PathFlag.Interact | PathFlag.Pry | PathFlag.Smash | PathFlag.Climb | PathFlag.Jump | PathFlag.Swim,
  access: [],
  groundCosts: NO_GROUND_COSTS,
  ground: groundViewOf([], 0, NO_GROUND_COSTS),
  layer: 0,
  tileLayer: 0,
};

function toneOf({ ground, kind, barriers }: Polygon): Tone {
  if (ground !== Ground.Floor) return ground === Ground.Wall ? "blocked" : "void";
  return kind !== undefined || barriers.some(({ door }) => door !== "open") ? "costly" : "free";
}

function inWorld(grid: Grid, x: number, y: number): number[] {
  return [worldX(grid, x, y), worldY(grid, x, y)];
}

function outline(grid: Grid, x: number, y: number, { left, top, right, bottom }: Rectangle): number[] {
  const corners = [left, top, right, top, right, bottom, left, bottom];
  return [0, 2, 4, 6].flatMap((at) => inWorld(grid, x + corners[at], y + corners[at + 1]));
}

function centreOf(graph: Graph, { grid: index, x, y, polygon }: GraphNode): number[] {
  const grid = graph.grids[index] as Grid;
  const { left, top, right, bottom } = graph.patterns[grid.patterns[tileAt(grid, x, y)]].polygons[polygon];
  return inWorld(grid, x + (left + right) / 2, y + (top + bottom) / 2);
}

function* tilesIn(graph: Graph, area: Area): Iterable<[grid: Grid, x: number, y: number, pattern: Pattern]> {
  for (const grid of graph.grids) {
    if (!grid) continue;
    const { left, top, right, bottom } = boxUnder(grid, area);
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) yield [grid, x, y, graph.patterns[grid.patterns[tileAt(grid, x, y)]]];
    }
  }
}

function graphView(
  name: string,
  summary: string,
  draw: (graph: Graph, area: Area, world: World) => Iterable<Shape>,
): DebugView {
  return {
    name,
    group: "pathfinding",
    summary,
    revision: (world) => world.use(Navigation).changes.revision + meshRevision(world),
    draw: (world, area) => draw(world.use(Navigation).graph, area, world),
  };
}

const breadcrumbs = graphView("breadcrumbs", "The 4×4 samples of each tile", function* (graph, area) {
  for (const [grid, x, y, pattern] of tilesIn(graph, area)) {
    const points: number[][] = pattern.polygons.map(() => []);
    for (let crumb = 0; crumb < CRUMBS * CRUMBS; crumb++) {
      const across = ((crumb % CRUMBS) + 0.5) / CRUMBS;
      const down = (Math.floor(crumb / CRUMBS) + 0.5) / CRUMBS;
      points[polygonAt(pattern, across, down)].push(...inWorld(grid, x + across, y + down));
    }
    yield* pattern.polygons.map(
      (polygon, index): Shape => ({ kind: "dots", tone: toneOf(polygon), points: points[index], heights: [grid.z] }),
    );
  }
});

const chunks: DebugView = {
  name: "chunks",
  group: "pathfinding",
  summary: "The chunks that are rebuilt together; dirty ones stand out",
  *draw(world, area) {
    const { grids, dirty } = world.use(Terrain);
    for (const grid of grids) {
      if (!grid) continue;
      const { left, top, right, bottom } = boxUnder(grid, area);
      for (let y = top - (top % CHUNK_TILES); y < bottom; y += CHUNK_TILES) {
        for (let x = left - (left % CHUNK_TILES); x < right; x += CHUNK_TILES) {
          const chunk = chunkAt(grid, x, y);
          const tone = dirty[grid.index].has(chunk) ? "costly" : "info";
          yield { kind: "polygon", tone, points: outline(grid, 0, 0, chunkBox(grid, chunk)), heights: [grid.z] };
        }
      }
    }
  },
};

const polys = graphView(
  "polys",
  "The polygons that breadcrumbs merge into, and those of meshes",
  function* (graph, area, world) {
    yield* meshPolygons(world, area);
    for (const [grid, x, y, { polygons }] of tilesIn(graph, area)) {
      for (const polygon of polygons) {
        if (polygon.ground === Ground.Void) continue;
        yield { kind: "polygon", tone: toneOf(polygon), points: outline(grid, x, y, polygon), heights: [grid.z] };
      }
    }
  },
);

const neighbors = graphView("neighbors", "The links between polygons", function* (graph, area, world) {
  yield* meshNeighbours(world, area);
  for (const [grid, x, y, { polygons }] of tilesIn(graph, area)) {
    const { cells } = graph.layers[grid.index][0];
    const isBare = (atX: number, atY: number): boolean => (cells[tileAt(grid, atX, atY)] & NOT_BARE) === 0;
    for (let polygon = 0; polygon < polygons.length; polygon++) {
      const from = { grid: grid.index, x, y, polygon };
      if (penaltyAt(graph, ANYONE, from) === Infinity) continue;
      const line = (to: GraphNode, tone: Tone): Shape => ({
        kind: "line",
        tone,
        points: [...centreOf(graph, from), ...centreOf(graph, to)],
        heights: [grid.z, (graph.grids[to.grid] as Grid).z],
      });
      if (isBare(x, y) && isBare(x + 1, y)) yield line({ ...from, x: x + 1 }, "free");
      if (isBare(x, y) && isBare(x, y + 1)) yield line({ ...from, y: y + 1 }, "free");
      for (const link of linksFrom(graph, ANYONE, from)) {
        const isForwards = (link.grid - from.grid || link.y - y || link.x - x || link.polygon - polygon) > 0;
        if (isForwards || link.portal?.oneWay) yield line(link, link.portal ? "link" : "costly");
      }
    }
  }
});

const portals = graphView("portals", "The portals and links, docked or not", function* (graph, _area, world) {
  for (const portal of graph.portals) {
    const { id, docked } = portal;
    const [from, to] = world.use(Navigation).endsOf(portal);
    const tone = docked ? "link" : "blocked";
    yield { kind: "line", tone, ...through(from, to) };
    yield { kind: "label", tone, ...through(from), text: docked ? id : `${id} (undocked)` };
  }
});

export const graphViews: readonly DebugView[] = [breadcrumbs, chunks, polys, neighbors, portals];

/** A search of its own for drawing with, so that watching leaves the world's searches alone. */
export class DebugPathFinder {
  readonly finder = new PathFinder();
}

function exploreGrids(world: World, { agent, input }: Job, goal: Point3): Reached[] {
  const navigation = world.use(Navigation);
  const { graph } = navigation;
  const { finder } = world.use(DebugPathFinder);
  finder.share(graph);
  let output = finder.run(input);
  if (output[Output.Outcome] === Outcome.NeedsHierarchy) {
    if (!navigation.hasHierarchy(agent)) navigation.needHierarchy(agent);
    input[Field.HasHierarchy] = 1;
    output = finder.run(input);
  }
  const half = agent.size / 2;
  const reached = finder.reached().map(({ node, cost }): Reached => {
    const grid = graph.grids[node.grid] as Grid;
    const [x, y] = half > 0.5 ? inWorld(grid, node.x + half, node.y + half) : centreOf(graph, node);
    return { x, y, z: grid.z, cost };
  });
  // A clear straight line is taken with no search, and costs its length.
  return reached.length > 0 ? reached : [{ x: goal.x, y: goal.y, z: goal.z, cost: output[Output.Length] }];
}

/** Searches again, and gives a dot for each node reached, shaded by the cost of getting there. */
export function* drawCosts(world: World, query: PathQuery, entity: number): Iterable<Shape> {
  const queue = world.use(PathQueue);
  const job = queue.prepare(query);
  if (!job) return;
  const onGrids = (part: Job): Reached[] => exploreGrids(world, part, query.to);
  const reached = job.parts && queue.router ? queue.router.explore(job, onGrids) : onGrids(job);
  const dearest = reached.reduce((most, { cost }) => Math.max(most, cost), 0);
  for (const point of reached) {
    const value = dearest > 0 ? point.cost / dearest : 1;
    yield { kind: "dots", tone: "costly", ...through(point), entity, text: point.cost.toFixed(1), value };
  }
}
