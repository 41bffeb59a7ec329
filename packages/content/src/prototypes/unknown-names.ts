import { suggest } from "@populace/core";
import { MANY_UNKNOWN } from "../diagnostics/diagnostics.js";
import { nearMiss, nearMissOfOwnName } from "../diagnostics/near-miss.js";
import type { MappingNode } from "../yaml/node.js";

/** A name that is written in this many places, among many that are another game's, is that game's too. */
const HABIT = 5;

interface Uses {
  /** The name of ours that it is a near miss of. */
  readonly near: string | undefined;
  count: number;
  /** Somewhere it has fields, and none of them is one that `near` takes. */
  hasOwnFields: boolean;
}

/**
 * The unknown names of one sort, such as components, in all the files. Among another game's thousands, a few are one
 * letter from ours by chance: Space Station 14 has `Fixtures`, and we have `Fixture`. This tells those from typos.
 */
export class UnknownNames {
  private readonly uses = new Map<string, Uses>();
  /** How many of the names are like none of ours. */
  private foreign = 0;

  /** Whether there are so many that the files must be another game's. */
  get areMany(): boolean {
    return this.foreign > MANY_UNKNOWN;
  }

  /** `ours` gives the names that could stand in its place. A field has the component that it is in as its `owner`. */
  add(name: string, ours: () => readonly string[], owner = ""): Uses {
    let uses = this.uses.get(`${owner}.${name}`);
    if (uses === undefined) {
      uses = { near: nearMiss(name, ours()), count: 0, hasOwnFields: false };
      this.uses.set(`${owner}.${name}`, uses);
      if (uses.near === undefined) this.foreign++;
    }
    uses.count++;
    return uses;
  }

  /** For the `type` of a mapping. `ours` has the fields that each of our types takes. */
  addType(name: string, entry: MappingNode, ours: ReadonlyMap<string, readonly string[]>): Uses {
    const uses = this.add(name, () => [...ours.keys()]);
    const taken = uses.near === undefined ? undefined : ours.get(uses.near);
    const fields = taken ? [...entry.fields.keys()].filter((field) => field !== "type" && field !== "id") : [];
    uses.hasOwnFields ||= fields.length > 0 && fields.every((field) => suggest(field, taken ?? []).length === 0);
    return uses;
  }

  /** The name of ours that this one is a typo for, if it is one. Ask once all have been added. */
  meantBy(name: string, owner = ""): string | undefined {
    const uses = this.uses.get(`${owner}.${name}`);
    if (uses?.near === undefined || (this.areMany && uses.count >= HABIT)) return undefined;
    if (!uses.hasOwnFields) return uses.near;
    return this.foreign > 0 ? undefined : nearMissOfOwnName(name, [uses.near]);
  }
}
