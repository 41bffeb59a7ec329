import type { Key } from "@populace/content";
import {
  Attention,
  Component,
  Crossings,
  Detail,
  type Entity,
  Life,
  type Loading,
  Possessed,
  Query,
  type Saving,
  SpatialIndex,
  type StoredComponent,
  Vitals,
} from "@populace/core";
import { Steering } from "@populace/steering";
import { Flags } from "../explaining/flags.js";
import { Countdowns } from "../running/countdowns.js";
import { Npc } from "../running/npc.js";
import type { Status, StopReason } from "../running/status.js";
import type { Brain, BrainKind } from "./brain.js";
import { type BrainTables, loadBrains, saveBrains } from "./brain-tables.js";

type BrainClass<B> = abstract new (...parameters: never[]) => B;

/** Each NPC's stack of brains: its root brain, the child that one of the root's tasks runs, and so on. */
export class Brains extends Component {
  readonly savedAs = "brains";
  readonly root: (Brain | undefined)[] = this.objects<Brain>("root", undefined);
  readonly disabled: Uint8Array = this.bytes("disabled");
  /** 1 while a reflex has the body. */
  private readonly suspended = this.bytes("suspended");
  /** 1 from being stopped because its NPC may not think, until it may again. */
  private readonly halted = this.bytes("halted");
  /** The brain whose tasks are being called. */
  current: Brain | undefined;
  /** Set from the start to the stop of a task that would run a child brain, but found another task's child running. */
  isTaskBlocked = false;

  private readonly npc = this.writes(Npc);
  private readonly flags = this.writes(Flags);
  private readonly countdowns = this.writes(Countdowns);
  private readonly index = this.reads(SpatialIndex);
  private readonly attention = this.reads(Attention);
  private readonly isMoving = this.reads(Steering).has;
  private readonly startedAt = this.reads(Steering).startedAt;
  private readonly ordered = this.reads(Steering).ordered;
  private readonly life = this.reads(Vitals).life;
  private readonly possessed = this.reads(Possessed).has;
  private readonly isCrossing = this.reads(Crossings).has;
  private readonly kinds: BrainKind[] = [];
  private readonly watchers: ((brain: Brain) => void)[] = [];
  /** Copies of each root's rest, so that the tick need not fetch a resting root from memory. Zero is always safe. */
  private readonly restsUntil = new Int32Array(this.has.length);
  private readonly movingSince = new Int32Array(this.has.length);
  private readonly due = new Int32Array(this.has.length);

  register(kind: BrainKind): void {
    if (this.kinds.includes(kind)) return;
    this.kinds.push(kind);
    const removed = (entity: Entity): unknown => this.root[entity]?.kind === kind && this.remove(entity);
    new Query(this.world, [kind], { added() {}, removed });
  }

  /** The tick of every brain. */
  run(): void {
    const { kinds } = this;
    const due = this.findDue();
    for (const kind of kinds) if (kind.instances > 0) kind.beforeUpdates?.(due);
    this.current = undefined;
    const count = this.dropResting(due);
    for (let i = 0; i < count; i++) this.updateRoot(due[i]);
    for (const kind of kinds) kind.afterUpdates?.();
    this.current = undefined;
  }

  /** Updates a brain, unless it is resting. */
  update(brain: Brain): Status {
    const { world, npc, current } = this;
    if (this.isResting(brain.entity, brain.restsUntil, movingSinceOf(brain))) return "running";
    this.focus(brain);
    npc.dt = (world.tick - brain.updatedAt) * world.dt;
    brain.updatedAt = world.tick;
    try {
      return brain.kind.update(brain, npc);
    } finally {
      this.current = current;
    }
  }

  /** Ends a brain's rest. */
  wake(brain: Brain): void {
    brain.restsUntil = 0;
    this.restsUntil[brain.entity] = 0;
    this.endCountdown(brain.entity);
  }

