// Reads a world's stores by reflection, with no help from the code that saves them. Whatever a store holds counts,
// unless it is listed here, so a new feature's state is compared from the day that it is added.

import { Query } from "@populace/core";

/** Stores, and fields of classes, that hold nothing which a later tick depends on. */
const NOT_STATE = new Set(
  [
    // Scratch space, written before it is read.
    "Crowd Passes StandingRoom Intents Rays Npc Collider",
    "Following.busy Following.busyCount Motion.chaseTarget Planner.spare PathQueue.locator PathQueue.ticketTable PathQueue.inputs",
    "Plan.restsUntil HtnBrain.sparePlan EffectLog.replaced",
    "SpotSearch CoverFinder VantageFinder Blasts",
    "Brains.due Brains.current TaskList.culprit ScheduleRun.culprit ActionRun.culprit",
    "ScheduleBrain.unassessed ScheduleBrain.maySelect ScheduleBrain.cleared ScheduleBrain.outcome SubgoalPlanner.brainCount",
    "Overlay Context Search Profit Deliberation Request.brain Request.pursuit",
    // Caches, and tables that follow from the state or the content.
    "Sight Channel.loudest Channel.isSorted Channel.points Factions.fear Factions.peaceful",
    "ScheduleTable Brains.restsUntil Brains.movingSince Brains.watchers Planner.dueAt Planner.cooldowns Planner.rivals Countdowns HostileIndex",
    "MigrationCodecs ActionTable Beliefs Routes Reports Teams.bySide ActionRun.top Team.byId Team.held Team.doorRevision",
    "Economy.calibres HostMovement Hosted.space Hosted.byHostId Hosted.departed Hosted.departedAt RemoteRequests.byNumber",
    "Interactions ComputedKeys SpatialIndex Outlines Domain LoadedContent Spawner Blackboards.keys Blackboards.used LevelsOfDetail.reach Bodies.largest",
    "Factions.side Factions.sideOrder Factions.sides Factions.sideByKey Factions.hostility Factions.friendship Factions.relations",
    "AgentProfiles.cached AgentProfiles.cachedRadius Fixtures.anchored Navigation.rebuilder Navigation.layers",
    "GroundKinds.revision GroundKinds.listeners AgentProfiles.footing Navigation.agentProfileByKey Navigation.reachability Navigation.unshared Navigation.prefetch Lane.likelyServed Navigation.hierarchies Terrain.dirtyTiles ChangeLog.harm",
    "MeshRouter Meshes.revision Meshes.regionRevision Steering.nextZ Surfaces TileGrids TileSenses Overlaps DebugPathFinder Rooms Terrain.layoutRevision Terrain.layoutChangedAt",
    "ChangeLog.graph Doors.closing Steering.nextX Steering.nextY Steering.nextIsPortal",
    "Sounds.nearest Portals LinkQueues.present LinkQueues.yielding",
    // Counters that are only ever compared with a copy of themselves.
    "Navigation.portalRevision Exits.revision Factions.sideRevision",
    // What is kept for people.
    "ScheduleBrain.changes Journal Problems TaskRunner Steering.ended PathQueue.totals Planner.totals SubgoalPlanner.totals",
  ].flatMap((line) => line.split(" ")),
);
const COMPONENT_WORKINGS = new Set(["membership", "columns", "columnByName", "objectColumns"]);
/** A brain's `owner` and its place in its stack say the same. */
const BRAIN_LINKS = new Set(["entity", "parent"]);
const ID_SPAN = 2 ** 20;

