import { createInterface } from "node:readline";
import { Client, ConnectionError } from "@populace/client";
import { type Exit, Failure } from "../output.js";
import { InteractiveConsole } from "./interactive.js";
import { runLines } from "./scripted.js";
import { Viewer } from "./viewer.js";

interface ConsoleOptions {
  readonly command?: readonly string[];
  readonly token?: string;
  readonly json?: boolean;
}

export async function consoleCommand(address: string, { command, token, json = false }: ConsoleOptions): Promise<Exit> {
  let client: Client | undefined;
  try {
    client = await Client.connect(address.includes("://") ? address : `ws://${address}`, { token });
    const viewer = new Viewer(client);
    if (command) return await runLines(viewer, command, json);
    const isTerminal = process.stdin.isTTY && process.stdout.isTTY && process.env.TERM !== "dumb";
    if (isTerminal && !json) return await InteractiveConsole.run(viewer);
    return await runLines(viewer, linesOfInput(client), json);
  } catch (error) {
    throw error instanceof ConnectionError ? new Failure(error.message) : error;
  } finally {
    client?.close();
  }
}

async function* linesOfInput(client: Client): AsyncIterable<string> {
  const reader = createInterface({ input: process.stdin, terminal: false });
  let lost: string | undefined;
  const stopWatching = client.on("close", (reason) => {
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
