/** A rectangle of the map, in pixels. */
export interface Patch {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

/** A body on the map, in pixels. */
export interface Disc {
  readonly x: number;
  readonly y: number;
  readonly radius: number;
}

/** The room on the map for speech and captions, in one frame. Those who ask first have it. */
export class Lettering {
  private readonly taken: Patch[] = [];

  /** `gap` is kept clear round each patch. */
  constructor(
    private readonly bodies: readonly Disc[],
    readonly gap = 0,
  ) {}

  /** The first of the places that covers no writing and no body. If it is `needed`, a body may be covered. */
  claim(places: readonly Patch[], isNeeded = false): Patch | undefined {
    const gap = isNeeded ? 0 : this.gap;
    const free = places.filter((place) => !this.taken.some((other) => meet(place, other, gap)));
    const best =
      free.find((place) => !this.bodies.some((body) => hides(place, body))) ?? (isNeeded ? free[0] : undefined);
    if (best) this.taken.push(best);
    return best;
  }
}

function meet(a: Patch, b: Patch, gap: number): boolean {
  return (
    a.left < b.left + b.width + gap &&
    b.left < a.left + a.width + gap &&
    a.top < b.top + b.height + gap &&
    b.top < a.top + a.height + gap
  );
}

function hides({ left, top, width, height }: Patch, { x, y, radius }: Disc): boolean {
  return x + radius > left && x - radius < left + width && y + radius > top && y - radius < top + height;
}
