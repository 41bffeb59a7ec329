import type { Frame } from "@populace/protocol";

export const SocketState = { Open: 1, Closing: 2, Closed: 3 } as const;

/** The server's end of a connection. A `ws` socket is one, and any other transport copies this much of it. */
export interface ServerSocket {
  /** One of `SocketState`. */
  readonly readyState: number;
  /** Bytes that were sent, and that the peer has yet to take. */
  readonly bufferedAmount: number;
  readonly isPaused: boolean;
  /** Calls `written` once the frame no longer counts in `bufferedAmount`. */
  send(frame: Frame, written: () => void): void;
  /** While it is paused, it emits no more messages than it had already read. */
  pause(): void;
  resume(): void;
  close(code: number, reason: string): void;
  terminate(): void;
  /** A socket without these two must notice a dead peer by itself. */
  ping?(data: undefined, mask: boolean, written: () => void): void;
  pong?(data: Buffer | undefined, mask: boolean, written: () => void): void;
  on(event: "message", listener: (data: Buffer, isBinary: boolean) => void): unknown;
  on(event: "ping" | "pong", listener: (data: Buffer) => void): unknown;
  on(event: "error", listener: (error: Error) => void): unknown;
  once(event: "close", listener: (code: number) => void): unknown;
}
