import { Diagnostics } from "@populace/content";
import { reviewContent } from "@populace/simulation";
import { simulate } from "./simulate.fixture.js";

/** A world of one Walker, N, with these prototypes; and what the review finds in them. */
export function reviewed(yaml, options = {}) {
  const story = simulate("N..", { yaml, cast: { N: "Walker" }, ...options });
  const diagnostics = new Diagnostics();
  const concerns = (file) => file.startsWith("npcs/");
  reviewContent(story.simulation.content, { features: options.features, concerns }, diagnostics);
  return Object.assign(story, { found: diagnostics.list() });
}
