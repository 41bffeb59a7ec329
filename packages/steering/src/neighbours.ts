const MOST_NEIGHBOURS = 24;

/** The bodies around one body, relative to it. In a crush, the nearest are kept. */
export class Neighbours {
  count = 0;
  readonly entity: Int32Array = new Int32Array(MOST_NEIGHBOURS);
  readonly dx: Float64Array = new Float64Array(MOST_NEIGHBOURS);
  readonly dy: Float64Array = new Float64Array(MOST_NEIGHBOURS);
  readonly distanceSquared: Float64Array = new Float64Array(MOST_NEIGHBOURS);

  add(entity: number, dx: number, dy: number): void {
    const { distanceSquared } = this;
    const own = dx * dx + dy * dy;
    let at = this.count;
    if (at < MOST_NEIGHBOURS) {
      this.count++;
    } else {
      at = 0;
      for (let i = 1; i < MOST_NEIGHBOURS; i++) if (distanceSquared[i] > distanceSquared[at]) at = i;
      if (distanceSquared[at] <= own) return;
    }
    this.entity[at] = entity;
    this.dx[at] = dx;
    this.dy[at] = dy;
    distanceSquared[at] = own;
  }
}
