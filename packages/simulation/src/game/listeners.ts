import { getOrInsert } from "@populace/content";
import { type Definition, type GameControls, refusePromise, Store } from "@populace/core";
import { eventFor } from "../hosting/notices.js";
import { PendingUpdates } from "../hosting/pending-updates.js";
import { ControlsInRun } from "./controls.js";
import { Game, isEndless } from "./game.js";

export interface GameListener extends Definition {
  /** The type of event. */
  readonly type: string;
  handle(event: never, simulation: GameControls): void;
}

/** A game's listeners. They are part of the run, and so hear of an event before the tick or command that made it is over. */
export class Listeners extends Store {
  private readonly game = this.reads(Game);
  private readonly pending = this.reads(PendingUpdates);
  private readonly byType = new Map<string, GameListener[]>();

  setUp(listeners: readonly GameListener[]): void {
    this.byType.clear();
    for (const listener of listeners) getOrInsert(this.byType, listener.type, () => []).push(listener);
    this.world.events.queuedTypes = new Set(this.byType.keys());
  }

  /** Does a tick's or a command's work, and then all that it has led to: changes that had to wait, and listeners. */
  during<T>(work: () => T): T {
    const { events } = this.world;
    events.queue = [];
    try {
      return work();
    } finally {
      try {
        this.settle();
      } finally {
        events.queue = undefined;
      }
    }
  }

  /** Has the listeners hear now of what is waiting. Call it only inside `during`. */
  settle(): void {
    const { world } = this;
    const queue = world.events.queue ?? [];
    this.pending.apply();
    for (let chain = 0, chained = 0; queue.length > 0; chain++, chained += queue.length) {
      if (isEndless(chain, chained)) {
        this.game.report(`a listener for ${queue[0].type}`, "listeners keep causing each other's events");
        return;
      }
      // Ids are looked up first, since a listener may remove what a later event names.
      for (const event of queue.splice(0).map((each) => Object.freeze(eventFor(world, each))))
        for (const listener of this.byType.get(event.type) ?? []) this.tell(listener, event);
      this.pending.apply();
    }
  }

  private tell(listener: GameListener, event: object): void {
    try {
      refusePromise(listener.handle(event as never, new ControlsInRun(this.world)), "handle");
    } catch (error) {
      this.game.report(`the listener ${listener.name}`, error);
    }
  }
}
