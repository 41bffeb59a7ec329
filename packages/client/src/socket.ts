import { DIRECTIONS_HEADER, type Frame } from "@populace/protocol";

/** The part of the standard WebSocket that the client uses, and that `ws` has too. */
export interface Socket {
  binaryType: string;
  onopen: (() => void) | null;
  onmessage: ((event: { data: ArrayBuffer | string }) => void) | null;
  onerror: ((event: { message?: string; error?: { code?: string } }) => void) | null;
  onclose: ((event: { code: number; reason: string }) => void) | null;
  send(frame: Frame): void;
  close(code?: number): void;
  /** Only `ws` has it. */
  terminate?(): void;
}

export type SocketClass = new (url: string) => Socket;

/** Node has no WebSocket of its own before version 22. */
export async function findSocketClass(): Promise<SocketClass> {
  const standard: unknown = Reflect.get(globalThis, "WebSocket");
  if (standard) return standard as SocketClass;
  const { WebSocket } = await import("ws");
  return class extends WebSocket {
    constructor(url: string) {
      super(url, { headers: { [DIRECTIONS_HEADER]: "1" } });
    }
  } as unknown as SocketClass;
}
