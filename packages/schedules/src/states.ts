import { Blackboards, Keys } from "@populace/behavior";
import type { Entity, World } from "@populace/core";
import { Enemies, Senses, Signal, SignalGroup, Sound } from "@populace/perception";
import { Squads } from "@populace/tactics";
import type { ScheduleBrains } from "./brains.js";
import { stateChangedEvent } from "./events.js";
import { STATES, State } from "./prototypes.js";

const ALARMING = SignalGroup.Damage | Signal.Smell | Signal.SmellFood;

/** Moves NPCs between idleness, alertness and combat. The other states are imposed from outside. */
export class States {
  private readonly senses: Senses;

  constructor(
    private readonly world: World,
    private readonly brains: ScheduleBrains,
  ) {
    this.senses = world.use(Senses);
  }

  /** As a schedule ends. `felt` are those of its interrupts that hold, and whether it failed. */
  reconsider(entity: Entity, felt: number): void {
    const { state, idealState } = this.brains;
    if (idealState[entity] === state[entity]) idealState[entity] = this.idealFor(entity, felt);
  }

  /** Enters the ideal state. */
  settle(entity: Entity): void {
    const { brains, world } = this;
    const [from, to] = [brains.state[entity], brains.idealState[entity]];
    if (from === to) return;
    brains.state[entity] = to;
    if (to === State.Idle) world.use(Enemies).forget(entity);
    if (to === State.Combat) world.use(Squads).shareEnemy(entity);
    world.events.emit(
      stateChangedEvent,
      entity,
      world.events.hears(stateChangedEvent) ? { from: STATES[from], to: STATES[to] } : undefined,
    );
  }

  private idealFor(entity: Entity, felt: number): number {
    const { senses } = this;
    const state = this.brains.state[entity];
    // One that is dead counts until a rule drops it.
    const hasEnemy = this.world.use(Blackboards).read(entity, Keys.Enemy) !== undefined;
    if (state === State.Prone || state === State.Dead) return state;
    if (state === State.Script && (felt & (SignalGroup.Damage | Signal.TaskFailed)) === 0) return state;
    if (hasEnemy) return State.Combat;
    const hearsTrouble =
      felt & (Signal.HearSound | Signal.HearDanger) && senses.heard[entity] & (Sound.Combat | Sound.Danger);
    return state !== State.Idle || felt & ALARMING || hearsTrouble ? State.Alert : State.Idle;
  }
}
