import { type CommandDefinition, defineCommand } from "@populace/content";
import {
  type Arguments,
  type Command,
  type CommandResult,
  type Entity,
  type Fields,
  type Given,
  LOUD_RATE,
  type None,
  type StoreClasses,
  type Visibility,
  type World,
} from "@populace/core";
import { Controlled } from "./control.js";

/** A command by which a player, or an admin in its place, acts with a body. The reply's data gets that entity's `id`. */
export function bodyCommand<F extends Fields = None, U extends StoreClasses = None>(
  given: Omit<CommandDefinition<F, U, "player">, "run"> & {
    run(fields: Given<F, U> & { entity: Entity; controlled: Controlled }, world: World): CommandResult;
  },
): Command {
  return defineCommand({
    role: "player",
    rateLimit: LOUD_RATE,
    ...given,
    fields: given.fields as None,
    uses: { controlled: Controlled, ...(given.uses as None) },
    run(fields, { world }, { eid: entity }) {
      const id = world.serial[fields.controlled.ableBody(entity)];
      const { text, data } = given.run({ ...fields, entity } as never, world);
      return { text, data: { id, ...data } };
    },
  });
}

/** The `forPlayer` of a command whose second word is an entity that the player must perceive. */
export function withPartyInSight({ words }: Arguments, visibility: Visibility): readonly string[] {
  visibility.find(words[1]);
  return words;
}
