import { type Guest, Guests, type Npc, type Status, type StopReason } from "@populace/behavior";
import type { Account } from "@populace/content";
import { type Entity, type Handle, type Loading, type Saving, Store, type World } from "@populace/core";
import { TICKETS } from "@populace/navigation";
import { SENSED, Senses, Signal } from "@populace/perception";
import { Motion } from "@populace/steering";
import { Squads } from "@populace/tactics";
import { Activities } from "./activities.js";
import { ScheduleBrains, THINK_SECONDS } from "./brains.js";
import { labelOf } from "./progress.js";
import { STATES } from "./prototypes.js";
import { type Archetype, ScheduleTable } from "./schedule-table.js";
import { ASSESSED_ANEW, type Remit, Thinking } from "./thinking.js";
import { explainBrain } from "./why.js";

const SCHEDULE_GUEST = "schedules";
/** The conditions that each level of a chain has for itself. */
const PRIVATE = Signal.TaskFailed | Signal.ScheduleDone | ASSESSED_ANEW;

/** What a guest is asked to do. */
export interface Brief {
  /** The one type to run, or undefined for the archetype's whole selection. */
  readonly only: string | undefined;
  /** The states that it goes on in, a bit for each. */
  readonly states: number;
}

/** What the host had, and gets back. */
interface Loan {
  readonly driven: boolean;
  readonly posed: boolean;
  readonly activity: string | undefined;
  readonly pace: number;
  readonly slot: string | undefined;
}

interface StoredScheduleGuest {
  readonly archetype: string;
  readonly brief: Brief;
  readonly loan: Loan;
  readonly conditions: number;
  readonly numbers: Readonly<Record<(typeof NUMBERS)[number], number>>;
  readonly refusedUntil: readonly number[];
  readonly schedule?: string;
  readonly request?: number;
  readonly background?: readonly number[];
  readonly failType?: string;
  readonly jumpType?: string;
}

/** The columns that are saved as they are, under these names. */
const NUMBERS = [
  "state",
  "idealState",
  "nextThinkAt",
  "thoughtAt",
  "cappedThinks",
  "step",
  "started",
  "taskBegan",
  "deadline",
] as const;

/**
 * Guests think with the code, and so with columns of the shape, that root brains do. Each guest of one NPC has its row
 * in a different set of them. A set is made when first needed, and its guests save their own rows.
 */
export class ScheduleGuests extends Store {
  /** Each archetype that has been a guest, and with which types; undefined stands for its whole selection. For coverage. */
  readonly invited = new Map<string, Set<string | undefined>>();
  private readonly tiers: Thinking[] = [];
  private readonly senses = this.reads(Senses);
  private readonly activities = this.reads(Activities);
  private readonly motion = this.reads(Motion);
  private readonly squads = this.reads(Squads);
  private readonly scheduleTable = this.reads(ScheduleTable);

  constructor(world: World) {
    super(world);
    this.writes(Guests).register(SCHEDULE_GUEST, (stored: StoredScheduleGuest, loading, entity) =>
      this.load(stored, loading, entity),
    );
  }

  /** The NPC must have senses. */
  begin(entity: Entity, archetype: Archetype, brief: Brief): Guest {
    const { world } = this;
    const [senses, activities] = [this.senses, this.activities];
    const loan: Loan = {
      driven: senses.driven[entity] === 1,
      posed: activities.has[entity] === 1,
      activity: activities.current[entity],
      pace: this.motion.pace[entity],
      slot: this.squads.slot[entity],
    };
    senses.driven[entity] = 1;
    activities.add(entity);
    const guest = this.seat(entity, archetype, brief, loan);
    guest.brains.thoughtAt[entity] = world.tick;
    return guest;
  }

  private load(stored: StoredScheduleGuest, loading: Loading, entity: Entity): Guest {
    const guest = this.seat(entity, this.scheduleTable.archetypes.need(stored.archetype), stored.brief, stored.loan);
    const { brains } = guest;
    guest.conditions = stored.conditions;
    for (const name of NUMBERS) brains[name][entity] = stored.numbers[name];
    for (const [number, column] of brains.refusedUntil.entries()) column[entity] = stored.refusedUntil[number];
    brains.schedule[entity] =
      stored.schedule === undefined ? undefined : this.scheduleTable.schedules.need(stored.schedule);
    brains.ticket[entity] = stored.request === undefined ? undefined : loading.lookUp(TICKETS, stored.request);
    brains.background[entity] = stored.background;
    brains.failType[entity] = stored.failType;
    brains.jumpType[entity] = stored.jumpType;
    return guest;
  }

