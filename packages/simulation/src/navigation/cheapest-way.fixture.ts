// An oracle for far paths. It works from the picture of the map, and shares no code with the searches.

/**
 * The cheapest walk from a tile to each other for a square body of `size` tiles, by Dijkstra's algorithm. `tolls` has the tiles
 * other than floor that it can enter, with what each costs. A portal is two tiles, and costs 1 unless it has a `cost`.
 */
export function cheapestWays(rows, [startX, startY], { size = 1, tolls = {}, portals = [] }) {
  const width = rows[0].length;
  const tollOfTile = (x, y) => (rows[y]?.[x] === "." ? 0 : (tolls[rows[y]?.[x]] ?? Infinity));
  const toll = rows.flatMap((row, y) =>
    Array.from(row, (_, x) => {
      const under = Array.from({ length: size * size }, (_, at) =>
        tollOfTile(x + (at % size), y + Math.floor(at / size)),
      );
      return Math.max(...under) / size;
    }),
  );
  const tollAt = (x, y) => (x >= 0 && x < width ? (toll[y * width + x] ?? Infinity) : Infinity);
  const cellOf = ([x, y]) => Math.floor(y) * width + Math.floor(x);
  const exits = portals.flatMap(({ from, to, oneWay, cost = 1 }) => [
    [cellOf(from), cellOf(to), cost],
    ...(oneWay ? [] : [[cellOf(to), cellOf(from), cost]]),
  ]);
  const cost = toll.map(() => Infinity);
  // No step costs less than 1, so a bucket for each whole cost keeps the order.
  const buckets = [];
  const reach = (cell, spent) => {
    if (!(spent < cost[cell] - 1e-9)) return;
    cost[cell] = spent;
    buckets[Math.floor(spent)] ??= [];
    buckets[Math.floor(spent)].push(cell);
  };
  reach(cellOf([startX, startY]), 0);
  for (const bucket of buckets) {
    for (const cell of bucket ?? []) {
      const [x, y] = [cell % width, Math.floor(cell / width)];
      for (let way = 0; way < 9; way++) {
        const [toX, toY] = [x + (way % 3) - 1, y + Math.floor(way / 3) - 1];
        const isDiagonal = toX !== x && toY !== y;
        if (isDiagonal && tollAt(x, y) + tollAt(toX, y) + tollAt(x, toY) + tollAt(toX, toY) > 0) continue;
        reach(toY * width + toX, cost[cell] + (isDiagonal ? Math.SQRT2 : 1) + tollAt(toX, toY));
      }
      for (const [entry, exit, fare] of exits) if (entry === cell) reach(exit, cost[cell] + fare + toll[exit]);
    }
  }
  return (point) => cost[cellOf(point)];
}

/**
 * The same for a small body on open ground, by Bellman and Ford's algorithm. `rates` has what a metre costs on each tile other
 * than floor that it can enter. A step costs the mean of its two tiles, and cuts the corner of none that it cannot enter.
 */
export function cheapestOverGround(rows, [startX, startY], rates) {
  const rateAt = (x, y) => (rows[y]?.[x] === "." ? 1 : (rates[rows[y]?.[x]] ?? Infinity));
  const cost = rows.map((row) => Array.from(row, () => Infinity));
  cost[startY | 0][startX | 0] = 0;
  const waiting = [[startX | 0, startY | 0]];
  for (const [x, y] of waiting) {
    for (let way = 0; way < 9; way++) {
      const [toX, toY] = [x + (way % 3) - 1, y + Math.floor(way / 3) - 1];
      if (rateAt(toX, y) + rateAt(x, toY) + rateAt(toX, toY) === Infinity) continue;
      const spent = cost[y][x] + (Math.hypot(toX - x, toY - y) * (rateAt(x, y) + rateAt(toX, toY))) / 2;
      if (spent >= cost[toY][toX] - 1e-9) continue;
      cost[toY][toX] = spent;
      waiting.push([toX, toY]);
    }
  }
  return ([x, y]) => cost[y | 0][x | 0];
}

/** Rooms of uneven sizes, whose walls have gaps and the given kinds of door, with litter on their floors. */
export function randomRooms(random, width, height, { doors, doorWidth = 1, litter, chance }) {
  const tiles = Array.from({ length: height }, () =>
    Array.from({ length: width }, () => (random.next() < chance ? random.pick([...litter]) : ".")),
  );
  const wallsAlong = (length) => {
    const walls = [-1];
    while (walls.at(-1) < length - 30) walls.push(walls.at(-1) + 7 + random.below(18));
    return [...walls, length];
  };
  const build = (walls, crossWalls, put) => {
    for (const wall of walls.slice(1, -1)) {
      for (let room = 1; room < crossWalls.length; room++) {
        const [first, end] = [crossWalls[room - 1] + 1, crossWalls[room]];
        const [door, at] = [random.pick([...doors]), first + random.below(end - first - doorWidth)];
        for (let along = Math.max(0, first - 1); along < end; along++)
          put(wall, along, along >= at && along < at + doorWidth ? door : "#");
      }
    }
  };
  const [columns, rows] = [wallsAlong(width), wallsAlong(height)];
  build(columns, rows, (x, y, tile) => tiles[y].splice(x, 1, tile));
  build(rows, columns, (y, x, tile) => tiles[y].splice(x, 1, tile));
  return tiles;
}
