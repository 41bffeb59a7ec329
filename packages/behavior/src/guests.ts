import type { Account, Tagged } from "@populace/content";
import { type Codec, Component, type Entity, type Loading, type Saving } from "@populace/core";
import type { z } from "zod";
import { Npc } from "./npc.js";
import { type Condition, compileConditions, preconditionsField } from "./task.js";
import { TaskRunner } from "./task-runner.js";
import {
  defineOperator,
  type Operator,
  type Precondition,
  Status,
  type StopReason,
  type Verdict,
} from "./vocabulary.js";

/** The most guests in one chain. */
export const MOST_GUESTS = 8;
const NO_GUESTS: readonly Guest[] = [];

/** A running brain that another brain's task holds. */
export interface Guest {
  /** Its name in saves, as given to `Guests.register`. */
  readonly brain: string;
  /** Called from its host's update, at the host's rate, so it must go by world ticks. It may be stopped meanwhile. */
  update(npc: Npc): Status;
  /** Called exactly once, however it ends, and after the guests below it have been stopped. */
  stop(npc: Npc, reason: StopReason): void;
  /** One line for the chain, as in `compound Patrol > MoveToOperator`. */
  label(): string;
  /** The running operator, schedule or action. */
  task(): string | undefined;
  /** Must leave the run as it was. */
  why(): Account;
  /** Plain data. */
  save(saving: Saving): unknown;
  /** After a reload. False if what it runs has changed: it is then stopped, and its task begins another. */
  rebind(): boolean;
}

/** Runs before any brain's own store is restored, so it may use the content and nothing that they save. */
export type GuestLoader<Stored = never> = (stored: Stored, loading: Loading, entity: Entity) => Guest;

interface StoredGuest {
  readonly brain: string;
  readonly state: unknown;
}

const CHAIN: Codec<readonly Guest[], readonly StoredGuest[]> = {
  save: (chain, saving) => chain.map((guest): StoredGuest => ({ brain: guest.brain, state: guest.save(saving) })),
  load: (stored, loading, entity) =>
    stored.map(({ brain, state }) => loading.world.use(Guests).loaderOf(brain)(state as never, loading, entity)),
};

/** Each NPC's chain of guests. Its own brain holds the first, each holds the next, and the last has the body. */
export class Guests extends Component {
  readonly savedAs = "guests";
  private readonly chain = this.objects("chain", CHAIN);
  /** By entity: whose tasks are being called just now. 0 is its own brain, and n its nth guest. */
  private readonly level = new Uint8Array(this.has.length);
  private readonly loaders = new Map<string, GuestLoader>();
  private readonly stopping = new Set<Guest>();
  private readonly npc = this.world.use(Npc);

  /** For the constructor of a brain's store. */
  register<Stored>(brain: string, load: GuestLoader<Stored>): void {
    this.loaders.set(brain, load);
  }

  loaderOf(brain: string): GuestLoader {
    const load = this.loaders.get(brain);
    if (!load) throw new RangeError(`nothing here runs a guest of the kind "${brain}"`);
    return load;
  }

  /** Outermost first. The list is never changed in place. */
  of(entity: Entity): readonly Guest[] {
    return this.chain[entity] ?? NO_GUESTS;
  }

  /** The number of guests from the outermost down to the one whose tasks are being called. */
  levelOf(entity: Entity): number {
    return this.level[entity];
  }

  /**
   * Does work on behalf of a guest, or with undefined of the NPC's own brain, with the NPC in focus. A brain must stop
   * its tasks this way from anywhere but a guest's `update` and `stop`, since it may be called from any depth.
   */
  within<T>(entity: Entity, guest: Guest | undefined, work: () => T): T {
    const { level, npc } = this;
    const [before, inFocus] = [level[entity], npc.entity];
    level[entity] = guest ? this.of(entity).indexOf(guest) + 1 : 0;
    npc.focus(entity);
    try {
      return work();
    } finally {
      level[entity] = before;
      npc.focus(inFocus);
    }
  }

  push(entity: Entity, guest: Guest): void {
    this.add(entity);
    this.chain[entity] = [...this.of(entity), guest];
    this.world.touch(entity);
  }

  /** Stops all but the first `kept` guests, innermost first. */
  unwind(entity: Entity, kept: number, reason: StopReason): void {
    for (const guest of this.of(entity).slice(kept).reverse()) {
      // A task's stop may itself unwind the chain, as by removing its NPC.
      if (this.stopping.has(guest) || !this.of(entity).includes(guest)) continue;
      this.stopping.add(guest);
      try {
        this.within(entity, guest, () => guest.stop(this.npc, reason));
      } finally {
        this.stopping.delete(guest);
        this.drop(entity, guest);
      }
    }
  }

