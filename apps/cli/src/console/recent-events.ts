import type { Mirror, WorldEvent } from "@populace/client";
import { Colour } from "../text-map/canvas.js";
import type { ColouredLine } from "./transcript.js";
import { nameOf } from "./viewer.js";

const MAX_KEPT = 100;
/** An event that repeats within this time is counted on its earlier line, so that gunfire does not flood the list. */
const MERGE_SECONDS = 3;
const ALARMING: ReadonlySet<string> = new Set(["died", "error", "moveFailed", "flagged", "break"]);
const ROUTINE = new Set([
  "arrived",
  "opened",
  "shut",
  "climbed",
  "crossedPortal",
  "enteredLink",
  "crossedLink",
  "shot",
  "missed",
]);
/** The event fields that hold an entity's id. */
const REFERENCES: ReadonlySet<string> = new Set(["by", "target", "source"]);

interface Entry extends ColouredLine {
  readonly seconds: number;
  readonly count: number;
}

export class RecentEvents {
  private entries: Entry[] = [];

  constructor(private readonly mirror: Mirror) {}

  add({ tick, type, entity, name, ...details }: WorldEvent): void {
    const who = name ?? (entity === null ? "" : this.label(entity));
    const fields = Object.entries(details).flatMap(([key, value]) => {
      if (value === null) return [];
      if (typeof value === "number") return `${key} ${REFERENCES.has(key) ? this.label(value) : +value.toFixed(1)}`;
      return REFERENCES.has(key) || typeof value === "boolean" ? `${key} ${value}` : value;
    });
    const text = `${who} ${type}${fields.length > 0 ? `: ${fields.join(", ")}` : ""}`.trim();
    const seconds = tick / this.mirror.tickRate;
    const repeated = this.entries.findLastIndex(
      (entry) => entry.text === text && seconds - entry.seconds < MERGE_SECONDS,
    );
    const count = repeated < 0 ? 1 : this.entries.splice(repeated, 1)[0].count + 1;
    const colour = ALARMING.has(type) ? Colour.red : ROUTINE.has(type) ? Colour.faint : Colour.plain;
    this.entries.push({ text, colour, seconds, count });
    if (this.entries.length > MAX_KEPT) this.entries.shift();
  }

  /** Oldest first. */
  latest(most: number): ColouredLine[] {
    return this.entries.slice(Math.max(0, this.entries.length - most)).map(({ text, colour, seconds, count }) => ({
      text: `${seconds.toFixed(1)} ${count > 1 ? `${count}× ` : ""}${text}`,
      colour,
    }));
  }

  private label(id: number): string {
    const entity = this.mirror.entities.get(id);
    return entity ? nameOf(entity) : `#${id}`;
  }
}
