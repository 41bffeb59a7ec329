/** All that `populace/colyseus` exports. Every name here is kept for good. */
import type { Client, Room } from "@colyseus/core";
import { checkRoomPeers } from "@populace/cluster";
import { type EntityState, type Identity, type LogEntry, type Simulation, UsageError } from "@populace/embedding";
import { checkIdentity, type RoomWorld, refuseRoom, WorldRoom } from "@populace/rooms";
import { openLog } from "@populace/toolkit";
import { checkRoomOptions, checkWorldName, type PopulaceRoomOptions } from "./colyseus-options.js";
import { openGameWorld } from "./colyseus-world.js";
import { logWhatMatters } from "./debug-server.js";

export type { Identity, PopulaceRoomOptions };

/** A Colyseus room that runs a world. A class that overrides one of these three hooks must call `super`'s. */
export interface PopulaceRoom extends Room {
  /** The world, from the end of `super.onCreate`. The room runs its ticks, and closes it. */
  readonly simulation: Simulation;
  /** The entity that a client drives, while it has one. */
  bodyOf(client: Client): EntityState | undefined;
  onCreate(options?: unknown): Promise<void>;
  onLeave(client: Client, code?: number): void | Promise<void>;
  onDispose(): Promise<void>;
}

export interface PopulaceRoomClass {
  new (): PopulaceRoom;
  onAuth(...parameters: Parameters<typeof Room.onAuth>): Promise<unknown>;
}

/** A lasting world is in one room at a time, and another has it. */
class WorldTaken extends Error {}

/**
 * Makes a class of room, to define in a Colyseus server or to extend. A function is given the options that each room is
 * created with, which a client may have sent. Nothing else reads those, so no client can choose a file.
 */
export function populaceRoom<Auth = unknown, CreateOptions = Readonly<Record<string, unknown>>>(
  given: PopulaceRoomOptions<Auth> | ((createOptions: CreateOptions) => PopulaceRoomOptions<Auth>),
): PopulaceRoomClass {
  if (typeof given !== "function") checkRoomOptions(given);
  try {
    checkRoomPeers(typeof given !== "function" && given.redis !== undefined);
  } catch (error) {
    throw new UsageError((error as Error).message);
  }

  return class extends WorldRoom implements PopulaceRoom {
    #simulation: Simulation | undefined;
    #identify: PopulaceRoomOptions<Auth>["identify"];
    #log: (entry: LogEntry) => void = logWhatMatters;

    constructor() {
      super();
      // Around the game's own `onCreate`, which must not go on without a world.
      const create = this.onCreate.bind(this);
      this.onCreate = (options) =>
        create(options).catch((error) => (error instanceof WorldTaken ? this.#takeNoClients() : Promise.reject(error)));
    }

    get simulation(): Simulation {
      if (!this.#simulation) throw new UsageError("the room has no world yet: await super.onCreate(options) first");
      return this.#simulation;
    }

    bodyOf(client: Client): EntityState | undefined {
      const id = this.bodyIdOf(client);
      return id === undefined ? undefined : this.simulation.entity(`#${id}`);
    }

    protected async openWorld(createOptions: CreateOptions): Promise<RoomWorld> {
      const options = typeof given === "function" ? given(createOptions) : given;
      const { name = this.roomName, log = logWhatMatters } = options ?? {};
      const open = async (): ReturnType<typeof openGameWorld> => {
        checkRoomOptions(options);
        this.#log = typeof log === "function" ? log : await openLog(log);
        checkWorldName(name);
        return openGameWorld(name, options, this.presence, this.#log);
      };
      // Colyseus sends what is thrown here to the client, and the cause may name files and hosts.
      const world = await open().catch(({ message }: Error) => {
        this.#log({
          level: "error",
          event: "worldFailed",
          message: `the room ${this.roomName} cannot open its world: ${message}`,
        });
        throw refuseRoom("the world cannot be opened: the server's log has the cause");
      });
      if (!world) {
        const message = `the world "${name}" runs in another room, so a second room for it takes no clients`;
        this.#log({ level: "warn", event: "worldTaken", message });
        throw new WorldTaken(message);
      }
      this.#simulation = world.simulation;
      this.#identify = options.identify;
      return world;
    }

    /**
     * `joinOrCreate` makes a second room if the first is slow to open. It gives up if that one fails, but if that one is
     * full it looks again, and finds the first.
     */
    async #takeNoClients(): Promise<void> {
      this.autoDispose = true;
      await this.setMatchmaking({ maxClients: 0, locked: true, private: true, unlisted: true });
    }

    /** `client.auth` is not read unless the game says how: by default it may hold whatever a stranger signed up with. */
    protected override identityOf(client: Client): Identity | false | undefined {
      try {
        return this.#identify && checkIdentity(this.#identify(client.auth));
      } catch (error) {
        const message = `a client was turned away, as identify failed: ${(error as Error)?.message ?? error}`;
        this.#log({ level: "error", event: "identifyFailed", message });
        return false;
      }
    }
  };
}
