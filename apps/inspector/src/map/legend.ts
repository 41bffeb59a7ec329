import { ask, word } from "../shell/session.js";
import { inkOfFaction } from "./palette.js";

const RETRY_MS = 1000;

export interface Fixture {
  readonly shape: readonly [number, number, number, number];
  readonly door: boolean;
  readonly opaque: boolean;
  readonly low: boolean;
}

/** How a prototype is drawn: its entry in the reply to `legend`, and a colour. */
export interface Look {
  maxHealth: number | null;
  factions: readonly string[];
  item: boolean;
  fixture: Fixture | null;
  ink: string;
}

/** Asks the server about each prototype when it is first seen. A look is plain until the answer fills it in. */
export class Legend {
  private readonly looks = new Map<string, Look>();
  private readonly asked = new Set<string>();

  constructor(private readonly onAnswer: () => void) {}

  of(proto: string): Look {
    const look = this.looks.get(proto) ?? {
      maxHealth: null,
      factions: [],
      item: false,
      fixture: null,
      ink: inkOfFaction(undefined),
    };
    if (!this.asked.has(proto)) {
      this.asked.add(proto);
      this.looks.set(proto, look);
      void this.fill(proto, look);
    }
    return look;
  }

  /** The prototypes may have changed. */
  doubt(): void {
    this.asked.clear();
  }

  private async fill(proto: string, look: Look): Promise<void> {
    const { ok, data } = await ask(`legend ${word(proto)}`);
    if (data.refused === "rate") setTimeout(() => this.fill(proto, look), RETRY_MS);
    if (!ok) return;
    Object.assign(look, (data.prototypes as Record<string, Look>)[proto]);
    look.ink = inkOfFaction(look.factions[0]);
    this.onAnswer();
  }
}
