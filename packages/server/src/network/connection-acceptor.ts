import type { IncomingMessage } from "node:http";
import type { Duplex } from "node:stream";
import { WebSocketServer } from "ws";
import { SPARE_ADMIN_SEATS } from "../players/seat.js";
import type { PendingSockets } from "./pending-sockets.js";
import { type Hosting, Session } from "./session.js";

/** A frame above this is not even read: the socket closes with 1009. */
const LONGEST_FRAME_BYTES = 1 << 20;
/** Websockets beyond the seats, so that one more client can be told in the protocol that the server is full. */
const SPARE_SOCKETS = 64;

/** Turns sockets into sessions, and keeps the number of each within bounds. */
export class ConnectionAcceptor {
  private readonly sockets: WebSocketServer;
  private readonly sessions = new Set<Session>();
  private turnedAway = 0;

  constructor(
    private readonly pendingSockets: PendingSockets,
    private readonly hosting: Hosting,
    maxClients: number,
  ) {
    const mostSessions = maxClients + SPARE_ADMIN_SEATS + SPARE_SOCKETS;
    this.sockets = new WebSocketServer({
      noServer: true,
      maxPayload: Math.max(LONGEST_FRAME_BYTES, hosting.broadcast.limits.messageBytes),
      autoPong: false,
      clientTracking: false,
      verifyClient: ({ req }, answer) => {
        const refusal = hosting.authenticator.refusal(req);
        const isWelcome = refusal === undefined && this.sessions.size < mostSessions;
        if (!isWelcome) this.turnedAway++;
        answer(isWelcome, refusal ? 403 : 503, refusal ?? `the server is full: it has ${mostSessions} connections`);
      },
    });
  }

  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void {
    this.sockets.handleUpgrade(request, socket, head, (websocket) => {
      const session = new Session(websocket, this.hosting);
      this.pendingSockets.pass(socket);
      this.sessions.add(session);
      void session.connection.closed.then(() => this.sessions.delete(session));
    });
  }

  direct(): void {
    for (const session of this.sessions) session.direct();
  }

  stats(): Record<string, number> {
    return {
      clients: this.sessions.size,
      clientsBehind: [...this.sessions].filter(({ connection }) => connection.congested).length,
      sockets: this.sessions.size + this.pendingSockets.size,
      turnedAway: this.turnedAway,
    };
  }

  async close(code: number, reason: string): Promise<void> {
    this.sockets.close();
    const connections = [...this.sessions].map(({ connection }) => connection);
    for (const connection of connections) connection.close(code, reason);
    await Promise.all(connections.map(({ closed }) => closed));
  }
}
