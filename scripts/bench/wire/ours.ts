import { Transforms, Vitals } from "@populace/core";
import { type Delta, decodeFrame, MutableMirror } from "@populace/protocol";
import { Broadcast, Feed } from "@populace/server";
import type { Simulation } from "@populace/simulation";
import { FloorPlan } from "../harness/floor-plan.js";
import { openGenerated } from "../harness/generated-world.js";
import { checkMirror } from "../harness/mirror-check.js";
import { demand } from "../harness/wrong-answer.js";
import { type Codec, Herd, type Sample, stream, WARM_UP_TICKS } from "./herd.js";

/** A server's feed of a world of `Wanderer`s, and a client's mirror. */
class FeedCodec implements Codec {
  private readonly herd: Herd;
  private readonly feed: Feed;
  private readonly mirror = new MutableMirror();

  constructor(private readonly simulation: Simulation) {
    const { world } = simulation;
    const { x, y, facing } = world.use(Transforms);
    this.herd = new Herd(world.entities(), { x, y, facing, health: world.use(Vitals).health }, (entity) =>
      world.touch(entity),
    );
    this.feed = new Feed(simulation);
    this.mirror.apply(this.feed.snapshot());
    this.play(WARM_UP_TICKS);
  }

  play(ticks: number): Sample[] {
    return stream(this.herd, this, ticks);
  }

  encode(): Uint8Array {
    this.simulation.world.tick++;
    const frame = this.feed.advance()?.frame("binary");
    demand(frame instanceof Uint8Array, "a tick made no delta");
    return frame;
  }

  decode(frame: Uint8Array): void {
    this.mirror.apply(decodeFrame(frame) as Delta);
  }

  check(): void {
    checkMirror(this.simulation, this.mirror.entities);
  }

  /** How many frames are encoded in one tick for so many clients with the same view. */
  encodingsFor(clients: number): number {
    const broadcast = new Broadcast(this.simulation);
    const frames: unknown[] = [];
    for (let client = 0; client < clients; client++) {
      broadcast.subscribe(
        { update: (_feed, delta) => void (delta && frames.push(delta.frame("binary"))), startOver() {} },
        { view: null },
      );
    }
    this.herd.move();
    broadcast.publish(false);
    demand(frames.length === clients, `${frames.length} of ${clients} clients were sent a delta`);
    return new Set(frames).size;
  }
}

export async function enter({ entities }: { entities: number }): Promise<FeedCodec> {
  const side = FloorPlan.sideFor(entities);
  const spawn = [{ proto: "Wanderer", count: entities, in: [0, 0, side, side] }];
  return new FeedCodec(await openGenerated({ plan: FloorPlan.pillared(side), spawn, workers: 0 }));
}
