import { once } from "node:events";
import type { Command } from "@populace/core";
import { serve } from "@populace/server";
import { SaveFolder, type Simulation } from "@populace/toolkit";
import { WebSocket } from "ws";
import { VIEWER_COMMANDS } from "../../apps/cli/dist/console/viewer.js";
import { nodeSite } from "../../packages/cluster/dist/node-site.js";
import { worldsCommand } from "../../packages/cluster/dist/overview.js";

const REPORT = { world: "a", npcs: 0, clients: 0, load: 0, unsaved: 0 };

/** The console commands, debug views and metrics that a server has, with those that a node of a cluster adds. */
export async function servedLines(simulation: Simulation): Promise<string[]> {
  const server = await serve(simulation, { port: 0, paused: true, log: () => undefined });
  try {
    // A metric shows its labels only once it has counted something.
    simulation.execute("spawn Walker 0.5 0.5");
    const socket = new WebSocket(server.url);
    await once(socket, "open");
    socket.send("{}");
    await once(socket, "message");
    const ofServer = await (await fetch(`${server.url.replace("ws", "http")}/metrics`)).text();
    socket.terminate();
    const node = nodeSite(() => ({ redis: true, isLeaving: false, worlds: [REPORT as never] }));
    const overview = { nodes: [], rooms: new Map(), takenAt: 0 };
    const worlds = worldsCommand(
      [],
      () => overview,
      () => true,
    );
    const commands = [...simulation.commandLine.commands, new SaveFolder(simulation, "saves").command, worlds];
    return [
      ...commands.flatMap((command) => commandLines(command, command.role ?? "admin")),
      ...VIEWER_COMMANDS.flatMap((command) => commandLines(command, "terminal")),
      ...simulation.features.flatMap(({ views = [] }) => views.map(({ name }) => `view ${name}`)),
      ...metricLines(`${ofServer}\n${await node.metrics.text()}`),
    ];
  } finally {
    await server.close();
  }
}

type Form = Pick<Command, "name" | "aliases" | "parameters">;

function commandLines({ name, aliases = [], parameters }: Form, role: string): string[] {
  return [name, ...aliases].map((word) => `console ${word} (${role}) ${parameters}`.trim());
}

function metricLines(text: string): string[] {
  const types = text.matchAll(/^# TYPE (populace_\w+) (\w+)/gm);
  const labels = text.matchAll(/^(populace_\w+)\{(?!le=)(\w+)=/gm);
  return [
    ...Array.from(types, ([, name, type]) => `metric ${name}: ${type}`),
    ...Array.from(labels, ([, name, label]) => `metric ${name} by ${label}`),
  ];
}
