import { defineComponent } from "@populace/content";
import { type Entity, Life, Vitals, type World } from "@populace/core";
import { Fixtures } from "@populace/navigation";
import { z } from "zod";

/** The one character that stands for each entity on a text map. */
export class Glyphs {
  readonly own: (string | undefined)[] = [];
  private readonly vitals: Vitals;
  private readonly fixtures: Fixtures;

  constructor(private readonly world: World) {
    this.vitals = world.use(Vitals);
    this.fixtures = world.use(Fixtures);
  }

  of(entity: Entity): string {
    if (this.vitals.life[entity] === Life.Dead) return "%";
    if (this.fixtures.has[entity] && !this.fixtures.isSolid(entity)) return "/";
    this.own[entity] ??= [...this.world.prototypes[entity]][0] ?? "?";
    return this.own[entity];
  }

  forget(entity: Entity): void {
    this.own[entity] = undefined;
  }
}

export const glyphComponent = defineComponent({
  name: "Glyph",
  summary: "The character that stands for it on a text map. Without one, the first of its prototype's id.",
  fields: { character: z.string().refine((text) => [...text].length === 1, { message: "expected one character" }) },
  add(world, entity, { character }) {
    world.use(Glyphs).own[entity] = character;
  },
});
