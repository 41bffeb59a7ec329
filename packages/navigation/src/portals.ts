import { DEFAULT_SPEED, length, Overlaps, type Place, PointSet, Store } from "@populace/core";
import type { AgentProfile } from "./barrier.js";
import type { Portal } from "./graph/graph.js";
import { Navigation } from "./graph/navigation.js";
import { portalWithSerial } from "./graph/portal-index.js";
import { mayEnter } from "./graph/portal-rules.js";

/** To a pursuer, no link is longer than this. */
const FOLLOWED_LINK_METRES = 3;
/** A short cut saves more than this. */
const SLACK_METRES = 0.5;

/** One end of a portal or a link, and where it leads. */
export interface Mouth {
  readonly portal: Portal;
  /** The number of the end. */
  readonly side: number;
  readonly near: Place;
  readonly far: Place;
  /** The distance along it: its length, but no more than can be walked in the time that it takes. A portal has none. */
  readonly metres: number;
}

/** A point from which to measure on, and the distance to it. */
export interface Outlet {
  readonly place: Place;
  readonly metres: number;
  /** The first mouth on the way there. */
  readonly entry: Place;
}

const NO_OUTLETS: readonly Outlet[] = [];

/** Mouths, found by their near ends. */
class MouthSet {
  private mouths: readonly Mouth[] = [];
  private readonly points = new PointSet(8, 5);

  constructor(private readonly overlaps: Overlaps) {}

  get size(): number {
    return this.mouths.length;
  }

  fill(mouths: readonly Mouth[]): void {
    this.mouths = mouths;
    this.points.fillWith(mouths.map(({ near }) => near));
  }

  /** In the order of their portals. */
  near(place: Place, range: number): Mouth[] {
    if (this.size === 0) return [];
    const found = Array.from(this.points.itemsNear(place.x, place.y, range).sort(), (index) => this.mouths[index]);
    return found.filter(({ near }) => this.overlaps.distance(place, near) <= range);
  }
}

/** The portals and links by place, and distances that may lead through them. It is a cache of what `Navigation` holds. */
export class Portals extends Store {
  private readonly navigation = this.reads(Navigation);
  private readonly overlaps = this.reads(Overlaps);

  private readonly all = new MouthSet(this.overlaps);
  /** Those by which it may be nearer than in a straight line. A jump, or a ladder to the next storey, is not one. */
  private readonly shortCuts = new MouthSet(this.overlaps);
  private readonly byPortal = new Map<Portal, readonly Mouth[]>();
  private links = 0;
  private portalsSeen = 0;
  private overlapsSeen = 0;

  get hasAny(): boolean {
    return this.navigation.graph.portals.length > 0;
  }

  get hasLinks(): boolean {
    this.refresh();
    return this.links > 0;
  }

  get hasShortCuts(): boolean {
    this.refresh();
    return this.shortCuts.size > 0;
  }

  /** The two mouths of the link with that serial. Undefined for a plain portal, and for one that has been removed. */
  mouthsOfLink(serial: number): readonly Mouth[] | undefined {
    this.refresh();
    const portal = portalWithSerial(this.navigation.graph, serial);
    return portal?.isLink ? this.byPortal.get(portal) : undefined;
  }

  /** The mouths within range of a place, in the order of their portals. */
  near(place: Place, range: number): Mouth[] {
    this.refresh();
    return this.all.near(place, range);
  }

  /** Those of them that an agent may go in at. */
  openTo(agent: AgentProfile, place: Place, range: number): Mouth[] {
    return this.near(place, range).filter(({ portal, side }) => mayEnter(portal, side, agent));
  }

  /**
   * The far ends of the short cuts that are within range of a place, by straight lines and through each other, the nearest
   * first. Without an agent they are all that are docked, either way, as for a sound. For an agent they are those that it may
   * take, and a long link counts for little, since whoever it follows must take as long over it.
   */
  outletsFrom(place: Place, range: number, agent?: AgentProfile): readonly Outlet[] {
    if (!this.hasShortCuts || this.shortCuts.near(place, range).length === 0) return NO_OUTLETS;
    const outlets: Outlet[] = [];
    const open = new Map<Mouth, Outlet>();
    const done = new Set<Mouth>();
    for (let from: Omit<Outlet, "entry"> & Partial<Outlet> = { place, metres: 0 }; ; ) {
      for (const mouth of this.shortCuts.near(from.place, range - from.metres)) {
        const { portal, side, near, far } = mouth;
        const along = agent ? Math.min(mouth.metres, FOLLOWED_LINK_METRES) : mouth.metres;
        const metres = from.metres + this.overlaps.distance(from.place, near) + along;
        const isOpen = agent ? mayEnter(portal, side, agent) : portal.docked;
        if (isOpen && metres <= range && !done.has(mouth) && metres < (open.get(mouth)?.metres ?? Infinity))
          open.set(mouth, { place: far, metres, entry: from.entry ?? near });
      }
      if (open.size === 0) return outlets;
      const [mouth, outlet] = [...open].reduce((least, each) => (each[1].metres < least[1].metres ? each : least));
      open.delete(mouth);
      done.add(mouth);
      outlets.push(outlet);
      from = outlet;
    }
  }

  /** The straight distance or, if that is more than `range`, the least by way of the short cuts within range. */
  distance(from: Place, to: Place, range: number, agent?: AgentProfile): number {
    let least = this.overlaps.distance(from, to);
    if (least <= range) return least;
    for (const { place, metres } of this.outletsFrom(from, range, agent))
      least = Math.min(least, metres + this.overlaps.distance(place, to));
    return least;
  }

  private refresh(): void {
    const { navigation, overlaps, byPortal } = this;
    if (this.portalsSeen === navigation.portalRevision && this.overlapsSeen === overlaps.revision) return;
    this.portalsSeen = navigation.portalRevision;
    this.overlapsSeen = overlaps.revision;
    byPortal.clear();
    for (const portal of navigation.graph.portals) byPortal.set(portal, mouthsOf(portal, navigation.endsOf(portal)));
    const mouths = [...byPortal.values()].flat();
    this.links = navigation.graph.portals.filter(({ isLink }) => isLink).length;
    this.all.fill(mouths);
    this.shortCuts.fill(
      mouths.filter(
        ({ near, far, metres }) => Math.min(metres, FOLLOWED_LINK_METRES) < overlaps.distance(near, far) - SLACK_METRES,
      ),
    );
  }
}

function mouthsOf(portal: Portal, ends: readonly Place[]): Mouth[] {
  const [from, to] = ends;
  const span = length(length(to.x - from.x, to.y - from.y), to.z - from.z);
  const metres = Math.min(span, portal.seconds * DEFAULT_SPEED);
  return ends.map((near, side) => ({ portal, side, near, far: ends[1 - side], metres }));
}
