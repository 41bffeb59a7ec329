import { Component, type Entity } from "@populace/core";
import type { PathResult } from "./path.js";
import { PathQueue, type PathTicket } from "./path-queue.js";
import { Travellers } from "./travellers.js";

/**
 * A path request raised on an entity. Add the component and fill in its columns: the next update answers with a
 * `path` event on the entity, and removes the component. Removing it first cancels the request.
 */
export class PathRequests extends Component {
  readonly toX: Float64Array = this.floats();
  readonly toY: Float64Array = this.floats();
  readonly range: Float64Array = this.floats();
  /** 1 to accept a path that only gets near. */
  readonly partial: Uint8Array = this.bytes();

  private readonly tickets = new Map<Entity, PathTicket>();
  private readonly results = new Map<Entity, PathResult>();
  private readonly queue = this.world.use(PathQueue);
  private readonly travellers = this.world.use(Travellers);

  /** The answer to the entity's last request. */
  resultOf(entity: Entity): PathResult | undefined {
    return this.results.get(entity);
  }

  submit(): void {
    for (const entity of this.members()) {
      if (this.tickets.has(entity)) continue;
      const { toX, toY, range, partial } = this;
      const query = this.travellers.queryTo(entity, toX[entity], toY[entity], range[entity], partial[entity] === 1);
      if (Number.isFinite(query.toX + query.toY) && query.range >= 0)
        this.tickets.set(entity, this.queue.submit(query));
      else this.remove(entity);
    }
  }

  collect(): void {
    for (const entity of this.members()) if (this.tickets.get(entity)?.result) this.remove(entity);
  }

  override forget(entity: Entity): void {
    super.forget(entity);
    this.results.delete(entity);
  }

  protected override added(entity: Entity): void {
    this.results.delete(entity);
  }

  protected override removed(entity: Entity): void {
    const ticket = this.tickets.get(entity);
    if (ticket) this.queue.cancel(ticket);
    const result = ticket?.result ?? { status: "cancelled" };
    this.tickets.delete(entity);
    this.results.set(entity, result);
    this.world.events.emit("path", entity, {
      status: result.status,
      length: "path" in result ? result.path.length : null,
    });
  }
}