  /** For a brain whose updates would only call `npc.countDown` with this key. A root is spared them. */
  countDown(brain: Brain, key: Key): void {
    if (!brain.parent) this.countdowns.start(brain.entity, key);
  }

  /** For a kind's batch of searches: the tasks that are called from now on are this brain's. */
  focus(brain: Brain): void {
    this.current = brain;
    this.npc.focus(brain.entity);
  }

  /** Does work with a brain in focus. It is safe from within any task, also another NPC's. */
  within<T>(brain: Brain, work: () => T): T {
    const [current, entity] = [this.current, this.npc.eid];
    this.focus(brain);
    try {
      return work();
    } finally {
      this.current = current;
      this.npc.focus(entity);
    }
  }

  /** Gives an NPC a root brain, in place of any that it has. */
  setRoot(entity: Entity, start: (npc: Npc) => Brain | undefined): void {
    const { npc } = this;
    const [old, inFocus] = [this.root[entity], npc.eid];
    if (old) this.discard(old, "interrupted", "it has been replaced");
    this.disabled[entity] = 0;
    const brain = start(npc.focus(entity));
    npc.focus(inFocus);
    if (old?.kind !== brain?.kind) old?.kind.remove(entity);
    if (brain) this.push(brain, undefined);
  }

  push(brain: Brain, parent: Brain | undefined): void {
    const { entity, kind } = brain;
    brain.parent = parent;
    brain.depth = parent ? parent.depth + 1 : 0;
    kind.instances++;
    if (parent) parent.child = brain;
    else {
      this.root[entity] = brain;
      this.restsUntil[entity] = 0;
      this.add(entity);
      kind.add(entity);
    }
    this.world.touch(entity);
    for (const watcher of this.watchers) watcher(brain);
  }

  /** Discards the brains below it, innermost first, and stops its tasks. Its next update starts afresh. */
  stop(brain: Brain, reason: StopReason, cause: string): void {
    this.endCountdown(brain.entity);
    this.discardChild(brain, reason);
    this.flags.stopped(brain);
    this.within(brain, () => brain.kind.stop(brain, reason, cause));
    this.world.touch(brain.entity);
  }

  discardChild({ child }: Brain, reason: StopReason): void {
    if (child) this.discard(child, reason, "its parent brain has stopped it");
  }

  /** Moves every brain over to reloaded content. A child that cannot move is discarded, and its task starts another. */
  rebind(): void {
    for (const entity of this.members().slice()) {
      let brain = this.root[entity];
      while (brain && this.within(brain, () => brain?.kind.rebind(brain))) brain = brain.child;
      if (!brain) continue;
      this.discard(brain, "interrupted", "reloaded");
      if (!brain.parent) for (const component of [brain.kind, this]) component.remove(entity);
    }
  }

  /** The root first. */
  stackOf(entity: Entity): Brain[] {
    const stack: Brain[] = [];
    for (let brain = this.root[entity]; brain; brain = brain.child) stack.push(brain);
    return stack;
  }

  /** The NPC's brains of one class, outermost first. */
  ofClass<B extends Brain>(entity: Entity, type: BrainClass<B>): B[] {
    return this.stackOf(entity).filter((brain): brain is B => brain instanceof type);
  }

  /** The brain whose task is being called if it is of this class, or else the nearest such brain above it. */
  nearest<B extends Brain>(entity: Entity, type: BrainClass<B>): B | undefined {
    let brain = this.current?.entity === entity ? this.current : this.root[entity];
    while (brain && !(brain instanceof type)) brain = brain.parent;
    return brain as B | undefined;
  }

  /** For coverage: calls back with each brain of a class that is running, and with each that starts later. */
  watch<B extends Brain>(type: BrainClass<B>, watcher: (brain: B) => void): void {
    for (const entity of this.members()) this.ofClass(entity, type).forEach(watcher);
    this.watchers.push((brain) => brain instanceof type && watcher(brain));
  }

