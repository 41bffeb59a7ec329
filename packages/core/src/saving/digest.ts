const bits = new DataView(new ArrayBuffer(8));

/** Scrambles 32 bits so that each input bit moves about half of the output's. */
export function scramble(word: number): number {
  let mixed = Math.imul(word ^ (word >>> 16), 0x21f0aaad);
  mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
  return mixed ^ (mixed >>> 15);
}

/** A running 64-bit hash of simulation state. It tells runs apart; it is no defence against forgery. */
export class Digest {
  /** In an array, since a field would box each value that needs all 32 bits. */
  private readonly halves = Int32Array.of(0x243f6a88, 0x13198a2e);

  word(word: number): void {
    const { halves } = this;
    const low = Math.imul(halves[0] ^ word, 0x21f0aaad);
    const high = Math.imul(halves[1] + word, 0x735a2d97);
    halves[0] = low ^ (low >>> 15);
    halves[1] = (high ^ (high >>> 13)) + low;
  }

  number(value: number): void {
    bits.setFloat64(0, Number.isNaN(value) ? Number.MAX_VALUE : value + 0);
    this.word(bits.getInt32(0));
    this.word(bits.getInt32(4));
  }

  text(text: string): void {
    this.word(text.length);
    for (let i = 0; i < text.length; i++) this.word(text.charCodeAt(i));
  }

  /** Plain data of any shape. Fields count in the order that they stand in, and those that are undefined not at all. */
  data(value: unknown): void {
    if (typeof value === "number") this.number(value);
    else if (typeof value === "string") this.text(value);
    else if (typeof value !== "object" || value === null) this.word(value === true ? -1 : value === false ? -2 : -3);
    else if (value instanceof Float64Array || value instanceof Float32Array) this.floats(value);
    else if (value instanceof Int32Array || value instanceof Uint8Array) this.words(value);
    else if (Array.isArray(value)) {
      this.word(value.length);
      for (let i = 0; i < value.length; i++) this.data(value[i]);
    } else {
      for (const name in value) {
        const field = (value as Record<string, unknown>)[name];
        if (field === undefined) continue;
        this.text(name);
        this.data(field);
      }
    }
  }

  private floats(values: Float64Array | Float32Array): void {
    this.word(values.length);
    for (let i = 0; i < values.length; i++) this.number(values[i]);
  }

  private words(values: Int32Array | Uint8Array): void {
    this.word(values.length);
    for (let i = 0; i < values.length; i++) this.word(values[i]);
  }

  /** 28 bits of it, which any integer column can hold. */
  get small(): number {
    return scramble(this.halves[1]) >>> 4;
  }

  toString(): string {
    return Array.from(this.halves, (half) => (scramble(half) >>> 0).toString(16).padStart(8, "0")).join("");
  }
}
