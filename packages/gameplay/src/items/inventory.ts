import { defineQuery, Keys, Npc } from "@populace/behavior";
import { defineComponent, type Feature, inspecting } from "@populace/content";
import { Component, type Entity } from "@populace/core";
import { z } from "zod";
import { Carried, STOWED } from "./items.js";
import { itemList, Outfitter } from "./outfitting.js";

const MAX_ITEMS = 256;

/** Pockets, a bag or a crate. What is in it stays there when its owner dies. */
export class Inventories extends Component {
  readonly savedAs = "inventories";
  private readonly carried = this.writes(Carried);

  readonly capacity: Int32Array = this.integers("capacity");
  /** 0 for no limit. */
  readonly maxWeight: Float64Array = this.floats("maxWeight");

  /** Oldest first. */
  contents(entity: Entity): Entity[] {
    return this.carried.loadOf(entity).filter((item) => this.carried.place[item] === STOWED);
  }

  hasRoom(entity: Entity): boolean {
    return this.contents(entity).length < this.capacity[entity];
  }

  protected override removed(entity: Entity): void {
    for (const item of this.contents(entity)) this.carried.drop(item, "removed");
  }
}

const inventoryComponent = defineComponent({
  name: "Inventory",
  summary: "Keeps up to `capacity` items out of hand. They stay on a corpse, and fall to the floor when it is removed.",
  fields: {
    capacity: z.number().int().min(0).max(MAX_ITEMS).default(8),
    maxWeight: z
      .number()
      .positive()
      .optional()
      .describe("The most weight of `Goods` that it takes, buys or is gifted. Without this there is no limit."),
    items: itemList.describe("The items that it is spawned with."),
  },
  uses: { inventories: Inventories, outfitter: Outfitter },
  add(_, entity, { capacity, maxWeight = 0, items, inventories, outfitter }) {
    inventories.add(entity);
    inventories.capacity[entity] = capacity;
    inventories.maxWeight[entity] = maxWeight;
    outfitter.outfit(entity, items, () => (inventories.hasRoom(entity) ? STOWED : undefined));
  },
});

function addContents(inventories: Inventories, owner: Entity, candidates: Entity[]): void {
  for (const item of inventories.contents(owner)) {
    if (!candidates.includes(item)) candidates.push(item);
    addContents(inventories, item, candidates);
  }
}

const inventoryQuery = defineQuery({
  name: "InventoryQuery",
  summary: "Adds the items in the NPC's inventory, and those inside them. What is in its hands is not added.",
  uses: { inventories: Inventories },
  needs: ["Inventory"],
  apply: ({ inventories }, { eid }, candidates) => addContents(inventories, eid, candidates),
});

export const inventoryFeature: Feature = {
  name: "inventory",
  stores: [Inventories],
  components: [inventoryComponent],
  tags: [inventoryQuery],
  setUp(world) {
    const inventories = world.use(Inventories);
    const { blackboard } = world.use(Npc);
    blackboard.compute(Keys.Inventory, (entity) =>
      inventories.has[entity] ? inventories.contents(entity).length : undefined,
    );
  },
  inspect: inspecting(Inventories, (inventories, entity) => ({
    inventory: inventories.contents(entity).map((item) => inventories.world.label(item)),
  })),
};
