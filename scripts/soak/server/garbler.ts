import type { Socket } from "node:net";
import type { Area } from "@populace/client";
import { WebSocket } from "ws";
import type { Dice } from "../../bench/harness/dice.js";
import { TOKENS } from "../server-process.js";

const WRONG_MESSAGES = [
  "",
  "{",
  "null",
  "[".repeat(30_000),
  '{"type":"dance"}',
  '{"type":"hello"}',
  '{"type":"view","view":[0,0,-1,"x"]}',
  '{"type":"command","id":1,"line":"despawn 1"}',
  '{"type":"command","id":{},"line":7}',
  "x".repeat(100_000),
];

/** A viewer that sends what is no message, and at times what is no websocket frame. It calls again when cut off. */
export class Garbler {
  private socket: WebSocket | undefined;
  private wire: Socket | undefined;

  constructor(
    private readonly url: string,
    private readonly view: Area,
    private readonly dice: Dice,
  ) {
    this.dial();
  }

  /** Returns whether it sent anything. */
  act(): boolean {
    const { socket, dice } = this;
    if (socket?.readyState === WebSocket.CLOSED) this.dial();
    if (socket?.readyState !== WebSocket.OPEN) return false;
    const noise = Uint8Array.from({ length: 1 + dice.below(200) }, () => dice.below(256));
    const roll = dice.below(100);
    if (roll === 0) socket.send(new Uint8Array(2 ** 20 + 1));
    else if (roll === 1) socket.send(Uint8Array.of(0xff, 0xfe), { binary: false });
    else if (roll === 2) this.wire?.write(noise);
    else socket.send(roll < 50 ? noise : WRONG_MESSAGES[dice.below(WRONG_MESSAGES.length)]);
    return true;
  }

  close(): void {
    this.socket?.terminate();
  }

  private dial(): void {
    const socket = new WebSocket(this.url);
    this.socket = socket;
    socket.on("error", () => undefined);
    socket.on("upgrade", (response) => {
      this.wire = response.socket;
    });
    socket.on("open", () => socket.send(JSON.stringify({ type: "hello", token: TOKENS.viewer, view: this.view })));
  }
}
