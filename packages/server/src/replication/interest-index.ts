import type { Point } from "@populace/core";
import type { WorldEvent } from "@populace/protocol";
import type { Feed } from "./feed.js";

/** Finds the feeds that an event may concern, without visiting hundreds of objects. It is valid until a view changes. */
export class InterestIndex {
  private readonly withoutView: Feed[] = [];
  private readonly withView: Feed[] = [];
  /** For each feed with a view: its area, and the id of the body that it follows, whose events it gets from anywhere. */
  private readonly areas: Float64Array;
  private readonly bodies: Float64Array;

  constructor(feeds: readonly Feed[]) {
    for (const feed of feeds) (feed.view === null ? this.withoutView : this.withView).push(feed);
    this.areas = new Float64Array(4 * this.withView.length);
    this.bodies = new Float64Array(this.withView.length);
    for (const [index, { view, followed }] of this.withView.entries()) {
      this.areas.set(view ?? [], 4 * index);
      this.bodies[index] = followed ?? 0;
    }
  }

  dispatch(event: WorldEvent, positions: readonly Point[]): void {
    const { withView, areas, bodies } = this;
    const { entity } = event;
    const [xs, ys] = [positions.map(({ x }) => x), positions.map(({ y }) => y)];
    const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    for (const feed of this.withoutView) feed.onEvent(event, positions);
    for (let index = 0, at = 0; index < withView.length; index++, at += 4) {
      const x = areas[at];
      const y = areas[at + 1];
      const isNear = right >= x && bottom >= y && left - x < areas[at + 2] && top - y < areas[at + 3];
      if (isNear || entity === null || entity === bodies[index]) withView[index].onEvent(event, positions);
    }
  }
}
