import { DEFAULT_SPEED, gap, length, type Point3 } from "@populace/core";
import { PathFlag } from "./barrier.js";

const GRAVITY = 9.81;
/** A ladder is climbed at this share of the usual speed. */
export const CLIMBING_SHARE = 1 / 3;
const LEAST_SECONDS = 0.2;
/** A jump that only leads down, and by more than this, is a drop. */
const DROP_METRES = 0.5;

export function fallSeconds(metres: number): number {
  return Math.sqrt((2 * Math.max(0, metres)) / GRAVITY);
}

/** For a link that names no kind. */
export function usualKind(from: Point3, to: Point3, needs: number, oneWay: boolean): string {
  if (needs === PathFlag.Climb) return "ladder";
  if (needs === PathFlag.Swim) return "swim";
  if (needs === PathFlag.Fly) return "flight";
  if (oneWay && from.z - to.z > DROP_METRES) return "drop";
  return needs === PathFlag.Jump ? "jump" : "link";
}

/** For a link that gives no time. To the hundredth of a second. */
export function usualSeconds(from: Point3, to: Point3, kind: string): number {
  const [across, height] = [gap(from, to), Math.abs(to.z - from.z)];
  let seconds = length(across, height) / DEFAULT_SPEED;
  if (kind === "ladder") seconds = (across + height / CLIMBING_SHARE) / DEFAULT_SPEED;
  else if (kind === "jump" || kind === "drop") seconds = Math.max(across / DEFAULT_SPEED, fallSeconds(height));
  return Math.max(LEAST_SECONDS, Math.round(seconds * 100) / 100);
}
