import type { EntityState, Mirror } from "@populace/client";
import type { Point } from "./camera.js";
import type { Look } from "./legend.js";
import { TAU } from "./palette.js";

/** A figure this far from its entity is put there at once: it has been through a portal, or time has jumped. */
const LEAP_METRES = 4;
const LONGEST_GAP_MS = 250;
/** A glide outlasts the usual gap between deltas, so that a late one does not leave everyone standing. */
const SLACK = 1.6;

/** An entity, where it is drawn. */
export interface Figure {
  readonly state: Readonly<EntityState>;
  readonly look: Look;
  x: number;
  y: number;
  facing: number;
}

export const isBody = ({ state, look }: Figure): boolean => !state.anchored && state.radius > 0 && !look.item;
export const isActive = (figure: Figure): boolean =>
  (isBody(figure) || figure.state.task !== null) && figure.state.life !== "dead";
export const labelOf = ({ name, proto, id }: Readonly<EntityState>): string => name ?? `${proto} #${id}`;

/** The mirror's entities, gliding from one delta to the next. */
export class Figures {
  all: Figure[] = [];

  private byId = new Map<number, Figure>();
  private gapMs = 33;
  private heardAt = 0;
  private drawnAt = 0;

  constructor(private readonly lookOf: (proto: string) => Look) {}

  get(id: unknown): Figure | undefined {
    return this.byId.get(id as number);
  }

  /** Takes up those who have come and gone. A snapshot makes new states, whose figures start where they are. */
  enrol(entities: Mirror["entities"]): void {
    this.all = Array.from(entities.values(), (state) => {
      const look = this.lookOf(state.proto);
      const known = this.byId.get(state.id);
      return known?.state === state ? known : { state, look, x: state.x, y: state.y, facing: state.facing };
    });
    this.byId = new Map(this.all.map((figure) => [figure.state.id, figure]));
  }

  hearDelta(now: number): void {
    if (this.drawnAt >= this.dueAt) this.drawnAt = now;
    this.gapMs += (Math.min(LONGEST_GAP_MS, now - this.heardAt) - this.gapMs) / 8;
    this.heardAt = now;
  }

  /** Returns false once they have all arrived. */
  glide(now: number): boolean {
    const { drawnAt, dueAt } = this;
    if (drawnAt >= dueAt) return false;
    const share = Math.min(1, (now - drawnAt) / (dueAt - drawnAt));
    this.drawnAt = now;
    for (const figure of this.all) {
      const dx = figure.state.x - figure.x;
      const dy = figure.state.y - figure.y;
      const turn = figure.state.facing - figure.facing;
      const part = dx * dx + dy * dy > LEAP_METRES * LEAP_METRES ? 1 : share;
      figure.x += dx * part;
      figure.y += dy * part;
      figure.facing += (turn - TAU * Math.round(turn / TAU)) * part;
    }
    return true;
  }

  /** The one at a point, or within `slack` metres of being there. The living come before what lies under them. */
  at({ x, y }: Point, slack: number, admits: (figure: Figure) => boolean = () => true): Figure | undefined {
    let best: Figure | undefined;
    let least = Infinity;
    for (const figure of this.all) {
      const distance = Math.hypot(figure.x - x, figure.y - y);
      if (distance > slack + (figure.state.anchored ? 0.5 : Math.max(0.2, figure.state.radius))) continue;
      const rank = distance + (isActive(figure) ? 0 : slack + 1);
      if (rank < least && admits(figure)) [best, least] = [figure, rank];
    }
    return best;
  }

  private get dueAt(): number {
    return this.heardAt + SLACK * this.gapMs;
  }
}
