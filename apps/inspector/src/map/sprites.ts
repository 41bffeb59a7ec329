import type { EntityState, Mirror, Point } from "@populace/client";
import type { Appearance } from "./appearances.js";
import { TAU } from "./drawing/palette.js";

/** A sprite this far from its entity snaps to it: the entity has crossed a portal, or time has jumped. */
const SNAP_METRES = 4;
const LONGEST_GAP_MS = 250;
/** Interpolation takes this many times the usual gap between deltas, so that a late delta does not freeze everyone. */
const SLACK = 1.6;

/** An entity, at the interpolated position where it is drawn. */
export interface Sprite {
  readonly state: Readonly<EntityState>;
  readonly appearance: Appearance;
  x: number;
  y: number;
  z: number;
  facing: number;
}

export const isBody = ({ state, appearance }: Sprite): boolean =>
  !state.anchored && state.radius > 0 && !appearance.item;
export const isActive = (sprite: Sprite): boolean =>
  (isBody(sprite) || sprite.state.task !== null) && sprite.state.life !== "dead";
export const labelOf = ({ name, proto, id }: Readonly<EntityState>): string => name ?? `${proto} #${id}`;

/** The mirror's entities, interpolated from one delta to the next. */
export class Sprites {
  all: Sprite[] = [];

  private byId = new Map<number, Sprite>();
  private gapMs = 33;
  private heardAt = 0;
  private drawnAt = 0;

  constructor(private readonly appearanceOf: (proto: string) => Appearance) {}

  get(id: unknown): Sprite | undefined {
    return this.byId.get(id as number);
  }

  /** Adds and removes sprites to match the mirror. A snapshot has new state objects, so all then snap into place. */
  sync(entities: Mirror["entities"]): void {
    this.all = Array.from(entities.values(), (state) => {
      const appearance = this.appearanceOf(state.proto);
      const known = this.byId.get(state.id);
      return known?.state === state
        ? known
        : { state, appearance, x: state.x, y: state.y, z: state.z, facing: state.facing };
    });
    this.byId = new Map(this.all.map((sprite) => [sprite.state.id, sprite]));
  }

  onDelta(now: number): void {
    if (this.drawnAt >= this.dueAt) this.drawnAt = now;
    this.gapMs += (Math.min(LONGEST_GAP_MS, now - this.heardAt) - this.gapMs) / 8;
    this.heardAt = now;
  }

  /** Moves every sprite towards its entity. Returns false once all have arrived. */
  interpolate(now: number): boolean {
    const { drawnAt, dueAt } = this;
    if (drawnAt >= dueAt) return false;
    const share = Math.min(1, (now - drawnAt) / (dueAt - drawnAt));
    this.drawnAt = now;
    for (const sprite of this.all) {
      const dx = sprite.state.x - sprite.x;
      const dy = sprite.state.y - sprite.y;
      const turn = sprite.state.facing - sprite.facing;
      const part = dx * dx + dy * dy > SNAP_METRES * SNAP_METRES ? 1 : share;
      sprite.x += dx * part;
      sprite.y += dy * part;
      sprite.z += (sprite.state.z - sprite.z) * part;
      sprite.facing += (turn - TAU * Math.round(turn / TAU)) * part;
    }
    return true;
  }

  /** The sprite at a point, or within `slack` metres of it. A living body is preferred to what lies under it. */
  at({ x, y }: Point, slack: number, admits: (sprite: Sprite) => boolean = () => true): Sprite | undefined {
    let best: Sprite | undefined;
    let least = Infinity;
    for (const sprite of this.all) {
      const distance = Math.hypot(sprite.x - x, sprite.y - y);
      if (distance > slack + (sprite.state.anchored ? 0.5 : Math.max(0.2, sprite.state.radius))) continue;
      const rank = distance + (isActive(sprite) ? 0 : slack + 1);
      if (rank < least && admits(sprite)) [best, least] = [sprite, rank];
    }
    return best;
  }

  private get dueAt(): number {
    return this.heardAt + SLACK * this.gapMs;
  }
}
