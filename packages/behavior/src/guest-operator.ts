import type { Content, Tagged } from "@populace/content";
import type { z } from "zod";
import { defineOperator } from "./define.js";
import { type Guest, Guests } from "./guests.js";
import type { Npc } from "./npc.js";
import { type Condition, compileConditions, preconditionsField } from "./task.js";
import { TaskRunner } from "./task-runner.js";
import type { Need, Operator, Precondition, Status, StopReason, Verdict } from "./vocabulary.js";

/** The most guests in one chain. */
const MOST_GUESTS = 8;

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
  readonly needs?: readonly Need[];
  readonly provides?: readonly string[];
  /** For `check`: the tags that the guest may run. */
  tagsOfGuest?(fields: Fields<S>, content: Content): Tagged[];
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
  const { name, summary, needs, provides, tagsOfGuest, plan, begin } = definition;

  function admit(fields: Fields<S>, npc: Npc): void {
    const { world, eid } = npc;
    const [guests, refusal] = [world.use(Guests), world.use(Refusal)];
    const level = guests.levelOf(eid);
    let guest: Guest | string;
    if (guests.of(eid).length > level) {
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
    if (typeof guest !== "string") guests.push(eid, guest);
  }

  function update(fields: Fields<S> & { until: Until }, npc: Npc): Status {
    const { world, eid, dt } = npc;
    const [guests, refusal] = [world.use(Guests), world.use(Refusal)];
    const level = guests.levelOf(eid);
    // A reload has stopped the guest, and left its host running.
    if (refusal.reason === undefined && guests.of(eid).length === level) admit(fields, npc);
    const { reason, mistake } = refusal;
    refusal.reason = undefined;
    if (reason !== undefined) return npc.fail(reason, mistake);
    if (isOver(fields.until, npc)) {
      guests.unwind(eid, level, "interrupted");
      return "done";
    }
    const guest = guests.of(eid)[level];
    const status = guests.within(eid, guest, () => guest.update(npc));
    // The guest's own tasks have used both.
    npc.dt = dt;
    npc.rest = 0;
    if (status === "running" || guests.of(eid)[level] !== guest) return "running";
    const { failure } = npc;
    guests.unwind(eid, level, status === "done" ? "finished" : "failed");
    npc.failure = failure;
    return status;
  }

  function stop(fields: unknown, { world, eid }: Npc, reason: StopReason): void {
    const [guests, refusal] = [world.use(Guests), world.use(Refusal)];
    if (refusal.intruder === fields) refusal.intruder = undefined;
    else guests.unwind(eid, guests.levelOf(eid), reason);
  }

  const fields: z.ZodRawShape = { ...definition.fields, until };
  const tagsWithin = (given: Fields<S> & { until: Until }, content: Content): Tagged[] => [
    ...given.until,
    ...(tagsOfGuest?.(given, content) ?? []),
  ];
  const life = { plan, start: admit, update, stop, tagsWithin } as Pick<
    Operator<unknown>,
    "plan" | "start" | "update" | "stop" | "tagsWithin"
  >;
  return defineOperator({ name, summary, fields, needs, provides, ...life });
}

export function isGuestOperator({ definition }: Tagged): boolean {
  return definition?.fields.until === until;
}
