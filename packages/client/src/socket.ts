import { DIRECTIONS_HEADER } from "@populace/protocol";
import type { WebSocket } from "ws";

/** The client uses only what the standard WebSocket and that of `ws` share, and `terminate` where there is one. */
export type Socket = Omit<WebSocket, "terminate"> & Partial<Pick<WebSocket, "terminate">>;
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
  };
}