  /** What the innermost brain that runs anything is running. */
  taskOf(entity: Entity): string | undefined {
    let task: string | undefined;
    for (let brain = this.root[entity]; brain; brain = brain.child) task = brain.kind.task(brain) ?? task;
    return task !== undefined && this.mayThink(entity) ? task : undefined;
  }

  /** A line for each of the NPC's brains, or none if its root has no child. */
  chainOf(entity: Entity): string[] {
    return this.root[entity]?.child ? this.stackOf(entity).map((brain) => brain.kind.label(brain)) : [];
  }

  /** Whether a reflex may take the body: the NPC thinks, or would but for one, and none of its brains objects. */
  maySuspend(entity: Entity): boolean {
    if (!this.has[entity] || !this.isFree(entity) || this.isCrossing[entity]) return false;
    for (let brain = this.root[entity]; brain; brain = brain.child) if (brain.kind.isHeld?.(brain)) return false;
    return true;
  }

  /** Stops an NPC's brains until `resume`, after which they start afresh. */
  suspend(entity: Entity, cause: string): void {
    const root = this.root[entity];
    if (!root || this.suspended[entity]) return;
    this.suspended[entity] = 1;
    this.stop(root, "interrupted", cause);
  }

  resume(entity: Entity): void {
    this.suspended[entity] = 0;
  }

  mayThink(entity: Entity): boolean {
    return this.suspended[entity] === 0 && this.isFree(entity);
  }

  private isFree(entity: Entity): boolean {
    return (
      this.life[entity] <= Life.Alive &&
      this.attention.detail[entity] !== Detail.Asleep &&
      (this.ordered[entity] | this.possessed[entity] | this.disabled[entity]) === 0
    );
  }

  /** Why an NPC may not think, for people. */
  hindrance(entity: Entity): string | undefined {
    if (this.disabled[entity]) return "its brain is not enabled";
    if (this.life[entity] > Life.Alive) return `it is ${this.life[entity] === Life.Dead ? "dead" : "critical"}`;
    if (this.possessed[entity]) return "a player has taken it over";
    if (this.ordered[entity]) return "it is under a `goto` order";
    if (this.suspended[entity]) return "it is running for safety";
    return this.mayThink(entity) ? undefined : "it is asleep, with no observer near";
  }

  override save(saving: Saving): StoredComponent | undefined {
    for (const entity of this.members()) this.catchUp(entity);
    const columns = super.save(saving);
    return columns && { ...columns, kinds: saveBrains(this.members(), this.root, saving) };
  }

  override restore({ kinds, ...columns }: StoredComponent, loading: Loading): void {
    super.restore(columns as StoredComponent, loading);
    for (const brain of loadBrains(kinds as BrainTables, this.kinds, loading)) {
      const stack = this.stackOf(brain.entity);
      if (stack.length !== brain.depth)
        throw new RangeError(`the brains of ${this.world.label(brain.entity)} do not form a stack`);
      this.push(brain, stack.at(-1));
    }
  }

  protected override removed(entity: Entity): void {
    const root = this.root[entity];
    if (root) this.discard(root, "interrupted", "it has been removed");
    root?.kind.remove(entity);
  }

  /** The NPCs to update or halt in this tick, in spawn order. Dormant ones were halted as they fell asleep. */
  private findDue(): Int32Array {
    const { has, halted, due, world, life, ordered, possessed, disabled, suspended, isCrossing } = this;
    const { detail, slowTicks } = this.attention;
    const awake = this.index.awake();
    let count = 0;
    for (let i = 0; i < awake.length; i++) {
      const entity = awake[i];
      if (has[entity] === 0) continue;
      const exceptions =
        detail[entity] | halted[entity] | ordered[entity] | possessed[entity] | disabled[entity] | suspended[entity];
      // Nearly all are at full detail with nothing in their way, which takes one branch to tell.
      if ((exceptions | isCrossing[entity]) === 0 && life[entity] <= Life.Alive) due[count++] = entity;
      else if (this.mayThink(entity)) {
        halted[entity] = 0;
        // On a link it neither thinks nor stops.
        if (isCrossing[entity]) continue;
        if (detail[entity] !== Detail.Slow || world.isDue(entity, slowTicks[entity])) due[count++] = entity;
      } else if (halted[entity] === 0) {
        this.restsUntil[entity] = 0;
        this.endCountdown(entity);
        due[count++] = entity;
      }
    }
    return due.subarray(0, count);
  }

