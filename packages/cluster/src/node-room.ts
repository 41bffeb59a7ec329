import type { Room } from "@colyseus/core";
import { refuseRoom, WorldRoom } from "@populace/rooms";
import { FRESH_MS } from "./settings.js";
import type { HostedWorld } from "./worlds/hosted-world.js";

/** The message with which a room's creation fails if its world is another node's, or cannot run on this one. */
export const NOT_CLAIMED = "the world cannot be claimed on this node";

/** The options with which a world's room is created. */
export interface RoomRequest {
  readonly world: string;
  /** As last measured. */
  readonly load: number;
}

/** The class of a node's rooms. `host` does not wait for the world to open, as Colyseus gives a node 2 s to answer. */
export function nodeRoom(host: (world: string, room: Room) => Promise<HostedWorld | undefined>): new () => Room {
  return class extends WorldRoom {
    override autoDispose = false;
    /** It has no state to patch, and with 0 Colyseus would tick its clock 60 times a second. */
    override patchRate = FRESH_MS;

    private hostedWorld: HostedWorld | undefined;

    protected async openWorld({ world }: RoomRequest): Promise<HostedWorld> {
      this.hostedWorld = await host(world, this);
      if (!this.hostedWorld) throw refuseRoom(NOT_CLAIMED);
      return this.hostedWorld;
    }

    /** Other nodes call this, through Colyseus. */
    handOver(): void {
      void this.hostedWorld?.handOver();
    }
  };
}
