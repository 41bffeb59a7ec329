/** Even an idle world costs memory and checkpoints, and without this the first node would take them all. */
const LEAST_LOAD = 0.02;
/** A world is moved only if the gap between two nodes is this much more than its load, and this share of the greater. */
const GAP_OVER_LOAD = 1.5;
const GAP_SHARE = 0.2;

interface Candidate {
  readonly id: string;
  readonly shuns: readonly string[];
}

interface Placed {
  readonly world: string;
  readonly node: string;
  readonly load: number;
  readonly isMovable: boolean;
}

const weightOf = (load: number): number => Math.max(LEAST_LOAD, load);

/** The load on each node, as worlds are added to them. */
export class Balance {
  private readonly loads: Map<string, number>;

  constructor(
    private readonly nodes: readonly Candidate[],
    rooms: readonly Placed[],
  ) {
    this.loads = new Map(nodes.map(({ id }) => [id, 0]));
    for (const { node, load } of rooms) if (this.loads.has(node)) this.add(node, load);
  }

  /** The node with the least load, which is taken to have this one too from now on. */
  place(world: string, load: number): string {
    const node = this.lightestFor(world);
    this.add(node, load);
    return node;
  }

  /** The world whose move to the lightest node would even things out the most, if any is worth it. */
  worthMoving<T extends Placed>(rooms: readonly T[]): T | undefined {
    let [best, mostGain]: [T | undefined, number] = [undefined, 0];
    for (const room of rooms) {
      const [own, weight] = [this.loadOn(room.node), weightOf(room.load)];
      const gap = own - this.loadOn(this.lightestFor(room.world));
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

  private lightestFor(world: string): string {
    const willing = this.nodes.filter(({ shuns }) => !shuns.includes(world));
    const ids = (willing.length > 0 ? willing : this.nodes).map(({ id }) => id);
    return ids.reduce((best, id) => (this.loadOn(id) < this.loadOn(best) ? id : best));
  }
}
