import type { Server as HttpServer } from "node:http";
import type { Duplex } from "node:stream";

const MOST_WAITING = 512;
const LONGEST_WAIT_MS = 10_000;

/**
 * The sockets that have not become websockets. Each has a while to do that, or to ask for a page and read it. When
 * there are too many the oldest goes, so those that say nothing cannot keep out a probe or a client.
 */
export class PendingSockets {
  /** Oldest first. */
  private readonly waiting = new Map<Duplex, NodeJS.Timeout>();

  constructor(http: HttpServer) {
    http.on("connection", (socket) => this.enter(socket));
  }

  get size(): number {
    return this.waiting.size;
  }

  pass(socket: Duplex): void {
    clearTimeout(this.waiting.get(socket));
    this.waiting.delete(socket);
  }

  close(): void {
    for (const socket of this.waiting.keys()) this.eject(socket);
  }

  private enter(socket: Duplex): void {
    const [oldest] = this.waiting.keys();
    if (this.waiting.size >= MOST_WAITING) this.eject(oldest, "503 Service Unavailable");
    const timer = setTimeout(() => this.eject(socket, "408 Request Timeout"), LONGEST_WAIT_MS);
    this.waiting.set(socket, timer);
    socket.once("close", () => this.pass(socket));
  }

  private eject(socket: Duplex, status?: string): void {
    this.pass(socket);
    if (status && socket.writable) socket.write(`HTTP/1.1 ${status}\r\nConnection: close\r\n\r\n`);
    socket.destroy();
  }
}
