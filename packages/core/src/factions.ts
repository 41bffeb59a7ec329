import { Component } from "./component.js";
import type { Digest } from "./digest.js";
import { type Entity, type Handle, serialOf } from "./handle.js";

interface Relations {
  readonly hostile: readonly string[];
  readonly friendly: readonly string[];
}

/** A personal enemy, until a tick. */
interface Grudge {
  readonly against: Handle;
  readonly until: number;
}

const NO_GRUDGES: readonly Grudge[] = [];

/** Who is whose enemy. Relations are one-way: a cat may hunt a mouse that does not hunt it. */
export class Factions extends Component {
  /** By entity: the index of its set of factions. 0 is the empty set. */
  readonly side: Int32Array = new Int32Array(this.has.length);

  private relations = new Map<string, Relations>();
  private readonly sides: (readonly string[])[] = [[]];
  private readonly sideByKey = new Map<string, number>([["[]", 0]]);
  /** `[a][b]` is how side a sees side b. */
  private hostility: Uint8Array[] = [Uint8Array.of(0)];
  private friendship: Uint8Array[] = [Uint8Array.of(0)];
  private readonly grudges = new Map<Entity, Grudge[]>();

  /** Replaces all relations. */
  define(factions: readonly (Relations & { readonly id: string })[]): void {
    this.relations = new Map(factions.map((faction) => [faction.id, faction]));
    this.tabulate();
  }

  join(entity: Entity, factions: readonly string[]): void {
    const key = JSON.stringify(factions);
    if (!this.sideByKey.has(key)) {
      this.sideByKey.set(key, this.sides.push(factions) - 1);
      this.tabulate();
    }
    this.add(entity);
    this.side[entity] = this.sideByKey.get(key) ?? 0;
  }

  of(entity: Entity): readonly string[] {
    return this.sides[this.side[entity]];
  }

  /** Whether `entity`'s factions are hostile to `other`'s. Grudges are listed apart, by `grudgesOf`. */
  isHostile(entity: Entity, other: Entity): boolean {
    return this.hostilityOf(entity)[this.side[other]] !== 0;
  }

  /** By side: non-zero where the entity's factions are hostile to it. For loops over many others. */
  hostilityOf(entity: Entity): Uint8Array {
    return this.hostility[this.side[entity]];
  }

  isFriendly(entity: Entity, other: Entity): boolean {
    return this.friendship[this.side[entity]][this.side[other]] !== 0;
  }

  holdGrudge(entity: Entity, against: Entity, seconds: number): void {
    const { world } = this;
    const handle = world.handle(against);
    const kept = this.grudgesOf(entity).filter((grudge) => grudge.against !== handle && world.resolve(grudge.against));
    this.add(entity);
    this.grudges.set(entity, [...kept, { against: handle, until: world.tick + world.ticks(seconds) }]);
  }

  grudgesOf(entity: Entity): readonly Grudge[] {
    if (this.grudges.size === 0) return NO_GRUDGES;
    return this.grudges.get(entity)?.filter((grudge) => grudge.until > this.world.tick) ?? NO_GRUDGES;
  }

  protected override removed(entity: Entity): void {
    this.side[entity] = 0;
    this.grudges.delete(entity);
  }

  protected override digestMember(digest: Digest, entity: Entity): void {
    digest.text(this.of(entity).join());
    for (const { against, until } of this.grudgesOf(entity)) digest.numbers([serialOf(against), until]);
  }

  private tabulate(): void {
    const rowFor = (listed: readonly string[]): Uint8Array =>
      Uint8Array.from(this.sides, (theirs) => +theirs.some((id) => listed.includes(id)));
    this.hostility = this.sides.map((ours) => rowFor(ours.flatMap((id) => this.relations.get(id)?.hostile ?? [])));
    this.friendship = this.sides.map((ours) =>
      rowFor(ours.flatMap((id) => [id, ...(this.relations.get(id)?.friendly ?? [])])),
    );
  }
}
