import { Blackboards, Keys } from "@populace/behavior";
import {
  asIs,
  type Codec,
  Component,
  type Entity,
  type Handle,
  NO_ENTITY,
  NO_HANDLE,
  type Place,
  serialOf,
} from "@populace/core";
import { Rays } from "@populace/navigation";
import { Enemies, Senses, Signal } from "@populace/perception";
import { squadDissolvedEvent } from "../events.js";

/** With no sighting by anyone for this long, the enemy has eluded the squad. */
const ELUDED_SECONDS = 5;
const NO_ONE: readonly Entity[] = [];

const ROSTER: Codec<readonly Handle[], number[]> = {
  save: (roster) => roster.map(serialOf),
  load: (ids, loading) => ids.map((id) => loading.handle(id)),
};

/** Those that can be in a squad. What a squad shares is kept on its leader. */
export class Squads extends Component {
  readonly savedAs = "squads";
  /** How many of each kind of slot a squad that it leads has. */
  readonly slotCounts = this.objects("slots", asIs<readonly { readonly name: string; readonly count: number }[]>());
  readonly size: Uint8Array = this.bytes("size");
  readonly promotes: Uint8Array = this.bytes("promotes");
  /** 1 until it has looked for a squad. */
  readonly isNew: Uint8Array = this.bytes("isNew");
  readonly slot = this.objects("slot", asIs<string>());
  /** On a leader, and on one with no squad: the tick before which no one speaks. */
  readonly quietUntil: Int32Array = this.integers("quietUntil");
  /** On a leader. */
  readonly eluded: Uint8Array = this.bytes("eluded");
  private readonly leader = this.handles("leader");
  /** On a leader: all the members, itself first. */
  private readonly roster = this.objects("roster", ROSTER);
  private readonly sighting = this.objects("sighting", asIs<Place>());
  private readonly sighted = this.handles("sighted");
  private readonly sightedAt = this.integers("sightedAt");

  private readonly blackboards = this.writes(Blackboards);
  private readonly rays = this.reads(Rays);
  private readonly senses = this.writes(Senses);
  private readonly enemies = this.writes(Enemies);

  /** `NO_ENTITY` outside a squad. */
  leaderOf(entity: Entity): Entity {
    return this.world.resolve(this.leader[entity]);
  }

  /** The whole squad, leader first; or no one. */
  membersWith(entity: Entity): readonly Entity[] {
    return this.roster[this.leaderOf(entity)]?.map((handle) => this.world.resolve(handle)) ?? NO_ONE;
  }

  /** The others in its squad. */
  matesOf(entity: Entity): readonly Entity[] {
    return this.leader[entity] ? this.membersWith(entity).filter((member) => member !== entity) : NO_ONE;
  }

  /** Makes these a squad, led by the first. A single member makes no squad. */
  form(members: readonly Entity[]): void {
    const { world } = this;
    const [leader] = members;
    const isSquad = members.length > 1;
    for (const member of members) this.leader[member] = isSquad ? world.handle(leader) : NO_HANDLE;
    if (leader) this.roster[leader] = isSquad ? members.map((member) => world.handle(member)) : undefined;
  }

  /** Whether it could have such a slot now. Slots bind only a squad whose members all have the same enemy. */
  isFree(entity: Entity, name: string): boolean {
    const { senses, world } = this;
    const leader = this.leaderOf(entity);
    const roster = this.roster[leader];
    if (!roster) return true;
    let left = this.slotCounts[leader]?.find((kind) => kind.name === name)?.count ?? Infinity;
    let shared = NO_ENTITY;
    for (let i = 0; i < roster.length; i++) {
      const member = world.resolve(roster[i]);
      const enemy = senses.enemyOf(member);
      if (shared && enemy && enemy !== shared) return true;
      shared ||= enemy;
      if (member !== entity && this.slot[member] === name) left--;
    }
    return left > 0;
  }

  /** It holds one slot at most. With undefined, it gives that up. */
  claim(entity: Entity, name: string | undefined): void {
    if (this.has[entity]) this.slot[entity] = this.leader[entity] ? name : undefined;
  }

  /** Gives its enemy to each mate that does not see one of its own. */
  shareEnemy(entity: Entity): void {
    const { senses, enemies } = this;
    const enemy = senses.enemyOf(entity);
    if (!enemies.stands(enemy)) return;
    for (const mate of this.matesOf(entity)) {
      const isBusy = senses.enemyOf(mate) === enemy || senses.signals[mate] & Signal.SeeEnemy;
      const isPrisoner = this.blackboards.read(mate, Keys.Prisoner) === true;
      if (senses.has[mate] && !isBusy && !isPrisoner) enemies.take(mate, enemy, enemies.lastKnown(entity));
    }
  }

  /** Those of its mates that have no enemy, and a clear line to it as it falls, turn on its attacker. */
  avenge(victim: Entity, attacker: Entity): void {
    const { senses, enemies } = this;
    for (const mate of this.matesOf(victim)) {
      const isFree = senses.has[mate] && !senses.enemyOf(mate) && this.blackboards.read(mate, Keys.Prisoner) !== true;
      if (isFree && enemies.isFairGame(mate, attacker) && this.rays.sees(mate, victim)) enemies.take(mate, attacker);
    }
  }

  /** Those with the leader's enemy tell the squad where it is, or hear from the squad where it last was. */
  shareSighting(entity: Entity, enemy: Entity, isTracked: boolean): void {
    const { senses, world } = this;
    const leader = this.leaderOf(entity);
    if (!leader || senses.enemyOf(leader) !== enemy) return;
    const isNews = this.sighted[leader] !== world.handle(enemy);
    if (isNews) this.eluded[leader] = 0;
    if (isTracked || isNews) {
      this.sighted[leader] = world.handle(enemy);
      this.sighting[leader] = this.enemies.lastKnown(entity);
      this.sightedAt[leader] = world.tick;
    } else if (this.sightedAt[leader] > senses.enemySeenAt[entity]) {
      senses.enemySeenAt[entity] = this.sightedAt[leader];
      this.blackboards.write(entity, Keys.LastKnownPosition, this.sighting[leader]);
    }
    if ((world.tick - this.sightedAt[leader]) * world.dt > ELUDED_SECONDS) this.eluded[leader] = 1;
  }

  protected override added(entity: Entity): void {
    this.isNew[entity] = 1;
  }

  protected override removed(entity: Entity): void {
    this.leave(entity);
  }

  leave(entity: Entity): void {
    const leader = this.leaderOf(entity);
    if (!leader) return;
    const rest = this.matesOf(entity);
    this.form([entity]);
    this.slot[entity] = undefined;
    if (entity !== leader || this.promotes[leader]) this.form(rest);
    else for (const member of rest) this.form([member]);
    if (this.leader[rest[0]]) return;
    for (const member of rest) this.slot[member] = undefined;
    this.world.events.emit(squadDissolvedEvent, leader);
  }
}
