// Node's module hooks, which load the engine with one of the mutations. No file is changed.

import { readFileSync } from "node:fs";
import type { InitializeHook, LoadHook } from "node:module";
import { bundleOf, MUTATIONS, type Mutation, mutate } from "./mutations.js";

let edits: Mutation["edits"] = [];

export const initialize: InitializeHook<number> = (index) => {
  edits = MUTATIONS[index].edits;
};

export const load: LoadHook = (url, context, next) => {
  const own = edits.filter(([folder]) => bundleOf(folder).href === url);
  if (own.length === 0) return next(url, context);
  return { format: "module", shortCircuit: true, source: own.reduce(mutate, readFileSync(new URL(url), "utf8")) };
};
