import type { Entity } from "@populace/core";
import { Ledger } from "../economy/ledger.js";
import { Gauge } from "../needs/gauge.js";

/** The rounds in a gun, a magazine or a box. A gun without this component never runs out. */
export class Ammunition extends Gauge {
  readonly savedAs = "ammunition";

  private readonly ledger = this.writes(Ledger);

  override install(entity: Entity, capacity: number, level: number, rate = 0): void {
    const before = this.finiteRounds(entity);
    super.install(entity, capacity, level, rate);
    this.ledger.noteRounds("broughtIn", this.finiteRounds(entity) - before);
  }

  /** The rounds that the ledger counts: none for a gun that recharges. */
  finiteRounds(entity: Entity): number {
    return this.rate[entity] === 0 ? this.rounds(entity) : 0;
  }

  /** Opens the ledger. The rounds that exist already count as brought in. */
  openLedger(): void {
    if (this.ledger.isOpen) return;
    this.ledger.isOpen = true;
    for (const holder of this.members()) this.ledger.noteRounds("broughtIn", this.finiteRounds(holder));
  }

  rounds(entity: Entity): number {
    return Math.floor(this.level(entity) + 1e-9);
  }

  /** From 0 to 1. */
  fullness(gun: Entity): number {
    return this.has[gun] ? this.rounds(gun) / (this.capacity[gun] || 1) : 1;
  }

  /** How many more rounds it can take. */
  room(gun: Entity): number {
    return this.capacity[gun] - this.rounds(gun);
  }

  /** Empty, and not recharging. */
  isSpent(gun: Entity): boolean {
    return this.has[gun] === 1 && this.rate[gun] === 0 && this.rounds(gun) === 0;
  }

  /** Returns false if there is none. */
  spendRound(gun: Entity): boolean {
    if (this.has[gun] === 0) return true;
    if (this.rounds(gun) === 0) return false;
    this.setLevel(gun, this.level(gun) - 1);
    if (this.rate[gun] === 0) this.ledger.noteRounds("usedUp", 1);
    return true;
  }

  /** Moves as many rounds as fit, and returns how many that was. */
  transfer(from: Entity, to: Entity): number {
    const moved = Math.min(this.rounds(from), this.room(to));
    this.setLevel(from, this.level(from) - moved);
    this.setLevel(to, this.level(to) + moved);
    if (this.rate[from] !== 0) this.ledger.noteRounds("broughtIn", moved);
    if (this.rate[to] !== 0) this.ledger.noteRounds("usedUp", moved);
    return moved;
  }

  protected override removed(entity: Entity): void {
    this.ledger.noteRounds("lost", this.finiteRounds(entity));
  }
}
