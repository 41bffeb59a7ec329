/** Puts places of a roster in rising order, each once, in time that hardly grows with the roster. */
export class PlaceSet {
  private readonly bits: Int32Array;
  private readonly list: Int32Array;

  constructor(capacity: number) {
    this.bits = new Int32Array((capacity >> 5) + 1);
    this.list = new Int32Array(capacity);
  }

  add(place: number): void {
    this.bits[place >> 5] |= 1 << place;
  }

  /** Empties the set, which holds nothing from `end` on. The array is good until the next call. */
  take(end: number): Int32Array {
    const { bits, list } = this;
    let count = 0;
    for (let word = 0; word << 5 < end; word++) {
      if (bits[word] === 0) continue;
      for (let rest = bits[word]; rest !== 0; rest &= rest - 1)
        list[count++] = (word << 5) + 31 - Math.clz32(rest & -rest);
      bits[word] = 0;
    }
    return list.subarray(0, count);
  }
}