/** What is held in more than one way, put in one. */
const ESSENCES = {
  "Blackboards.byKey": (blackboards, keyName) =>
    Array.from(blackboards.world.entities(), (entity) =>
      blackboards.entries(entity).map(([key, value]) => [keyName(key), value]),
    ),
  "HtnBrain.updatedAt": ({ kind, entity, updatedAt }) => kind.brains.countdowns.countedAt[entity] || updatedAt,
  "HtnBrain.nextPlanAt": (brain) => brain.kind.planner.nextPlanOf(brain),
  "Motion.leader": ({ leader }) => leader.map(Math.sign),
  "Motion.blocker": ({ blocker }) => blocker.map(Math.sign),
  "Navigation.graph": ({ graph: { grids, patterns, portals } }) => ({
    portals,
    tiles: grids.map(
      (grid) =>
        grid && Array.from(grid.patterns, (index) => (index < 3 ? index : JSON.stringify(patterns[index].polygons))),
    ),
  }),
  "Terrain.grids": ({ grids }) => grids.map((grid) => grid && { ...grid, patterns: undefined }),
  "ChangeLog.latest": ({ latest }) => latest.map((chunks) => [...chunks].sort(([a], [b]) => a - b)),
  "Lane.waiting": ({ waiting }) => waiting.filter(({ result }) => !result),
  "Script.lines": ({ lines, next }) => lines.slice(next).map(({ time, run }) => [time, run]),
  "Planner.waiting": ({ waiting }) =>
    waiting.flatMap(({ hasEnded, owner, depth }) => (hasEnded ? [] : [[owner, depth]])),
  "Script.next": () => 0,
  "Tiles.legends": ({ legends }) =>
    legends.map((legend) => [...legend].map(([tile, { prototypes }]) => [tile, prototypes])),
  "Plan.effects": ({ effects, nextEffect, effectsEnd }, keyName) =>
    effects.slice(nextEffect, effectsEnd).map((entry, at) => (at % 3 === 1 ? keyName(entry) : entry)),
  "Teams.byName": (teams) => teams.all(),
  ...Object.fromEntries(
    ["enemies", "things", "keys", "vendors", "wares", "doors"].map((index) => [
      `Team.${index}`,
      (team) => team[index].all,
    ]),
  ),
  "Team.rooms": ({ rooms }) => [...rooms].sort(([a], [b]) => a - b),
  "Claims.holders": ({ holders }, _, serialOf) =>
    [...holders].map(([subject, entities]) => [`${subject}`, entities.map(serialOf).sort()]).sort(),
  "RequestQueue.lanes": ({ lanes }) => lanes.flatMap(({ requests }) => [...requests]),
  "Step.bindings": ({ bindings }, keyName) => bindings.map(({ key, value }) => [keyName(key), value]),
  "ActionRun.shadowed": ({ shadowed }, keyName) => shadowed.map(({ key, value }) => [keyName(key), value]),
  "Plan.nextEffect": () => 0,
  "Plan.effectsEnd": () => 0,
  "Decomposition.choices": ({ choices, choiceCount }) => choices.slice(0, choiceCount),
  "Decomposition.tasks": ({ tasks, taskCount }) => tasks.slice(0, taskCount),
  "Decomposition.effectEnds": ({ effectEnds, taskCount }) => effectEnds.slice(0, taskCount),
  "EffectLog.keys": ({ keys, length }, keyName) => keys.slice(0, length).map(keyName),
  "EffectLog.values": ({ values, length }) => values.slice(0, length),
};

/** By `Store.field`: its value as text, free of bitECS ids. */
export function anatomyOf({ world, content }) {
  const stores = new Set(world.stores.all);
  const objectColumns = new Set(world.stores.all.flatMap((store) => store.objectColumns ?? []));
  const entities = Array.from(world.entities());
  const keyName = (key) => content.keys.name(key);

  function fieldsOf(object) {
    const owner = object.constructor.name;
    return Object.keys(object)
      .filter((name) => !NOT_STATE.has(`${owner}.${name}`) && !("has" in object && COMPONENT_WORKINGS.has(name)))
      .filter((name) => !("restsWhileMoving" in object && BRAIN_LINKS.has(name)))
      .sort()
      .map((name) => [
        name,
        plain(ESSENCES[`${owner}.${name}`]?.(object, keyName, (entity) => world.serial[entity]) ?? object[name]),
      ])
      .filter(([, value]) => value !== undefined);
  }

  function plain(value) {
    if (typeof value === "number")
      return Number.isInteger(value) && value >= ID_SPAN && value % ID_SPAN <= world.capacity
        ? `#${Math.floor(value / ID_SPAN)}`
        : `${value + 0}`;
    if (typeof value === "function" || value === world || stores.has(value)) return undefined;
    if (typeof value !== "object" || value === null) return value;
    if (value instanceof Map) return [...value].map(plain);
    if (value instanceof Set) return [...value].map(plain).sort();
    if (value.length === world.capacity + 1 || objectColumns.has(value))
      return entities.map((entity) => plain(value[entity]));
    if (Array.isArray(value) || ArrayBuffer.isView(value)) return Array.from(value, plain);
    // Compiled content is known by where it was written, and a kind of agent by what it is.
    if (value.at?.line) return `${value.label ?? ""}${value.at.line}:${value.at.column}`;
    if ("clearance" in value) return [value.clearance, value.flags, value.access, value.groundCosts];
    return fieldsOf(value);
  }

  // A query follows from its components.
  const compared = [...stores].filter((store) => !(store instanceof Query) && !NOT_STATE.has(store.constructor.name));
  return Object.fromEntries(
    compared.flatMap((store) =>
      fieldsOf(store).map(([name, value]) => [`${store.constructor.name}.${name}`, JSON.stringify(value)]),
    ),
  );
}

/** The fields in which two simulations differ. */
export function differences(one, other) {
  const [a, b] = [anatomyOf(one), anatomyOf(other)];
  return [...new Set([...Object.keys(a), ...Object.keys(b)])].filter((field) => a[field] !== b[field]);
}
