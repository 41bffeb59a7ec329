import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeFrame, diffMaps, encodeFrame, MutableMirror, Roster } from "./index.js";

const EMPTY_MAP = { grids: [], portals: [] };

/** Columns like a world's, which hands a freed slot to the very next entity. */
function crowd(capacity) {
  const floats = () => new Float64Array(capacity);
  const slots = new Set<number>();
  const tasks = [];
  let spawned = 0;
  const world = {
    ...{ id: floats(), x: floats(), y: floats(), z: floats(), facing: floats(), health: floats(), radius: floats() },
    ...{ present: new Uint8Array(capacity), life: new Uint8Array(capacity), names: [], prototypes: [], tasks },
    statusRevision: new Int32Array(capacity),
    hasHeights: () => true,
    members: () => Int32Array.from(slots),
    task: (slot) => tasks[slot],
    glyph: (slot) => (world.life[slot] === 3 ? "%" : "@"),
    anchored: (slot) => world.radius[slot] === 0,
    activity: (slot) => (world.life[slot] === 3 ? "Die" : null),
    altitude: (slot) => world.life[slot],
    solid: (slot) => (world.radius[slot] === 0 ? { grid: "a", area: [slot, 0, 1, 1], climbable: false } : null),
    // Components, and fields within one, come and go.
    components: (slot) => ({
      ...(world.life[slot] > 1 && { Wounds: { depth: world.health[slot], marks: [world.life[slot]] } }),
      ...(world.life[slot] > 1 && tasks[slot] && { Wounds: { depth: null } }),
      ...(world.radius[slot] === 0 && { Rooted: {} }),
    }),
    spawn(x, y) {
      const slot = world.present.indexOf(0);
      slots.add(slot);
      world.id[slot] = ++spawned;
      world.names[slot] = spawned % 2 ? `n${spawned}` : undefined;
      world.prototypes[slot] = `P${spawned % 3}`;
      [world.present[slot], world.x[slot], world.y[slot], world.radius[slot]] = [1, x, y, 0.35];
      [world.health[slot], world.life[slot], tasks[slot]] = [100, 1, null];
    },
    despawn(slot) {
      slots.delete(slot);
      world.present[slot] = 0;
      world.id[slot] = 0;
      world.statusRevision[slot]++;
    },
  };
  return world;
}

/** Gives a crowd a feed of changes, in which one slot in four may move without a touch. It keeps 16 touches. */
function withFeed(world) {
  const log = [];
  const isMoving = (slot) => slot % 4 === 0;
  const seen = [];
  world.changes = {
    touchCount: () => log.length,
    touchedSince: (count) => (log.length - count > 16 ? undefined : Int32Array.from(log.slice(count))),
    moving: () => world.members().filter(isMoving),
  };
  return () => {
    world.present.forEach((present, slot) => {
      const pose = isMoving(slot) || [world.x[slot], world.y[slot], world.z[slot], world.facing[slot]];
      const now = present ? `${world.statusRevision[slot]} ${pose}` : undefined;
      if (now !== seen[slot]) log.push(slot, slot);
      seen[slot] = now;
    });
  };
}

function follow(roster, encoding) {
  const mirror = new MutableMirror();
  let seq = 0;
  const deliver = (message) => {
    const frame = encodeFrame(message, encoding);
    mirror.apply(decodeFrame(frame));
    return frame.length;
  };
  roster.update();
  deliver({ type: "snapshot", seq, tick: 0, tickRate: 30, map: EMPTY_MAP, entities: roster.entities() });
  const sync = () => {
    const { moves, heights, ...rest } = roster.update();
    const packed = { ...(moves && { moves }), ...(heights && { heights }) };
    const movement = encoding === "json" ? { moved: roster.readable(packed) } : packed;
    return deliver({ type: "delta", seq: ++seq, tick: seq, ...rest, ...movement });
  };
  return { mirror, sync };
}

