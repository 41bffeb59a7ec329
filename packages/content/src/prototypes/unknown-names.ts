import { suggest } from "@populace/core";
import { MANY_UNKNOWN } from "../diagnostics/diagnostics.js";
import { nearMiss, nearMissOfOwnName } from "../diagnostics/near-miss.js";
import type { MappingNode } from "../yaml/node.js";

/** Among many unknown names, one that is used this often is taken to be another game's, and no typo. */
const COMMON_USES = 5;

interface Uses {
  /** The known name that it is a near miss of. */
  readonly near: string | undefined;
  count: number;
  /** Whether it is used somewhere with fields, none of which `near` takes. */
  hasOwnFields: boolean;
}

/**
 * The unknown names of one sort, such as components, in all the files. It tells typos from another game's names that
 * are one letter from ours by chance: Space Station 14 has `Fixtures`, and we have `Fixture`.
 */
export class UnknownNames {
  private readonly uses = new Map<string, Uses>();
  /** How many of the names are not near any known name. */
  private foreign = 0;

  /** Whether there are so many that the files must be another game's. */
  get areMany(): boolean {
    return this.foreign > MANY_UNKNOWN;
  }

  /** `ours` gives the known names. For a field, `owner` is its component. */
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

  /** The known name that this one is a typo for, if any. Call this after all names have been added. */
  meantBy(name: string, owner = ""): string | undefined {
    const uses = this.uses.get(`${owner}.${name}`);
    if (uses?.near === undefined || (this.areMany && uses.count >= COMMON_USES)) return undefined;
    if (!uses.hasOwnFields) return uses.near;
    return this.foreign > 0 ? undefined : nearMissOfOwnName(name, [uses.near]);
  }
}
