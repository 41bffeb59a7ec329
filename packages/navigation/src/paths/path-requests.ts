import { Bodies, type Command, CommandError, Component, type Entity, numberIn } from "@populace/core";
import { pathEvent } from "../events.js";
import { AgentProfiles } from "./agent-profiles.js";
import type { PathResult } from "./path.js";
import { PathQueue } from "./path-queue.js";
import { resultCodec, TICKETS } from "./stored-paths.js";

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
  private readonly answers = this.writes(PathAnswers);
  private readonly queue = this.writes(PathQueue);
  private readonly agentProfiles = this.reads(AgentProfiles);

  /** The answer to the entity's last request. */
  resultOf(entity: Entity): PathResult | undefined {
    return this.answers.result[entity];
  }

  /** Asks for a path to a point. A request that still waits is answered as cancelled, and leaves this one its place. */
  ask(entity: Entity, x: number, y: number): void {
    const waiting = this.tickets[entity];
    const keepsPlace = waiting !== undefined && !waiting.result && Number.isFinite(x + y);
    if (keepsPlace) this.tickets[entity] = undefined;
    this.remove(entity);
    this.add(entity);
    this.toX[entity] = x;
    this.toY[entity] = y;
    if (!keepsPlace) return;
    this.queue.amend(waiting, this.agentProfiles.queryTo(entity, x, y, 0));
    this.tickets[entity] = waiting;
  }

  submit(): void {
    for (const entity of this.members()) {
      if (this.tickets[entity]) continue;
      const { toX, toY, range, partial } = this;
      const query = this.agentProfiles.queryTo(entity, toX[entity], toY[entity], range[entity], partial[entity] === 1);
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
    this.world.events.emit(pathEvent, entity, {
      status: result.status,
      length: "path" in result ? result.path.length : null,
    });
  }
}

export const findPathCommand: Command = {
  name: "findpath",
  parameters: "ENTITY X Y",
  summary: "Asks whether it could walk to a point, and how far that is. A `path` event answers",
  changesWorld: true,
  run(args, { world }) {
    const [entity, x, y] = [args.entity(0), args.number(1), args.number(2)];
    if (!world.use(Bodies).has[entity])
      throw new CommandError(`${world.label(entity)} has no Body, and so cannot walk`);
    world.use(PathRequests).ask(entity, x, y);
    return { text: `${world.label(entity)} has asked for a path to (${x}, ${y})`, data: { id: world.serial[entity] } };
  },
};