  /** Moves the NPCs whose root needs an update to the front, and counts them. It fetches no root that rests or counts down. */
  private dropResting(due: Int32Array): number {
    const { root, restsUntil, movingSince, isMoving, startedAt, countdowns } = this;
    const { countedAt } = countdowns;
    const { tick } = this.world;
    let candidates = 0;
    for (let i = 0; i < due.length; i++) {
      const entity = due[i];
      const since = movingSince[entity];
      due[candidates] = entity;
      // As `isResting`, without a branch that the CPU could not predict.
      candidates +=
        1 ^ (+(tick < restsUntil[entity]) & (+(since === 0) | (isMoving[entity] & +(startedAt[entity] < since))));
    }
    let waking = 0;
    for (let i = 0; i < candidates; i++) {
      const entity = due[i];
      if (countedAt[entity] === 0 || !countdowns.advance(entity)) due[waking++] = entity;
    }
    // A tight loop lets the CPU overlap its cache misses.
    let count = 0;
    for (let i = 0; i < waking; i++) {
      const entity = due[i];
      const brain = root[entity];
      if (brain && (!this.isResting(entity, brain.restsUntil, movingSinceOf(brain)) || !this.mayThink(entity)))
        due[count++] = entity;
      else if (brain) this.copyRest(brain);
    }
    return count;
  }

  /** Each tick of a countdown stands for an update of the root. */
  private catchUp(entity: Entity): void {
    const countedAt = this.countdowns.countedAt[entity];
    if (countedAt !== 0) (this.root[entity] as Brain).updatedAt = countedAt;
  }

  private endCountdown(entity: Entity): void {
    this.catchUp(entity);
    this.countdowns.drop(entity);
  }

  private copyRest(root: Brain): void {
    this.restsUntil[root.entity] = root.restsUntil;
    this.movingSince[root.entity] = movingSinceOf(root);
  }

  private updateRoot(entity: Entity): void {
    const root = this.root[entity];
    if (!root) return;
    this.endCountdown(entity);
    if (this.mayThink(entity)) {
      const status = this.update(root);
      if (root.hasEnded) return;
      if (status !== "running") this.stop(root, status === "done" ? "finished" : "failed", "it has ended");
      this.copyRest(root);
    } else if (root.kind.updateHalted) root.kind.updateHalted(root);
    else {
      this.halted[entity] = 1;
      this.stop(root, "interrupted", "it cannot think");
    }
  }

  /** Unless `movingSince` is 0, the rest lasts only as long as a move that began before that tick. */
  private isResting(entity: Entity, until: number, movingSince: number): boolean {
    const { isMoving, startedAt } = this;
    return (
      this.world.tick < until && (movingSince === 0 || (isMoving[entity] === 1 && startedAt[entity] < movingSince))
    );
  }

  /** Stops a brain for good, and takes it off its stack. */
  private discard(brain: Brain, reason: StopReason, cause: string): void {
    const { entity, kind, parent } = brain;
    if (brain.hasEnded) return;
    brain.hasEnded = true;
    kind.instances--;
    try {
      this.stop(brain, reason, cause);
      if (this.world.resolve(brain.owner)) kind.release?.(brain);
    } finally {
      if (parent) parent.child = undefined;
      else if (this.root[entity] === brain) this.root[entity] = undefined;
    }
  }
}

function movingSinceOf({ restsWhileMoving, updatedAt }: Brain): number {
  return restsWhileMoving ? updatedAt : 0;
}
