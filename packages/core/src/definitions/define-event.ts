import { UsageError } from "../text/usage-error.js";
import { type Declared, type Definition, define, type Fields, type None, type ValuesOf } from "./definition.js";

/** An event's own fields. One that may be undefined may be left out. */
export type DetailOf<F extends Fields, V = ValuesOf<F>> = Partial<V> & {
  readonly [Name in keyof V as undefined extends V[Name] ? never : Name]: V[Name];
};

interface Audience<FieldName> {
  /**
   * Which players are told of it: all, those who perceive its subject, the subject's team, or the subject's own player.
   * Without this, none is. Viewers and admins are told of everything.
   */
  readonly players?: "all" | "witnesses" | "team" | "subject";
  /** The fields that are null for a witness who is neither its subject nor its `target`. */
  readonly secret?: readonly FieldName[];
  /** Whether a sidecar's host hears it `always`, or `byDefault`. Otherwise the host must ask for it. */
  readonly hosts?: "always" | "byDefault";
  /** True if it comes in floods. It is then traced, but not sent to the clients that watch. */
  readonly frequent?: boolean;
}

export interface EventDefinition<Name extends string = string, F extends Fields = Fields>
  extends Definition,
    Audience<string> {
  readonly family: "event";
  readonly name: Name;
  readonly summary: string;
  readonly fields: F;
  /** The names of the fields that hold an entity's id. */
  readonly entityFields: readonly string[];
}

const AUDIENCES = ["all", "witnesses", "team", "subject"];
/** Every event has these. */
const COMMON_FIELDS = ["tick", "type", "entity", "name"];

/** Declares a type of event, for `emit`, `on`, scenario tests, the server and the reference. */
export function defineEvent<const Name extends string, F extends Fields = None>(
  given: Omit<Declared<F, None>, "uses"> & Audience<keyof F & string> & { readonly name: Name },
): EventDefinition<Name, F> {
  return define("event", given, { others: "players secret hosts frequent" }, () => {
    const { summary = "", fields = {} as F } = given;
    refuseCommonFields(fields);
    if (given.players !== undefined && !AUDIENCES.includes(given.players))
      throw new UsageError(`the players of the event ${given.name} are one of ${AUDIENCES.join(", ")}`);
    const entityFields = Object.keys(fields).filter((name) => "isEntity" in fields[name]);
    return { ...given, family: "event", summary, fields, entityFields };
  });
}

export function refuseCommonFields(fields: object): void {
  const taken = COMMON_FIELDS.find((name) => name in fields);
  if (taken) throw new UsageError(`every event has a field called ${taken}: give yours another name`);
}
