import { DIRECTIONS_HEADER } from "@populace/protocol/client";

/** A method's type, whose parameter is compared loosely, so that the DOM's event types and those of `ws` both fit. */
type Handler<Event> = { handle(event: Event): void }["handle"] | null;

/** As much of a WebSocket as the client uses. The standard one and that of `ws` are both such. */
export interface SocketLike {
  /** If this is 1, the socket is already open, and the client does not wait for `onopen`. */
  readonly readyState?: number;
  binaryType?: string;
  onopen: Handler<unknown>;
  /** `data` is one frame: a string, an `ArrayBuffer` or a `Uint8Array`. */
  onmessage: Handler<{ readonly data: unknown }>;
  onclose: Handler<{ readonly code: number; readonly reason?: string }>;
  onerror: Handler<unknown>;
  send(frame: string | Uint8Array): void;
  close(code?: number): void;
  /** Called a second after `close`, to cut a connection whose other end does not answer. */
  terminate?(): void;
}

export type OpenSocket = (url: string) => SocketLike | Promise<SocketLike>;

type SocketClass = new (url: string, options?: object) => SocketLike;

/** Opens the platform's WebSocket. Node has none of its own before version 22. */
export async function openWebSocket(url: string): Promise<SocketLike> {
  const standard = Reflect.get(globalThis, "WebSocket") as SocketClass | undefined;
  const Socket: SocketClass = standard ?? (await import("ws")).WebSocket;
  try {
    return standard ? new Socket(url) : new Socket(url, { headers: { [DIRECTIONS_HEADER]: "1" } });
  } catch {
    throw new Error("it is not a websocket address, such as ws://127.0.0.1:7777");
  }
}
