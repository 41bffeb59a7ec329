import { defineCommand, type EntityPrototype, field } from "@populace/content";
import { asGiven, table } from "@populace/core";
import { Spawner } from "./spawner.js";

interface FixtureFields {
  /** x, y, width and height, as parts of its tile. */
  readonly shape: readonly [number, number, number, number];
  /** Its width and depth on a mesh, if those are not its shape's. */
  readonly size: readonly [number, number] | null;
  readonly opaque: boolean;
  readonly low: boolean;
}

export interface Appearance {
  readonly maxHealth: number | null;
  readonly factions: readonly string[];
  readonly item: boolean;
  readonly fixture: (FixtureFields & { readonly door: boolean }) | null;
}

function appearanceOf({ components, componentNames }: EntityPrototype): Appearance {
  const fieldsOf = <F>(name: string): F | undefined =>
    components.find(({ definition }) => definition.name === name)?.fields;
  const fixture = fieldsOf<FixtureFields>("Fixture");
  return {
    maxHealth: fieldsOf<{ max: number }>("Health")?.max ?? null,
    factions: fieldsOf<{ factions: string[] }>("NpcFactionMember")?.factions ?? [],
    item: componentNames.has("Item"),
    fixture: fixture
      ? {
          shape: fixture.shape,
          size: fixture.size ?? null,
          opaque: fixture.opaque,
          low: fixture.low,
          door: componentNames.has("Door"),
        }
      : null,
  };
}

function describe({ maxHealth, factions, item, fixture }: Appearance): string {
  const kind = fixture ? (fixture.door ? "door" : "fixture") : item && "item";
  return [kind, maxHealth && `${maxHealth} health`, ...factions].filter(Boolean).join(", ");
}

export const legend = defineCommand({
  name: "legend",
  summary: "Gives what a map needs to draw entities of these prototypes",
  fields: { proto: field.words() },
  readOnly: true,
  forPlayer: asGiven,
  run({ proto }, { world }) {
    const entries = proto.map((id) => [id, appearanceOf(world.use(Spawner).prototype(id))] as const);
    return {
      text: table(entries.map(([id, appearance]) => [id, describe(appearance)])),
      data: { prototypes: Object.fromEntries(entries) },
    };
  },
});
