import {
  CommandError,
  type LinkSettings,
  NO_SURFACE,
  Overlaps,
  type Place,
  type PointTuple,
  type World,
} from "@populace/core";
import type { Portal, PortalOptions } from "./graph/graph.js";
import { Navigation } from "./graph/navigation.js";
import { portalOptions } from "./graph/portal-rules.js";
import { usualKind, usualSeconds } from "./link-kinds.js";
import { NEED_FLAGS } from "./path-flags.js";
import { Surfaces } from "./surfaces.js";

/** The ends of a link are further apart than this. */
const SAME_PLACE_METRES = 0.01;

export interface PortalEdit {
  readonly id: string;
  readonly from?: PointTuple;
  readonly to?: PointTuple;
  readonly docked?: boolean;
}

export interface LinkEdit extends PortalEdit, LinkSettings {}

/** Adds or moves a portal, if it is given ends, and docks or undocks it. Returns whether it did that last. */
export function editPortal(world: World, edit: PortalEdit): boolean {
  const navigation = world.use(Navigation);
  let portal = named(world, edit.id);
  const ends = endsGiven(world, edit, "portal", portal);
  if (ends) {
    if (portal) navigation.removePortal(portal);
    portal = navigation.addPortal(edit.id, ends[0], ends[1]);
  }
  return dock(navigation, portal as Portal, edit.docked);
}

/**
 * With ends, it adds a link or defines it afresh. Without, it changes the settings that are given. Returns whether it also docked or
 * undocked the link. Those who are on it are carried on as they set off.
 */
export function editLink(world: World, edit: LinkEdit): boolean {
  const navigation = world.use(Navigation);
  const old = named(world, edit.id);
  const given = endsGiven(world, edit, "link", old);
  if (old && !old.isLink) throw new CommandError(`"${edit.id}" is a portal, and not a link`);
  const [from, to] = given ?? navigation.endsOf(old as Portal);
  const options = linkOptions(world, from, to, edit, given ? undefined : old);
  // A host may say the same in every tick, which must not cost anyone a path or a place in the queue.
  if (old && isSame(world, old, [from, to], options)) return dock(navigation, old, edit.docked);
  if (old) navigation.removePortal(old);
  const link = navigation.addPortal(edit.id, from, to, options);
  if (old && !old.docked) navigation.setDocked(link, false);
  return dock(navigation, link, edit.docked);
}

/** For a link whose ends are known to be floor, and whose id to be free. */
export function addLink(world: World, id: string, from: Place, to: Place, settings: LinkSettings): void {
  world.use(Navigation).addPortal(id, from, to, linkOptions(world, from, to, settings));
}

export function removeLink(world: World, id: string): void {
  const navigation = world.use(Navigation);
  const links = navigation.graph.portals.filter(({ isLink }) => isLink);
  navigation.removePortal(CommandError.need("link", id, links));
}

/**
 * Notes the portals and links, which go with a grid that is removed. Returns a function that puts back those that have gone, if
 * `resolve` finds a surface for both of their ends.
 */
export function rememberPortals(world: World): (resolve: (end: Place) => Place) => void {
  const navigation = world.use(Navigation);
  const portals = navigation.graph.portals.map((portal) => ({ portal, ends: navigation.endsOf(portal) }));
  return (resolve) => {
    const kept = new Set(navigation.graph.portals.map(({ id }) => id));
    for (const { portal, ends } of portals) {
      const [near, far] = ends.map(resolve);
      if (kept.has(portal.id) || near.surface === NO_SURFACE || far.surface === NO_SURFACE) continue;
      navigation.setDocked(navigation.addPortal(portal.id, near, far, portal), portal.docked);
    }
  };
}

function named(world: World, id: string): Portal | undefined {
  return world.use(Navigation).graph.portals.find((other) => other.id === id);
}

/** Undefined for an edit that leaves the ends where they are. */
function endsGiven(world: World, { id, from, to }: PortalEdit, what: string, old?: Portal): Place[] | undefined {
  if (!from && !to && old) return undefined;
  if (!from || !to) throw new CommandError(`the ${what} "${id}" needs both "from" and "to"`);
  if (what === "portal" && old?.isLink) throw new CommandError(`"${id}" is a link, and not a portal`);
  const surfaces = world.use(Surfaces);
  return [from, to].map(([x, y, z]) => surfaces.needFloor(surfaces.locate(x, y, z)));
}

function linkOptions(world: World, from: Place, to: Place, given: LinkSettings, old?: Portal): PortalOptions {
  if (world.use(Overlaps).distance(from, to) < SAME_PLACE_METRES)
    throw new CommandError("both ends of this link are the same place");
  const needs = given.needs ? NEED_FLAGS[given.needs] : (old?.needs ?? 0);
  const oneWay = given.oneWay ?? old?.oneWay ?? false;
  const kind = given.kind ?? old?.kind ?? usualKind(from, to, needs, oneWay);
  const seconds = given.seconds ?? old?.seconds ?? usualSeconds(from, to, kind);
  return portalOptions({ isLink: true, oneWay, seconds, needs, kind, capacity: given.capacity ?? old?.capacity });
}

function isSame(world: World, old: Portal, ends: readonly Place[], options: PortalOptions): boolean {
  const overlaps = world.use(Overlaps);
  const oldEnds = world.use(Navigation).endsOf(old);
  return (
    ends.every((end, side) => overlaps.distance(end, oldEnds[side]) < 1e-9) &&
    Object.entries(options).every(([name, value]) => old[name as keyof PortalOptions] === value)
  );
}

function dock(navigation: Navigation, portal: Portal, docked: boolean | undefined): boolean {
  if (docked === undefined || portal.docked === docked) return false;
  navigation.setDocked(portal, docked);
  return true;
}
