import { once } from "node:events";
import { decodeFrame, type Encoding, encodeFrame, type Report, type ServerMessage } from "@populace/protocol";
import { WebSocket } from "ws";
import { Dice } from "../harness/dice.js";
import { FloorPlan } from "../harness/floor-plan.js";
import { TICK_RATE } from "../harness/generated-world.js";
import { demand } from "../harness/wrong-answer.js";

export interface Arrangement {
  readonly movement: "host" | "server";
  readonly encoding: Encoding;
}

export interface Trip {
  /** From before the update is encoded until its report has been decoded. */
  readonly ms: number;
  readonly moved: number;
  readonly bytes: number;
}

/** A lockstep host with a crowd of wanderers. If it owns their movement, it follows their wishes exactly. */
export class Host {
  private seq = 0;
  private ack = 0;
  private bytes = 0;
  private readonly moves: [id: number, x: number, y: number][] = [];
  private wishes: Report["moves"] = [];
  private awaited: ((message: ServerMessage) => void) | undefined;

  private constructor(
    private readonly socket: WebSocket,
    private readonly arrangement: Arrangement,
  ) {
    socket.on("message", (data: Buffer, isBinary) => {
      const message = decodeFrame(isBinary ? data : data.toString()) as ServerMessage;
      this.bytes = data.length;
      if (message.type !== "welcome") this.awaited?.(message);
    });
  }

  static async join(url: string, npcs: number, arrangement: Arrangement): Promise<Host> {
    const host = new Host(new WebSocket(url), arrangement);
    await once(host.socket, "open");
    await host.ask({ type: "hello", role: "host", lockstep: true });
    const plan = FloorPlan.pillared(FloorPlan.sideFor(npcs));
    for (const [id, [x, y]] of plan.scatter(npcs, new Dice(1)).entries()) host.moves.push([id, x, y]);
    await host.update({
      owns: { movement: arrangement.movement },
      grids: [{ id: "field", tiles: plan.rows }],
      entities: host.moves.map(([id, x, y]) => ({ id, proto: "Wanderer", x, y })),
    });
    return host;
  }

  async step(): Promise<Trip> {
    const ownsMovement = this.arrangement.movement === "host";
    for (const [id, x, y, , vx, vy] of ownsMovement ? this.wishes : [])
      this.moves[id as number] = [id as number, x + vx / TICK_RATE, y + vy / TICK_RATE];
    const start = performance.now();
    const { moves } = await this.update({ step: 1, ...(ownsMovement && { moves: this.moves }) });
    const ms = performance.now() - start;
    this.wishes = moves;
    return { ms, moved: moves.length, bytes: this.bytes };
  }

  close(): void {
    this.socket.close();
  }

  private update(parts: object): Promise<Report> {
    return this.ask({ type: "update", seq: ++this.seq, ack: this.ack, ...parts });
  }

  private async ask(message: object): Promise<Report> {
    const answer = await new Promise<ServerMessage>((resolve) => {
      this.awaited = resolve;
      this.socket.send(encodeFrame(message, this.arrangement.encoding));
    });
    const report = answer as Report;
    demand(answer.type === "report" && report.problems.length === 0, "the server found fault with an update");
    this.ack = report.n;
    return report;
  }
}
