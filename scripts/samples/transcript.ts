import { on, once } from "node:events";
import { decodeFrame, type Encoding, encodeFrame } from "@populace/protocol";
import { type ServerOptions, serve } from "@populace/server";
import type { Simulation } from "@populace/toolkit";
import { WebSocket } from "ws";

export interface Message {
  readonly type: string;
  readonly [field: string]: unknown;
}

/** One thing that a client said, and all that it heard before it went on. */
export interface Exchange {
  readonly said: Message;
  readonly heard: readonly Message[];
}

const PATIENCE_MS = 30_000;

/** The types of the messages that end the answer to this one. None, for one that gets no answer. */
function endsOf({ type, role }: Message): string[] {
  if (["view", "rate", "look", "ack"].includes(type)) return [];
  if (type === "hello") return [role === "host" ? "report" : "snapshot", "error"];
  return [type === "command" ? "reply" : "report", "error"];
}

/** Serves a simulation, paused or in lockstep, and says these things to it in turn. */
export async function converse(
  simulation: Simulation,
  encoding: Encoding,
  messages: readonly Message[],
  options: ServerOptions = {},
): Promise<Exchange[]> {
  const sidecar = messages[0].role === "host";
  const server = await serve(simulation, {
    port: 0,
    paused: !sidecar,
    sidecar,
    log: () => undefined,
    ...options,
  });
  const socket = new WebSocket(server.url);
  try {
    const frames = on(socket, "message", { signal: AbortSignal.timeout(PATIENCE_MS) });
    await once(socket, "open");
    const exchanges: Exchange[] = [];
    for (const said of messages) {
      socket.send(encodeFrame(said as never, encoding));
      const [ends, heard] = [endsOf(said), [] as Message[]];
      while (ends.length > 0 && !ends.includes(heard.at(-1)?.type ?? "")) {
        const [data, isBinary] = (await frames.next()).value;
        heard.push(decodeFrame(isBinary ? data : String(data)) as Message);
      }
      exchanges.push({ said, heard });
    }
    await frames.return?.();
    return exchanges;
  } finally {
    socket.terminate();
    await server.close();
  }
}

/** JSON, with a MessagePack bin as `{ "$bin": BASE64 }`. */
function jsonOf(message: Message): string {
  return JSON.stringify(message, function (this: Record<string, unknown>, key, value) {
    const given = this[key];
    return given instanceof Uint8Array ? { $bin: Buffer.from(given).toString("base64") } : value;
  });
}

/** A message a line: `>` is the client, and `<` the server. */
export function writeTranscript(exchanges: readonly Exchange[]): string {
  return exchanges
    .flatMap(({ said, heard }) => [`> ${jsonOf(said)}\n`, ...heard.map((message) => `< ${jsonOf(message)}\n`)])
    .join("");
}

export function readTranscript(text: string): Exchange[] {
  const exchanges: { said: Message; heard: Message[] }[] = [];
  for (const line of text.trim().split(/\r?\n/)) {
    const message = JSON.parse(line.slice(2), (_, value) =>
      value?.$bin === undefined ? value : Buffer.from(value.$bin, "base64"),
    );
    if (line.startsWith(">")) exchanges.push({ said: message, heard: [] });
    else exchanges.at(-1)?.heard.push(message);
  }
  return exchanges;
}
