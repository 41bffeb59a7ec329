import {
  asUsage,
  DEFAULT_RADIUS,
  finite,
  type GamePath,
  type GamePoint,
  listOfText,
  MAX_RADIUS,
  only,
  type PathOptions,
  type Place,
  type Space,
  UsageError,
} from "@populace/core";
import { PathFlag } from "../barrier.js";
import type { Navigation } from "../graph/navigation.js";
import { portalWithSerial } from "../graph/portal-index.js";
import type { Surfaces } from "../surfaces.js";
import { goalQuery, POINT_FIELDS, POINT_PORTAL, placesOf } from "./path.js";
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
  const origin = asUsage(space, () => surfaces.onFloor(surfaces.locate(start.x, start.y, start.z)));
  const end = asUsage(space, () => surfaces.onFloor(surfaces.locate(goal.x, goal.y, goal.z, origin.surface)));
  // A body is helped out of a wall that it starts in, but a query from there has no answer.
  if (!surfaces.fits(origin, 0.01)) return undefined;
  const agentProfile = navigation.agentProfile(
    metres,
    can.reduce((flags, ability) => flags | FLAGS[ability], 0),
    listOfText(access, "access"),
  );
  const result = queue.preview(goalQuery(agentProfile, metres, origin, end));
  if (result.status !== "found") return undefined;
  const hasHeights = surfaces.overlaps.hasHeights || (start.z ?? goal.z) !== undefined;
  const toGame = ({ x, y, z }: Place): GamePoint => space.toGame(x, y, hasHeights ? z : undefined);
  // The goal is given back as it came, without the rounding of two conversions, unless it was too near a mesh's wall.
  const isAsGiven = end.x === goal.x && end.y === goal.y;
  const last = { ...toGame(end), ...(isAsGiven && { x: to.x, [space.across]: to[space.across] }) };
  const places = placesOf(result.path);
  const links = places.flatMap((_, number) => {
    const link = portalWithSerial(navigation.graph, result.path.points[number * POINT_FIELDS + POINT_PORTAL]);
    return link?.isLink ? { id: link.id, kind: link.kind, seconds: link.seconds, at: number - 1 } : [];
  });
  return {
    points: [...places.slice(0, -1).map(toGame), last],
    length: result.path.length * space.scale,
    ...(links.length > 0 && { links }),
  };
}
