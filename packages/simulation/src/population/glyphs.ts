import { columnComponent } from "@populace/content";
import { asIs, Component, type Entity, Life, Vitals } from "@populace/core";
import { Fixtures } from "@populace/navigation";
import { z } from "zod";

/** The one character that stands for each entity on a text map. */
export class Glyphs extends Component {
  readonly savedAs = "glyphs";
  readonly character = this.objects("character", asIs<string>());
  private readonly vitals = this.reads(Vitals);
  private readonly fixtures = this.reads(Fixtures);

  of(entity: Entity): string {
    if (this.vitals.life[entity] === Life.Dead) return "%";
    if (this.fixtures.has[entity] && !this.fixtures.isSolid(entity)) return "/";
    return this.character[entity] ?? String.fromCodePoint(this.world.prototypes[entity].codePointAt(0) ?? 0x3f);
  }
}

export const glyphComponent = columnComponent(Glyphs, {
  name: "Glyph",
  summary: "The character that stands for it on a text map. Without one, the first of its prototype's id.",
  fields: { character: z.string().refine((text) => [...text].length === 1, { message: "expected one character" }) },
});
