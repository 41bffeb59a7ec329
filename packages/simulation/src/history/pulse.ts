import { Transforms, Vitals, type World } from "@populace/core";

const bitsOf = (values: Float64Array): Int32Array =>
  new Int32Array(values.buffer, values.byteOffset, 2 * values.length);

/**
 * A check cheap enough for every tick, over what any difference between two runs soon shows in: who exists, where they
 * stand and face, their health, and how many random numbers each has drawn.
 */
export function pulseOf(world: World): number {
  const transforms = world.use(Transforms);
  const { draws } = world.random;
  const entities = world.entities();
  let pulse = world.spawned + entities.length;
  for (const values of [transforms.x, transforms.y, transforms.facing, world.use(Vitals).health]) {
    const bits = bitsOf(values);
    for (let i = 0; i < entities.length; i++) {
      const at = 2 * entities[i];
      // Leaves out the sign of a zero, which a save does not keep.
      const high = values[entities[i]] === 0 ? 0 : bits[at + 1];
      pulse = Math.imul(pulse ^ (pulse >>> 15) ^ bits[at], 0x2c1b3c6d) + high + draws[entities[i]];
    }
  }
  return pulse >>> 0;
}
