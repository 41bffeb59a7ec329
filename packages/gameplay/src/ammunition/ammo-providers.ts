import { type ComponentDefinition, defineComponent } from "@populace/content";
import { z } from "zod";
import { seconds } from "../fields.js";
import { defineTrait, Traits } from "../traits.js";
import { Ammunition } from "./ammunition.js";

// Space Station 14 has many ways to feed a gun. Here each comes down to a count of rounds.

const uses = { ammunition: Ammunition, traits: Traits };
const rounds = z.number().int().min(0);
const names = z.array(z.string()).default([]);
const whitelist = z
  .looseObject({ tags: names, components: names })
  .optional()
  .describe("It is loaded only from what has one of these `tags` or `components`. Without it, any rounds fit.");
type Whitelist = z.output<typeof whitelist>;

function counted(name: string, summary: string, capacity: z.ZodType<number | undefined>): ComponentDefinition {
  return defineComponent({
    name,
    summary,
    fields: { capacity, count: rounds.optional().describe("The rounds that it starts with, if not full."), whitelist },
    uses,
    add(_, entity, { capacity: most, count, ammunition }) {
      if (most !== undefined) ammunition.install(entity, most, count ?? most);
    },
  });
}

const countedProviders = [
  counted("BallisticAmmoProvider", "A gun or a magazine that holds `capacity` rounds.", rounds.default(30)),
  counted("RevolverAmmoProvider", "A gun that holds `capacity` rounds.", rounds.default(6)),
  counted(
    "BasicEntityAmmoProvider",
    "A gun that holds `capacity` rounds, or without it never runs out.",
    rounds.optional(),
  ),
];

function countedFields(
  traits: Traits,
  id: string,
): { capacity?: number; count?: number; whitelist: Whitelist } | undefined {
  return traits.prototype(id)?.components.find(({ definition }) => countedProviders.includes(definition))?.fields;
}

const ammo = defineComponent({
  name: "Ammo",
  summary: "Loose rounds. Using them loads the NPC's gun, and they are removed once all are taken.",
  fields: { count: rounds.default(1) },
  uses,
  add: (_, entity, { count, ammunition }) => ammunition.install(entity, count, count),
});

const tag = defineTrait({
  name: "Tag",
  summary: "Labels, which a gun's `whitelist` can ask for.",
  fields: { tags: names },
});

const itemSlots = defineTrait({
  name: "ItemSlots",
  atSpawn: true,
  summary: "Of its `slots` only `gun_magazine` counts, whose `startingItem` and `whitelist` a magazine-fed gun reads.",
  fields: {
    slots: z
      .looseObject({ gun_magazine: z.looseObject({ startingItem: z.string().optional(), whitelist }).optional() })
      .optional(),
  },
});

/** For a gun that starts with no magazine, and so has none to take its size from. */
const MAGAZINE_ROUNDS = 30;

function magazineFed(name: string): ComponentDefinition {
  return defineComponent({
    name,
    summary: `A gun that holds the rounds of the magazine that its \`ItemSlots\` start it with. With none it is empty, and has room for ${MAGAZINE_ROUNDS}.`,
    fields: {},
    uses,
    add(_, entity, { ammunition, traits }) {
      const id = traits.of(itemSlots, entity)?.slots?.gun_magazine?.startingItem;
      const magazine = id === undefined ? undefined : countedFields(traits, id);
      const capacity = magazine?.capacity ?? MAGAZINE_ROUNDS;
      ammunition.install(entity, capacity, id === undefined ? 0 : (magazine?.count ?? capacity));
    },
  });
}

const battery = defineTrait({
  name: "Battery",
  atSpawn: true,
  summary: "The charge that a battery-fed gun draws on.",
  fields: { maxCharge: z.number().optional(), startingCharge: z.number().optional() },
});

const selfRecharger = defineTrait({
  name: "BatterySelfRecharger",
  atSpawn: true,
  summary: "A battery-fed gun regains `autoRechargeRate` of charge a second, unless `autoRecharge` is false.",
  fields: { autoRecharge: z.boolean().default(true), autoRechargeRate: z.number().default(0) },
});

function batteryFed(name: string): ComponentDefinition {
  return defineComponent({
    name,
    summary: "A gun that spends `fireCost` of its `Battery` on each shot. Without a battery it never runs out.",
    fields: { fireCost: z.number().min(0).default(100) },
    uses,
    add(_, entity, { fireCost, ammunition, traits }) {
      const { maxCharge = 0, startingCharge = maxCharge } = traits.of(battery, entity) ?? {};
      const charger = traits.of(selfRecharger, entity);
      const capacity = Math.floor(maxCharge / fireCost);
      const rate = charger?.autoRecharge ? Math.max(0, charger.autoRechargeRate) / fireCost : 0;
      if (maxCharge > 0 && Number.isFinite(capacity))
        ammunition.install(entity, capacity, startingCharge / fireCost, rate);
    },
  });
}

const recharge = defineComponent({
  name: "RechargeBasicEntityAmmo",
  summary: "A gun regains one round every `rechargeCooldown` seconds.",
  fields: { rechargeCooldown: seconds.default(1.5) },
  uses,
  add(world, entity, { rechargeCooldown, ammunition }) {
    const rate = 1 / Math.max(rechargeCooldown, world.dt);
    if (ammunition.has[entity]) ammunition.install(entity, ammunition.capacity[entity], ammunition.level(entity), rate);
  },
});

export const ammoProviders: readonly ComponentDefinition[] = [
  ammo,
  ...countedProviders,
  ...["MagazineAmmoProvider", "ChamberMagazineAmmoProvider"].map(magazineFed),
  ...["BatteryAmmoProvider", "ProjectileBatteryAmmoProvider", "HitscanBatteryAmmoProvider"].map(batteryFed),
  recharge,
  itemSlots,
  battery,
  selfRecharger,
  tag,
];

/** Whether one prototype is loose rounds, or a magazine, that the other can be loaded from. */
export function isRoundsFor(traits: Traits, gunId: string, itemId: string): boolean {
  const listed = traits.prototype(itemId)?.componentNames;
  if (!listed || listed.has("Gun")) return false;
  return (listed.has(ammo.name) || countedFields(traits, itemId) !== undefined) && admits(traits, gunId, itemId);
}

/** Whether the gun's whitelist, if it has one, allows the item. */
export function admits(traits: Traits, gunId: string, itemId: string): boolean {
  const allowed =
    countedFields(traits, gunId)?.whitelist ?? traits.of(itemSlots, gunId)?.slots?.gun_magazine?.whitelist;
  if (!allowed) return true;
  return (
    allowed.tags.some((name) => traits.of(tag, itemId)?.tags.includes(name)) ||
    allowed.components.some((name) => traits.prototype(itemId)?.componentNames.has(name))
  );
}
