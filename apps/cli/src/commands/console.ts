import { createInterface } from "node:readline";
import { Client, ConnectionError } from "@populace/client";
import { CommandError } from "@populace/core";
import { InteractiveConsole } from "../console/interactive.js";
import { runLines } from "../console/scripted.js";
import { Viewer } from "../console/viewer.js";
import type { Exit } from "../output.js";

interface ConsoleOptions {
  readonly command?: readonly string[];
  readonly token?: string;
  readonly json?: boolean;
}

export default async function openConsole(
  address: string,
  { command, token, json = false }: ConsoleOptions,
): Promise<Exit> {
  let client: Client | undefined;
  try {
    const isTerminal = process.stdin.isTTY && process.stdout.isTTY && process.env.TERM !== "dumb";
    const isInteractive = isTerminal === true && !json && !command;
    // Scripts do not reconnect, as the server may have restarted with another world. A person is told, and can judge.
    client = await Client.connect(address.includes("://") ? address : `ws://${address}`, {
      token,
      reconnect: isInteractive && { longestSeconds: 2 },
    });
    const viewer = new Viewer(client);
    if (isInteractive) return await InteractiveConsole.run(viewer);
    return await runLines(viewer, command ?? linesOfInput(client), json);
  } catch (error) {
    throw error instanceof ConnectionError ? new CommandError(error.message) : error;
  } finally {
    client?.close();
  }
}

async function* linesOfInput(client: Client): AsyncIterable<string> {
  const reader = createInterface({ input: process.stdin, terminal: false });
  let lost: string | undefined;
  const stopWatching = client.on("closed", (reason) => {
    lost = reason;
    reader.close();
  });
  try {
    for await (const line of reader) if (!/^\s*(#|$)/.test(line)) yield line;
    if (lost !== undefined) throw new ConnectionError(lost);
  } finally {
    stopWatching();
    process.stdin.destroy();
  }
}
