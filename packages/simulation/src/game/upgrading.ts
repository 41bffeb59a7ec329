// Brings what was stored with an earlier version of a game's components up to the present ones.

import { type Feature, rewriteComponent, type SourceFile } from "@populace/content";
import { CommandError } from "@populace/core";
import type { Snapshot } from "../history/snapshot.js";
import { isSame } from "../is-same.js";
import {
  type ComponentSpec,
  checkedStored,
  defaultsOf,
  type GameComponentClass,
  isEntityField,
  RAISE_VERSION,
  SECTION_PREFIX,
  type StoredGameComponent,
  unknownComponent,
  type Values,
} from "./component.js";

export function componentsOf(features: readonly Feature[]): GameComponentClass[] {
  const definitions = features.flatMap((feature) => feature.definitions ?? []);
  return definitions.filter(({ family }) => family === "component") as unknown as GameComponentClass[];
}

/** One entity's values for every field, or undefined if it is to lose the component. Throws a `CommandError`. */
export function migrated(spec: ComponentSpec, values: Values, version: number): Values | undefined {
  const { name, fields } = spec;
  if (version > spec.version)
    throw new CommandError(
      `it holds version ${version} of the component ${name}, and this game has only ${spec.version}`,
    );
  try {
    const next = version < spec.version ? spec.migrate?.(values, version) : values;
    if (next === undefined) return undefined;
    const unknown = Object.keys(next).find((field) => !Object.hasOwn(fields, field));
    if (unknown !== undefined && version === spec.version) throw new Error(`${name} has no field ${unknown}`);
    return Object.fromEntries(Object.keys(fields).map((field) => [field, checkedStored(spec, field, next[field])]));
  } catch (error) {
    const { message } = error as Error;
    throw new CommandError(
      version < spec.version
        ? `the component ${name} cannot be migrated from version ${version}: ${message}`
        : `${message}. ${RAISE_VERSION}`,
    );
  }
}

function upgradeSection(spec: ComponentSpec, stored: StoredGameComponent): StoredGameComponent {
  const rows = Array.from(stored.id, (id, row) => {
    const old = Object.entries(stored.fields).map(([name, column]) =>
      stored.entityFields.includes(name) ? [name, column[row] || null] : [name, column[row] ?? undefined],
    );
    return { id, values: migrated(spec, Object.fromEntries(old), stored.version) };
  }).filter(({ values }) => values);
  const names = Object.keys(spec.fields);
  return {
    version: spec.version,
    defaults: defaultsOf(spec),
    entityFields: names.filter((name) => isEntityField(spec.fields[name])),
    id: rows.map(({ id }) => id),
    fields: Object.fromEntries(names.map((name) => [name, rows.map(({ values }) => values?.[name] ?? null)])),
  };
}

/** A listing gives only some fields, and inherits the rest. So it is left with those that its own ones affect. */
function upgradeListing(spec: ComponentSpec, stored: StoredGameComponent, written: Values): Values | undefined {
  const attempt = (values: Values): Values | undefined => {
    try {
      return spec.migrate?.(values, stored.version);
    } catch {
      return {};
    }
  };
  const unset = Object.fromEntries(Object.keys(written).map((name) => [name, undefined]));
  const [next, without] = [attempt({ ...stored.defaults, ...written }), attempt({ ...stored.defaults, ...unset })];
  const isOwn = ([name, value]: [string, unknown]): boolean =>
    Object.hasOwn(spec.fields, name) &&
    !isEntityField(spec.fields[name]) &&
    spec.fields[name].safeParse(value).success &&
    !isSame(value, without?.[name]);
  return next && Object.fromEntries(Object.entries(next).filter(isOwn));
}

/** The snapshot with its state and its prototypes in the present version of each component. Throws a `CommandError`. */
export function upgradeGame(snapshot: Snapshot, features: readonly Feature[]): Snapshot {
  const sections = { ...snapshot.state.sections };
  let { inherited = [], user } = snapshot.sources;
  for (const section of Object.keys(sections).filter((name) => name.startsWith(SECTION_PREFIX))) {
    const [name, stored] = [section.slice(SECTION_PREFIX.length), sections[section] as StoredGameComponent];
    const spec = componentsOf(features).find((component) => component.spec.name === name)?.spec;
    if (!spec) {
      if (stored.id.length > 0) throw unknownComponent(name);
      delete sections[section];
      continue;
    }
    if (stored.version === spec.version) {
      const gone = Object.keys(stored.fields).find((field) => !Object.hasOwn(spec.fields, field));
      if (gone === undefined) continue;
      throw new CommandError(`${name} has no field ${gone}. ${RAISE_VERSION}`);
    }
    if (stored.version > spec.version) migrated(spec, {}, stored.version);
    sections[section] = upgradeSection(spec, stored);
    const upgrade = (file: SourceFile): SourceFile =>
      rewriteComponent(file, name, (written) => upgradeListing(spec, stored, written));
    inherited = inherited.map((files) => files.map(upgrade));
    user = user.map(upgrade);
  }
  return { ...snapshot, state: { ...snapshot.state, sections }, sources: { ...snapshot.sources, inherited, user } };
}
