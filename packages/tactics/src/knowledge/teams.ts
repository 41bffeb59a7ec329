import { Blackboards, Keys } from "@populace/behavior";
import { asIs, Component, type Entity, Factions, type Loading, Overlaps, power, Store } from "@populace/core";
import { type StoredTeam, Team } from "./team.js";

const HALVING_SECONDS = 120;
const MAX_ROOMS = 8;
export const MAX_THREATS = 4;

/** Health lost in one room, as of a tick. The fields' names are part of the save format. */
interface RoomHarm {
  readonly room: number;
  readonly harm: number;
  readonly tick: number;
}

/** Those whose senses feed a team's knowledge, with what each keeps to itself. */
export class TeamMembers extends Component {
  readonly savedAs = "teamMembers";
  /** Health times damage a second, of itself and the team-mates near it, as of its last look round. */
  readonly strength: Float64Array = this.floats("strength");
  /** The last tick at which it came on loot that its team did not know of. */
  readonly foundLootAt: Int32Array = this.integers("foundLootAt");
  /** The last tick at which it was under fire. */
  readonly shotAt: Int32Array = this.integers("shotAt");
  /** 1 once it has looked round. */
  readonly hasLooked: Uint8Array = this.bytes("hasLooked");
  /** The public ids of its nearest threats as of its last look, nearest first, and then 0. */
  readonly threats: readonly Int32Array[] = Array.from({ length: MAX_THREATS }, (_, rank) =>
    this.integers(`threat${rank}`),
  );
  private readonly harms = this.objects("scars", asIs<readonly RoomHarm[]>());

  harmIn(entity: Entity, room: number): number {
    const known = this.harms[entity]?.find((each) => each.room === room);
    return known ? known.harm * power(0.5, ((this.world.tick - known.tick) * this.world.dt) / HALVING_SECONDS) : 0;
  }

  noteHarm(entity: Entity, room: number, harm: number): void {
    const others = (this.harms[entity] ?? []).filter((each) => each.room !== room).slice(1 - MAX_ROOMS);
    this.harms[entity] = [...others, { room, harm: harm + this.harmIn(entity, room), tick: this.world.tick }];
  }
}

export class Leaders extends Component {
  readonly savedAs = "leaders";
}

export class Teams extends Store {
  override readonly savedAs = "teams";
  private readonly byName = new Map<string, Team>();
  /** By side: the team of those who name none. */
  private readonly bySide: (Team | undefined)[] = [];
  private readonly blackboards = this.reads(Blackboards);
  private readonly overlaps = this.reads(Overlaps);
  private readonly factions = this.reads(Factions);

  /** The team that its key `Team` names, or else its first faction. */
  of(entity: Entity): Team {
    const name = this.blackboards.read(entity, Keys.Team);
    if (name !== undefined) return this.called(String(name));
    const side = this.factions.side[entity];
    this.bySide[side] ??= this.called(this.factions.of(entity)[0] ?? "");
    return this.bySide[side];
  }

  /** Those that know anything, by name. */
  all(): Team[] {
    return [...this.byName.values()].filter((team) => !team.isBlank).sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  override save(): StoredTeam[] | undefined {
    const teams = this.all();
    return teams.length > 0 ? teams.map((team) => team.save()) : undefined;
  }

  override restore(teams: readonly StoredTeam[], loading: Loading): void {
    for (const stored of teams) this.called(stored.name).restore(stored, loading);
  }

  private called(name: string): Team {
    let team = this.byName.get(name);
    if (!team) {
      team = new Team(name, this.overlaps);
      this.byName.set(name, team);
    }
    return team;
  }
}
