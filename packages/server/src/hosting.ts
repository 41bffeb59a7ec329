import type { Simulation } from "@populace/simulation";
import { Breakpoints } from "./clock/breakpoints.js";
import { runControlCommands } from "./clock/run-control.js";
import { TickLoop } from "./clock/tick-loop.js";
import { liveReload } from "./editing/live-reload.js";
import { type ClockOwner, HostDesk } from "./host/host-desk.js";
import type { Log } from "./log.js";
import { Metrics } from "./monitoring/metrics.js";
import type { Authenticator } from "./network/authenticator.js";
import type { Hosting } from "./network/session.js";
import type { WireLimits } from "./network/wire-limits.js";
import { Seating, type SeatingRules } from "./players/seat.js";
import { Broadcast } from "./replication/broadcast.js";

const DROP_NOTICE_EVERY_MS = 5000;

/** Puts a simulation on a clock, paused, with all that its clients will share. */
export function hostSimulation(
  simulation: Simulation,
  authenticator: Authenticator,
  rules: SeatingRules,
  limits: Partial<WireLimits>,
  clockOwner: ClockOwner,
  log: Log,
  beforeTick: () => boolean,
): Hosting & { readonly metrics: Metrics } {
  const broadcast = new Broadcast(simulation, limits);
  const metrics = new Metrics(simulation, broadcast.traffic);
  const seating = new Seating(simulation, authenticator, rules, log, () => broadcast.stir(loop.paused));
  let quietUntil = 0;
  const loop: TickLoop = new TickLoop(simulation.world.tickRate, {
    tick() {
      const start = performance.now();
      if (!beforeTick()) return;
      seating.beforeTick();
      simulation.step();
      metrics.ticked(performance.now() - start);
    },
    ticked() {
      const start = performance.now();
      desk.ticked();
      broadcast.publish(loop.paused);
      metrics.published(performance.now() - start);
    },
    dropped(ticks) {
      if (performance.now() < quietUntil) return;
      quietUntil = performance.now() + DROP_NOTICE_EVERY_MS;
      const { tick } = simulation.world;
      const lost = ticks === 1 ? "1 tick" : `${ticks} ticks`;
      const message = `the server fell behind at tick ${tick} and dropped ${lost} (${loop.droppedTicks} in all)`;
      log({ level: "warn", event: "ticksDropped", message, tick, ticks, total: loop.droppedTicks });
    },
    failed(error) {
      const { tick } = simulation.world;
      const message = `paused, as tick ${tick} threw: ${error instanceof Error ? error.stack : error}`;
      log({ level: "error", event: "tickFailed", message, tick });
    },
  });
  const desk: HostDesk = new HostDesk(simulation, loop, broadcast, clockOwner, log);
  const breakpoints = new Breakpoints(simulation, loop, (message) =>
    log({ level: "info", event: "breakpoint", message, tick: simulation.world.tick }),
  );
  for (const command of [...runControlCommands(simulation, loop), breakpoints.command, liveReload(simulation)])
    simulation.addCommand(command);
  return { simulation, loop, broadcast, authenticator, seating, desk, log, metrics, directions: [] };
}
