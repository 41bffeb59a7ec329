import type { Location, Tagged } from "@populace/content";
import type { Claim, Operator, Precondition } from "../vocabulary.js";

/** What a list of preconditions, all tested at one moment, says of that moment. */
export class Conditions {
  /** Two of them that cannot both hold. */
  readonly clash: readonly [Location, Location] | undefined;

  /** By subject, the narrowest claim, and where the last of those that narrowed it is written. */
  private readonly claims = new Map<string, { claim: Claim; at: Location }>();
  /** True if one of them is opaque to the review, such as an unknown tag. */
  private readonly isOpaque: boolean = false;

  constructor(preconditions: readonly Tagged<Precondition>[]) {
    for (const precondition of preconditions) {
      const claim = claimOf(precondition);
      if (claim === undefined) {
        this.isOpaque = true;
        continue;
      }
      const earlier = this.claims.get(claim.subject);
      const both = earlier ? conjunction(earlier.claim, claim) : claim;
      if (both === undefined) this.clash ??= earlier && [earlier.at, precondition.at];
      else if (!earlier || !entails(earlier.claim, both))
        this.claims.set(claim.subject, { claim: both, at: precondition.at });
    }
  }

  get isEmpty(): boolean {
    return !this.isOpaque && this.claims.size === 0;
  }

  /** True only if the other surely holds whenever this does. */
  implies(other: Conditions): boolean {
    if (other.isOpaque || other.clash) return false;
    for (const [subject, { claim }] of other.claims) {
      const own = this.claims.get(subject);
      if (!own || !entails(own.claim, claim)) return false;
    }
    return true;
  }

  /** True only if the two surely never hold together. */
  excludes(other: Conditions): boolean {
    for (const [subject, { claim }] of other.claims) {
      const own = this.claims.get(subject);
      if (own && conjunction(own.claim, claim) === undefined) return true;
    }
    return false;
  }
}

/** Nothing is concluded from a stand-in or an unknown tag: in the game that defines it, it may do anything. */
export function alwaysPlans({ definition, fields }: Tagged<Operator>): boolean {
  if (definition === undefined || definition.standIn) return false;
  return definition.plan === undefined || definition.alwaysPlans?.(fields) === true;
}

function claimOf({ name, definition, fields, written, keys }: Tagged<Precondition>): Claim | undefined {
  if (definition === undefined || definition.standIn || definition.varies) return undefined;
  const given = Object.entries(written).filter(
    ([field]) => field !== "held" && !keys.some((use) => use.field === field),
  );
  const likeness = JSON.stringify([name, keys.map(({ key }) => key), given.sort(([a], [b]) => (a < b ? -1 : 1))]);
  return definition.claim?.(fields) ?? { subject: likeness, is: true };
}

/** Of two claims on one subject. Undefined if nothing satisfies both. */
function conjunction(a: Claim, b: Claim): Claim | undefined {
  if ("is" in a && "is" in b) return a.is === b.is ? a : undefined;
  if ("is" in a || "is" in b) return a;
  const [above, below] = [Math.max(a.above, b.above), Math.min(a.below, b.below)];
  return above < below ? { subject: a.subject, above, below } : undefined;
}

function entails(a: Claim, b: Claim): boolean {
  if ("is" in a || "is" in b) return "is" in a && "is" in b && a.is === b.is;
  return a.above >= b.above && a.below <= b.below;
}
