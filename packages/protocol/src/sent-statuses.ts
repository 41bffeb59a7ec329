import { diffComponents, NO_COMPONENTS } from "./component-changes.js";
import { STEPS_PER_METRE } from "./constants.js";
import type { EntityColumns } from "./entity-columns.js";
import type { Components, EntityChange, EntityStatus, SentEntity, Solid } from "./entity-state.js";

const LIVES: readonly EntityStatus["life"][] = [null, "alive", "critical", "dead"];

/** Where each field lies in a row of numbers, and in a row of the other values. */
const enum Numbers {
  Id,
  Health,
  Life,
  Radius,
  Anchored,
  Altitude,
  Length,
}
const enum Others {
  Task,
  Glyph,
  Activity,
  Solid,
  Components,
  Length,
}

type Status = Omit<SentEntity, "id" | "name" | "proto" | "x" | "y" | "z" | "facing">;

/**
 * What was last sent about some entities, but for their poses. Few are read in a tick, and each read waits for memory, so
 * an entity's fields lie together in a row, with no pointer to follow. It keeps its row for as long as it stays.
 */
export class SentStatuses {
  private numbers = new Float64Array(64 * Numbers.Length);
  private others: unknown[] = [];
  private freeRows: number[] = [];

  constructor(private readonly world: EntityColumns) {}

  clone(): SentStatuses {
    const copy = new SentStatuses(this.world);
    copy.numbers = this.numbers.slice();
    copy.others = [...this.others];
    copy.freeRows = [...this.freeRows];
    return copy;
  }

  /** Returns the row that it gives to the entity in a slot. */
  add(slot: number): number {
    const row = this.freeRows.pop() ?? this.others.length / Others.Length;
    if (row * Numbers.Length === this.numbers.length) {
      const { numbers } = this;
      this.numbers = new Float64Array(2 * numbers.length);
      this.numbers.set(numbers);
    }
    this.numbers[row * Numbers.Length + Numbers.Id] = this.world.id[slot];
    this.read(row, slot, this.world.task(slot));
    return row;
  }

  remove(row: number): void {
    this.freeRows.push(row);
  }

  idOf(row: number): number {
    return this.numbers[row * Numbers.Length + Numbers.Id];
  }

  of(row: number): Status {
    const { numbers, others } = this;
    const [number, other] = [row * Numbers.Length, row * Others.Length];
    const status: { -readonly [Field in keyof Status]: Status[Field] } = {
      health: this.healthOf(row),
      life: LIVES[numbers[number + Numbers.Life]],
      task: others[other + Others.Task] as string | null,
      glyph: others[other + Others.Glyph] as string,
      radius: numbers[number + Numbers.Radius],
      anchored: numbers[number + Numbers.Anchored] === 1,
      activity: others[other + Others.Activity] as string | null,
      altitude: numbers[number + Numbers.Altitude],
    };
    const solid = others[other + Others.Solid] as Solid | null;
    const components = others[other + Others.Components] as Components;
    if (solid) status.solid = solid;
    if (components !== NO_COMPONENTS) status.components = components;
    return status;
  }

  /** Brings a row up to date, given the entity's task, and returns what differed. */
  takeChange(row: number, slot: number, task: string | null): EntityChange | undefined {
    const { numbers, others } = this;
    const number = row * Numbers.Length;
    const other = row * Others.Length;
    const id = numbers[number + Numbers.Id];
    const health = numbers[number + Numbers.Health];
    const life = numbers[number + Numbers.Life];
    const radius = numbers[number + Numbers.Radius];
    const anchored = numbers[number + Numbers.Anchored];
    const altitude = numbers[number + Numbers.Altitude];
    const isNewTask = others[other + Others.Task] !== task;
    const glyph = others[other + Others.Glyph];
    const activity = others[other + Others.Activity];
    const solid = others[other + Others.Solid];
    const components = others[other + Others.Components] as Components;
    this.read(row, slot, task);
    let change: EntityChange | undefined;
    const hasHealth = numbers[number + Numbers.Life] !== 0;
    if (hasHealth !== (life !== 0) || (hasHealth && numbers[number + Numbers.Health] !== health))
      change = { id, health: this.healthOf(row) };
    if (isNewTask) change = change ? { id, health: change.health, task } : { id, task };
    const isRestSame =
      numbers[number + Numbers.Life] === life &&
      numbers[number + Numbers.Radius] === radius &&
      numbers[number + Numbers.Anchored] === anchored &&
      numbers[number + Numbers.Altitude] === altitude &&
      others[other + Others.Glyph] === glyph &&
      others[other + Others.Activity] === activity &&
      others[other + Others.Solid] === solid &&
      others[other + Others.Components] === components;
    if (isRestSame) return change;
    const now = this.of(row);
    const { solid: solidNow = null, components: componentsNow = NO_COMPONENTS } = now;
    if (now.life !== LIVES[life]) change = { id, ...change, life: now.life };
    if (now.glyph !== glyph) change = { id, ...change, glyph: now.glyph };
    if (now.radius !== radius) change = { id, ...change, radius: now.radius };
    if (+now.anchored !== anchored) change = { id, ...change, anchored: now.anchored };
    if (now.activity !== activity) change = { id, ...change, activity: now.activity };
    if (now.altitude !== altitude) change = { id, ...change, altitude: now.altitude };
    if (solidNow !== solid && JSON.stringify(solidNow) !== JSON.stringify(solid))
      change = { id, ...change, solid: solidNow };
    const fields = diffComponents(components, componentsNow);
    return fields ? { id, ...change, ...fields } : change;
  }

  private healthOf(row: number): number | null {
    const at = row * Numbers.Length;
    return this.numbers[at + Numbers.Life] === 0 ? null : this.numbers[at + Numbers.Health];
  }

  private read(row: number, slot: number, task: string | null): void {
    const { numbers, others, world } = this;
    const number = row * Numbers.Length;
    const other = row * Others.Length;
    numbers[number + Numbers.Health] = world.health[slot];
    numbers[number + Numbers.Life] = world.life[slot];
    numbers[number + Numbers.Radius] = world.radius[slot];
    numbers[number + Numbers.Anchored] = world.anchored(slot) ? 1 : 0;
    numbers[number + Numbers.Altitude] = Math.round(world.altitude(slot) * STEPS_PER_METRE) / STEPS_PER_METRE;
    others[other + Others.Task] = task;
    others[other + Others.Glyph] = world.glyph(slot);
    others[other + Others.Activity] = world.activity(slot);
    others[other + Others.Solid] = world.solid(slot);
    others[other + Others.Components] = world.components(slot);
  }
}
