import type { Server as HttpServer } from "node:http";
import { WebSocketServer } from "ws";
import { Lobby } from "./lobby.js";
import { SPARE_ADMIN_SEATS } from "./seat.js";
import { type Hosting, Session } from "./session.js";

/** A frame above this is not even read: the socket closes with 1009. */
const LONGEST_FRAME_BYTES = 1 << 20;
/** Websockets beyond the seats, so that one more client can be told in the protocol that the server is full. */
const SPARE_SOCKETS = 64;
const GOING_AWAY = 1001;

/** Turns sockets into sessions, and keeps the number of each within bounds. */
export class Entrance {
  private readonly lobby: Lobby;
  private readonly sockets: WebSocketServer;
  private readonly sessions = new Set<Session>();
  private turnedAway = 0;

  constructor(
    private readonly http: HttpServer,
    hosting: Hosting,
    maxClients: number,
  ) {
    const mostSessions = maxClients + SPARE_ADMIN_SEATS + SPARE_SOCKETS;
    this.lobby = new Lobby(http);
    this.sockets = new WebSocketServer({
      server: http,
      maxPayload: Math.max(LONGEST_FRAME_BYTES, hosting.broadcast.limits.messageBytes),
      autoPong: false,
      clientTracking: false,
      verifyClient: ({ req }, answer) => {
        const refusal = hosting.gate.refusal(req);
        const isWelcome = refusal === undefined && this.sessions.size < mostSessions;
        if (!isWelcome) this.turnedAway++;
        answer(isWelcome, refusal ? 403 : 503, refusal ?? `the server is full: it has ${mostSessions} connections`);
      },
    });
    this.sockets.on("error", ({ message }) =>
      hosting.log({ level: "error", event: "acceptFailed", message: `could not accept a connection: ${message}` }),
    );
    this.sockets.on("connection", (socket, request) => {
      const session = new Session(socket, hosting);
      this.lobby.pass(request.socket);
      this.sessions.add(session);
      void session.connection.closed.then(() => this.sessions.delete(session));
    });
  }

  stats(): Record<string, number> {
    return {
      clients: this.sessions.size,
      clientsBehind: [...this.sessions].filter(({ connection }) => connection.congested).length,
      sockets: this.sessions.size + this.lobby.size,
      turnedAway: this.turnedAway,
    };
  }

  async close(): Promise<void> {
    this.sockets.close();
    this.http.close();
    this.lobby.close();
    const connections = [...this.sessions].map(({ connection }) => connection);
    for (const connection of connections) connection.close(GOING_AWAY, "the server is shutting down");
    await Promise.all(connections.map(({ closed }) => closed));
  }
}