function expectMirrored(mirror, world, view) {
  const inView = (slot) =>
    !view || [world.x[slot], world.y[slot]].every((at, i) => at >= view[i] && at < view[i] + view[i + 2]);
  const slots = [...world.members()].filter(inView);
  expect(new Set(mirror.entities.keys())).toEqual(new Set(slots.map((slot) => world.id[slot])));
  const wrong = slots.filter((slot) => {
    const entity = mirror.entities.get(world.id[slot]);
    return !(
      Math.max(Math.abs(entity.x - world.x[slot]), Math.abs(entity.y - world.y[slot])) <= 1 / 64 &&
      Math.abs(entity.z - world.z[slot]) <= 1 / 64 &&
      Math.cos(entity.facing - world.facing[slot]) >= Math.cos(Math.PI / 255) &&
      entity.name === (world.names[slot] ?? null) &&
      entity.proto === world.prototypes[slot] &&
      entity.health === (world.life[slot] ? world.health[slot] : null) &&
      entity.life === [null, "alive", "critical", "dead"][world.life[slot]] &&
      entity.task === world.task(slot) &&
      entity.glyph === world.glyph(slot) &&
      entity.radius === world.radius[slot] &&
      entity.activity === world.activity(slot) &&
      entity.altitude === world.altitude(slot) &&
      isDeepStrictEqual([entity.solid, entity.components], [world.solid(slot), world.components(slot)]) &&
      entity.anchored === world.anchored(slot)
    );
  });
  expect(wrong).toEqual([]);
}

const within = (limit) => fc.integer({ min: -1000, max: 1000 }).map((n) => (n * limit) / 1000);
const distance = fc.oneof(within(0.2), within(5), within(1e9));
const edit = fc.record({
  kind: fc.constantFrom("spawn", "despawn", "replace", "move", "move", "climb", "turn", "hurt", "task", "anchor"),
  pick: fc.nat(),
  a: distance,
  b: distance,
});

function applyEdit(world, { kind, pick, a, b }) {
  const members = world.members();
  const slot = members[pick % members.length];
  if (kind === "despawn" || kind === "replace") world.despawn(slot);
  if (kind === "spawn" || kind === "replace") world.spawn(a, b);
  if (kind === "move") [world.x[slot], world.y[slot]] = [world.x[slot] + a, world.y[slot] + b];
  if (kind === "move" || kind === "turn") world.facing[slot] = pick % 2 ? b % 100 : world.facing[slot];
  if (kind === "climb" || (kind === "move" && pick % 3 === 0)) world.z[slot] += a;
  if (kind === "hurt") [world.health[slot], world.life[slot]] = [Math.abs(a), pick % 4];
  if (kind === "task") world.tasks[slot] = pick % 3 ? `Task${pick % 3}` : null;
  if (kind === "anchor") world.radius[slot] = pick % 2;
  if (kind === "hurt" || kind === "task" || kind === "anchor") world.statusRevision[slot]++;
}

test.each([
  ["binary", null],
  ["json", null],
  ["binary", [-2, -2, 6, 6]],
  ["json", [-2, -2, 6, 6]],
])("a %s mirror of view %j equals the world after any edits", (encoding, view) => {
  const ticks = fc.array(fc.array(edit, { maxLength: 12 }), { maxLength: 12 });
  fc.assert(
    fc.property(fc.constantFrom(150, 700), ticks, (population, script) => {
      const world = crowd(1000);
      for (let i = 0; i < population; i++) world.spawn((i % 11) - 5, (i % 7) - 3);
      const { mirror, sync } = follow(new Roster(world, view), encoding);
      for (const edits of script) {
        for (const each of edits) applyEdit(world, each);
        sync();
        expectMirrored(mirror, world, view);
      }
    }),
  );
});

test("a roster that follows a feed of changes sends just what one that reads everything sends", () => {
  const ticks = fc.array(fc.tuple(fc.array(edit, { maxLength: 12 }), fc.nat(7)), { maxLength: 12 });
  const property = fc.property(fc.constantFrom(150, 700), ticks, (population, script) => {
    const world = crowd(1000);
    for (let i = 0; i < population; i++) world.spawn((i % 11) - 5, (i % 7) - 3);
    const plain = new Roster({ ...world });
    const logTouches = withFeed(world);
    let fed = new Roster(world);
    for (const [edits, roll] of script) {
      for (const each of edits) applyEdit(world, each);
      logTouches();
      if (roll === 0) fed = fed.clone();
      fed.view = plain.view = roll === 1 ? [-2, -2, 6, 6] : null;
      expect(fed.update()).toEqual(plain.update());
    }
  });
  fc.assert(property, { seed: 1 });
});

