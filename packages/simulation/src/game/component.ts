import { coreOf, definitionOf } from "@populace/content";
import {
  CommandError,
  Component,
  type Entity,
  type EntityId,
  type Handle,
  Hosted,
  type Loading,
  NO_HANDLE,
  only,
  type StoredComponent,
  serialOf,
  UsageError,
  type World,
} from "@populace/core";
import type { z } from "zod";

export type Values = Record<string, unknown>;

/** What `defineComponent` was given, checked and completed. */
export interface ComponentSpec {
  readonly name: string;
  readonly summary: string;
  readonly version: number;
  readonly fields: Readonly<Record<string, z.ZodType>>;
  readonly replicate: Readonly<Record<string, "all" | "owner" | undefined>>;
  readonly lostOnDeath: boolean;
  readonly migrate: ((values: Values, version: number) => Values | undefined) | undefined;
}

/** A game's component in a save. The fields' names are part of the format. */
export interface StoredGameComponent extends StoredComponent {
  readonly version: number;
  /** Of that version, since the save's prototypes leave them out. */
  readonly defaults: Values;
  /** Each in the order of `id`. Entities are public ids, 0 for none, and a value that is left out is null. */
  readonly fields: Readonly<Record<string, ArrayLike<unknown>>>;
  readonly entityFields: readonly string[];
}

export const SECTION_PREFIX = "game.";
export const RAISE_VERSION = "If its fields have changed, raise its version and give it a migrate";

/** For stored values that would otherwise be lost. */
export const unknownComponent = (name: string): CommandError =>
  new CommandError(`it holds the component ${name}, which is not among the game's definitions or plugins`);

export const isEntityField = (schema: z.ZodType): boolean => "isEntity" in schema;

function isNumberField(schema: z.ZodType): boolean {
  const mayBe = (empty: null | undefined): boolean => {
    const { success, data } = schema.safeParse(empty);
    return success && data === empty;
  };
  return definitionOf(coreOf(schema)).type === "number" && !mayBe(null) && !mayBe(undefined);
}

export function defaultsOf({ fields }: ComponentSpec): Values {
  const defaults = Object.entries(fields).map(([name, schema]) => [name, schema.safeParse(undefined).data]);
  return Object.fromEntries(defaults.filter(([, value]) => value !== undefined));
}

/** A copy as JSON would keep it, which nothing can change: saves and clients' feeds share it. */
function frozen(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  return JSON.parse(JSON.stringify(value), (_, part) => Object.freeze(part));
}

/** Throws a `UsageError` that names the field. */
export function checked({ name, fields }: ComponentSpec, field: string, given: unknown): unknown {
  const { data, error } = fields[field].safeParse(given ?? (isEntityField(fields[field]) ? null : given));
  if (!error) return data;
  const [{ path, message }] = error.issues;
  if (given === undefined) throw new UsageError(`${name}.${field} has no default, and so needs a value`);
  const shown = typeof given === "object" || typeof given === "string" ? JSON.stringify(given) : String(given);
  throw new UsageError(`${name}.${[field, ...path].join(".")} cannot be ${shown.slice(0, 80)}: ${message}`);
}

/** As `checked`, for what was stored. A system may have put any number in an array, and that must load all the same. */
export function checkedStored(spec: ComponentSpec, field: string, stored: unknown): unknown {
  return Number.isFinite(stored) && isNumberField(spec.fields[field]) ? stored : checked(spec, field, stored);
}

/** One of a game's components in one world. `defineComponent` makes a subclass for each. */
export class GameComponent extends Component {
  readonly savedAs: string;
  /** By field, for those that always hold a number. */
  readonly arrays: Record<string, Float64Array> = {};
  /** By field. An entity's column holds handles. */
  readonly byField: Record<string, Float64Array | unknown[]> = {};
  readonly names: readonly string[];
  readonly entityFields: readonly string[];

  private readonly hosted = this.reads(Hosted);
  private readonly defaults: Values;