  private seat(entity: Entity, archetype: Archetype, brief: Brief, loan: Loan): ScheduleGuest {
    const { world, tiers, invited } = this;
    let thinking = tiers.find(({ brains }) => brains.has[entity] === 0);
    if (!thinking) {
      thinking = new Thinking(world, new ScheduleBrains(world, true));
      tiers.push(thinking);
    }
    thinking.brains.add(entity);
    thinking.brains.archetype[entity] = archetype;
    invited.set(archetype.id, (invited.get(archetype.id) ?? new Set()).add(brief.only));
    return new ScheduleGuest(world, thinking, world.handle(entity), brief, loan);
  }
}

/** A schedule, or an archetype's whole selection, that another brain's task runs. */
class ScheduleGuest implements Guest {
  readonly brain = SCHEDULE_GUEST;
  /** Its own `PRIVATE` conditions, between its thinks. */
  conditions = 0;

  constructor(
    private readonly world: World,
    private readonly thinking: Thinking,
    private readonly owner: Handle,
    private readonly brief: Brief,
    private readonly loan: Loan,
  ) {}

  get brains(): ScheduleBrains {
    return this.thinking.brains;
  }

  private get entity(): Entity {
    return this.world.resolve(this.owner);
  }

  update(npc: Npc): Status {
    const { world, brains, entity } = this;
    if (world.tick < brains.nextThinkAt[entity]) return "running";
    brains.nextThinkAt[entity] = world.tick + world.ticks(THINK_SECONDS);
    const { signals } = world.use(Senses);
    const hosts = signals[entity] & PRIVATE;
    const remit: Remit = { ...this.brief, keepsWatch: !this.loan.driven, outcome: "running", wiped: 0 };
    signals[entity] = (signals[entity] & ~PRIVATE) | this.conditions;
    this.thinking.think(entity, brains.archetype[entity] as Archetype, remit);
    if (!this.entity) return "running";
    this.conditions = signals[entity] & PRIVATE;
    // A new schedule wipes the conditions, but what is in view still is, and the host may go by that.
    signals[entity] = (signals[entity] & ~PRIVATE) | hosts | (remit.wiped & SENSED);
    if (brains.has[entity]) this.returnSlot();
    return remit.outcome === "failed" ? npc.fail(remit.failure ?? "failed", remit.mistake) : remit.outcome;
  }

  stop({ eid }: Npc, reason: StopReason): void {
    const { world, brains, loan } = this;
    const activities = world.use(Activities);
    brains.stopTasks(eid, reason);
    brains.remove(eid);
    if (!this.entity) return;
    const hasOwnBrain = world.use(ScheduleBrains).has[eid] === 1;
    this.returnSlot();
    world.use(Senses).driven[eid] = +(loan.driven || hasOwnBrain);
    // An NPC that is being removed may have lost this component already.
    if (activities.has[eid] === 0) return;
    if (loan.activity !== undefined) activities.begin(eid, { name: loan.activity, speed: loan.pace });
    else if (!loan.posed && !hasOwnBrain) activities.remove(eid);
  }

  label(): string {
    return labelOf(this.brains, this.entity) ?? `archetype ${this.brains.archetype[this.entity]?.id} > selecting`;
  }

  task(): string | undefined {
    return this.brains.schedule[this.entity]?.id;
  }

  why(): Account {
    const { only, states } = this.brief;
    const { lines, data } = explainBrain(this.brains, this.entity, only === undefined);
    const kept = STATES.filter((_, state) => (states >> state) & 1);
    const task = only === undefined ? "It selects schedule after schedule" : `It runs ${only}, and selects no other`;
    const limit = kept.length < STATES.length ? `, while it is in the state ${kept.join(" or ")}` : "";
    return { lines: [`${task}${limit}.`, ...lines], data };
  }

  save(saving: Saving): StoredScheduleGuest {
    const { brains, entity, brief, loan, conditions } = this;
    const ticket = brains.ticket[entity];
    return {
      archetype: (brains.archetype[entity] as Archetype).id,
      brief,
      loan,
      conditions,
      numbers: Object.fromEntries(
        NUMBERS.map((name) => [name, brains[name][entity]]),
      ) as StoredScheduleGuest["numbers"],
      refusedUntil: brains.refusedUntil.map((column) => column[entity]),
      schedule: brains.schedule[entity]?.id,
      request: ticket && saving.refer(TICKETS, ticket),
      background: brains.background[entity],
      failType: brains.failType[entity],
      jumpType: brains.jumpType[entity],
    };
  }

  rebind(): boolean {
    return this.brains.rebind(this.entity);
  }

  /** An NPC has one slot at most, so it holds the host's only while the guest wants none. */
  private returnSlot(): void {
    const { entity } = this;
    const { slot } = this.loan;
    const squads = this.world.use(Squads);
    if (slot !== undefined && squads.slot[entity] === undefined && squads.isFree(entity, slot))
      squads.claim(entity, slot);
  }
}
