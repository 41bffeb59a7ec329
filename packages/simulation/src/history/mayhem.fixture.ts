import { Diagnostics } from "@populace/content";
import { act, call, compound, entity, schedule, tag, when } from "../authoring.fixture.js";
import { dice, simulate } from "../simulate.fixture.js";

const WIDTH = 40;
const HEIGHT = 22;
const UPPER_WIDTH = 16;
const LEGEND = { "=": "StaffDoor", p: "Pane", "-": "WindoorNorth" };
const GROUNDS = { m: "Mud", "%": "Water", "^": "Lava" };

/** What the built-in prototypes leave out: a search of many ticks, sleepers, grudges, respawns, access and nested brains. */
export const EXTRAS = [
  compound("Ponder", [act("SetFloat", "targetKey: Thoughts"), call("Deeper"), call("Roam")]),
  compound(
    "Deeper",
    {
      when: [when("KeyFloatLess", "key: Thoughts, value: 400")],
      tasks: [act("AddFloat", "targetKey: Thoughts, amount: 1"), call("Deeper")],
    },
    [act("No")],
  ),
  entity("Thinker", "Walker", "HTN, rootTask: Ponder", "Access, tags: [Staff]"),
  compound("Outermost", [act("RunSchedule", "archetype: Grunt, schedule: Nesting")]),
  schedule("Nesting", [
    tag("SetActivityOperator", "activity: Walk"),
    tag("RunScheduleOperator", "archetype: Shambler, schedule: Nested"),
    tag("RunScheduleOperator", `archetype: Grunt, until: [${when("Sensed", "all: [Damage]")}]`),
  ]),
  schedule("Nested", [tag("RunCompoundOperator", "task: Ponder")], "interrupts: [NewEnemy]"),
  entity("Nester", "Walker", "HTN, rootTask: Outermost", "Senses", "NpcFactionMember, factions: [Crew]"),
  entity("Drowsy", "Wanderer", "Sleeper, slowBeyond: 3, sleepBeyond: 6"),
  entity("Watcher", "Wanderer", "Observer"),
  entity(
    "Touchy",
    "Wanderer",
    "NPCRetaliation, attackMemoryLength: 3",
    "NpcFactionMember, factions: [Passive]",
    "Respawn, after: 1",
  ),
  entity("Mourned", "Walker", "Respawn, after: 4"),
  entity("Bat", "Wanderer", "Blackboard, values: { NavFly: true }"),
  entity("Imp", "Wanderer", "GroundCosts, costs: { Lava: 1.5, Mud: avoid }", "GroundImmunity, to: [Lava]"),
  entity("Giant", "Xeno", "Body, radius: 0.7"),
  entity("StaffDoor", "Door", "Door, access: [Staff]"),
  entity("Pane", "Window", "Respawn, after: 1"),
].join("");

let everything = null;

/** Every prototype that can be spawned, so that those of later features are stirred in without a word here. */
function spawnable() {
  if (!everything) {
    const { content } = simulate(".", { yaml: EXTRAS }).simulation;
    everything = content
      .entityIds()
      .filter(
        (id) => !["Fixture", "Ground"].some((name) => content.entity(id, new Diagnostics()).componentNames.has(name)),
      );
  }
  return everything;
}

/** Quick enough to be short cuts, and so much used. */
function linksAmong(rows, { pick }) {
  const floor = rows.flatMap((row, y) => [...row].flatMap((tile, x) => (tile === "." ? [[x + 0.5, y + 0.5, 0]] : [])));
  return Array.from({ length: 8 }, () => ({
    from: pick(floor.slice(0, 300)),
    to: pick(floor.slice(300)),
    seconds: pick([0, 0.3, 1]),
    oneWay: pick([false, true]),
    capacity: pick([1, 3]),
    ...pick([{}, { kind: "jump" }, { needs: "climb" }]),
  }));
}

/**
 * A random world in which a great deal goes on, and a source of random commands for it. With `storeys` it has an upper floor.
 * `mesh` is the OBJ text of a level 20 by 12 m with floors at 0 and 3 m, which is laid below the last row and joined to it.
 */
