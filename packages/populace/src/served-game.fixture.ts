import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client } from "@populace/client";
import { expect, onTestFinished, vi } from "vitest";
import { createSimulation, serve } from "./index.js";

export const eventually = (check) => vi.waitFor(check, { timeout: 20_000, interval: 10 });

export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "populace-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A game's simulation on a free port. Its log is kept, and `admin` runs a line that must succeed. */
export async function servedGame(world, definitions, options) {
  const [log, problems] = [[], []];
  const simulation = createSimulation({ world, definitions, onProblem: ({ message }) => problems.push(message) });
  const server = await serve(simulation, { port: 0, log: (entry) => log.push(entry), ...options });
  onTestFinished(() => server.close().catch(() => undefined));
  return {
    ...server,
    simulation,
    log,
    problems,
    async connect(hello) {
      const client = await Client.connect(server.url, { reconnect: false, ...hello });
      onTestFinished(() => client.close());
      return client;
    },
    admin(line) {
      const reply = simulation.command(line);
      expect(reply.ok, reply.text).toBe(true);
      return reply.data;
    },
    run(seconds) {
      for (let tick = 0; tick < 30 * seconds; tick++) simulation.step();
    },
  };
}
