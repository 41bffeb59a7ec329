import { lastOfEach } from "../collections.js";
import type { Feature } from "../feature.js";
/** What the features define. A later definition replaces an earlier one of its name. */
export function definitionsOf(features: readonly Feature[]) {
  const kinds = features.flatMap(({ kinds = [] }) => kinds);
  const tags = features.flatMap(({ tags = [] }) => tags);
  const components = features.flatMap(({ components = [] }) => components);
  const last = {
    kinds: lastOfEach(kinds, ({ type }) => type),
    tags: lastOfEach(tags, ({ family, name }) => `${family} ${name}`),
    components: lastOfEach(components, ({ name }) => name),
  };
  const replacesAny =
    last.kinds.length < kinds.length || last.tags.length < tags.length || last.components.length < components.length;
  return { ...last, replacesAny };
}
