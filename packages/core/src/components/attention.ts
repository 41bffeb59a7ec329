import { Component } from "../ecs/component.js";
import type { Entity } from "../ecs/handle.js";
import { wokeEvent } from "../events.js";
import { SpatialIndex } from "../space/spatial-index.js";

/** How much of the tick an NPC gets. */
export const Detail = { Full: 0, Slow: 1, Asleep: 2 } as const;
export type Detail = (typeof Detail)[keyof typeof Detail];

/** Marks the entities, such as players' bodies, around which the world must be fully alive. */
export class Observers extends Component {
  readonly savedAs = "observers";
}

/** Marks the entities that someone outside is driving. A brain does not think while its body is taken. */
export class Possessed extends Component {
  readonly savedAs = "possessed";
}

/** NPCs that may think less, or sleep, when no observer is near. Whatever lacks the component reads as `Full`. */
export class Attention extends Component {
  readonly savedAs = "attention";
  readonly detail: Uint8Array = this.bytes("detail");
  /** Metres from the nearest observer. */
  readonly slowBeyond: Float64Array = this.floats("slowBeyond");
  readonly sleepBeyond: Float64Array = this.floats("sleepBeyond");
  /** Ticks between two thoughts while it is `Slow`. */
  readonly slowTicks: Int32Array = this.integers("slowTicks");
  /** The ticks until which it keeps full detail, and until which it stays awake. */
  readonly fullUntil: Int32Array = this.integers("fullUntil");
  readonly awakeUntil: Int32Array = this.integers("awakeUntil");
  private readonly spatialIndex = this.writes(SpatialIndex);

  protected override removed(entity: Entity): void {
    this.spatialIndex.wake(entity);
  }

  /** Gives an NPC at least this much detail, from now and for at least so many ticks. */
  rouse(entity: Entity, detail: Detail, ticks: number): void {
    if (this.has[entity] === 0) return;
    const until = this.world.tick + ticks;
    if (this.detail[entity] === Detail.Asleep) {
      this.spatialIndex.wake(entity);
      this.world.events.emit(wokeEvent, entity);
    }
    this.detail[entity] = Math.min(this.detail[entity], detail);
    this.awakeUntil[entity] = Math.max(this.awakeUntil[entity], until);
    if (detail === Detail.Full) this.fullUntil[entity] = Math.max(this.fullUntil[entity], until);
  }
}
