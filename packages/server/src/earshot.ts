import type { WorldEvent } from "@populace/protocol";
import type { Feed } from "./feed.js";
import type { Point } from "./scene.js";

/** Finds the feeds that an event may concern, without visiting each of hundreds. It is good until a feed's view changes. */
export class Earshot {
  /** Those with no view, and those that must hear of their body wherever it is. */
  private readonly heedAll: Feed[] = [];
  private readonly fixed: Feed[] = [];
  /** The area of each fixed one. */
  private readonly areas: Float64Array;

  constructor(feeds: readonly Feed[]) {
    for (const feed of feeds) (feed.view === null || feed.interest.follows ? this.heedAll : this.fixed).push(feed);
    this.areas = new Float64Array(4 * this.fixed.length);
    for (const [index, { view }] of this.fixed.entries()) this.areas.set(view ?? [], 4 * index);
  }

  tell(event: WorldEvent, places: readonly Point[]): void {
    const { fixed, areas } = this;
    const [xs, ys] = [places.map(({ x }) => x), places.map(({ y }) => y)];
    const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    const isEverywhere = event.entity === null;
    for (const feed of this.heedAll) feed.hear(event, places);
    for (let index = 0, at = 0; index < fixed.length; index++, at += 4) {
      const x = areas[at];
      const y = areas[at + 1];
      if (isEverywhere || (right >= x && bottom >= y && left - x < areas[at + 2] && top - y < areas[at + 3]))
        fixed[index].hear(event, places);
    }
  }
}
