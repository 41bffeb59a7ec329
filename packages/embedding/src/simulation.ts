import { ContentError, type Diagnostic, finish, formatDiagnostic } from "@populace/content";
import {
  CommandError,
  type Controls,
  type DetailOf,
  type EntityId,
  type EntityState,
  type EventDefinition,
  type Fields,
  FixedStep,
  finite,
  isDefinition,
  type Space,
  UsageError,
  type World,
} from "@populace/core";
import {
  type Simulation as Engine,
  eventFor,
  type HostUpdate,
  Lookups,
  lateRefusal,
  packSave,
  refuseOn,
  type UpdateProblem,
  WorldControls,
} from "@populace/simulation";
import { gzip } from "pako";
import { type Attachment, type Bindings, type Change, Ties } from "./attachment.js";
import { checkEventType, type EventFields, type GameEvent } from "./events.js";

export interface Reply {
  readonly ok: boolean;
  readonly text: string;
  readonly data: Readonly<Record<string, unknown>>;
}

/** A world of NPCs that a game steps from its own loop. */
export interface Simulation extends Controls {
  /** Of the content that it was made from. */
  readonly warnings: readonly Diagnostic[];
  /** Runs one tick or, given the seconds that have passed, as many as are due. Returns how many it ran. */
  step(seconds?: number): number;
  /** Events are told after the step or the call that made them. `*` is all of them. Returns the function that stops it. */
  on<Type extends keyof EventFields | (string & {})>(
    type: Type,
    listener: (event: GameEvent<Type extends "*" ? string : Type>) => void,
  ): () => void;
  on<Name extends string, F extends Fields>(
    event: EventDefinition<Name, F>,
    listener: (event: { readonly type: Name; readonly tick: number; readonly entity: EntityId } & DetailOf<F>) => void,
  ): () => void;
  attach(world: object, bindings: Bindings): Attachment;
  /** All but those that stand for tile characters. */
  entities(): EntityState[];
  /** What the NPC is doing, and what it tried instead. */
  why(id: EntityId): string;
  /** Runs a console line, in tiles. */
  command(line: string): Reply;
  /** Takes in the prototypes' files as they are now, or this text. If they have errors it throws, and the old run on. */
  reload(prototypes?: string): void;
  /** As a file, these bytes are a save like any other. */
  save(): Uint8Array;
  /** Equal for two runs in the same state. */
  hash(): string;
  /** Stops its workers, and lets go of the game's entities. */
  close(): void;
}

export interface Surroundings {
  readonly space: Space;
  readonly warnings: readonly Diagnostic[];
  /** Puts text in place of the prototypes that were given as text. */
  readonly edit?: (prototypes: string) => void;
  readonly onProblem?: (problem: Diagnostic) => void;
}

/** What stands behind a `Simulation`, for the parts of the package that serve or record it. */
export interface Workings {
  readonly engine: Engine;
  /** Runs so many ticks, and returns how many it ran. */
  advance: ((ticks: number) => number) | undefined;
}

const workings = new WeakMap<object, Workings>();

export function workingsOf(simulation: Simulation): Workings {
  const found = workings.get(simulation);
  if (!found) throw new UsageError("this takes what createSimulation or openSimulation has returned");
  return found;
}

export class Embedded extends WorldControls implements Simulation {
  readonly warnings: readonly Diagnostic[];

  readonly #engine: Engine;
  readonly #surroundings: Surroundings;
  readonly #clock: FixedStep;
  readonly #report: (problem: Diagnostic) => void;
  #ties: Ties | undefined;
  /** What was asked for from inside a tick, or a command. */
  readonly #deferred: Change[] = [];
  readonly #untold: (() => void)[] = [];
  #isBusy = false;
  #isTelling = false;
  #isClosed = false;

