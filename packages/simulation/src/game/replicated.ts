import type { Entity, World } from "@populace/core";
import type { GameComponent, Values } from "./component.js";
import { Game } from "./game.js";

/** By component, the values of those of its fields that a client is told. */
export type ReplicatedValues = Readonly<Record<string, Readonly<Values>>>;

/** One component's replicated fields, as they were when last looked at. */
class Copy {
  readonly forAll: (Values | undefined)[] = [];
  readonly forOwner: (Values | undefined)[] = [];

  private readonly names: string[];
  private readonly open: string[];
  /** The members, as of the component's `revision`. */
  private known: Int32Array = new Int32Array();
  private revision = -1;

  constructor(readonly component: GameComponent) {
    this.names = component.names.filter((name) => component.spec.replicate[name]);
    this.open = this.names.filter((name) => component.spec.replicate[name] === "all");
  }

  refresh(changed: Set<Entity>): void {
    const { component, forAll, forOwner } = this;
    if (this.revision !== component.revision) {
      for (const entity of this.known) {
        if (component.has[entity]) continue;
        forAll[entity] = forOwner[entity] = undefined;
        changed.add(entity);
      }
      this.known = component.members().slice();
      this.revision = component.revision;
    }
    const { known, names, open } = this;
    for (let i = 0; i < known.length; i++) {
      const entity = known[i];
      if (this.isSame(forOwner[entity], names, entity)) continue;
      forOwner[entity] = this.read(names, entity);
      if (open.length > 0 && !this.isSame(forAll[entity], open, entity)) forAll[entity] = this.read(open, entity);
      changed.add(entity);
    }
  }

  private isSame(copy: Values | undefined, names: readonly string[], entity: Entity): boolean {
    if (!copy) return false;
    for (let i = 0; i < names.length; i++)
      if (!Object.is(copy[names[i]], this.component.byField[names[i]][entity] ?? null)) return false;
    return true;
  }

  private read(names: readonly string[], entity: Entity): Values {
    return Object.fromEntries(names.map((name) => [name, this.component.byField[name][entity] ?? null]));
  }
}

/** What clients are told of a game's components. It compares values, since a system may write straight to an array. */
export class Replicated {
  private readonly copies: Copy[];
  private readonly forAll: (ReplicatedValues | null)[] = [];
  private readonly forOwner: (ReplicatedValues | null)[] = [];

  constructor(private readonly world: World) {
    const components = [...world.use(Game).components.values()];
    this.copies = components.filter(({ spec }) => Object.keys(spec.replicate).length > 0).map((each) => new Copy(each));
  }

  /** Finds what has changed, and touches those entities. It is no part of the run. */
  refresh(): void {
    if (this.copies.length === 0) return;
    const changed = new Set<Entity>();
    for (const copy of this.copies) copy.refresh(changed);
    for (const entity of changed) {
      this.gather("forAll", entity);
      this.gather("forOwner", entity);
      this.world.touch(entity);
    }
  }

  /** As of the last `refresh`. It is the same object until it changes, and so is each component's part. */
  of(entity: Entity, isOwner: boolean): ReplicatedValues | null {
    return (isOwner ? this.forOwner : this.forAll)[entity] ?? null;
  }

  private gather(audience: "forAll" | "forOwner", entity: Entity): void {
    const before = this[audience][entity] ?? {};
    const parts = this.copies.flatMap((copy) => {
      const values = copy[audience][entity];
      return values ? [[copy.component.spec.name, values] as const] : [];
    });
    if (parts.length === Object.keys(before).length && parts.every(([name, values]) => before[name] === values)) return;
    this[audience][entity] = parts.length > 0 ? Object.fromEntries(parts) : null;
  }
}
