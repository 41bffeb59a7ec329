import type { Npc } from "@populace/behavior";
import {
  type Entity,
  gap,
  length,
  Overlaps,
  type Place,
  placeAt,
  placeBetween,
  SpatialIndex,
  Store,
  Transforms,
  Vitals,
} from "@populace/core";
import { BODY_METRES, type CoverSpot, LOW_COVER_COSINE, Rays, Rooms, Surfaces } from "@populace/navigation";
import { Beliefs } from "./beliefs.js";
import type { Fact } from "./facts.js";
import { TeamMembers, Teams } from "./teams.js";

/** A wall's corner stops shots up to 45° to the side, less a margin. */
const TALL_COSINE = 0.77;
/** A threat counts for what it could do after closing in for so long. */
const CLOSING_SECONDS = 1.5;
/** Within this, a shooter is taken to hit every time. */
const SURE_METRES = 6;
const LINE_METRES = 0.6;
/** How far to each side of the straight way a detour is tried. */
const SWINGS = [3, -3, 6, -6];
const SAMPLES = [0.25, 0.5, 0.75, 1];

export function faces({ x, y, towardX, towardY, low }: CoverSpot, threat: Place): boolean {
  const [dx, dy] = [threat.x - x, threat.y - y];
  return dx * towardX + dy * towardY >= (low ? LOW_COVER_COSINE : TALL_COSINE) * length(dx, dy);
}

/** What the threats that a team knows of could do to someone in a given place. It goes by where they are believed to be. */
export class Exposure extends Store {
  private readonly beliefs = this.reads(Beliefs);
  private readonly rays = this.reads(Rays);
  private readonly rooms = this.reads(Rooms);
  readonly surfaces = this.reads(Surfaces);
  readonly overlaps = this.reads(Overlaps);
  private readonly spatialIndex = this.reads(SpatialIndex);
  private readonly teams = this.reads(Teams);
  private readonly teamMembers = this.reads(TeamMembers);
  private readonly transforms = this.reads(Transforms);
  private readonly vitals = this.reads(Vitals);

  /** Damage a second, were nothing in between. */
  menace(threat: Fact, place: Place): number {
    const distance = this.overlaps.distance(threat, place);
    if (distance > threat.range + threat.speed * CLOSING_SECONDS) return 0;
    return threat.firepower * this.beliefs.confidence(threat) * Math.min(1, SURE_METRES / distance);
  }

  danger({ eid }: Npc, place: Place): number {
    let danger = 0;
    for (const threat of this.beliefs.threatsTo(eid)) {
      const menace = this.menace(threat, place);
      if (menace > 0 && this.hasLine(threat, place)) danger += menace;
    }
    return danger;
  }

  /** The share of the threats that cannot shoot at someone who keeps down there. */
  shelter({ eid }: Npc, place: Place): number {
    const threats = this.beliefs.threatsTo(eid);
    const spots = this.rooms.coverAt(place);
    const foiled = threats.filter(
      (threat) => spots.some((spot) => spot.low && faces(spot, threat)) || !this.hasLine(threat, place),
    );
    return threats.length > 0 ? foiled.length / threats.length : 1;
  }

  isCoveredFrom(place: Place, from: Place): boolean {
    return this.rooms.coverAt(place).some((spot) => faces(spot, from));
  }

  hasLine(from: Place, to: Place): boolean {
    return this.rays.trace(from, to) > 1;
  }

  isMateInLine(entity: Entity, from: Place, to: Place): boolean {
    const metres = gap(from, to);
    return this.anyMate(entity, placeBetween(from, to, 0.5), metres / 2, (dx, dy, dz) => {
      const share = (dx * (to.x - from.x) + dy * (to.y - from.y)) / (metres * metres);
      if (Math.abs(dz - share * (to.z - from.z)) >= BODY_METRES) return false;
      return Math.abs(dx * (to.y - from.y) - dy * (to.x - from.x)) < LINE_METRES * metres;
    });
  }

  /** `where` is given each team-mate's offset from the place. */
  anyMate(
    entity: Entity,
    place: Place,
    range: number,
    where: (dx: number, dy: number, dz: number) => boolean = () => true,
  ): boolean {
    const [index, teams, members] = [this.spatialIndex, this.teams, this.teamMembers];
    for (let i = index.near(place, range) - 1; i >= 0; i--) {
      const slot = index.found[i];
      const other = index.entity[slot];
      if (other === entity || !members.has[other]) continue;
      if (!where(index.x[slot] - place.x, index.y[slot] - place.y, this.transforms.z[other] - place.z)) continue;
      if (this.vitals.canAct(other) && teams.of(other) === teams.of(entity)) return true;
    }
    return false;
  }

  /** A point to go by, if the two legs would cost less health than the straight way. */
  detour(npc: Npc, goal: Place): Place | undefined {
    const here = this.beliefs.here(npc);
    const metres = gap(here, goal);
    let least = this.toll(npc, here, goal);
    let best: Place | undefined;
    for (const swing of least > 0 && metres > SWINGS[0] ? SWINGS : []) {
      const via = this.beside(
        here,
        (here.x + goal.x) / 2 + ((goal.y - here.y) * swing) / metres,
        (here.y + goal.y) / 2 - ((goal.x - here.x) * swing) / metres,
      );
      if (!this.surfaces.isBare(via) || !this.hasLine(here, via) || !this.hasLine(via, goal)) continue;
      const toll = this.toll(npc, here, via) + this.toll(npc, via, goal);
      if (toll >= least) continue;
      least = toll;
      best = via;
    }
    return best;
  }

  private beside(from: Place, x: number, y: number): Place {
    return this.surfaces.of(from)?.beside(from, x, y) ?? placeAt(from.surface, x, y, from.z);
  }

  private toll(npc: Npc, from: Place, to: Place): number {
    const dangers = SAMPLES.map((share) => this.danger(npc, placeBetween(from, to, share)));
    return dangers.reduce((a, b) => a + b) * gap(from, to);
  }
}
