import type { Account } from "@populace/content";
import { type Codec, Component, type Entity, type Handle, type Saving } from "@populace/core";
import type { Npc } from "../running/npc.js";
import type { Status, StopReason } from "../running/status.js";

/** A tick that never comes. It is small enough for V8 to hold unboxed. */
export const NEVER: number = 2 ** 30 - 1;
/** The most child brains that one NPC may have. */
export const MAX_DEPTH = 8;

/** The state of one running brain, as plain data. Each kind of brain extends it with fields of its own. */
export class Brain {
  /** The tick of its last update. */
  updatedAt: number;
  /** Its `update` may set this tick, before which it is not updated again. */
  restsUntil = 0;
  /** If true, that rest also ends when the NPC's move does. */
  restsWhileMoving = false;
  /** Set once it is being taken off its stack. Any task can cause that, for example by removing its NPC. */
  hasEnded = false;
  /** The brain whose task runs this one. Undefined for an NPC's root brain. */
  parent: Brain | undefined;
  child: Brain | undefined;
  /** The number of brains above it. */
  depth = 0;
  readonly owner: Handle;

  constructor(
    readonly kind: BrainKind,
    /** Valid until it has ended. */
    readonly entity: Entity,
  ) {
    this.owner = kind.world.handle(entity);
    this.updatedAt = kind.world.tick;
  }
}

/**
 * The code of one kind of brain, which serves its root and child instances alike. It is also the bitECS component of
 * the NPCs whose root brain is of this kind, and removing that stops the brain. `savedAs` is the kind's name in saves,
 * `why` and `inspect`.
 *
 * `Fields` are those of its YAML component, or of the operator that runs it as a child.
 */
export abstract class BrainKind<B extends Brain = Brain, Fields = never> extends Component {
  /** How many of its instances exist, children included. */
  instances = 0;
  /** Saves an instance's own fields as a flat object, in which a field that is null loads as undefined. */
  abstract readonly codec: Codec<B> | BatchCodec<B>;

  /** Makes an instance. For a child it may instead call `npc.fail` and return undefined, which fails the parent's task. */
  abstract start(npc: Npc, fields: Fields, parent: Brain | undefined): B | undefined;
  /** A child that is done or has failed ends its parent's task. A root is stopped, and starts afresh at its next update. */
  abstract update(brain: B, npc: Npc): Status;
  /** Stops all its tasks, so that its next update, if any, starts afresh. `cause` is for people. */
  abstract stop(brain: B, reason: StopReason, cause: string): void;
  /** Moves it over to reloaded content, and stops it if what it runs has changed. Returns false if that is gone. */
  abstract rebind(brain: B): boolean;
  /** Its part of `why`. It must leave the run as it was. `hindrance` is why the NPC is not thinking, if it is not. */
  abstract explain(brain: B, hindrance: string | undefined): Account;
  /** The name of the running operator, schedule or action. */
  abstract task(brain: B): string | undefined;

  /** Runs after an instance's last `stop`, unless its NPC is gone, to undo what `start` did to the NPC. */
  release?(brain: B): void;
  /** Applies an edit of a stopped root's YAML component. Without this, a new instance replaces it. */
  refit?(brain: B, fields: Fields, before: Fields): void;
  /** Runs in each tick in which a root's NPC may not think. Without this, the root is stopped once. */
  updateHalted?(brain: B): void;
  /** True while the brain holds its NPC where it is, so that it cannot run from danger. */
  isHeld?(brain: B): boolean;
  /** For searches in batches: runs once a tick, before the brains of these NPCs are updated. */
  beforeUpdates?(entities: Int32Array): void;
  /** Runs once a tick, after all brains have been updated. */
  afterUpdates?(): void;

  /** Its part of `inspect`, as plain JSON. `why` includes it too. */
  describe(brain: B): object {
    return { task: this.task(brain) ?? null };
  }

  /** One line for the NPC's chain, as in `compound Patrol > MoveToOperator`. */
  label(brain: B): string {
    return `${this.savedAs} > ${this.task(brain) ?? "idle"}`;
  }

  /** `Brains` saves the instances, and adds this component again as it loads them. */
  override save(): undefined {
    return undefined;
  }
}

/** Copies of brains in flat arrays, which become objects only once the world runs on. */
export interface BrainBatch<B> {
  add(brain: B): void;
  /** What is saved of the brain that was added after so many others. */
  at(row: number): unknown;
}

/** For a kind that may have so many brains that making an object for each would hold up the tick. */
export interface BatchCodec<B, Stored = never> extends Pick<Codec<B, Stored>, "load"> {
  batch(count: number, saving: Saving): BrainBatch<B>;
}
