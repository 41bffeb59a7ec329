import { Npc } from "@populace/behavior";
import { Rays } from "@populace/navigation";
import { coverFeature } from "@populace/tactics";
import { describe, expect, test } from "vitest";
import { act, brain, compound, entity, probe } from "../authoring.fixture.js";
import { drawOverlay } from "../overlays.js";
import { dice, room } from "../simulate.fixture.js";

const MEMBER = ["SquadMember", "NpcFactionMember, factions: [Crew]"];

/** N plans the operator against the threat at T, with M as its squadmate. `spot` is what it stored. */
function seek(picture, operator, fields = "", { blackboard, components = [], next = [], before, ...options } = {}) {
  const root = compound("Root", [act(operator, `key: Spot, ${fields}`), ...next, probe("found")], [probe("none")]);
  const rows = picture.trim().split(/\s*[\n/]\s*/);
  const y = rows.findIndex((row) => row.includes("T"));
  const sim = brain(picture, root + entity("Mate", "Walker", ...MEMBER) + entity("Roped", "Dummy", "Airborne"), {
    ...options,
    components: [...MEMBER, ...components],
    blackboard: {
      ...(y >= 0 && { LastKnownPosition: [rows[y].indexOf("T") + 0.5, y + 0.5] }),
      Squad: "a",
      SquadLeader: true,
      ...blackboard,
    },
    cast: { ...(picture.includes("M") && { M: { proto: "Mate", blackboard: { Squad: "a" } } }), ...options.cast },
  });
  before?.(sim);
  sim.until(({ calls }) => calls.length > 0);
  const spot = sim.world.use(Npc).focus(sim.id("N")).blackboard.point(sim.simulation.content.keys.slot("Spot"));
  return Object.assign(sim, { spot: spot && [spot.x, spot.y] });
}

describe("against a search of every tile", () => {
  const [WIDTH, HEIGHT] = [36, 26];

  function randomMap(seed) {
    const { next, below, pick } = dice(seed);
    const clutter = pick([0.002, 0.005, 0.02, 0.1, 0.3]);
    const tiles = Array.from({ length: HEIGHT }, () =>
      Array.from({ length: WIDTH }, () => (next() < clutter ? pick([..."####wt+L~"]) : ".")),
    );
    const places = {};
    for (const letter of "NTM") {
      let [x, y] = [below(WIDTH), below(HEIGHT)];
      while (tiles[y][x] !== ".") [x, y] = [below(WIDTH), below(HEIGHT)];
      tiles[y][x] = letter;
      places[letter] = [x + 0.5, y + 0.5];
    }
    return { tiles, ...places, maxDistance: pick([6, 24.5, 24.5]), minDistance: pick([0, 0, 7]) };
  }

  /** By tile: the walk in fifths of a metre, relaxed until nothing changes. */
  function walksFrom(tiles, [fromX, fromY]) {
    const isBare = (x, y) => /^[.NTM]$/.test(tiles[y]?.[x]);
    const walks = tiles.map((row) => row.map(() => Infinity));
    walks[fromY - 0.5][fromX - 0.5] = 0;
    const changed = [[fromX - 0.5, fromY - 0.5]];
    for (const [x, y] of changed) {
      for (let way = 0; way < 9; way++) {
        const [toX, toY] = [x + (way % 3) - 1, y + Math.floor(way / 3) - 1];
        const isDiagonal = toX !== x && toY !== y;
        const isOpen = isDiagonal
          ? isBare(toX, toY) && isBare(x, toY) && isBare(toX, y)
          : isBare(toX, toY) || tiles[toY]?.[toX] === "+";
        const walk = walks[y][x] + (isDiagonal ? 7 : 5);
        if (!isOpen || walk >= walks[toY][toX]) continue;
        walks[toY][toX] = walk;
        changed.push([toX, toY]);
      }
    }
    return ([x, y]) => walks[y - 0.5][x - 0.5];
  }

  const apart = ([x, y], [toX, toY]) => Math.hypot(toX - x, toY - y);
  const flanks = ([x, y], T) =>
    [0, 0.25, -0.25].map((aside) => [
      x + ((T[1] - y) * aside) / apart([x, y], T),
      y + ((x - T[0]) * aside) / apart([x, y], T),
    ]);

  function compare(operator, fieldsFor, isGood) {
    const outcomes = new Set();
    for (let seed = 1; seed <= 40; seed++) {
      const map = randomMap(seed);
      const { tiles, N, T, maxDistance } = map;
      const sim = seek(
        tiles.map((row) => row.join("")).join("/"),
        operator,
        `maxDistance: ${maxDistance}, ${fieldsFor(map)}`,
        { blackboard: { Radius: 12 }, world: { capacity: 400 } },
      );
      const [mine, theirs] = [walksFrom(tiles, N), walksFrom(tiles, T)];
      const good = tiles
        .flatMap((row, y) => row.flatMap((tile, x) => (/[.NTM]/.test(tile) ? [[x + 0.5, y + 0.5]] : [])))
        .filter(
          (spot) =>
            mine(spot) <= 5 * maxDistance &&
            isGood(spot, { ...map, sim, rays: sim.world.use(Rays), isMine: mine(spot) <= theirs(spot) }),
        );
      const least = Math.min(...good.map(mine));
      if (good.length === 0) expect(sim.spot, `seed ${seed}`).toBeUndefined();
      else
        expect(
          good.filter((spot) => mine(spot) === least),
          `seed ${seed}`,
        ).toContainEqual(sim.spot);
      outcomes.add(good.length === 0 ? "none" : least > 30 ? "far" : "near");
    }
    expect(outcomes.size).toBe(3);
  }

  test("cover is the nearest hidden tile", () => {
    compare(
      "FindCover",
      ({ minDistance }) => `sidestep: false, minDistance: ${minDistance}`,
      (spot, { N, T, M, minDistance, sim, rays, isMine }) =>
        isMine &&
        apart(spot, N) >= minDistance &&
        apart(spot, M) >= 4 &&
        flanks(spot, T).every((at) => !rays.canSee(sim.place(at), sim.place(T))),
    );
  });

  test("cover from a blast is the nearest tile out of its radius", () => {
    compare(
      "FindCover",
      () => "minDistanceKey: Radius",
      (spot, { T, M, isMine }) => isMine && apart(spot, T) >= 12 && apart(spot, M) >= 4,
    );
  });

  test("a vantage is the nearest tile with a clear shot and corridor", () => {
    compare(
      "FindVantage",
      () => "",
      (spot, { T, M, sim, rays }) => {
        const [aimX, aimY, toX, toY] = [T[0] - spot[0], T[1] - spot[1], M[0] - spot[0], M[1] - spot[1]];
        const isInCorridor = aimX * toX + aimY * toY > 0 && Math.abs(aimX * toY - aimY * toX) < 1.5 * apart(spot, T);
        return (
          apart(spot, T) >= 1 &&
          apart(spot, M) >= 1 &&
          !isInCorridor &&
          flanks(spot, T).every((at) => rays.trace(sim.place(T), sim.place(at)) > 1)
        );
      },
    );
  });
});

