import { DEFAULT_RADIUS, MAX_RADIUS, type World } from "@populace/core";
import { Collider, Navigation, PathFlag, PathQueue, Terrain, waypointsOf } from "@populace/navigation";
import type { Point, Space } from "./space.js";
import { finite, listOfText, only, UsageError } from "./usage-error.js";

export interface PathOptions {
  /** Of the body. By default 0.35 of a tile. */
  readonly radius?: number;
  /** What it can do on the way. By default it opens doors. */
  readonly can?: readonly ("open" | "pry" | "smash" | "climb")[];
  readonly access?: readonly string[];
}

export interface Path {
  /** From the start to the goal. */
  readonly points: Point[];
  readonly length: number;
}

const FLAGS = { open: PathFlag.Interact, pry: PathFlag.Pry, smash: PathFlag.Smash, climb: PathFlag.Climb };

/** At once, and with no effect on the run. */
export function findPath(
  world: World,
  space: Space,
  from: Point,
  to: Point,
  options: PathOptions = {},
): Path | undefined {
  const { radius, can = ["open"], access } = only(options, "radius can access", "findPath");
  const [start, goal] = [space.toWorld(from, "from"), space.toWorld(to, "to")];
  const metres = radius === undefined ? DEFAULT_RADIUS : finite(radius, "radius") / space.scale;
  if (!(metres > 0 && metres <= MAX_RADIUS))
    throw new UsageError(`radius must be above 0, and at most ${MAX_RADIUS} tiles`);
  const unknown = listOfText(can, "can").find((ability) => !Object.hasOwn(FLAGS, ability));
  if (unknown) throw new UsageError(`"${unknown}" is none of ${Object.keys(FLAGS).join(", ")}`);
  const grid = world.use(Terrain).gridAt(start.x, start.y);
  // A body is helped out of a wall that it starts in, but a query from there has no answer.
  if (!grid || !world.use(Collider).fits(grid, start.x, start.y, 0.01)) return undefined;
  const agentProfile = world.use(Navigation).agentProfile(
    metres,
    can.reduce((flags, ability) => flags | FLAGS[ability], 0),
    listOfText(access, "access"),
  );
  const ends = { fromX: start.x, fromY: start.y, toX: goal.x, toY: goal.y };
  const result = world.use(PathQueue).preview({
    kind: "goal",
    agentProfile,
    radius: metres,
    grid: grid.index,
    ...ends,
    range: 0,
    partial: false,
    roll: 0,
  });
  if (result.status !== "found") return undefined;
  const points = waypointsOf(result.path).map(([x, y]) => space.toGame(x, y));
  return {
    points: [...points.slice(0, -1), { x: to.x, y: to.y }],
    length: result.path.length * space.scale,
  };
}