test("10,000 walkers, of whom 30% turn and 2% change task, cost under 2 bytes each", () => {
  const world = crowd(10_000);
  for (let i = 0; i < 10_000; i++) world.spawn(i % 100, i / 100);
  const { mirror, sync } = follow(new Roster(world), "binary");
  for (let tick = 1; tick <= 5; tick++) {
    for (let slot = 0; slot < 10_000; slot++) {
      if ((slot + tick) % 10 < 3) world.facing[slot] = slot + tick;
      if ((slot + tick) % 50 === 0) [world.tasks[slot], world.statusRevision[slot]] = ["MoveToOperator", tick];
      world.x[slot] += 0.15 * Math.cos(world.facing[slot]);
      world.y[slot] += 0.15 * Math.sin(world.facing[slot]);
    }
    expect(sync()).toBeLessThan(20_000);
  }
  expectMirrored(mirror, world, null);
});

test("a change of height costs two bytes, and a level floor none", () => {
  const world = crowd(1000);
  for (let i = 0; i < 1000; i++) world.spawn(i, 0);
  world.z.fill(3.2);
  const { mirror, sync } = follow(new Roster(world), "binary");
  const idle = sync();
  expect(idle).toBeLessThan(32);
  world.z.fill(3.1, 500);
  expect(sync() - idle).toBeLessThan(2 * 500 + 16);
  expectMirrored(mirror, world, null);
});

test("idle entities cost nothing, and a creep below one step a tick still adds up", () => {
  const world = crowd(10_000);
  for (let i = 0; i < 10_000; i++) world.spawn(1, 1);
  const { mirror, sync } = follow(new Roster(world), "binary");
  for (let tick = 0; tick < 100; tick++) {
    world.x[5000] += 0.01;
    expect(sync()).toBeLessThan(48);
  }
  expect(mirror.entities.get(5001).x).toBe(2);
});

test("a mirror refuses a delta that is out of order", () => {
  expect(() => new MutableMirror().apply({ type: "delta", seq: 1, tick: 1 })).toThrow("before a snapshot");
  const { mirror } = follow(new Roster(crowd(1)), "binary");
  expect(() => mirror.apply({ type: "delta", seq: 2, tick: 1 })).toThrow("delta 2 came after 0");
});

test("a map edit travels as its row, and a moved grid as all the grids", () => {
  const grid = { id: "a", origin: [0, 0], rotation: 0, width: 2, height: 2, rows: ["..", ".."] };
  const before = { grids: [grid], portals: [] };
  const edited = { grids: [{ ...grid, rows: ["..", ".#"] }], portals: [] };
  const moved = { grids: [{ ...grid, rotation: 90 }], portals: [{ id: "p", from: [0, 0], to: [1, 1], docked: true }] };
  const raised = { grids: [{ ...grid, z: 3 }], portals: [] };
  const meshed = (digest) => ({ ...before, meshes: [{ id: "m", digest, vertices: [], polygons: [] }] });
  expect(diffMaps(meshed("a"), meshed("a"))).toEqual({});
  expect(diffMaps(before, edited)).toEqual({ rows: [{ grid: "a", y: 1, tiles: ".#" }] });
  for (const after of [before, edited, moved, raised, meshed("a")]) {
    const mirror = new MutableMirror();
    mirror.apply({ type: "snapshot", seq: 0, map: before, entities: [] });
    mirror.apply({ type: "delta", seq: 1, ...diffMaps(before, after) });
    expect(mirror.map).toEqual(after);
    mirror.apply({ type: "delta", seq: 2, ...diffMaps(after, meshed("b")) });
    expect(mirror.map).toEqual(meshed("b"));
    mirror.apply({ type: "delta", seq: 3, ...diffMaps(meshed("b"), after) });
    expect(mirror.map).toEqual(after);
  }
});
