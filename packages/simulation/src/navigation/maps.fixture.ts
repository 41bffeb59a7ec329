import { AgentProfiles, PathQueue, waypointsOf } from "@populace/navigation";

export const LEGEND = {
  n: "WindoorNorth",
  s: "WindoorSouth",
  e: "WindoorEast",
  "=": ["WindoorNorth", "WindoorSouth"],
  c: ["WindoorWest", "WindoorNorth"],
};

const WHOLE = [[0, 0, 1, 1]];
const [NORTH, SOUTH, EAST, WEST] = [
  [0, 0, 1, 0.25],
  [0, 0.75, 1, 1],
  [0.75, 0, 1, 1],
  [0, 0, 0.25, 1],
];
const SHAPES = { ".": [], n: [NORTH], s: [SOUTH], e: [EAST], "=": [NORTH, SOUTH], c: [WEST, NORTH] };

/** A picture in which each tile is one of `odd` with the given chance, and else floor. */
export function randomMap(random, width, height, odd, chance) {
  const tile = () => (random.next() < chance ? random.pick([...odd]) : ".");
  return Array.from({ length: height }, () => Array.from({ length: width }, tile).join(""));
}

export function floorOf(rows) {
  return rows.flatMap((row, y) => [...row].flatMap((tile, x) => (tile === "." ? [[x + 0.5, y + 0.5]] : [])));
}

/** The distance, up to 2, from a point to the nearest solid part of a tile that is not one of `passable`. */
export function clearance(rows, x, y, passable = "") {
  let least = 2;
  for (let tileY = Math.floor(y) - 2; tileY <= y + 2; tileY++) {
    for (let tileX = Math.floor(x) - 2; tileX <= x + 2; tileX++) {
      const tile = rows[tileY]?.[tileX] ?? "~";
      if (tile === "." || passable.includes(tile)) continue;
      for (const [left, top, right, bottom] of SHAPES[tile] ?? WHOLE) {
        const dx = Math.max(tileX + left - x, 0, x - tileX - right);
        const dy = Math.max(tileY + top - y, 0, y - tileY - bottom);
        least = Math.min(least, Math.sqrt(dx * dx + dy * dy));
      }
    }
  }
  return least;
}

/** The least clearance anywhere along a path. */
export function clearanceAlong(rows, points, passable = "", spacing = 0.05) {
  let least = 2;
  for (let i = 1; i < points.length; i++) {
    const [[fromX, fromY], [toX, toY]] = [points[i - 1], points[i]];
    const steps = Math.ceil(Math.hypot(toX - fromX, toY - fromY) / spacing);
    for (let step = 0; step <= steps; step++) {
      least = Math.min(
        least,
        clearance(rows, fromX + ((toX - fromX) * step) / steps, fromY + ((toY - fromY) * step) / steps, passable),
      );
    }
  }
  return least;
}

/** Floods a lattice of eighths of a tile with a disc, knowing nothing of polygons. Returns a test of points. */
export function discFlood(rows, [startX, startY], radius, passable = "") {
  const keyOf = (x, y) => y * 8 * 4096 + x * 8;
  const reached = new Map([[keyOf(startX, startY), true]]);
  const queue = [[startX, startY]];
  for (const [x, y] of queue) {
    for (let way = 0; way < 9; way++) {
      const next = [x + ((way % 3) - 1) / 8, y + (Math.floor(way / 3) - 1) / 8];
      if (reached.has(keyOf(...next))) continue;
      reached.set(keyOf(...next), clearance(rows, ...next, passable) >= radius);
      if (reached.get(keyOf(...next))) queue.push(next);
    }
  }
  return ([x, y]) => reached.get(keyOf(x, y)) === true;
}

/** The cheapest walk in eight directions from one tile centre to every other, never cutting a corner. */
export function gridDistances(rows, [startX, startY]) {
  const isOpen = (x, y) => rows[y]?.[x] === ".";
  const distances = rows.map((row) => Array(row.length).fill(Infinity));
  const queue = [[Math.floor(startX), Math.floor(startY)]];
  distances[queue[0][1]][queue[0][0]] = 0;
  for (const [x, y] of queue) {
    for (let way = 0; way < 9; way++) {
      const [toX, toY] = [x + (way % 3) - 1, y + Math.floor(way / 3) - 1];
      if (!isOpen(toX, toY) || !isOpen(toX, y) || !isOpen(x, toY)) continue;
      const distance = distances[y][x] + Math.hypot(toX - x, toY - y);
      if (distance >= distances[toY][toX] - 1e-9) continue;
      distances[toY][toX] = distance;
      queue.push([toX, toY]);
    }
  }
  return ([x, y]) => distances[Math.floor(y)][Math.floor(x)];
}

/** Puts a request through the queue at once. */
export function answer({ world }, query) {
  const queue = world.use(PathQueue);
  const ticket = queue.submit(query);
  while (!ticket.result) queue.dispatch();
  const { status, path } = ticket.result;
  return { status, length: path?.length, points: path && waypointsOf(path) };
}

/** The path that an entity would be given, from where it stands or from `from`. */
export function pathOf(sim, name, [x, y], { range = 0, partial = false, from } = {}) {
  const query = sim.world.use(AgentProfiles).queryTo(sim.id(name), sim.place([x, y]), range);
  return answer(sim, { ...query, partial, from: from ? { ...query.from, x: from[0], y: from[1] } : query.from });
}
