import { type Area, type Client, lookArea, type Overlay } from "@populace/client";

const LOOK_EVERY_MS = 120;

/** The debug views' shapes, and the area that the server is asked to draw them for. */
export class OverlayFeed {
  /** Replaced when any of them changes. */
  overlays: readonly Overlay[] = [];

  private looked = { area: "", at: 0 };

  constructor(private readonly client: Client) {}

  /** Returns whether the overlays have changed. */
  update(inView: Area, now: number): boolean {
    const area = lookArea(inView);
    if (String(area) !== this.looked.area && now >= this.looked.at + LOOK_EVERY_MS) {
      this.looked = { area: String(area), at: now };
      this.client.setLook(area);
    }
    const latest = [...this.client.overlays.values()];
    const hasChanged = latest.length !== this.overlays.length || latest.some((each, at) => each !== this.overlays[at]);
    if (hasChanged) this.overlays = latest;
    return hasChanged;
  }
}
