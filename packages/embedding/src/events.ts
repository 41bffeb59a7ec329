import { nearMiss, nearMissOfOwnName, typoHint } from "@populace/content";
import type { DetailOf, EntityId, GameValues } from "@populace/core";
import { UsageError } from "@populace/core";
import { type builtInEvents, builtInFeatures, type Simulation as Engine } from "@populace/simulation";

type BuiltInEvent = (typeof builtInEvents)[keyof typeof builtInEvents];
type BuiltInFields = { [Event in BuiltInEvent as Event["name"]]: DetailOf<Event["fields"]> };

/** The fields of each built-in event. A game may add those that it emits by name to this interface. */
export interface EventFields extends Omit<BuiltInFields, "request"> {
  request: Omit<BuiltInFields["request"], "fields"> & { readonly fields: GameValues };
}

/** `entity` is whom it happened to. */
export type GameEvent<Type extends string = string> = {
  readonly type: Type;
  readonly tick: number;
} & (Type extends keyof EventFields
  ? { readonly entity: EntityId } & EventFields[Type]
  : { readonly entity: EntityId | null; readonly [field: string]: unknown });

/** A game's definitions may emit events of any type, so only a near miss of one of ours is refused. */
export function checkEventType(type: string, { content, features, world }: Engine): void {
  if (world.events.types.has(type) || content.excusesTypo(type)) return;
  const find = features.every((feature) => builtInFeatures.includes(feature) || !feature.tags?.length)
    ? nearMiss
    : nearMissOfOwnName;
  const meant = find(type, [...world.events.types.keys()]);
  if (meant !== undefined) throw new UsageError(`no event is called "${type}": ${typoHint(meant)}`);
}
