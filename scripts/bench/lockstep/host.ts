import { once } from "node:events";
import { decodeFrame, encodeFrame, type Report, type ServerMessage } from "@populace/protocol";
import { WebSocket } from "ws";
import { Dice } from "../harness/dice.js";
import { FloorPlan } from "../harness/floor-plan.js";
import { TICK_RATE } from "../harness/generated-world.js";
import { demand } from "../harness/wrong-answer.js";

export interface Arrangement {
  readonly movement: "host" | "server";
  readonly format: "packed" | "lists" | "JSON";
}

export interface Trip {
  /** From before the update is made until its report has been decoded and its moves read. */
  readonly ms: number;
  readonly moved: number;
  readonly bytes: number;
}

/** A lockstep host with a crowd of wanderers. If it owns their movement, it follows their desired velocities exactly. */
export class Host {
  private seq = 0;
  private ack = 0;
  private bytes = 0;
  /** The game's own stores, by id. */
  private readonly bodies: { x: number; y: number; vx: number; vy: number }[] = [];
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
    await host.ask({ type: "hello", role: "host", lockstep: true, packed: arrangement.format === "packed" });
    const plan = FloorPlan.pillared(FloorPlan.sideFor(npcs));
    for (const [x, y] of plan.scatter(npcs, new Dice(1))) host.bodies.push({ x, y, vx: 0, vy: 0 });
    await host.update({
      owns: { movement: arrangement.movement },
      grids: [{ id: "field", tiles: plan.rows }],
      entities: host.bodies.map(({ x, y }, id) => ({ id, proto: "Wanderer", x, y })),
    });
    return host;
  }

  async step(): Promise<Trip> {
    const ownsMovement = this.arrangement.movement === "host";
    for (const body of ownsMovement ? this.bodies : []) {
      body.x += body.vx / TICK_RATE;
      body.y += body.vy / TICK_RATE;
    }
    const start = performance.now();
    const moved = this.read(await this.update({ step: 1, ...(ownsMovement && this.places()) }));
    return { ms: performance.now() - start, moved, bytes: this.bytes };
  }

  close(): void {
    this.socket.close();
  }

  private places(): object {
    const { bodies } = this;
    if (this.arrangement.format !== "packed") return { moves: bodies.map(({ x, y }, id) => [id, x, y]) };
    const floats = new Float64Array(3 * bodies.length);
    for (let id = 0; id < bodies.length; id++) {
      floats[3 * id] = id;
      floats[3 * id + 1] = bodies[id].x;
      floats[3 * id + 2] = bodies[id].y;
    }
    return { packedMoves: new Uint8Array(floats.buffer) };
  }

  /** Returns how many moves there were. */
  private read({ moves, packedMoves = new Uint8Array() }: Report): number {
    // A copy, as the frame's bytes are not aligned.
    const floats = new Float64Array(new Uint8Array(packedMoves).buffer);
    for (let at = 0; at < floats.length; at += 6) this.store(floats, at);
    for (const move of moves) this.store(move as readonly number[], 0);
    return moves.length + floats.length / 6;
  }

  private store(values: ArrayLike<number>, at: number): void {
    const body = this.bodies[values[at]];
    body.x = values[at + 1];
    body.y = values[at + 2];
    body.vx = values[at + 4];
    body.vy = values[at + 5];
  }

  private update(parts: object): Promise<Report> {
    return this.ask({ type: "update", seq: ++this.seq, ack: this.ack, ...parts });
  }

  private async ask(message: object): Promise<Report> {
    const answer = await new Promise<ServerMessage>((resolve) => {
      this.awaited = resolve;
      this.socket.send(encodeFrame(message, this.arrangement.format === "JSON" ? "json" : "binary"));
    });
    const report = answer as Report;
    demand(answer.type === "report" && report.problems.length === 0, "the server found fault with an update");
    this.ack = report.n;
    return report;
  }
}