const YARD = `
  ............
  ............
  T.........N.
  ............
  ........#...
  ........#...
  ............`;

test("a sidestep comes first, and takes it out of sight", () => {
  const sim = seek(YARD, "FindCover", "", {
    next: [act("MoveTo", "targetKey: Spot, rangeKey: MovementRangeClose, removeKeyOnFinish: false")],
  });
  const { x, y } = sim.entity("N");
  expect([sim.spot, sim.world.use(Rays).canSee(sim.place([x, y]), sim.place([0.5, 2.5]))]).toEqual([
    [10.5, 5.5],
    false,
  ]);
});

test("it keeps away from where a squadmate is running", () => {
  const picture = YARD.replace(".", "M");
  expect(seek(picture, "FindCover").spot).toEqual([10.5, 5.5]);
  expect(seek(picture, "FindCover", "", { before: (sim) => sim.run("goto M 10.5 5.5") }).spot).toBeUndefined();
});

test("it can hide from its own position, behind glass from shots, and from a loud sound at a capped distance", () => {
  expect(seek("N..../.#.../.....", "FindCover", "threatKey: OwnerCoordinates").spot).toEqual([2.5, 1.5]);
  expect(seek("T.wN", "FindCover").spot).toBeUndefined();
  expect(seek("T.wN", "FindCover", "mode: Shielded").spot).toEqual([3.5, 0.5]);
  expect(seek(`T.N${".".repeat(20)}`, "FindCover", "minDistanceKey: R", { blackboard: { R: 32 } }).spot).toEqual([
    13.5, 0.5,
  ]);
});

test("a partition is no cover from an enemy on a rope", () => {
  const from = (proto) =>
    seek("T..|N", "FindCover", "", { legend: { "|": "Partition" }, cast: { T: proto }, blackboard: { Enemy: "T" } });
  expect(from("Dummy").spot).toEqual([4.5, 0.5]);
  expect(from("Roped").spot).toBeUndefined();
});

test("a large body is not sent through a gap that it cannot pass", () => {
  const picture = "......#..../T..N......./......#..../......#..../......#....";
  expect(seek(picture, "FindCover").spot).toEqual([7.5, 2.5]);
  expect(seek(picture, "FindCover", "", { components: ["Body, radius: 0.7"] }).spot).toBeUndefined();
});

test("on a turned grid, it finds the far shadow of one pillar", () => {
  const tiles = room(30, 30)
    .split("\n")
    .with(24, `#${".".repeat(14)}#${".".repeat(15)}#`)
    .join("\n");
  const world = { grids: [{ id: "turned", origin: [100, 0], rotation: 90, tiles }] };
  const sim = seek("N", "FindCover", "sidestep: false", {
    world,
    cast: { N: { proto: "Npc", at: [88.5, 15.5], blackboard: { LastKnownPosition: [97.5, 15.5] } } },
  });
  expect(sim.spot).toEqual([74.5, 15.5]);
});

test("the view shows the choice, and neither it nor `why` changes the run", () => {
  const sim = seek(YARD, "FindCover", "", { cast: { T: "Dummy" }, blackboard: { Enemy: "T" } });
  const hash = sim.simulation.hash();
  const { shapes } = drawOverlay(sim.world, coverFeature.views[0], sim.entity("N").id);
  expect(shapes.find(({ tone }) => tone === "chosen").points).toEqual([10.5, 2.5, ...sim.spot]);
  expect(shapes.find(({ tone }) => tone === "danger").points).toContain(4);
  expect(sim.run("why N").simulation.hash()).toBe(hash);
});
