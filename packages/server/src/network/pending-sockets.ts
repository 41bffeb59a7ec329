import type { Server as HttpServer } from "node:http";
import type { Socket } from "node:net";
import type { Duplex } from "node:stream";

const MAX_WAITING = 512;
const LONGEST_WAIT_MS = 10_000;

/**
 * The sockets that have not become websockets. Each has a limited time to upgrade, or to fetch a page. When there are
 * too many the oldest is dropped, so that idle sockets cannot keep out a health probe or a client.
 */
export class PendingSockets {
  /** Oldest first. */
  private readonly waiting = new Map<Duplex, NodeJS.Timeout>();

  constructor(http: HttpServer) {
    http.on("connection", (socket) => this.add(socket));
  }

  get size(): number {
    return this.waiting.size;
  }

  remove(socket: Duplex): void {
    clearTimeout(this.waiting.get(socket));
    this.waiting.delete(socket);
  }

  close(): void {
    for (const socket of this.waiting.keys()) this.eject(socket);
  }

  private add(socket: Duplex): void {
    const [oldest] = this.waiting.keys();
    if (this.waiting.size >= MAX_WAITING) this.eject(oldest, "503 Service Unavailable");
    const timer = setTimeout(() => this.eject(socket, "408 Request Timeout"), LONGEST_WAIT_MS);
    this.waiting.set(socket, timer);
    // A large file may take longer, for as long as the client goes on reading it.
    socket.on("drain", () => this.waiting.get(socket)?.refresh());
    socket.once("close", () => this.remove(socket));
  }

  private eject(socket: Duplex, status?: string): void {
    this.remove(socket);
    // Once a response has begun, a status line would be read as part of its body.
    if (status && socket.writable && (socket as Socket).bytesWritten === 0)
      socket.write(`HTTP/1.1 ${status}\r\nConnection: close\r\n\r\n`);
    socket.destroy();
  }
}
