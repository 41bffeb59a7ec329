/** A rectangle of the map, in pixels. */
export type Rect = Readonly<Record<"left" | "top" | "width" | "height", number>>;

/** Places one frame's speech bubbles and captions so that they do not overlap. Earlier claims win. */
export class LabelLayout {
  private readonly taken: Rect[] = [];

  /** `gap` pixels are kept clear around each label. */
  constructor(
    private readonly bodies: readonly Rect[],
    readonly gap = 0,
  ) {}

  /** Takes the first place that covers no label and no body. With `isNeeded`, a body may be covered. */
  claim(places: readonly Rect[], isNeeded = false): Rect | undefined {
    const gap = isNeeded ? 0 : this.gap;
    const free = places.filter((place) => !this.taken.some((other) => overlap(place, other, gap)));
    const best =
      free.find((place) => !this.bodies.some((body) => overlap(place, body, 0))) ?? (isNeeded ? free[0] : undefined);
    if (best) this.taken.push(best);
    return best;
  }
}

function overlap(a: Rect, b: Rect, gap: number): boolean {
  return (
    a.left < b.left + b.width + gap &&
    b.left < a.left + a.width + gap &&
    a.top < b.top + b.height + gap &&
    b.top < a.top + a.height + gap
  );
}
