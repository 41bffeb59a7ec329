import { DEFAULT_SPEED } from "@populace/core";
import { type AgentProfile, meetsNeed } from "../barrier.js";
import type { Portal, PortalOptions } from "./graph.js";

export const PLAIN_PORTAL: PortalOptions = {
  isLink: false,
  oneWay: false,
  seconds: 0,
  needs: 0,
  kind: "",
  capacity: 1,
};
/** In metres. No portal costs less. */
export const PORTAL_COST = 1;

/** Whether an agent may go in at a portal's end number `side`, if it can stand at both ends. */
export function mayEnter(portal: Portal, side: number, { flags }: Pick<AgentProfile, "flags">): boolean {
  return portal.docked && (side === 0 || !portal.oneWay) && meetsNeed(flags, portal.needs);
}

/** In metres, and the same both ways. Its time counts as a door's does. It may be less than the distance between the ends. */
export function portalCost({ seconds }: Portal): number {
  return PORTAL_COST + seconds * DEFAULT_SPEED;
}

/** These fields alone, with the defaults for those that are left out. */
export function portalOptions(given: Partial<PortalOptions>): PortalOptions {
  const { isLink, oneWay, seconds, needs, kind, capacity } = PLAIN_PORTAL;
  return {
    isLink: given.isLink ?? isLink,
    oneWay: given.oneWay ?? oneWay,
    seconds: given.seconds ?? seconds,
    needs: given.needs ?? needs,
    kind: given.kind ?? kind,
    capacity: given.capacity ?? capacity,
  };
}
