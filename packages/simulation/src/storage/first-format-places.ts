// 0.1.0 kept a location as a bare x and y, and looked for its grid each time that it was used.
import { subjectOf } from "@populace/behavior";
import { NO_SURFACE, type Place, placeAt, type StoredComponent, type WorldState } from "@populace/core";
import { storedGridsAt } from "@populace/navigation";

type Stored = Readonly<Record<string, unknown>>;

/** An x and a y in these are in tile coordinates, or are a game's own data. */
const WITHOUT_PLACES = ["navigation", "operatorRuns", "remoteRequests"];

/** The components that gain a column: its name, and those of the point that it is for. */
const SURFACE_COLUMNS = {
  steering: ["goalSurface", "goalX", "goalY"],
  journeys: ["legSurface", "legX", "legY"],
  pathRequests: ["toSurface", "toX", "toY"],
  origins: ["surface", "x", "y"],
};

/** The subject of a barred action, if less than 0, packed a tile's x and y with this many values for each. */
const SUBJECT_SPAN = 2 ** 24;

/** How far above the floor things fly in a flat world. */
const FLIGHT_METRES = 1.5;

/** A column in which every value is 0 is not stored. */
function read(component: StoredComponent, column: string, row: number): number {
  return (component[column] as ArrayLike<number> | undefined)?.[row] ?? 0;
}

/** They were a flat list of x, y and radius. */
function blockingBodiesOf(plugs: readonly number[], surface: number): (Place & { radius: number })[] {
  return plugs.flatMap((x, at) => (at % 3 === 0 ? { surface, x, y: plugs[at + 1], z: 0, radius: plugs[at + 2] } : []));
}

interface StoredPaths {
  readonly points: ArrayLike<number>;
  readonly end: ArrayLike<number>;
}

/** Each point of a path had four numbers. The fifth is its height. */
function withHeights(paths: StoredPaths): StoredPaths {
  const points = new Float64Array((paths.points.length / 4) * 5);
  for (let at = 0; at < paths.points.length; at++) points[at + (at >> 2)] = paths.points[at];
  return { ...paths, points, end: Int32Array.from(paths.end, (end) => (end / 4) * 5) };
}

/**
 * Gives each point the grid that it lies on. One that lies on several gets none, and so belongs to the grid of whichever
 * NPC reads it.
 */
export function upgradePlaces(state: WorldState): WorldState {
  const grids = (state.sections.grids ?? []) as Parameters<typeof storedGridsAt>[0];

  function locate(x: number, y: number): Place {
    const found = storedGridsAt(grids, x, y);
    return placeAt(found.length === 1 ? found[0] : NO_SURFACE, x, y, 0);
  }

  function upgradeSubject(subject: number): number {
    const middleOf = (packed: number) => packed - SUBJECT_SPAN / 2 + 0.5;
    return subjectOf(locate(middleOf(Math.floor(-subject / SUBJECT_SPAN)), middleOf(-subject % SUBJECT_SPAN)));
  }

  /** Points are in blackboard values wherever a brain keeps those, and in sounds, facts, shots and the like. */
  function withSurfaces(value: unknown): unknown {
    if (Array.isArray(value)) return value.map(withSurfaces);
    if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return value;
    const fields = Object.fromEntries(Object.entries(value).map(([name, field]) => [name, withSurfaces(field)]));
    const { subject } = fields;
    if ("isGoal" in fields && typeof subject === "number" && subject < 0)
      return { ...fields, subject: upgradeSubject(subject) };
    // A fact leaves out the fields that are 0.
    const { x, y } = "reporter" in fields ? { x: 0, y: 0, ...fields } : fields;
    if (typeof x !== "number" || typeof y !== "number") return fields;
    const { surface } = locate(x, y);
    if (surface === 0 && "reporter" in fields) return fields;
    return {
      surface,
      ...("directionX" in fields && { aimSurface: surface, directionZ: 0, height: FLIGHT_METRES }),
      ...("thrower" in fields && { droop: 0 }),
      ...fields,
      ...(!("reporter" in fields) && { z: 0 }),
    };
  }

  function upgradeRequest({ grid, fromX, fromY, toX, toY, goalGrid, plugs, ...rest }: Stored): Stored {
    const to = locate(toX as number, toY as number);
    return {
      ...rest,
      from: { surface: grid, x: fromX, y: fromY, z: 0 },
      // A request whose goal's grid has been removed is still to be cancelled.
      to: grids[goalGrid as number] === null ? { ...to, surface: goalGrid } : to,
      blockingBodies: plugs ? blockingBodiesOf(plugs as number[], grid as number) : undefined,
    };
  }

  const sections = Object.fromEntries(
    Object.entries(state.sections).map(([name, part]) => [
      name,
      WITHOUT_PLACES.includes(name) ? part : withSurfaces(part),
    ]),
  );
  const components = sections as Record<string, StoredComponent | undefined>;
  for (const [name, [column, x, y]] of Object.entries(SURFACE_COLUMNS)) {
    const stored = components[name];
    if (!stored) continue;
    const surfaces = Array.from(stored.id, (_, row) => locate(read(stored, x, row), read(stored, y, row)).surface);
    if (surfaces.some((surface) => surface !== 0)) components[name] = { ...stored, [column]: surfaces };
  }
  const { steering, transforms } = components;
  if (steering?.plugs && transforms) {
    const { plugs, ...others } = steering;
    const ids = Array.from(transforms.id);
    const blockingBodies = (plugs as (number[] | null)[]).map(
      (own, row) => own && blockingBodiesOf(own, read(transforms, "grid", ids.indexOf(steering.id[row]))),
    );
    components.steering = { ...others, blockingBodies };
  }
  if (sections.exits)
    sections.exits = (sections.exits as { from: [number, number] }[]).map((exit) => ({
      ...exit,
      surface: locate(...exit.from).surface,
    }));
  const { pathRequests, ...others } = state.shared;
  const tables = others.paths ? { ...others, paths: withHeights(others.paths as StoredPaths) } : others;
  const requests = pathRequests ? { pathRequests: (pathRequests as Stored[]).map(upgradeRequest) } : {};
  return { ...state, sections, shared: { ...(withSurfaces(tables) as Stored), ...requests } };
}
