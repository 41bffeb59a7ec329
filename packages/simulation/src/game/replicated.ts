import { getOrInsert } from "@populace/content";
import type { Entity, World } from "@populace/core";
import type { GameComponent, Values } from "./component.js";
import { Game } from "./game.js";

/** By component, the values of those of its fields that a client is told. */
export type ReplicatedValues = Readonly<Record<string, Readonly<Values>>>;

type Changed = (entity: Entity, isForAll: boolean) => void;

interface Field {
  readonly name: string;
  readonly isForAll: boolean;
  readonly column: Float64Array | unknown[];
  /** The column as it was when last looked at. */
  readonly seen: Float64Array | unknown[];
}

/** One component's replicated fields, as they were when last looked at. */
class Copy {
  private readonly fields: Field[];
  private readonly hasFieldForAll: boolean;
  /** Made when they are asked for, and dropped when they change. */
  private readonly forAll = new Map<Entity, Values>();
  private readonly forOwner = new Map<Entity, Values>();
  /** The members, as of the component's `revision`, and 1 for each of them. */
  private known: Int32Array = new Int32Array();
  private readonly isKnown: Uint8Array;
  private revision = -1;

  constructor(readonly component: GameComponent) {
    const { names, spec, byField, has } = component;
    this.fields = names.flatMap((name) => {
      if (!spec.replicate[name]) return [];
      const column = byField[name];
      const seen = Array.isArray(column) ? new Array(has.length) : new Float64Array(has.length);
      return { name, isForAll: spec.replicate[name] === "all", column, seen };
    });
    this.hasFieldForAll = this.fields.some(({ isForAll }) => isForAll);
    this.isKnown = new Uint8Array(has.length);
  }

  refresh(changed: Changed): void {
    if (this.revision !== this.component.revision) this.refreshMembers(changed);
    const { known } = this;
    for (const { isForAll, column, seen } of this.fields) {
      for (let i = 0; i < known.length; i++) {
        const entity = known[i];
        if (Object.is(seen[entity], column[entity])) continue;
        seen[entity] = column[entity];
        this.drop(entity, isForAll, changed);
      }
    }
  }

  of(entity: Entity, isOwner: boolean): Values | undefined {
    if (!this.isKnown[entity] || !(isOwner || this.hasFieldForAll)) return undefined;
    return getOrInsert(isOwner ? this.forOwner : this.forAll, entity, () => {
      const values: Values = {};
      for (const { name, isForAll, seen } of this.fields) if (isOwner || isForAll) values[name] = seen[entity] ?? null;
      return values;
    });
  }

  private refreshMembers(changed: Changed): void {
    const { component, isKnown, known: before } = this;
    this.known = component.members().slice();
    this.revision = component.revision;
    for (const members of [before, this.known]) {
      for (const entity of members) {
        if (isKnown[entity] === component.has[entity]) continue;
        isKnown[entity] = component.has[entity];
        this.drop(entity, this.hasFieldForAll, changed);
      }
    }
  }

  private drop(entity: Entity, isForAll: boolean, changed: Changed): void {
    this.forOwner.delete(entity);
    if (isForAll) this.forAll.delete(entity);
    changed(entity, isForAll);
  }
}

/** What clients are told of a game's components. It compares values, since a system may write straight to an array. */
export class Replicated {
  /** By entity: it goes up when any of its replicated fields changes. */
  readonly ownerRevision: Int32Array;

  private readonly copies: Copy[];
  /** By entity. Undefined until it is asked for, as most entities have no owner to ask. */
  private readonly forAll: (ReplicatedValues | null | undefined)[];
  private readonly forOwner: (ReplicatedValues | null | undefined)[];

  constructor(private readonly world: World) {
    const components = [...world.use(Game).components.values()];
    this.copies = components.filter(({ spec }) => Object.keys(spec.replicate).length > 0).map((each) => new Copy(each));
    const capacity = this.isEmpty ? 0 : world.serial.length;
    this.ownerRevision = new Int32Array(capacity);
    this.forAll = new Array(capacity);
    this.forOwner = new Array(capacity);
  }

  /** Whether the game replicates nothing. */
  get isEmpty(): boolean {
    return this.copies.length === 0;
  }

  /** Finds what has changed, and touches the entities with a change that is for all. It is no part of the run. */
  refresh(): void {
    for (const copy of this.copies) copy.refresh(this.changed);
  }

  /** As of the last `refresh`. It is the same object until it changes, and so is each component's part. */
  of(entity: Entity, isOwner: boolean): ReplicatedValues | null {
    if (this.isEmpty) return null;
    const gathered = isOwner ? this.forOwner : this.forAll;
    if (gathered[entity] === undefined) gathered[entity] = this.gather(entity, isOwner);
    return gathered[entity];
  }

  private readonly changed: Changed = (entity, isForAll) => {
    this.ownerRevision[entity]++;
    this.forOwner[entity] = undefined;
    if (!isForAll) return;
    this.forAll[entity] = undefined;
    this.world.touch(entity);
  };

  private gather(entity: Entity, isOwner: boolean): ReplicatedValues | null {
    let parts: Record<string, Values> | null = null;
    for (const copy of this.copies) {
      const values = copy.of(entity, isOwner);
      if (!values) continue;
      parts ??= {};
      parts[copy.component.spec.name] = values;
    }
    return parts;
  }
}