export function mayhem(seed, { storeys = false, mesh, ...options } = {}) {
  const { next, below, pick } = dice(seed);
  const rows = Array.from({ length: HEIGHT }, (_, y) =>
    Array.from({ length: WIDTH }, (_, x) => {
      if (x % 8 === 7 || y % 8 === 7) return next() < 0.3 ? pick([..."+LLw.=p-"]) : "#";
      // Every other world has a patch of each kind of ground.
      const floor = seed % 2 === 1 && x % 8 < 3 && y % 8 < 4 && y > 8 ? "m%^"[(x >> 3) % 3] : ".";
      return next() < 0.02 ? "t" : floor;
    }).join(""),
  );
  rows[0] = `.${rows[0].slice(1)}`;
  // Most of what happens in a world with heights should happen where they are.
  const area = mesh ? [0, HEIGHT - 4, 20, 17] : [0, 0, storeys ? UPPER_WIDTH + 4 : WIDTH, HEIGHT];
  const along = (axis) => (area[axis] + next() * area[axis + 2]).toFixed(2);
  const point = () => `${along(0)} ${along(1)}${storeys || mesh ? ` ${pick([0, 3])}` : ""}`;
  const spawn = [...spawnable(), "Xeno", "Xeno", "Turret"].map((proto) => ({ proto, count: 1 + below(2), in: area }));
  const someone = () => `#${1 + below(spawn.length * 1.5)}`;
  const command = () =>
    pick([
      () => `goto ${someone()} ${point()}`,
      () => `goto ${someone()} 59.5 1.5`,
      () => `damage ${someone()} ${below(120)}`,
      () => `despawn ${someone()}`,
      () => `spawn ${pick(spawnable())} ${point()}`,
      () => `tile ${point()} "${pick([...(seed % 2 === 1 ? "#.+Lwt_=m%^" : "#.+Lwt_=")])}"`,
      () => `set ${someone()} FollowTarget ${someone()}`,
      () => `set ${someone()} Note${below(3)} ${pick(["1.5", "true", "hello", storeys ? "3,4,3" : "3,4", "null"])}`,
      () => `addnpc ${someone()} Roam`,
      () => `join ${pick(["Player", "Xeno", "Touchy"])}`,
      () => `drive ${someone()} ${pick([-1, 0, 0.5, 1])} ${pick([-1, 0, 3])}`,
      () => `attack ${someone()} ${someone()}`,
      () => `possess ${someone()} ${someone()}`,
      () => `${pick(["halt", "release", "release"])} ${someone()}`,
      () => `say ${someone()} hello`,
      () => `${pick(["dock", "undock"])} link`,
    ])();
  // Enough lie out of every observer's way to be made dormant, however many players there are.
  const sleepers = [
    { proto: "Drowsy", count: 40, in: area },
    { proto: "Drowsy", count: 70, in: [100, 0, 10, 8] },
  ];
  const killing = ["spawn Mourned 58.5 0.5 victim", "damage victim 100", "despawn victim"];
  const world = {
    seed,
    tickRate: pick([30, 30, 20]),
    capacity: 701,
    grids: [
      { id: "annexe", origin: [60, 0], rotation: 90, tiles: "....\n....\n...." },
      { id: "dormitory", origin: [100, 0], tiles: "..........\n".repeat(8) },
    ],
    portals: [{ id: "link", from: [0.5, 0.5, 0], to: [58.5, 2.5] }],
    spawn: [...spawn, ...(seed % 4 === 0 ? sleepers : [])],
    script: [
      ...killing.map((run) => ({ time: 0, run })),
      ...Array.from({ length: 8 }, (_, n) => ({ time: n, run: `tile ${point()} .` })),
    ],
  };
  const legend = { ...LEGEND, ...(seed % 2 === 1 && GROUNDS) };
  world.links = linksAmong(rows, dice(seed + 1000));
  if (storeys) {
    const upper = rows.toReversed().map((row) => `.${row.slice(1, UPPER_WIDTH).replaceAll("t", "~")}`);
    world.grids.push({ id: "upper", origin: [0, 0, 3], tiles: upper.join("\n"), legend });
    world.portals.push({ id: "stairs", from: [0.5, 0.5, 0], to: [0.5, 4.5, 3] });
    world.links.push({ id: "ladder", from: [0.5, 0.5, 0], to: [0.5, 9.5, 3], seconds: 1.5 });
  }
  if (mesh) {
    rows[HEIGHT - 1] = `.${rows[HEIGHT - 1].slice(1)}`;
    world.meshes = [{ id: "level", file: "level.obj", origin: [0, HEIGHT + 1], links: { drop: 4 } }];
    world.links.push({ id: "ladder", from: [10, HEIGHT + 9, 0], to: [13, HEIGHT + 9, 3], seconds: 1.5 });
    world.script.push({ time: 1, run: `region bog ${pick(["Mud", "Lava"])} 3 ${HEIGHT + 5} 3 3` });
    world.portals.push({ id: "gate", from: [0.5, HEIGHT - 0.5, 0], to: [1, HEIGHT + 6, 0] });
    world.spawn.push(
      ...["Door", "Table", "Pane"].map((proto, n) => ({ proto, at: [14 + 2 * n, HEIGHT + 6, 3 * (n % 2)] })),
    );
  }
  const files = mesh && { "level.obj": mesh };
  const story = simulate(rows.join("\n"), { yaml: EXTRAS, legend, world, files, ...options });
  return Object.assign(story, { command, chance: next, below });
}
