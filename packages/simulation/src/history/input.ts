import { type Content, Diagnostics } from "@populace/content";
import type { HostUpdate } from "../hosting/index.js";
import type { Simulation } from "../simulation.js";

/** One change from outside, which came after its `tick`. */
export type Input = { readonly tick: number } & (
  | { readonly line: string }
  | { readonly update: HostUpdate }
  | { readonly content: Content }
);

export function applyInput(simulation: Simulation, input: Input): void {
  if ("line" in input) simulation.execute(input.line);
  else if ("update" in input) simulation.update(input.update);
  else simulation.reloading.swap(input.content, new Diagnostics());
}
