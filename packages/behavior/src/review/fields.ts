import type { Content, Diagnostics } from "@populace/content";
import type { Reviewable } from "../vocabulary.js";
import { usesWithin } from "./needs.js";

/** Lets each definition look over the fields that it is written with. */
export function reviewFields(content: Content, diagnostics: Diagnostics): void {
  for (const { tag } of usesWithin(content.listedTags(), content))
    (tag.definition as Reviewable | undefined)?.review?.(tag.fields, tag.at, diagnostics);
}
