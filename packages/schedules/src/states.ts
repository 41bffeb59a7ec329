import { Blackboards, Keys } from "@populace/behavior";
import { Store } from "@populace/core";
import { Enemies, Senses, Signal, SignalGroup, Sound } from "@populace/perception";
import { Squads } from "@populace/tactics";
import { stateChangedEvent } from "./events.js";
import { STATES, State } from "./prototypes.js";
import type { ScheduleBrain } from "./schedule-brain.js";

const ALARMING = SignalGroup.Damage | Signal.Smell | Signal.SmellFood;

/** Moves brains between the states Idle, Alert and Combat. The other states are set from outside. */
export class States extends Store {
  private readonly enemies = this.writes(Enemies);
  private readonly squads = this.writes(Squads);
  private readonly senses = this.reads(Senses);
  private readonly blackboards = this.reads(Blackboards);

  /** Picks the ideal state as a schedule ends. `holding` has the interrupts that ended it, and whether it failed. */
  reconsider(brain: ScheduleBrain, holding: number): void {
    if (brain.idealState === brain.state) brain.idealState = this.idealFor(brain, holding);
  }

  enterIdeal(brain: ScheduleBrain): void {
    const { entity, state: from, idealState: to } = brain;
    const { events } = this.world;
    if (from === to) return;
    brain.state = to;
    if (to === State.Idle) this.enemies.drop(entity);
    if (to === State.Combat) this.squads.shareEnemy(entity);
    const detail = events.hears(stateChangedEvent) ? { from: STATES[from], to: STATES[to] } : undefined;
    events.emit(stateChangedEvent, entity, detail);
  }

  private idealFor({ entity, state }: ScheduleBrain, holding: number): number {
    if (state === State.Prone || state === State.Dead) return state;
    if (state === State.Script && (holding & (SignalGroup.Damage | Signal.TaskFailed)) === 0) return state;
    // A dead enemy counts until a rule drops it.
    if (this.blackboards.read(entity, Keys.Enemy) !== undefined) return State.Combat;
    const hearsTrouble =
      holding & (Signal.HearSound | Signal.HearDanger) && this.senses.heard[entity] & (Sound.Combat | Sound.Danger);
    return state !== State.Idle || holding & ALARMING || hearsTrouble ? State.Alert : State.Idle;
  }
}
