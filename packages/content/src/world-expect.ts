import { z } from "zod";
import type { Location } from "./diagnostics.js";
import type { Reading } from "./reading.js";
import type { Section } from "./world-section.js";

export interface Scenario {
  readonly at: Location;
}

export const SCENARIO = { expect: z.unknown() };

export function readScenario(world: Section<typeof SCENARIO>, _reading: Reading): Scenario | undefined {
  return world.given("expect") && { at: world.place("expect") };
}
