import { emitFromGame } from "@populace/behavior";
import {
  Arguments,
  CommandError,
  type EntityId,
  type EventDefinition,
  type EventDetail,
  type GameControls,
  Hosted,
  NO_ENTITY,
  SpatialIndex,
  UsageError,
  type World,
} from "@populace/core";
import { Collider } from "@populace/navigation";
import { checkWords } from "../commands/command-line.js";
import { applyUpdate } from "../hosting/apply-update.js";
import { WorldControls } from "../hosting/controls.js";
import { Lookups } from "../hosting/lookups.js";
import { type HostUpdate, readUpdate } from "../hosting/update.js";
import { Game } from "./game.js";

export interface Access {
  /** Throws a `UsageError` if nothing may be changed just now. */
  readonly beforeChange?: () => void;
  /** Takes the changes that must wait, because a loop over entities is under way. Components and events never wait. */
  readonly defer?: (update: HostUpdate) => void;
}

/** The simulation as a game's code has it inside the run, where a replay will run that code again. */
export class ControlsInRun extends WorldControls implements GameControls {
  readonly #access: Access;

  constructor(world: World, access: Access = {}) {
    const lookups = world.stores.get(Lookups);
    super(
      () => lookups,
      (update) => {
        access.beforeChange?.();
        const read = readUpdate(update);
        if ("problems" in read) return read.problems;
        if (!access.defer) return applyUpdate(world, read.update);
        access.defer(read.update);
        return [];
      },
      { beforeChange: access.beforeChange ?? (() => undefined), defers: access.defer !== undefined },
    );
    this.#access = access;
  }

  get dt(): number {
    return this.world.dt;
  }

  random(): number {
    this.#access.beforeChange?.();
    return this.world.random.next(NO_ENTITY);
  }

  emit(event: EventDefinition, id: EntityId | null, detail: object = {}): void {
    const { stores } = this.world;
    this.#access.beforeChange?.();
    if (id === null && (event?.players ?? "all") !== "all")
      throw new UsageError(`no player would be told of ${event.name} with no entity: define it with players: "all"`);
    const entity = id === null ? NO_ENTITY : stores.get(Lookups).need(id);
    emitFromGame(stores.get(Hosted), event, entity, detail as EventDetail);
  }

  run(name: string, ...given: readonly (string | number)[]): Readonly<Record<string, unknown>> {
    const { world } = this;
    this.#access.beforeChange?.();
    if (this.#access.defer) throw new UsageError("only a system, a listener or a command can run a command");
    const { commands } = world.use(Game);
    const command = commands.get(name);
    if (!command)
      throw new UsageError(CommandError.unknown("command that changes the world", name, commands.keys()).message);
    const words = given.map(String);
    const index = world.use(SpatialIndex);
    checkWords(command, words);
    if (index.isOutOfDate) index.rebuild();
    const context = { world, simulation: this, toggles: new Map() };
    const { data = {} } = command.run(new Arguments(words, command.parameters, world), context);
    world.use(Collider).makeRoom();
    return data;
  }
}

/** For code that runs when someone looks, and so must leave the run as it was. */
export function readOnlyControls(world: World, why: string): GameControls {
  return new ControlsInRun(world, {
    beforeChange() {
      throw new UsageError(`${why}, and so may change nothing`);
    },
  });
}