  constructor(engine: Engine, surroundings: Surroundings) {
    super(
      () => this.#world.use(Lookups),
      (update) => this.#inTurnOrLater(() => this.#apply(update)),
    );
    this.warnings = surroundings.warnings;
    this.#engine = engine;
    this.#surroundings = surroundings;
    this.#clock = new FixedStep(engine.world.tickRate);
    this.#report = surroundings.onProblem ?? ((problem) => console.warn(formatDiagnostic(problem)));
    engine.onProblem(this.#report);
    workings.set(this, { engine, advance: undefined });
  }

  step(seconds?: number): number {
    this.#needIdle("step");
    if (seconds !== undefined && finite(seconds, "the seconds of a step") < 0)
      throw new UsageError("a step cannot go back in time");
    const due = seconds === undefined ? 1 : seconds && this.#clock.advance(seconds);
    const { advance } = workingsOf(this);
    if (due === 0) return 0;
    return this.#inTurn(() => {
      this.#applyDeferred();
      this.#ties?.copyIn();
      const ticks = advance?.(due) ?? due;
      for (let tick = 0; !advance && tick < due; tick++) this.#engine.step();
      try {
        this.#applyDeferred();
      } finally {
        this.#ties?.copyOut();
      }
      return ticks;
    });
  }

  on(event: EventDefinition | string, listener: (event: never) => void): () => void {
    const type = isDefinition(event) ? event.name : event;
    const engine = this.#engine;
    if (typeof type !== "string" || typeof listener !== "function")
      throw new UsageError('on takes a type and a function, as in on("died", (event) => …)');
    checkEventType(type, engine);
    let isOn = true;
    const stop = engine.world.events.listen(
      (event) => {
        const told = eventFor(engine.world, event);
        this.#untold.push(() => isOn && listener(told as never));
      },
      (each) => type === "*" || each === type,
    );
    return () => {
      isOn = false;
      stop();
    };
  }

  attach(world: object, bindings: Bindings): Attachment {
    const { space } = this.#surroundings;
    this.#needOpen();
    this.#ties?.noticeReset();
    if (this.#ties && !this.#ties.isWorldDeleted)
      throw new UsageError("this simulation is attached to a world already");
    const ties = new Ties(world, bindings, this.#engine, space, (change) =>
      refuseOn(this.#inTurnOrLater(change), space),
    );
    this.#ties = ties;
    return { spawn: ties.spawn.bind(ties), mirror: ties.mirror.bind(ties), adopt: ties.adopt.bind(ties) };
  }

  entities(): EntityState[] {
    this.#ties?.noticeReset();
    return this.#engine.summary().flatMap(({ id }) => this.entity(`#${id}`) ?? []);
  }

  why(id: EntityId): string {
    const world = this.#world;
    return this.command(`why #${world.serial[world.use(Lookups).need(id)]}`).text;
  }

  command(line: string): Reply {
    this.#needIdle("command");
    const { ok, text, data } = this.#inTurn(() => {
      const reply = this.#engine.execute(String(line));
      this.#ties?.copyOut();
      return reply;
    });
    return { ok, text, data };
  }

  reload(prototypes?: string): void {
    const { edit } = this.#surroundings;
    this.#needIdle("reload");
    if (typeof (prototypes ?? "") !== "string")
      throw new UsageError("reload takes the text of a YAML file, or nothing");
    if (prototypes !== undefined && !edit)
      throw new UsageError("this simulation's prototypes are files: edit those, and call reload with nothing");
    if (prototypes !== undefined) edit?.(prototypes);
    this.#inTurn(() => {
      try {
        finish(this.#engine.reloading.steps());
      } catch (error) {
        if (!(error instanceof CommandError)) throw error;
        throw error.cause instanceof ContentError
          ? error.cause
          : new UsageError(error.message.replace("start it with --prototypes", "open it with the option prototypes"));
      }
      this.#engine.world.events.deliver();
    });
  }

  save(): Uint8Array {
    this.#needIdle("save");
    // So that it agrees with what the game saves of its own stores.
    this.#inTurn(() => this.#ties?.copyIn());
    return packSave(this.#engine.snapshot(), (bytes) => gzip(bytes, { level: 1 }));
  }

  hash(): string {
    return this.#engine.hash();
  }

  close(): void {
    if (this.#isClosed) return;
    this.#needIdle("close");
    this.#isClosed = true;
    this.#ties?.close();
    this.#engine.close();
  }

  /** Without the entities that went with a reset of the game's world. */
  get #world(): World {
    this.#ties?.noticeReset();
    return this.#engine.world;
  }

  #needOpen(): void {
    if (this.#isClosed) throw new UsageError("this simulation has been closed");
  }

  #needIdle(what: string): void {
    this.#needOpen();
    if (this.#isBusy || this.#engine.isStepping)
      throw new UsageError(
        `${what} cannot be called from inside a definition: call it from an event's listener, or from the game's loop`,
      );
  }

  #apply(update: HostUpdate): UpdateProblem[] {
    const problems = this.#engine.update(update);
    for (const { id } of update.entities ?? []) this.#ties?.copyOutOne(id);
    for (const { target } of update.damage ?? []) this.#ties?.copyOutOne(target);
    return problems;
  }

  #inTurnOrLater(change: Change): UpdateProblem[] {
    this.#needOpen();
    if (!this.#isBusy && !this.#engine.isStepping) return this.#inTurn(change);
    this.#deferred.push(change);
    return [];
  }

  /** Whoever asked has long returned, and may have been right at the time, so a refusal is reported and not thrown. */
  #applyDeferred(): void {
    for (let change = this.#deferred.shift(); change; change = this.#deferred.shift()) {
      const problems = change();
      if (problems.length > 0) this.#report(lateRefusal(problems, this.#surroundings.space));
    }
  }

  /** Does the work, then what was asked for during it, and then tells the listeners. */
  #inTurn<T>(work: () => T): T {
    this.#ties?.noticeReset();
    this.#isBusy = true;
    let result: T;
    try {
      result = work();
      this.#applyDeferred();
    } finally {
      this.#isBusy = false;
    }
    if (this.#isTelling) return result;
    this.#isTelling = true;
    let told = 0;
    try {
      while (told < this.#untold.length) this.#untold[told++]();
    } finally {
      // After a listener that throws, the rest are told next time.
      this.#untold.splice(0, told);
      this.#isTelling = false;
    }
    return result;
  }
}
