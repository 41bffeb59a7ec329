import { Contestant } from "../harness/contestant.js";
import { TICK_RATE } from "../harness/generated-world.js";
import { figure, printTable, printTargets, type Row, target } from "../harness/report.js";
import * as Audience from "./audience.js";
import type * as ViewHost from "./view-host.js";

const WARM_UP_SECONDS = 3;

/** A server alone, and then with clients in another process, whose mirrors are checked at the end. */
export async function runViews(entities: number, clients: number, seconds: number): Promise<void> {
  const host = await Contestant.enter<typeof ViewHost>("server", new URL("./view-host.ts", import.meta.url), {
    entities,
  });
  await host.call("measure", WARM_UP_SECONDS);
  const alone = await host.call("measure", WARM_UP_SECONDS);
  const audience = await Contestant.enter<typeof Audience>("clients", new URL("./audience.ts", import.meta.url), {
    ...(await host.call("address")),
    clients,
  });
  await host.call("measure", WARM_UP_SECONDS);
  const watched = await host.call("measure", seconds);
  const mirrors = await audience.call("settle");
  await host.call("check", mirrors);

  const each = mirrors.reduce((sum, mirror) => sum + mirror.entities.size, 0) / clients;
  const row = (count: number, { ticksPerSecond, cpuMsPerTick }: ViewHost.Stretch): Row => [
    figure(count),
    figure(ticksPerSecond),
    figure(cpuMsPerTick),
  ];
  printTable(
    `${figure(entities)} NPCs; views of ${Audience.VIEW_METRES.join("×")} m that hold ${figure(each)} each, ` +
      `half of them moved ${Audience.PANS_A_SECOND} times a second`,
    ["clients", "ticks/s", "server CPU ms a tick"],
    [row(0, alone), row(clients, watched)],
  );
  printTargets([target("server CPU a tick", watched.cpuMsPerTick, "at most", 1000 / TICK_RATE, " ms")]);
}
