import { type Content, Diagnostics, type Feature, type Finding, type WorldDefinition } from "@populace/content";
import { featuresWith } from "./features.js";

export interface ReviewOptions {
  /** Those that may use the content. What they put on blackboards counts as set. */
  readonly worlds?: readonly WorldDefinition[];
  /** As the content was loaded with. */
  readonly features?: readonly Feature[];
  /** Which files to speak of. The others, such as the built-in ones, still count for what they define. */
  readonly concerns: (file: string) => boolean;
}

/** Collects diagnostics for some files only. Filtering afterwards would be too late, since equal warnings merge across files. */
class Sieve extends Diagnostics {
  constructor(
    content: Content,
    private readonly concerns: (file: string) => boolean,
  ) {
    super((name, at) => content.excusesTypo(name, at));
  }

  protected override add(finding: Finding): void {
    if (this.concerns(finding.at.file)) super.add(finding);
  }
}

/** Looks over content that loaded without an error, for what cannot be meant. */
export function reviewContent(content: Content, options: ReviewOptions, diagnostics: Diagnostics): void {
  const { worlds = [], features, concerns } = options;
  const found = new Sieve(content, concerns);
  for (const feature of featuresWith(features)) feature.review?.(content, worlds, found);
  diagnostics.include(found);
}
