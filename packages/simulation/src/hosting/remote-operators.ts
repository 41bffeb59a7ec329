import { defineOperator, type HostValue, HostValues, type Npc, type Status } from "@populace/behavior";
import { blackboardValues, field, type Key, literal, type PrototypeKind, variants } from "@populace/content";
import { asIs, CommandError, Component, type Entity, Store } from "@populace/core";
import { z } from "zod";
import { cancelEvent, requestEvent } from "../events.js";
import type { UpdatePart } from "./update.js";

const TYPES = ["text", "number", "boolean", "key"] as const;

interface Declared {
  readonly type: (typeof TYPES)[number];
  readonly default?: unknown;
}

/** The fields' names are part of the save format. */
export interface RemoteRequest {
  readonly request: number;
  readonly operator: string;
  readonly fields: Readonly<Record<string, HostValue>>;
}

export class RequestNumbers extends Store {
  override readonly savedAs = "remoteRequestNumbers";
  last = 0;

  override save(): number | undefined {
    return this.last || undefined;
  }

  override restore(last: number): void {
    this.last = last;
  }
}

/** Those that wait for the host to carry out an operator. */
export class RemoteRequests extends Component {
  readonly savedAs = "remoteRequests";
  readonly request = this.objects("request", asIs<RemoteRequest>());
  private readonly heardAt = this.integers("heardAt");
  /** `done`, or the reason for failing. */
  private readonly outcome = this.objects("outcome", asIs<{ readonly failure: string | null }>());

  private readonly counter = this.writes(RequestNumbers);
  private readonly values = this.writes(HostValues);
  private readonly byNumber = new Map<number, Entity>();

  /** The requests that have had no final answer, oldest first, with the public ids of who made them. */
  open(): (RemoteRequest & { readonly id: number })[] {
    const waiting = Array.from(this.members()).filter((entity) => !this.outcome[entity]);
    return waiting
      .map((entity) => ({ ...(this.request[entity] as RemoteRequest), id: this.world.serial[entity] }))
      .sort((a, b) => a.request - b.request);
  }

  ask(entity: Entity, operator: string, fields: RemoteRequest["fields"]): void {
    const request = ++this.counter.last;
    this.remove(entity);
    this.add(entity);
    this.request[entity] = { request, operator, fields };
    this.heardAt[entity] = this.world.tick;
    this.byNumber.set(request, entity);
    this.world.events.emit(requestEvent, entity, { request, operator, fields: JSON.stringify(fields) });
  }

  /** An answer to a request that has ended is ignored: it may have crossed with the cancellation. */
  answer({ request, status, reason = "failed", blackboard }: UpdatePart<"answers">): void {
    if (request < 1 || request > this.counter.last) throw new CommandError(`there has been no request ${request}`);
    const entity = this.byNumber.get(request);
    if (!entity || this.outcome[entity]) return;
    this.values.prepare(blackboard)(entity);
    this.heardAt[entity] = this.world.tick;
    if (status !== "running") this.outcome[entity] = { failure: status === "done" ? null : reason };
  }

  status(npc: Npc, timeout: number): Status {
    const { eid, world } = npc;
    const outcome = this.outcome[eid];
    if (outcome) return outcome.failure === null ? "done" : npc.fail(outcome.failure);
    if (this.has[eid] && world.tick - this.heardAt[eid] < world.ticks(timeout)) return "running";
    this.withdraw(eid, "timedOut");
    return npc.fail("timedOut", "no host answered in time: answer `running` to ask for longer, or raise its `timeout`");
  }

  withdraw(entity: Entity, reason: string): void {
    const request = this.request[entity];
    if (request && !this.outcome[entity])
      this.world.events.emit(cancelEvent, entity, { request: request.request, reason });
    this.remove(entity);
  }

  override restored(): void {
    for (const entity of this.members()) this.byNumber.set((this.request[entity] as RemoteRequest).request, entity);
  }

  override forget(entity: Entity): void {
    if (this.has[entity]) this.withdraw(entity, "interrupted");
  }

  protected override removed(entity: Entity): void {
    this.byNumber.delete((this.request[entity] as RemoteRequest).request);
  }
}

const type = field.choice(TYPES);
const declared = variants<Declared>({
  noun: "field",
  scalar: type.transform((given) => ({ type: given })),
  mapping: z.object({ type, default: literal().optional() }),
});

const schema = z
  .object({
    summary: z.string().default("Is carried out by the host."),
    fields: z
      .record(z.string(), declared)
      .default({})
      .describe(
        "Each is `text`, `number`, `boolean` or `key`, or `{ type, default }`. For a `key`, the host is sent its value.",
      ),
    timeout: z.number().positive().max(86_400).default(10).describe("Seconds for which it waits for each answer."),
    effects: blackboardValues().describe("What plans take it to store, and what it stores when it is done."),
  })
  .describe("An operator that a [host](sidecar.md#remote-operators) carries out. Its id is the tag's name.");

const fitsType = ({ type: wanted, default: given }: Declared): boolean =>
  given === undefined || typeof given === (wanted === "text" || wanted === "key" ? "string" : wanted);

function schemaOf(written: Declared): z.ZodType {
  const options = { default: (fitsType(written) ? written.default : undefined) as undefined };
  return written.type === "key" ? field.key("any", options) : (field[written.type] as typeof field.text)(options);
}

export const remoteOperatorKind: PrototypeKind<z.output<typeof schema>> = {
  type: "remoteOperator",
  noun: "remote operator",
  schema,
  tag(remote) {
    const declarations = Object.entries(remote.fields);
    return defineOperator({
      name: remote.id,
      summary: remote.summary,
      fields: Object.fromEntries(declarations.map(([name, field]) => [name, schemaOf(field)])),
      uses: { remoteRequests: RemoteRequests, hostValues: HostValues },
      alwaysPlans: () => true,
      plan(_, npc) {
        npc.blackboard.setAll(remote.effects);
        return true;
      },
      start(given, { eid, blackboard }) {
        const sent = declarations.map(([name, field]) => [
          name,
          field.type === "key" ? given.hostValues.toHost(blackboard.get(given[name] as Key)) : given[name],
        ]);
        given.remoteRequests.ask(eid, remote.id, Object.fromEntries(sent));
      },
      update({ remoteRequests }, npc) {
        const status = remoteRequests.status(npc, remote.timeout);
        if (status === "done") npc.blackboard.setAll(remote.effects);
        return status;
      },
      stop: ({ remoteRequests }, { eid }, reason) => remoteRequests.withdraw(eid, reason),
    });
  },
  check({ id, at, fields }, diagnostics) {
    for (const [name, field] of Object.entries(fields))
      if (!fitsType(field)) diagnostics.error(at, `the default of "${name}" in ${id} is no ${field.type}`);
  },
};
