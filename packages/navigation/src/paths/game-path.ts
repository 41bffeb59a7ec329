import {
  DEFAULT_RADIUS,
  finite,
  type GamePath,
  type GamePoint,
  listOfText,
  MAX_RADIUS,
  only,
  type PathOptions,
  type Space,
  UsageError,
} from "@populace/core";
import { PathFlag } from "../barrier.js";
import type { Navigation } from "../graph/navigation.js";
import type { Surfaces } from "../surfaces.js";
import { goalQuery, waypointsOf } from "./path.js";
import type { PathQueue } from "./path-queue.js";

const FLAGS = {
  open: PathFlag.Interact,
  pry: PathFlag.Pry,
  smash: PathFlag.Smash,
  climb: PathFlag.Climb,
  jump: PathFlag.Jump,
  swim: PathFlag.Swim,
  fly: PathFlag.Fly,
};

/** Answers a game's `findPath`, in its units: at once, and with no effect on the run. */
export function findGamePath(
  { surfaces, navigation, queue }: { surfaces: Surfaces; navigation: Navigation; queue: PathQueue },
  space: Space,
  from: GamePoint,
  to: GamePoint,
  options: PathOptions = {},
): GamePath | undefined {
  const { radius, can = ["open"], access } = only(options, "radius can access", "findPath");
  const [start, goal] = [space.toWorld(from, "from"), space.toWorld(to, "to")];
  const metres = radius === undefined ? DEFAULT_RADIUS : finite(radius, "radius") / space.scale;
  if (!(metres > 0 && metres <= MAX_RADIUS))
    throw new UsageError(`radius must be above 0, and at most ${MAX_RADIUS} tiles`);
  const unknown = listOfText(can, "can").find((ability) => !Object.hasOwn(FLAGS, ability));
  if (unknown) throw new UsageError(`"${unknown}" is none of ${Object.keys(FLAGS).join(", ")}`);
  const origin = surfaces.locate(start.x, start.y, undefined);
  // A body is helped out of a wall that it starts in, but a query from there has no answer.
  if (!surfaces.fits(origin, 0.01)) return undefined;
  const agentProfile = navigation.agentProfile(
    metres,
    can.reduce((flags, ability) => flags | FLAGS[ability], 0),
    listOfText(access, "access"),
  );
  const end = surfaces.locate(goal.x, goal.y, undefined, origin.surface);
  const result = queue.preview(goalQuery(agentProfile, metres, origin, end));
  if (result.status !== "found") return undefined;
  const points = waypointsOf(result.path).map(([x, y]) => space.toGame(x, y));
  return {
    points: [...points.slice(0, -1), { x: to.x, y: to.y }],
    length: result.path.length * space.scale,
  };
}
