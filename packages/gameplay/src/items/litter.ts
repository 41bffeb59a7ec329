import { columnComponent } from "@populace/content";
import { Component, defineSystem, type Entity, Transforms } from "@populace/core";
import { seconds } from "../fields.js";

/**
 * Items that are removed if no one picks them up, so that a world in which the dead drop things does not fill up.
 * Some have a time limit from their prototype. Others are *spare*: they were spawned with a creature that can be spawned
 * again, and they stay litter whichever NPC carries them.
 */
export class Litter extends Component {
  readonly savedAs = "litter";
  private readonly transforms = this.reads(Transforms);

  /** Infinity while it has no time limit. */
  readonly goneAt: Float64Array = this.floats("goneAt");
  readonly isSpare: Uint8Array = this.bytes("isSpare");
  /** How long a spare item lasts each time that it is dropped. Infinity if nothing is sure to replace it. */
  private readonly floorSeconds = this.floats("floorSeconds");
  private readonly droppedAt = this.integers("droppedAt");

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

  /** Makes the item permanent. */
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

export const litterSystem = defineSystem({
  name: "litter",
  phase: "rules",
  reads: { transforms: Transforms },
  writes: { litter: Litter },
  update({ transforms, litter }, world) {
    for (const item of litter.members()) {
      if (!litter.isSpare[item] && !transforms.has[item]) litter.remove(item);
      else if (world.tick >= litter.goneAt[item]) world.destroy(item);
    }
  },
});

export const litterComponent = columnComponent(Litter, {
  name: "Litter",
  summary: "Is removed so many `seconds` after it is spawned, unless someone has picked it up.",
  fields: { seconds: seconds.default(60) },
  atSpawn: true,
  toColumns: ({ seconds }, world) => ({ goneAt: world.tick + world.ticks(seconds) }),
});