  /** For when every brain has taken in new content. */
  rebind(): void {
    for (const entity of this.members().slice()) {
      const changed = this.of(entity).findIndex((guest) => !guest.rebind());
      if (changed >= 0) this.unwind(entity, changed, "interrupted");
    }
  }

  /** What the innermost guest that runs anything is running. */
  task(entity: Entity): string | undefined {
    return this.of(entity)
      .findLast((guest) => guest.task() !== undefined)
      ?.task();
  }

  protected override removed(entity: Entity): void {
    this.unwind(entity, 0, "interrupted");
  }

  private drop(entity: Entity, guest: Guest): void {
    const at = this.of(entity).indexOf(guest);
    if (at < 0) return;
    this.chain[entity] = this.of(entity).slice(0, at);
    if (at === 0) this.remove(entity);
    this.world.touch(entity);
  }
}

/** What `start` leaves for the `update` and the `stop` that follow it at once. */
class Refusal {
  reason: string | undefined;
  mistake: string | undefined;
  /** The fields of a task that found another's guest in its place, and so must not stop it. */
  intruder: unknown;
}

type Fields<S extends z.ZodRawShape> = z.output<z.ZodObject<S>>;

export interface GuestOperator<S extends z.ZodRawShape> {
  readonly name: string;
  readonly summary: string;
  readonly fields: S;
  plan?(fields: Fields<S>, npc: Npc): Verdict;
  /** Text is the reason for failing. It may come from `npc.failure`, after `npc.fail` has been told of a mistake. */
  begin(fields: Fields<S>, npc: Npc): Guest | string;
}

type Until = readonly Tagged<Precondition>[];
const until = preconditionsField.describe("If there are any, it is done as soon as they all hold.");
const compiled = new WeakMap<Until, readonly Condition[]>();

function isOver(written: Until, { world }: Npc): boolean {
  if (written.length === 0) return false;
  const conditions = compiled.get(written) ?? compileConditions(written);
  compiled.set(written, conditions);
  return world.use(TaskRunner).allHold(conditions);
}

/** An operator that lends the body to a guest for as long as it runs. */
export function defineGuestOperator<S extends z.ZodRawShape>(definition: GuestOperator<S>): Operator {
  const { name, summary, plan, begin } = definition;

  function admit(fields: Fields<S>, npc: Npc): void {
    const { world, entity } = npc;
    const [guests, refusal] = [world.use(Guests), world.use(Refusal)];
    const level = guests.levelOf(entity);
    let guest: Guest | string;
    if (guests.of(entity).length > level) {
      refusal.intruder = fields;
      npc.mistake = "another task of the same brain has lent out the body: make this a task of its own";
      guest = "busy";
    } else if (level === MOST_GUESTS) {
      npc.mistake = `brains nest at most ${MOST_GUESTS} deep: look for one that runs itself`;
      guest = "tooDeep";
    } else {
      guest = begin(fields, npc);
    }
    refusal.reason = typeof guest === "string" ? guest : undefined;
    refusal.mistake = npc.mistake;
    npc.mistake = undefined;
    if (typeof guest !== "string") guests.push(entity, guest);
  }

  function update(fields: Fields<S> & { until: Until }, npc: Npc): Status {
    const { world, entity, dt } = npc;
    const [guests, refusal] = [world.use(Guests), world.use(Refusal)];
    const level = guests.levelOf(entity);
    // A reload has stopped the guest, and left its host running.
    if (refusal.reason === undefined && guests.of(entity).length === level) admit(fields, npc);
    const { reason, mistake } = refusal;
    refusal.reason = undefined;
    if (reason !== undefined) return npc.fail(reason, mistake);
    if (isOver(fields.until, npc)) {
      guests.unwind(entity, level, "interrupted");
      return Status.Done;
    }
    const guest = guests.of(entity)[level];
    const status = guests.within(entity, guest, () => guest.update(npc));
    // The guest's own tasks have used both.
    npc.dt = dt;
    npc.rest = 0;
    if (status === Status.Running || guests.of(entity)[level] !== guest) return Status.Running;
    const { failure } = npc;
    guests.unwind(entity, level, status === Status.Done ? "finished" : "failed");
    npc.failure = failure;
    return status;
  }

  function stop(fields: unknown, { world, entity }: Npc, reason: StopReason): void {
    const [guests, refusal] = [world.use(Guests), world.use(Refusal)];
    if (refusal.intruder === fields) refusal.intruder = undefined;
    else guests.unwind(entity, guests.levelOf(entity), reason);
  }

  const fields: z.ZodRawShape = { ...definition.fields, until };
  const life = { plan, start: admit, update, stop } as Pick<Operator<unknown>, "plan" | "start" | "update" | "stop">;
  return defineOperator({ name, summary, fields, ...life, lasts: () => Infinity });
}

export function isGuestOperator({ definition }: Tagged): boolean {
  return definition?.fields.until === until;
}
