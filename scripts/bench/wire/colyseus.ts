import { Decoder, Encoder, schema, t } from "@colyseus/schema";
import { TAU } from "@populace/core";
import { samePose } from "../harness/mirror-check.js";
import { demand } from "../harness/wrong-answer.js";
import { type Codec, type Columns, Herd, type Sample, stream, WARM_UP_TICKS } from "./herd.js";

const STEPS_PER_METRE = 32;
const FACINGS_PER_RADIAN = 256 / TAU;
const BUFFER_BYTES_PER_ENTITY = 64;

const Body = schema({ x: t.uint16(), y: t.uint16(), facing: t.uint8(), health: t.uint8() }, "Body");
const Room = schema({ bodies: t.map(Body) }, "Room");

/** @colyseus/schema, with positions and facings rounded as ours are. */
class SchemaCodec implements Codec {
  private readonly columns: Columns;
  private readonly herd: Herd;
  private readonly bodies: InstanceType<typeof Body>[];
  private readonly encoder: Encoder;
  private readonly received = new Room();
  private readonly decoder = new Decoder(this.received);

  constructor(entities: number) {
    const [x, y, facing, health] = Array.from({ length: 4 }, () => new Float64Array(entities));
    this.columns = { x, y, facing, health };
    this.herd = new Herd(Int32Array.from(x.keys()), this.columns);
    this.bodies = Array.from(x, () => new Body());
    const room = new Room();
    Encoder.BUFFER_SIZE = Math.max(Encoder.BUFFER_SIZE, entities * BUFFER_BYTES_PER_ENTITY);
    this.encoder = new Encoder(room);
    for (const [slot, body] of this.bodies.entries()) room.bodies.set(String(slot), body);
    this.play(WARM_UP_TICKS);
  }

  play(ticks: number): Sample[] {
    return stream(this.herd, this, ticks);
  }

  encode(): Uint8Array {
    const { bodies, encoder } = this;
    const { x, y, facing, health } = this.columns;
    for (let slot = 0; slot < bodies.length; slot++) {
      const body = bodies[slot];
      body.x = Math.round(x[slot] * STEPS_PER_METRE) | 0;
      body.y = Math.round(y[slot] * STEPS_PER_METRE) | 0;
      body.facing = Math.round(facing[slot] * FACINGS_PER_RADIAN) & 0xff;
      body.health = health[slot] | 0;
    }
    const frame = encoder.encode();
    encoder.discardChanges();
    return frame;
  }

  decode(frame: Uint8Array): void {
    this.decoder.decode(frame);
  }

  check(): void {
    const { x, y, facing, health } = this.columns;
    for (const slot of x.keys()) {
      const body = this.received.bodies.get(String(slot));
      demand(body?.health === health[slot], `entity ${slot} is missing or has the wrong health`);
      const seen = {
        x: body.x / STEPS_PER_METRE,
        y: body.y / STEPS_PER_METRE,
        facing: body.facing / FACINGS_PER_RADIAN,
      };
      demand(samePose(seen, { x: x[slot], y: y[slot], facing: facing[slot] }), `entity ${slot} is in the wrong place`);
    }
  }
}

export function enter({ entities }: { entities: number }): SchemaCodec {
  return new SchemaCodec(entities);
}
