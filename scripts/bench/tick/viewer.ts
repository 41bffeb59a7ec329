import { constants, setPriority } from "node:os";
import { Client, type EntityState } from "@populace/client";
import { WrongAnswer } from "../harness/wrong-answer.js";

/** A real client, kept out of the server's process so that its garbage and its memory are not charged there. */
class Viewer {
  private lostBecause: string | undefined;
  private wake: (() => void) | undefined;

  constructor(private readonly client: Client) {
    client.on("delta", () => this.wake?.());
    client.on("snapshot", () => this.wake?.());
    client.on("closed", (reason) => {
      this.lostBecause = reason;
      this.wake?.();
    });
  }

  async reach(tick: number): Promise<void> {
    while (this.client.mirror.tick < tick) {
      if (this.lostBecause !== undefined) throw new WrongAnswer(this.lostBecause);
      await new Promise<void>((resolve) => {
        this.wake = resolve;
      });
    }
  }

  entities(): ReadonlyMap<number, Readonly<EntityState>> {
    return this.client.mirror.entities;
  }
}

export async function enter({ url }: { url: string }): Promise<Viewer> {
  // Otherwise the system hands it the server's core as soon as a delta is written, and its decoding is timed as sending.
  setPriority(constants.priority.PRIORITY_LOW);
  return new Viewer(await Client.connect(url, { timeoutSeconds: 60, heartbeatSeconds: 60, reconnect: false }));
}
