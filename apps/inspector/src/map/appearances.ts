import type { Appearance as LegendEntry } from "@populace/simulation";
import { query, quoteWord } from "../shell/session.js";
import { colourOfFaction } from "./drawing/palette.js";

const RETRY_MS = 1000;

/** How a prototype is drawn: its entry in the reply to `legend`, and a colour. */
export type Appearance = LegendEntry & { colour: string };
export type Fixture = NonNullable<LegendEntry["fixture"]>;

const PLAIN: Appearance = {
  maxHealth: null,
  factions: [],
  item: false,
  fixture: null,
  colour: colourOfFaction(undefined),
};

/** Asks the server about each prototype when it is first seen. It is drawn plain until the answer comes. */
export class Appearances {
  private readonly byPrototype = new Map<string, Appearance>();
  private readonly asked = new Set<string>();

  constructor(private readonly onAnswer: () => void) {}

  of(proto: string): Appearance {
    const appearance = this.byPrototype.get(proto) ?? { ...PLAIN };
    if (!this.asked.has(proto)) {
      this.asked.add(proto);
      this.byPrototype.set(proto, appearance);
      void this.fill(proto, appearance);
    }
    return appearance;
  }

  /** Call it when the prototypes may have changed. */
  invalidate(): void {
    this.asked.clear();
  }

  private async fill(proto: string, appearance: Appearance): Promise<void> {
    const { ok, data } = await query(`legend ${quoteWord(proto)}`);
    if (data.refused === "rate") setTimeout(() => this.fill(proto, appearance), RETRY_MS);
    if (!ok) return;
    Object.assign(appearance, (data.prototypes as Record<string, Appearance>)[proto]);
    appearance.colour = colourOfFaction(appearance.factions[0]);
    this.onAnswer();
  }
}
