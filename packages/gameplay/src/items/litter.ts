import { defineComponent } from "@populace/content";
import { Component, type Entity, Transforms } from "@populace/core";
import { seconds } from "../durations.js";

/**
 * Items that are cleared away if no one wants them, so that a world in which the dead drop things does not fill up.
 * Some have a time limit from their prototype. Others are *spare*: they came with a creature, of which there can be any
 * number more, and they stay litter whichever NPC carries them.
 */
export class Litter extends Component {
  readonly savedAs = "litter";
  /** Infinity while it has no time limit. */
  readonly goneAt: Float64Array = this.floats("goneAt");
  private readonly isSpare = this.bytes("isSpare");
  /** How long a spare item lasts each time that it is dropped. Infinity if nothing is sure to replace it. */
  private readonly floorSeconds = this.floats("floorSeconds");
  private readonly droppedAt = this.integers("droppedAt");

  private readonly transforms = this.reads(Transforms);

  markSpare(item: Entity, floorSeconds: number): void {
    const isOnMap = this.transforms.has[item] === 1;
    if (!this.has[item] || !isOnMap) {
      this.add(item);
      this.goneAt[item] = Infinity;
    }
    this.isSpare[item] = 1;
    this.floorSeconds[item] = floorSeconds;
    if (isOnMap) this.dropped(item);
  }

  /** It is someone's property, and is never cleared away. */
  exempt(item: Entity): void {
    this.remove(item);
  }

  /** For a spare item that is carried. */
  liftTimeLimit(item: Entity): void {
    if (this.isSpare[item]) this.floorSeconds[item] = Infinity;
  }

  pickedUp(item: Entity): void {
    if (this.isSpare[item]) this.goneAt[item] = Infinity;
    else this.remove(item);
  }

  dropped(item: Entity): void {
    if (!this.isSpare[item]) return;
    const { world } = this;
    this.droppedAt[item] = world.tick;
    if (this.goneAt[item] === Infinity) this.goneAt[item] = world.tick + world.ticks(this.floorSeconds[item]);
  }

  run(): void {
    const { world, goneAt, isSpare } = this;
    const members = this.members();
    for (let i = 0; i < members.length; i++) {
      const item = members[i];
      if (!isSpare[item] && !this.transforms.has[item]) this.remove(item);
      else if (world.tick >= goneAt[item]) world.destroy(item);
    }
  }

  /** Whether so many more entities fit in the world. If they do not, but can be made to, spare items are removed. */
  makeRoom(count: number): boolean {
    const { world } = this;
    const lacking = world.population + count - world.capacity;
    if (lacking <= 0) return true;
    const expendable = this.expendable();
    if (expendable.length < lacking) return false;
    for (const item of expendable.slice(0, lacking)) world.destroy(item);
    return true;
  }

  /** The spare items on the floor: first those with a time limit, and the longest there first. */
  private expendable(): Entity[] {
    const { goneAt, droppedAt, isSpare, world } = this;
    const lying = Array.from(this.members())
      .filter((item) => isSpare[item] && this.transforms.has[item])
      .sort((a, b) => droppedAt[a] - droppedAt[b]);
    const lasting = lying.filter((item) => goneAt[item] === Infinity);
    // The last of a kind may be the key that a boss dropped.
    const newest = new Map(lasting.map((item) => [world.prototypes[item], item]));
    return [
      ...lying.filter((item) => goneAt[item] < Infinity),
      ...lasting.filter((item) => newest.get(world.prototypes[item]) !== item),
    ];
  }
}

export const litterComponent = defineComponent({
  name: "Litter",
  summary: "Is removed so many `seconds` after it is spawned, unless someone has picked it up.",
  fields: { seconds: seconds.default(60) },
  add(world, entity, fields) {
    const litter = world.use(Litter);
    litter.add(entity);
    litter.goneAt[entity] = world.tick + world.ticks(fields.seconds);
  },
});
