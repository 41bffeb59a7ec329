import type { Mirror, WorldEvent } from "@populace/client";
import { Ink } from "../text-map/canvas.js";
import type { InkedLine } from "./transcript.js";
import { nameOf } from "./viewer.js";

const MOST_KEPT = 100;
/** A repeat this soon is counted on the earlier line, so that one burst of fire does not push all else away. */
const MERGE_SECONDS = 3;
const ALARMING: ReadonlySet<string> = new Set(["died", "error", "moveFailed", "flagged", "break"]);
const ROUTINE: ReadonlySet<string> = new Set([
  "arrived",
  "opened",
  "shut",
  "climbed",
  "crossedPortal",
  "shot",
  "missed",
]);
/** Details that hold an entity's id. */
const REFERENCES: ReadonlySet<string> = new Set(["by", "target", "source"]);

interface Entry extends InkedLine {
  readonly seconds: number;
  readonly count: number;
}

export class RecentEvents {
  private entries: Entry[] = [];

  constructor(private readonly mirror: Mirror) {}

  add({ tick, type, entity, name, ...details }: WorldEvent): void {
    const who = name ?? (entity === null ? "" : this.label(entity));
    const told = Object.entries(details).flatMap(([key, value]) => {
      if (value === null) return [];
      if (typeof value === "number") return `${key} ${REFERENCES.has(key) ? this.label(value) : +value.toFixed(1)}`;
      return REFERENCES.has(key) || typeof value === "boolean" ? `${key} ${value}` : value;
    });
    const text = `${who} ${type}${told.length > 0 ? `: ${told.join(", ")}` : ""}`.trim();
    const seconds = tick / this.mirror.tickRate;
    const repeated = this.entries.findLastIndex(
      (entry) => entry.text === text && seconds - entry.seconds < MERGE_SECONDS,
    );
    const count = repeated < 0 ? 1 : this.entries.splice(repeated, 1)[0].count + 1;
    const ink = ALARMING.has(type) ? Ink.red : ROUTINE.has(type) ? Ink.faint : Ink.plain;
    this.entries.push({ text, ink, seconds, count });
    if (this.entries.length > MOST_KEPT) this.entries.shift();
  }

  /** Oldest first. */
  latest(most: number): InkedLine[] {
    return this.entries.slice(Math.max(0, this.entries.length - most)).map(({ text, ink, seconds, count }) => ({
      text: `${seconds.toFixed(1)} ${count > 1 ? `${count}× ` : ""}${text}`,
      ink,
    }));
  }

  private label(id: number): string {
    const entity = this.mirror.entities.get(id);
    return entity ? nameOf(entity) : `#${id}`;
  }
}
