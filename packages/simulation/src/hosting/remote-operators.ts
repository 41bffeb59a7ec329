import { Blackboards, defineOperator, fromLiteral, type Npc, Status, Verdict } from "@populace/behavior";
import {
  blackboardKey,
  blackboardValues,
  type Key,
  literal,
  type Prototype,
  type PrototypeKind,
  variants,
} from "@populace/content";
import { asIs, CommandError, Component, type Entity, Store, type World } from "@populace/core";
import { z } from "zod";
import type { HostValue, UpdatePart } from "./update.js";
import { readValues, toHostValue } from "./values.js";

const TYPES = ["text", "number", "boolean", "key"] as const;
const SCHEMAS = { text: z.string(), number: z.number(), boolean: z.boolean() };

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

class RequestNumbers extends Store {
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
    this.world.events.emit("request", entity, { request, operator, fields: JSON.stringify(fields) });
  }

  /** One that comes after the request has ended is of no account: it may have crossed with the cancellation. */
  answer({ request, status, reason = "failed", blackboard }: UpdatePart<"answers">): void {
    if (request < 1 || request > this.counter.last) throw new CommandError(`there has been no request ${request}`);
    const entity = this.byNumber.get(request);
    if (!entity || this.outcome[entity]) return;
    readValues(this.world, blackboard)(entity);
    this.heardAt[entity] = this.world.tick;
    if (status !== "running") this.outcome[entity] = { failure: status === "done" ? null : reason };
  }

  status(npc: Npc, timeout: number): Status {
    const { entity, world } = npc;
    const outcome = this.outcome[entity];
    if (outcome) return outcome.failure === null ? Status.Done : npc.fail(outcome.failure);
    if (this.has[entity] && world.tick - this.heardAt[entity] < world.ticks(timeout)) return Status.Running;
    this.withdraw(entity, "timedOut");
    return npc.fail("timedOut", "no host answered in time: answer `running` to ask for longer, or raise its `timeout`");
  }

  withdraw(entity: Entity, reason: string): void {
    const request = this.request[entity];
    if (request && !this.outcome[entity])
      this.world.events.emit("cancel", entity, { request: request.request, reason });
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

const type = z.enum(TYPES);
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

type RemoteOperator = Prototype<z.output<typeof schema>>;

const fitsType = ({ type: wanted, default: given }: Declared): boolean =>
  given === undefined || typeof given === (wanted === "text" || wanted === "key" ? "string" : wanted);

function schemaOf(field: Declared): z.ZodType {
  const fallback = fitsType(field) ? field.default : undefined;
  if (field.type === "key") return blackboardKey("any", fallback as string | undefined);
  const base: z.ZodType = SCHEMAS[field.type];
  return fallback === undefined ? base : base.default(fallback);
}

function store({ effects }: RemoteOperator, world: World, npc: Npc): void {
  for (const { key, value } of effects)
    npc.blackboard.set(key, fromLiteral(value, world.use(Blackboards).keys.kind(key)));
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
      alwaysPlans: () => true,
      lasts: () => Infinity,
      plan(_, npc) {
        store(remote, npc.world, npc);
        return Verdict.Valid;
      },
      start(given, { world, entity, blackboard }) {
        const sent = declarations.map(([name, field]) => [
          name,
          field.type === "key" ? toHostValue(world, blackboard.get(given[name] as Key)) : given[name],
        ]);
        world.use(RemoteRequests).ask(entity, remote.id, Object.fromEntries(sent));
      },
      update(_, npc) {
        const status = npc.world.use(RemoteRequests).status(npc, remote.timeout);
        if (status === Status.Done) store(remote, npc.world, npc);
        return status;
      },
      stop: (_, { world, entity }, reason) => world.use(RemoteRequests).withdraw(entity, reason),
    });
  },
  check({ id, at, fields }, diagnostics) {
    for (const [name, field] of Object.entries(fields))
      if (!fitsType(field)) diagnostics.error(at, `the default of "${name}" in ${id} is no ${field.type}`);
  },
};
