import type { Npc } from "@populace/behavior";
import { defineMeasure, type Measure } from "@populace/behavior";
import { field } from "@populace/content";
import { type Place, Store, separationOf } from "@populace/core";
import { type Exit, mayEnter, portalCost, Rooms } from "@populace/navigation";
import { Beliefs } from "./beliefs.js";
import type { Fact } from "./facts.js";
import { type Arrival, RoomSearch } from "./room-search.js";
import type { Team } from "./team.js";

/** What getting past a lock is reckoned at, in metres, on a route that may. */
const LOCK_METRES = 10;
/** A search over so many rooms is one unit of work. */
const ROOMS_PER_UNIT = 32;

export const locked: Measure = defineMeasure({
  name: "locked",
  summary: "1 if the team found it locked. Routes heed a prediction of this.",
  needs: ["TeamMember"],
  fields: { doorKey: field.key("any") },
  uses: { beliefs: Beliefs },
  measure: ({ doorKey, beliefs }, npc) => +(beliefs.recorded(npc, doorKey)?.kind === "Door"),
});

interface CachedSearch extends Place {
  readonly search: RoomSearch;
  readonly team: Team;
  /** The `PathFlag` bits, which say which links are open. */
  readonly flags: number;
  readonly doors: number;
  readonly rooms: number;
  readonly forecast: number;
}

/** Ways over the graph of rooms, as a team believes the doors to be. A shut door counts as open, unless it is known to be locked. */
export class Routes extends Store {
  /** The last search that respects locks, and the last that does not. */
  private readonly cached: (CachedSearch | undefined)[] = [undefined, undefined];
  private readonly beliefs = this.reads(Beliefs);
  private readonly rooms = this.reads(Rooms);

  isLocked(npc: Npc, { door }: Exit): boolean {
    const id = this.world.serial[door];
    if (id === 0) return false;
    return (npc.forecast.expected(locked, id) ?? +(this.beliefs.team(npc).about(id)?.kind === "Door")) !== 0;
  }

  /** From where the NPC will be. One that `forces` goes through locked doors too. */
  from(npc: Npc, forces: boolean): RoomSearch {
    const team = this.beliefs.team(npc);
    const { surface, x, y, z } = this.beliefs.here(npc);
    const [doors, rooms, forecast] = [team.doorRevision, this.rooms.revision, npc.forecast.stamp];
    const flags = npc.agentProfiles.flags[npc.eid];
    const cached = this.cached[+forces];
    if (
      cached?.x === x &&
      cached.y === y &&
      cached.z === z &&
      cached.surface === surface &&
      cached.team === team &&
      cached.flags === flags &&
      cached.doors === doors &&
      cached.rooms === rooms &&
      cached.forecast === forecast
    )
      return cached.search;
    const search = this.avoiding(npc, forces, []);
    this.cached[+forces] = { search, surface, x, y, z, team, flags, doors, rooms, forecast };
    return search;
  }

  avoiding(npc: Npc, forces: boolean, closed: readonly Exit[]): RoomSearch {
    return this.search(npc, (exit) => (closed.includes(exit) ? Infinity : this.lockToll(npc, exit, forces)));
  }

  to(npc: Npc, goal: Place, forces = false): Arrival | undefined {
    const room = this.rooms.at(goal);
    if (!room) return undefined;
    const search = this.from(npc, forces);
    const arrival = search.reach(room);
    this.charge(npc, arrival?.order ?? search.size);
    return arrival;
  }

  /** Undefined if there is no way. */
  metresTo(npc: Npc, goal: Place, forces = false): number | undefined {
    const here = this.beliefs.here(npc);
    const room = this.rooms.at(goal);
    if (room && room === this.rooms.at(here)) return separationOf(here, goal);
    const arrival = this.to(npc, goal, forces);
    return arrival && arrival.metres + separationOf(arrival, goal);
  }

  /** Whether there is a way, if it gets past those known locks that `yields` accepts. */
  canForce(npc: Npc, goal: Place, yields: (door: Fact) => boolean): boolean {
    const team = this.beliefs.team(npc);
    if (this.hasWay(npc, goal, (exit) => this.lockToll(npc, exit, false))) return true;
    if (team.doors.size === 0) return false;
    return this.hasWay(npc, goal, ({ door }) => {
      const fact = team.about(this.world.serial[door]);
      return fact?.kind === "Door" && !yields(fact) ? Infinity : 0;
    });
  }

  /** Any way will do, so the search heads for the goal, and visits far fewer rooms than one for the shortest. */
  private hasWay(npc: Npc, goal: Place, toll: (exit: Exit) => number): boolean {
    const room = this.rooms.at(goal);
    if (!room) return false;
    const search = this.search(npc, toll, goal);
    const arrival = search.reach(room);
    this.charge(npc, search.size);
    return arrival !== undefined;
  }

  private lockToll(npc: Npc, exit: Exit, forces: boolean): number {
    return this.isLocked(npc, exit) ? (forces ? LOCK_METRES : Infinity) : 0;
  }

  private search(npc: Npc, toll: (exit: Exit) => number, towards?: Place): RoomSearch {
    const here = this.beliefs.here(npc);
    const agent = { flags: npc.agentProfiles.flags[npc.eid] };
    const withLinks = (exit: Exit): number => {
      const { portal } = exit;
      if (!portal?.isLink) return toll(exit);
      // Each way of a link is an exit of its own, so only its needs are left to ask about.
      return mayEnter(portal, 0, agent) ? toll(exit) + Math.max(0, portalCost(portal) - exit.crossing) : Infinity;
    };
    return new RoomSearch(this.rooms.at(here), here, withLinks, towards);
  }

  /** Charges the planner for the rooms that a fresh search would visit, so that a cached one costs the same. */
  charge({ forecast }: Npc, rooms: number): void {
    forecast.work += Math.floor(rooms / ROOMS_PER_UNIT);
  }
}
