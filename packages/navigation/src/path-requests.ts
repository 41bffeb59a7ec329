import { Component, type Entity, numberIn } from "@populace/core";
import type { PathResult } from "./path.js";
import { PathQueue } from "./path-queue.js";
import { resultCodec, TICKETS } from "./stored-paths.js";
import { Travellers } from "./travellers.js";

class PathAnswers extends Component {
  readonly savedAs = "pathAnswers";
  readonly result = this.objects("result", resultCodec);
}

/**
 * A path request raised on an entity. Add the component and fill in its columns: the next update answers with a
 * `path` event on the entity, and removes the component. Removing it first cancels the request.
 */
export class PathRequests extends Component {
  readonly savedAs = "pathRequests";
  readonly toX: Float64Array = this.floats("toX");
  readonly toY: Float64Array = this.floats("toY");
  readonly range: Float64Array = this.floats("range");
  /** 1 to accept a path that only gets near. */
  readonly partial: Uint8Array = this.bytes("partial");

  private readonly tickets = this.objects("request", numberIn(TICKETS));
  private readonly answers = this.world.use(PathAnswers);
  private readonly queue = this.world.use(PathQueue);
  private readonly travellers = this.world.use(Travellers);

  /** The answer to the entity's last request. */
  resultOf(entity: Entity): PathResult | undefined {
    return this.answers.result[entity];
  }

  submit(): void {
    for (const entity of this.members()) {
      if (this.tickets[entity]) continue;
      const { toX, toY, range, partial } = this;
      const query = this.travellers.queryTo(entity, toX[entity], toY[entity], range[entity], partial[entity] === 1);
      if (Number.isFinite(query.toX + query.toY) && query.range >= 0) this.tickets[entity] = this.queue.submit(query);
      else this.remove(entity);
    }
  }

  collect(): void {
    for (const entity of this.members()) if (this.tickets[entity]?.result) this.remove(entity);
  }

  protected override added(entity: Entity): void {
    this.answers.remove(entity);
  }

  protected override removed(entity: Entity): void {
    const ticket = this.tickets[entity];
    if (ticket) this.queue.cancel(ticket);
    const result = ticket?.result ?? { status: "cancelled" };
    this.answers.add(entity);
    this.answers.result[entity] = result;
    this.world.events.emit("path", entity, {
      status: result.status,
      length: "path" in result ? result.path.length : null,
    });
  }
}
