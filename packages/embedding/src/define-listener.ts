import {
  type Definition,
  type DetailOf,
  define,
  type EntityId,
  type EventDefinition,
  type GameControls,
  isDefinition,
  UsageError,
} from "@populace/core";
import type { GameListener } from "@populace/simulation";
import type { EventFields, GameEvent } from "./events.js";

type Heard<Event> = Event extends string
  ? GameEvent<Event>
  : Event extends EventDefinition<infer Name, infer F>
    ? { readonly type: Name; readonly tick: number; readonly entity: EntityId } & DetailOf<F>
    : never;

export interface ListenerDefinition<Event> {
  readonly name: string;
  readonly summary?: string;
  /** What `defineEvent` has returned, or the name of a built-in event. */
  readonly event: Event;
  handle(event: Heard<Event>, simulation: GameControls): void;
}

/** Declares what a game does when an event happens. Unlike a listener given to `on`, it is part of the run. */
export function defineListener<const Event extends keyof EventFields | EventDefinition>(
  given: ListenerDefinition<Event>,
): Definition {
  return define<GameListener>("listener", given, { required: "handle", others: "event" }, () => {
    const type: unknown = isDefinition(given.event) ? given.event.name : given.event;
    if (typeof type !== "string") throw new UsageError(`the listener ${given.name} needs an event, such as "died"`);
    return { ...given, family: "listener", type };
  });
}
