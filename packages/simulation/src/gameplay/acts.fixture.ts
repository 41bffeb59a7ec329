import { Diagnostics, memoryFiles } from "@populace/content";
import { loadSnapshot } from "@populace/simulation";
import { expect } from "vitest";
import { brain, compound, probe, probes } from "../authoring.fixture.js";
import { differences } from "../history/anatomy.fixture.js";

/** A story in which N does the tasks once, if the conditions hold. Its `Enemy` is the dummy D, if the picture has one. */
export function doing(picture, tasks, components, { when = [], blackboard, cast, yaml = "", ...options } = {}) {
  const hasDummy = picture.includes("D");
  return brain(picture, compound("Root", { when, tasks: [...tasks, probe("done")] }, [probe("refused")]) + yaml, {
    ...options,
    components,
    blackboard: { ...(hasDummy && { Enemy: "D" }), ...blackboard },
    cast: { ...(hasDummy && { D: "Dummy" }), ...cast },
  });
}

export const holds = (picture, condition, components, options) =>
  doing(picture, [], components, { ...options, when: [condition] }).until(({ calls }) => calls.length > 0).calls[0] ===
  "+done";

/** Saves and opens the story now, and expects the two to go on alike. */
export function expectToSurviveSaving(story, seconds) {
  const platform = { files: memoryFiles({}), builtIn: [], now: () => 0 };
  const twin = loadSnapshot(
    platform,
    story.simulation.snapshot(),
    "a.save",
    { features: [probes().feature] },
    new Diagnostics(),
  );
  expect(differences(story.simulation, twin)).toEqual([]);
  story.after(seconds, () => twin.step());
  expect(twin.hash()).toBe(story.simulation.hash());
}
