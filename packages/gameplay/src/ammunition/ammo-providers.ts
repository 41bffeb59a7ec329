import { type ComponentDefinition, defineComponent } from "@populace/content";
import type { Entity, World } from "@populace/core";
import { z } from "zod";
import { seconds } from "../durations.js";
import { defineTrait, findPrototype } from "../prototypes.js";
import { Ammunition } from "./ammunition.js";

// Space Station 14 has many ways to feed a gun. Here each comes down to a count of rounds.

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
    add(world, entity, { capacity: most, count }) {
      if (most !== undefined) world.use(Ammunition).install(entity, most, count ?? most);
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
  world: World,
  id: string,
): { capacity?: number; count?: number; whitelist: Whitelist } | undefined {
  return findPrototype(world, id)?.components.find(({ definition }) => countedProviders.includes(definition))?.fields;
}

const ammo = defineComponent({
  name: "Ammo",
  summary: "Loose rounds. Using them loads the NPC's gun, and they are removed once all are taken.",
  fields: { count: rounds.default(1) },
  add: (world, entity, { count }) => world.use(Ammunition).install(entity, count, count),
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
    add(world, entity) {
      const id = itemSlots.of(world, world.prototypes[entity])?.slots?.gun_magazine?.startingItem;
      const magazine = id === undefined ? undefined : countedFields(world, id);
      const capacity = magazine?.capacity ?? MAGAZINE_ROUNDS;
      world.use(Ammunition).install(entity, capacity, id === undefined ? 0 : (magazine?.count ?? capacity));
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
    add(world, entity, { fireCost }) {
      const { maxCharge = 0, startingCharge = maxCharge } = battery.of(world, world.prototypes[entity]) ?? {};
      const charger = selfRecharger.of(world, world.prototypes[entity]);
      const capacity = Math.floor(maxCharge / fireCost);
      const rate = charger?.autoRecharge ? Math.max(0, charger.autoRechargeRate) / fireCost : 0;
      if (maxCharge > 0 && Number.isFinite(capacity))
        world.use(Ammunition).install(entity, capacity, startingCharge / fireCost, rate);
    },
  });
}

const recharge = defineComponent({
  name: "RechargeBasicEntityAmmo",
  summary: "A gun regains one round every `rechargeCooldown` seconds.",
  fields: { rechargeCooldown: seconds.default(1.5) },
  add(world, entity, { rechargeCooldown }) {
    const ammunition = world.use(Ammunition);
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

/** Whether the gun's whitelist, if it has one, lets the item in. */
export function fits(world: World, gun: Entity, item: Entity): boolean {
  return admits(world, world.prototypes[gun], world.prototypes[item]);
}

/** Whether one prototype is loose rounds, or a magazine, that the other can be loaded from. */
export function isRoundsFor(world: World, gunId: string, itemId: string): boolean {
  const listed = findPrototype(world, itemId)?.componentNames;
  if (!listed || listed.has("Gun")) return false;
  return (listed.has(ammo.name) || countedFields(world, itemId) !== undefined) && admits(world, gunId, itemId);
}

function admits(world: World, gunId: string, itemId: string): boolean {
  const allowed = countedFields(world, gunId)?.whitelist ?? itemSlots.of(world, gunId)?.slots?.gun_magazine?.whitelist;
  if (!allowed) return true;
  return (
    allowed.tags.some((name) => tag.of(world, itemId)?.tags.includes(name)) ||
    allowed.components.some((name) => findPrototype(world, itemId)?.componentNames.has(name))
  );
}
