import type { PrototypeKind } from "@populace/content";
import { z } from "zod";

export const checkSettingsKind: PrototypeKind<{ setByGame: string[]; definedByGame: string[]; ss14: boolean }> = {
  type: "checkSettings",
  noun: "set of check settings",
  schema: z
    .object({
      setByGame: z.array(z.string()).default([]).describe("Blackboard keys that are set from outside these files."),
      definedByGame: z
        .array(z.string())
        .default([])
        .describe("The game's own names that would be taken for typos of ours, such as a component or an event."),
      ss14: z.boolean().default(false).describe("Whether to warn where Space Station 14 would plan differently."),
    })
    .describe("Tells `populace check` what it cannot see for itself."),
  namesOfGame: ({ definedByGame }) => definedByGame,
};
