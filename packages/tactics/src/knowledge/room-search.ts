import { type Place, separationOf } from "@populace/core";
import type { Exit, Room } from "@populace/navigation";

/** The shortest way into a room, and the place where it enters. */
export interface Arrival extends Place {
  readonly room: Room;
  /** The length of the way, with the tolls of its exits. */
  readonly metres: number;
  /** The lowest is settled first. */
  readonly rank: number;
  readonly by: Exit | undefined;
  readonly from: Arrival | undefined;
  /** Its place in the order of arrival, from 1; or 0 while a shorter way may yet be found. */
  order: number;
}

/** The rooms in order of the walk to them, worked out only as far as is asked. */
export class RoomSearch {
  private readonly settled: Arrival[] = [];
  private readonly best = new Map<Room, Arrival>();
  private readonly heap: Arrival[] = [];

  /** `toll` gives the metres that an exit adds, or Infinity if it is closed. With `towards` it is a greedy best-first search, whose ways need not be the shortest. */
  constructor(
    room: Room | undefined,
    { surface, x, y, z }: Place,
    private readonly toll: (exit: Exit) => number,
    private readonly towards?: Place,
  ) {
    if (room) this.push({ room, surface, x, y, z, metres: 0, rank: 0, by: undefined, from: undefined, order: 0 });
  }

  /** From 0, which is the room of the start. */
  nth(index: number): Arrival | undefined {
    while (this.settled.length <= index && this.step());
    return this.settled[index];
  }

  reach(room: Room): Arrival | undefined {
    while (!this.best.get(room)?.order) if (!this.step()) return undefined;
    return this.best.get(room);
  }

  get size(): number {
    return this.settled.length;
  }

  private step(): boolean {
    let from = this.pop();
    while (from && this.best.get(from.room) !== from) from = this.pop();
    if (!from) return false;
    from.order = this.settled.push(from);
    for (const by of from.room.exits) {
      const known = this.best.get(by.to);
      if (known?.order) continue;
      const metres = from.metres + separationOf(from, by.near) + by.crossing + this.toll(by);
      if (!(metres < (known?.metres ?? Infinity))) continue;
      const { surface, x, y, z } = by.far;
      const rank = this.towards ? separationOf(by.far, this.towards) : metres;
      this.push({ room: by.to, surface, x, y, z, metres, rank, by, from, order: 0 });
    }
    return true;
  }

  private push(arrival: Arrival): void {
    const { heap } = this;
    this.best.set(arrival.room, arrival);
    let at = heap.length;
    for (; at > 0 && heap[(at - 1) >> 1].rank > arrival.rank; at = (at - 1) >> 1) heap[at] = heap[(at - 1) >> 1];
    heap[at] = arrival;
  }

  private pop(): Arrival | undefined {
    const { heap } = this;
    const first = heap[0];
    const last = heap.pop();
    if (!last || heap.length === 0) return first;
    let at = 0;
    for (let child = 1; child < heap.length; child = 2 * at + 1) {
      if (child + 1 < heap.length && heap[child + 1].rank < heap[child].rank) child++;
      if (heap[child].rank >= last.rank) break;
      heap[at] = heap[child];
      at = child;
    }
    heap[at] = last;
    return first;
  }
}

/** The exits on the way, first to last. */
export function exitsTo(arrival: Arrival): Exit[] {
  const exits: Exit[] = [];
  for (let at: Arrival | undefined = arrival; at?.by; at = at.from) exits.push(at.by);
  return exits.reverse();
}