  constructor(
    world: World,
    readonly spec: ComponentSpec,
  ) {
    super(world);
    this.savedAs = SECTION_PREFIX + spec.name;
    this.names = Object.keys(spec.fields);
    this.entityFields = this.names.filter((name) => isEntityField(spec.fields[name]));
    this.defaults = frozen(defaultsOf(spec)) as Values;
    for (const [name, schema] of Object.entries(spec.fields)) {
      if (isNumberField(schema)) this.arrays[name] = this.floats(`.${name}`);
      this.byField[name] =
        this.arrays[name] ?? (isEntityField(schema) ? this.handles(`.${name}`) : this.objects(`.${name}`, undefined));
    }
  }

  /** `refer` turns an entity, which may be `NO_ENTITY`, into what its field is to hold. By default that is the game's id. */
  valuesOf(entity: Entity, refer?: (other: Entity) => unknown): Values {
    const values: Values = {};
    for (const name of this.names) values[name] = this.byField[name][entity];
    for (const name of this.entityFields) {
      const other = this.world.resolve(values[name] as Handle);
      values[name] = refer ? refer(other) : other ? this.hosted.idOf(other) : null;
    }
    return values;
  }

  /** Checks every value before it stores any. An entity that lacks the component gets it. */
  write(
    entity: Entity,
    given: Values,
    find = (id: unknown): Entity => this.hosted.need(id as EntityId),
    check = checked,
  ): void {
    const { spec, world } = this;
    const names = Object.keys(given ?? {});
    if (!given || names.some((name) => !Object.hasOwn(spec.fields, name))) only(given, this.names.join(" "), spec.name);
    const written = this.has[entity] ? names : this.names;
    const values = written.map((name) => {
      const value = check(spec, name, given[name]);
      if (!this.entityFields.includes(name)) return frozen(value);
      return value === null ? NO_HANDLE : world.handle(find(value));
    });
    this.add(entity);
    for (let i = 0; i < written.length; i++) this.byField[written[i]][entity] = values[i];
  }

  /** Also with no members, since the version is that of the save's prototypes too. */
  override save(): StoredGameComponent {
    const { world, entityFields } = this;
    const members = this.members();
    const columns = this.names.map((name) => {
      const column = this.byField[name];
      if (Array.isArray(column)) return [name, Array.from(members, (entity) => column[entity] ?? null)];
      const stored = Float64Array.from(members, (entity) => column[entity]);
      return [name, entityFields.includes(name) ? stored.map((handle) => serialOf(handle as Handle)) : stored];
    });
    const id = Float64Array.from(members, (entity) => world.serial[entity]);
    return {
      version: this.spec.version,
      defaults: this.defaults,
      entityFields,
      id,
      fields: Object.fromEntries(columns),
    };
  }

  /** `upgradeGame` has brought the section to this version. A field that it lacks keeps its default. */
  override restore({ id, fields, entityFields }: StoredGameComponent, loading: Loading): void {
    const { spec } = this;
    const members = Array.from(id, (serial) => loading.entity(serial));
    for (const entity of members) this.add(entity);
    try {
      for (const name of this.names) {
        const stored: ArrayLike<unknown> | undefined = fields[name];
        const isEntity = this.entityFields.includes(name);
        if (stored && isEntity !== entityFields.includes(name))
          throw new Error(`${spec.name}.${name} has changed its type`);
        // A system may have put any number in an array, and the save must open all the same.
        const isAsStored = stored instanceof Float64Array && name in this.arrays;
        const empty = spec.fields[name].safeParse(null).success ? null : undefined;
        members.forEach((entity, row) => {
          if (isEntity) this.byField[name][entity] = loading.handle(Number(stored?.[row] ?? 0));
          else if (isAsStored) this.byField[name][entity] = stored[row];
          else this.byField[name][entity] = frozen(checked(spec, name, stored && (stored[row] ?? empty)));
        });
      }
    } catch (error) {
      throw new RangeError(`${(error as Error).message}. ${RAISE_VERSION}`);
    }
  }

  protected override added(entity: Entity): void {
    for (const name in this.defaults) this.byField[name][entity] = this.defaults[name];
  }
}

/** What `defineComponent` returns. */
export interface GameComponentClass {
  new (world: World): GameComponent;
  readonly spec: ComponentSpec;
}
