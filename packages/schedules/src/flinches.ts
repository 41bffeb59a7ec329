import { Component, type Entity } from "@populace/core";
import { Senses, Signal, SignalGroup } from "@populace/perception";
import { Activities } from "./activities.js";

/** After it has reacted to a hit, an NPC shrugs off others for this long. */
const RECOVERY_SECONDS = 2.5;

/** Keeps a stream of hits from interrupting a schedule brain so often that it gets nothing done. */
export class Flinches extends Component {
  readonly savedAs = "flinches";
  private readonly recoversAt = this.integers("recoversAt");
  /** 1 if the hit that it reacted to was a heavy one. A heavy hit cuts short the recovery from a light one. */
  private readonly wasHeavy = this.bytes("wasHeavy");
  /** 1 if that hit spoilt an activity, until the NPC has got to the events of one. */
  private readonly wasSpoilt = this.bytes("wasSpoilt");

  private readonly senses = this.writes(Senses);
  private readonly activities = this.reads(Activities);

  /** Call as a schedule ends or is chosen. If that happens under a hit, the recovery begins. */
  noteReaction(entity: Entity): void {
    const signals = this.senses.signals[entity];
    if ((signals & SignalGroup.Damage) === 0) return;
    this.add(entity);
    this.recoversAt[entity] = this.world.tick + this.world.ticks(RECOVERY_SECONDS);
    this.wasHeavy[entity] = +((signals & Signal.HeavyDamage) !== 0);
    this.wasSpoilt[entity] = +this.activities.isWindingUp(entity);
  }

  /** Clears the conditions of a hit that it is to shrug off. A wind-up is never spoilt twice running, however long it is. */
  shrugOff(entity: Entity): void {
    if (!this.has[entity]) return;
    const { signals } = this.senses;
    if (this.activities.hasHadEvent(entity)) this.wasSpoilt[entity] = 0;
    if ((signals[entity] & SignalGroup.Damage) === 0) return;
    const isWorse = signals[entity] & Signal.HeavyDamage && !this.wasHeavy[entity];
    const isRecovering = this.world.tick < this.recoversAt[entity] && !isWorse;
    if (isRecovering || (this.wasSpoilt[entity] && this.activities.isWindingUp(entity)))
      signals[entity] &= ~SignalGroup.Damage;
  }
}
