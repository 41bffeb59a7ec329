import { coreOf, ruleOf } from "@populace/content";
import {
  define,
  type Fields,
  type GameComponentType,
  type None,
  only,
  UsageError,
  type ValuesOf,
  type World,
} from "@populace/core";
import type { z } from "zod";
import { type ComponentSpec, GameComponent, isEntityField } from "./component.js";

export interface GameComponentDefinition<F extends Fields> {
  /** As YAML writes it after `type:`. */
  readonly name: string;
  readonly summary?: string;
  readonly fields?: F;
  /** The fields that clients get: `all` who see the entity, or only its `owner`, the player whose body it is. */
  readonly replicate?: { readonly [Name in keyof F]?: "all" | "owner" };
  /** A player's new body takes the dead one's values, unless this is true. */
  readonly lostOnDeath?: boolean;
  /** 1 by default. Raise it when stored values no longer fit the fields, or mean something else. */
  readonly version?: number;
  /** Turns the values of an earlier `version` into those of this one. Undefined takes the component away. */
  // biome-ignore lint/suspicious/noExplicitAny: the fields of an earlier version have no type here
  migrate?(values: any, version: number): NoInfer<Partial<ValuesOf<F>>> | undefined;
}

function specOf(given: GameComponentDefinition<Fields>): ComponentSpec {
  const { name, summary = "", replicate = {}, lostOnDeath = false, version = 1, migrate } = given;
  const fields = (given.fields ?? {}) as Record<string, z.ZodType>;
  const refuse = (message: string): never => {
    throw new UsageError(`the component ${name} ${message}`);
  };
  if (!Number.isSafeInteger(version) || version < 1) refuse("needs its version to be a whole number from 1");
  if (version > 1 && !migrate) refuse(`is at version ${version}, and so needs a migrate for the earlier ones`);
  for (const [label, schema] of Object.entries(fields)) {
    if (!/^[A-Za-z]\w*$/.test(label) || label === "type" || label in Object.prototype)
      refuse(`cannot have a field called "${label}"`);
    if (ruleOf(coreOf(schema))) refuse(`has a field ${label} that only an operator or a condition can have`);
    if (isEntityField(schema) && !schema.safeParse(null).success)
      refuse(`needs its ${label} to be field.entity({ nullable: true }), since that entity may be removed`);
  }
  for (const [label, audience] of Object.entries(
    only(replicate, Object.keys(fields).join(" "), `${name}'s replicate`),
  )) {
    if (audience !== "all" && audience !== "owner") refuse(`can replicate ${label} to "all" or to its "owner"`);
    if (isEntityField(fields[label]))
      refuse(`cannot replicate ${label}, as that could name an entity which the player does not see`);
  }
  return { name, summary, fields, replicate, lostOnDeath, version, migrate };
}

/** Declares data of a game's own that entities can have. It is set in YAML, saved, hashed and taken to other worlds. */
export function defineGameComponent<F extends Fields = None>(
  given: GameComponentDefinition<F>,
): GameComponentType<ValuesOf<F>> {
  return define("component", given, { functions: "migrate", others: "replicate lostOnDeath version" }, () => {
    const spec = specOf(given as GameComponentDefinition<Fields>);
    class Defined extends GameComponent {
      static readonly family = "component";
      static readonly spec = spec;

      constructor(world: World) {
        super(world, spec);
      }
    }
    return Object.defineProperty(Defined, "name", { value: spec.name }) as never;
  });
}
