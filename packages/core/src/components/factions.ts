import { Component } from "../ecs/component.js";
import { type Entity, type Handle, serialOf } from "../ecs/handle.js";
import { asIs, type Codec } from "../saving/saving.js";

interface Relations {
  readonly hostile: readonly string[];
  readonly friendly: readonly string[];
  readonly dislike?: readonly string[];
  readonly nemesis?: readonly string[];
  readonly fear?: readonly string[];
}

/** How strongly one side would attack another. A `hostile` listing, and a grudge, are `Hate`. */
export const Enmity = { None: 0, Dislike: 1, Hate: 2, Nemesis: 3 } as const;
export type Enmity = (typeof Enmity)[keyof typeof Enmity];

/** A personal enemy, until a tick. */
interface Grudge {
  readonly against: Handle;
  readonly until: number;
}

const NO_GRUDGES: readonly Grudge[] = [];

const GRUDGES: Codec<readonly Grudge[], { against: number; until: number }[]> = {
  save: (grudges) => grudges.map(({ against, until }) => ({ against: serialOf(against), until })),
  load: (stored, loading) => stored.map(({ against, until }) => ({ against: loading.handle(against), until })),
};

/** Who is whose enemy. Relations are one-way: a cat may hunt a mouse that does not hunt it. */
export class Factions extends Component {
  readonly savedAs = "factions";
  /** By entity: its side, which is the index of its set of factions. 0 is the empty set. */
  readonly side: Int32Array = new Int32Array(this.has.length);
  /** Every side except 0, sorted by its factions' names. A restored world renumbers sides, so no result may depend on a number. */
  sideOrder: readonly number[] = [];
  /** Goes up whenever an entity changes sides, or the sides' relations change. */
  sideRevision = 0;

  private relations = new Map<string, Relations>();
  private readonly sides: (readonly string[])[] = [[]];
  private readonly sideByKey = new Map<string, number>([["[]", 0]]);
  /** `[a][b]` is how side a sees side b. */
  private hostility: Uint8Array[] = [Uint8Array.of(0)];
  private peaceful: readonly boolean[] = [true];
  private fear: Uint8Array[] = [Uint8Array.of(0)];
  private friendship: Uint8Array[] = [Uint8Array.of(0)];
  private readonly joined = this.objects("factions", asIs<readonly string[]>());
  private readonly grudges = this.objects("grudges", GRUDGES);

  /** Replaces all relations. */
  define(factions: readonly (Relations & { readonly id: string })[]): void {
    this.relations = new Map(factions.map((faction) => [faction.id, faction]));
    this.tabulate();
  }

  join(entity: Entity, factions: readonly string[]): void {
    const key = JSON.stringify(factions);
    if (!this.sideByKey.has(key)) {
      this.sideByKey.set(key, this.sides.push(factions) - 1);
      this.sideOrder = [...this.sideByKey].sort(([a], [b]) => (a < b ? -1 : 1)).flatMap(([, side]) => side || []);
      this.tabulate();
    }
    this.add(entity);
    this.joined[entity] = factions;
    this.side[entity] = this.sideByKey.get(key) ?? 0;
    this.sideRevision++;
  }

  of(entity: Entity): readonly string[] {
    return this.sides[this.side[entity]];
  }

  /** Whether `entity`'s factions are hostile to `other`'s. Grudges are listed apart, by `grudgesOf`. */
  isHostile(entity: Entity, other: Entity): boolean {
    return this.hostilityOf(entity)[this.side[other]] !== 0;
  }

  /** Whether `entity` is hostile to `other`, by its factions or by a grudge. */
  isEnemy(entity: Entity, other: Entity): boolean {
    if (this.isHostile(entity, other)) return true;
    if (this.grudges[entity] === undefined) return false;
    const handle = this.world.handle(other);
    return this.grudgesOf(entity).some(({ against }) => against === handle);
  }

  /** By side: the `Enmity` of the entity's factions to it. For loops over many others. */
  hostilityOf(entity: Entity): Uint8Array {
    return this.hostility[this.side[entity]];
  }

  /** Whether its factions are hostile to no side at all, so that it need not look for enemies. */
  isPeaceful(entity: Entity): boolean {
    return this.peaceful[this.side[entity]];
  }

  /** By side: 1 where the entity's factions fear it. */
  fearsOf(entity: Entity): Uint8Array {
    return this.fear[this.side[entity]];
  }

  isFriendly(entity: Entity, other: Entity): boolean {
    return this.friendship[this.side[entity]][this.side[other]] !== 0;
  }

  holdGrudge(entity: Entity, against: Entity, seconds: number): void {
    const { world } = this;
    const handle = world.handle(against);
    const kept = this.grudgesOf(entity).filter((grudge) => grudge.against !== handle && world.resolve(grudge.against));
    this.add(entity);
    this.grudges[entity] = [...kept, { against: handle, until: world.tick + world.ticks(seconds) }];
  }

  /** Those that still stand. One against an entity that has since become a friend does not. */
  grudgesOf(entity: Entity): readonly Grudge[] {
    const { world } = this;
    return (
      this.grudges[entity]?.filter(
        ({ against, until }) => until > world.tick && !this.isFriendly(entity, world.resolve(against)),
      ) ?? NO_GRUDGES
    );
  }

  override restored(): void {
    for (const entity of this.members()) {
      const factions = this.joined[entity];
      if (factions) this.join(entity, factions);
    }
  }

  protected override removed(entity: Entity): void {
    this.side[entity] = 0;
    this.sideRevision++;
  }

  private tabulate(): void {
    this.sideRevision++;
    const rowFor = (listed: readonly string[]): Uint8Array =>
      Uint8Array.from(this.sides, (theirs) => +theirs.some((id) => listed.includes(id)));
    const listing = (ours: readonly string[], list: keyof Relations): Uint8Array =>
      rowFor(ours.flatMap((id) => this.relations.get(id)?.[list] ?? []));
    this.hostility = this.sides.map((ours) => {
      const [dislike, hate, nemesis] = [listing(ours, "dislike"), listing(ours, "hostile"), listing(ours, "nemesis")];
      return dislike.map((_, side) =>
        Math.max(dislike[side], Enmity.Hate * hate[side], Enmity.Nemesis * nemesis[side]),
      );
    });
    this.peaceful = this.hostility.map((row) => row.every((enmity) => enmity === Enmity.None));
    this.fear = this.sides.map((ours) => listing(ours, "fear"));
    this.friendship = this.sides.map((ours) =>
      rowFor(ours.flatMap((id) => [id, ...(this.relations.get(id)?.friendly ?? [])])),
    );
  }
}
