import type { NodeListing, RoomListing } from "../redis/directory.js";

/** Even an idle world costs memory and checkpoints, and without this the first node would take them all. */
const MIN_LOAD = 0.02;
/** A world moves only if the gap between two nodes exceeds this multiple of its load, and this share of its node's. */
const GAP_OVER_LOAD = 1.5;
const GAP_SHARE = 0.2;

const weightOf = (load: number): number => Math.max(MIN_LOAD, load);

/** The load on each node, as worlds are added to them. */
export class LoadBalancer {
  private readonly loads: Map<string, number>;

  constructor(
    private readonly nodes: readonly NodeListing[],
    rooms: readonly RoomListing[],
  ) {
    this.loads = new Map(nodes.map(({ id }) => [id, 0]));
    for (const { node, load } of rooms) if (this.loads.has(node)) this.add(node, load);
  }

  /** Picks the node with the least load, and adds the world's load to it. Returns undefined if all nodes refuse it. */
  place(world: string, load: number): string | undefined {
    const node =
      this.lightestWilling(world) ?? this.lightest(this.nodes.filter(({ refuses }) => !refuses?.includes(world)));
    if (node !== undefined) this.add(node, load);
    return node;
  }

  /** The world whose move to the lightest node would even things out the most, if any is worth it. */
  worthMoving(rooms: readonly RoomListing[]): RoomListing | undefined {
    let [best, mostGain]: [RoomListing | undefined, number] = [undefined, 0];
    for (const room of rooms) {
      const [own, weight] = [this.loadOn(room.node), weightOf(room.load)];
      const gap = own - this.loadOn(this.lightestWilling(room.world) ?? room.node);
      // The fall in the sum of the squares of the loads.
      const gain = weight * (gap - weight);
      if (room.isMovable && gap > GAP_OVER_LOAD * weight && gap > GAP_SHARE * own && gain > mostGain)
        [best, mostGain] = [room, gain];
    }
    return best;
  }

  private add(node: string, load: number): void {
    this.loads.set(node, this.loadOn(node) + weightOf(load));
  }

  private loadOn(node: string): number {
    return this.loads.get(node) ?? 0;
  }

  private lightestWilling(world: string): string | undefined {
    return this.lightest(this.nodes.filter(({ shuns }) => !shuns.includes(world)));
  }

  private lightest(nodes: readonly NodeListing[]): string | undefined {
    return nodes.toSorted((a, b) => this.loadOn(a.id) - this.loadOn(b.id))[0]?.id;
  }
}
