import { setTimeout as sleep } from "node:timers/promises";
import type { Area, EntityState } from "@populace/protocol";
import { type Server, serve } from "@populace/server";
import type { Simulation } from "@populace/simulation";
import { FloorPlan } from "../harness/floor-plan.js";
import { openGenerated } from "../harness/generated-world.js";
import { checkMirror } from "../harness/mirror-check.js";

export interface Stretch {
  readonly ticksPerSecond: number;
  /** Of the whole process, the system's work on its sockets included. */
  readonly cpuMsPerTick: number;
}

/** A real server of `Wanderer`s, running in real time. */
class ViewHost {
  constructor(
    private readonly simulation: Simulation,
    private readonly server: Server,
    private readonly side: number,
  ) {}

  address(): { url: string; side: number } {
    return { url: this.server.url, side: this.side };
  }

  async measure(seconds: number): Promise<Stretch> {
    const [firstTick, start, cpuBefore] = [this.simulation.world.tick, performance.now(), process.cpuUsage()];
    await sleep(seconds * 1000);
    const { user, system } = process.cpuUsage(cpuBefore);
    const ticks = this.simulation.world.tick - firstTick;
    return {
      ticksPerSecond: (1000 * ticks) / (performance.now() - start),
      cpuMsPerTick: (user + system) / 1000 / ticks,
    };
  }

  check(mirrors: readonly { view: Area; entities: ReadonlyMap<number, Readonly<EntityState>> }[]): void {
    for (const { view, entities } of mirrors) checkMirror(this.simulation, entities, view);
  }
}

export async function enter({ entities }: { entities: number }): Promise<ViewHost> {
  const side = FloorPlan.sideFor(entities);
  const spawn = [{ proto: "Wanderer", count: entities, in: [0, 0, side, side] }];
  const simulation = await openGenerated({ plan: FloorPlan.pillared(side), spawn, workers: 0 });
  const server = await serve(simulation, { port: 0, rewindMemory: 0, log() {} });
  return new ViewHost(simulation, server, side);
}
