import { defineCommand, field } from "@populace/content";
import {
  Bodies,
  type Command,
  CommandError,
  Component,
  defineSystem,
  type Entity,
  numberIn,
  type Place,
  placeAt,
  pointText,
  Transforms,
  type World,
} from "@populace/core";
import { pathEvent } from "../events.js";
import { Surfaces } from "../surfaces.js";
import { AgentProfiles } from "./agent-profiles.js";
import type { PathResult } from "./path.js";
import { PathQueue } from "./path-queue.js";
import { resultCodec, TICKETS } from "./stored-paths.js";

export class PathAnswers extends Component {
  readonly savedAs = "pathAnswers";
  readonly result = this.objects("result", resultCodec);
}

/**
 * A path request raised on an entity. Add the component and fill in its columns: the next update answers with a
 * `path` event on the entity, and removes the component. Removing it first cancels the request.
 */
export class PathRequests extends Component {
  readonly savedAs = "pathRequests";
  private readonly answers = this.writes(PathAnswers);
  private readonly queue = this.writes(PathQueue);
  private readonly agentProfiles = this.reads(AgentProfiles);
  private readonly transforms = this.reads(Transforms);

  /** At first, the surface that the entity is on. */
  readonly toSurface: Int32Array = this.integers("toSurface");
  readonly toX: Float64Array = this.floats("toX");
  readonly toY: Float64Array = this.floats("toY");
  readonly toZ: Float64Array = this.floats("toZ");
  readonly range: Float64Array = this.floats("range");
  /** 1 to accept a path that only gets near. */
  readonly partial: Uint8Array = this.bytes("partial");

  constructor(world: World) {
    super(world);
    this.reads(PathQueue).ticketTable = TICKETS;
  }

  private readonly tickets = this.objects("request", numberIn(TICKETS));

  /** The answer to the entity's last request. */
  resultOf(entity: Entity): PathResult | undefined {
    return this.answers.result[entity];
  }

  /** Asks for a path. A request that still waits is answered as cancelled, and this one takes its turn in the queue. */
  ask(entity: Entity, goal: Place): void {
    const waiting = this.tickets[entity];
    const keepsTurn = waiting !== undefined && !waiting.result && Number.isFinite(goal.x + goal.y);
    if (keepsTurn) this.tickets[entity] = undefined;
    this.remove(entity);
    this.add(entity);
    this.toSurface[entity] = goal.surface;
    this.toX[entity] = goal.x;
    this.toY[entity] = goal.y;
    this.toZ[entity] = goal.z;
    if (!keepsTurn) return;
    this.queue.amend(waiting, this.agentProfiles.queryTo(entity, goal, 0));
    this.tickets[entity] = waiting;
  }

  submit(): void {
    for (const entity of this.members()) {
      if (this.tickets[entity]) continue;
      const goal = placeAt(this.toSurface[entity], this.toX[entity], this.toY[entity], this.toZ[entity]);
      const query = {
        ...this.agentProfiles.queryTo(entity, goal, this.range[entity]),
        partial: this.partial[entity] === 1,
      };
      if (Number.isFinite(goal.x + goal.y) && query.range >= 0) this.tickets[entity] = this.queue.submit(query);
      else this.remove(entity);
    }
  }

  collect(): void {
    for (const entity of this.members()) if (this.tickets[entity]?.result) this.remove(entity);
  }

  protected override added(entity: Entity): void {
    this.toSurface[entity] = this.transforms.surface[entity];
    this.toZ[entity] = this.transforms.z[entity];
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

export const pathsSystem = defineSystem({
  name: "paths",
  phase: "navigation",
  writes: { requests: PathRequests, queue: PathQueue },
  update({ requests, queue }) {
    requests.submit();
    queue.dispatch();
    requests.collect();
  },
});

export const prefetchSystem = defineSystem({
  name: "prefetch",
  phase: "rules",
  reads: { queue: PathQueue },
  update: ({ queue }) => queue.prefetch(),
});

export const findPathCommand: Command = defineCommand({
  name: "findpath",
  summary: "Asks whether it could walk to a point, and how far that is. A `path` event answers",
  fields: { entity: field.eid(), x: field.number(), y: field.number(), z: field.height() },
  uses: { bodies: Bodies, transforms: Transforms, surfaces: Surfaces, requests: PathRequests },
  run({ entity, x, y, z, bodies, transforms, surfaces, requests }, { world }) {
    if (!bodies.has[entity]) throw new CommandError(`${world.label(entity)} has no Body, and so cannot walk`);
    requests.ask(entity, surfaces.locate(x, y, z, transforms.surface[entity]));
    return {
      text: `${world.label(entity)} has asked for a path to ${pointText(x, y, z)}`,
      data: { id: world.serial[entity] },
    };
  },
});
