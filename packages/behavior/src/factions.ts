import { defineComponent, type PrototypeKind, weakReference } from "@populace/content";
import { Factions } from "@populace/core";
import { z } from "zod";

const factionList = z.array(weakReference("npcFaction")).default([]);

export const factionKind: PrototypeKind<Record<"hostile" | "friendly" | "dislike" | "nemesis" | "fear", string[]>> = {
  type: "npcFaction",
  aliases: ["faction"],
  noun: "faction",
  schema: z
    .object({
      hostile: factionList,
      friendly: factionList,
      dislike: factionList.describe("Enemies that `Senses` rank below the `hostile`."),
      nemesis: factionList.describe("Enemies that they rank above."),
      fear: factionList.describe("Those whose sight raises `SeeFear`."),
    })
    .describe("A side. Its members attack those of the `hostile` factions, which need not attack back."),
};

export const factionMember = defineComponent({
  name: "NpcFactionMember",
  aliases: ["Faction"],
  summary: "The factions that the entity belongs to.",
  fields: { factions: factionList },
  uses: { store: Factions },
  add: (_, entity, { factions, store }) => store.join(entity, factions),
  update: (_, entity, { factions, store }) => store.join(entity, factions),
});
