import {
  Bodies,
  Component,
  type Entity,
  Hosted,
  type Place,
  type PointTuple,
  placeAt,
  Store,
  Transforms,
  Vitals,
} from "@populace/core";
import { Controlled } from "@populace/gameplay";

/** As near as a `goto` is sure to end. */
const REACH_METRES = 0.5;
/** A little further, so that being jostled on the edge is not stepping off. */
const CLEAR_METRES = 0.75;

/** A portal to another world. The fields' names are part of the save format. */
export interface Exit {
  readonly id: string;
  readonly world: string;
  /** The one that `from` is on. */
  readonly surface: number;
  /** It has a height, which is that of the floor, unless the world is flat. */
  readonly from: PointTuple;
  /** In the other world. */
  readonly to: PointTuple;
  readonly docked: boolean;
}

export function entranceOf({ surface, from: [x, y, z = 0] }: Exit): Place {
  return placeAt(surface, x, y, z);
}

/** Entities that arrived through a portal to another world, and have not yet stepped off it. */
export class Newcomers extends Component {
  readonly savedAs = "newcomers";
}

/** A world's portals to others. It only tells who stands on one: whoever runs the worlds carries them across. */
export class Exits extends Store {
  override readonly savedAs = "exits";
  all: readonly Exit[] = [];
  /** Counts dockings, for watchers. */
  revision = 0;

  private readonly transforms = this.reads(Transforms);
  private readonly newcomers = this.writes(Newcomers);
  private readonly controlled = this.reads(Controlled);
  private readonly hosted = this.reads(Hosted);
  private readonly bodies = this.reads(Bodies);
  private readonly vitals = this.reads(Vitals);

  setDocked(id: string, docked: boolean): void {
    this.all = this.all.map((exit) => (exit.id === id ? { ...exit, docked } : exit));
    this.revision++;
  }

  /** Players and a host's entities belong to connections of this world, and so do not leave as NPCs do. */
  mayLeave(entity: Entity): boolean {
    const isBound = this.controlled.has[entity] || this.hosted.has[entity];
    return this.bodies.has[entity] === 1 && this.vitals.canAct(entity) && !isBound;
  }

  /** Public ids, each with the portal that it stands on. */
  waiting(): { id: number; exit: Exit }[] {
    const { transforms } = this;
    const found: { id: number; exit: Exit }[] = [];
    for (const exit of this.all) {
      if (!exit.docked) continue;
      const entrance = entranceOf(exit);
      const bodies = this.bodies.members();
      for (let i = 0; i < bodies.length; i++) {
        const entity = bodies[i];
        if (Math.abs(transforms.x[entity] - entrance.x) > REACH_METRES) continue;
        if (transforms.distanceTo(entity, entrance) > REACH_METRES) continue;
        if (!this.newcomers.has[entity] && this.mayLeave(entity)) found.push({ id: this.world.serial[entity], exit });
      }
    }
    return found;
  }

  /** The portal that a player's own body would leave by, if any. */
  under(body: Entity): Exit | undefined {
    const isBound = this.hosted.has[body] || this.controlled.puppetOf(body) || this.newcomers.has[body];
    if (isBound || !this.vitals.canAct(body)) return undefined;
    return this.all.find((exit) => exit.docked && this.transforms.distanceTo(body, entranceOf(exit)) <= REACH_METRES);
  }

  isOnOne(entity: Entity): boolean {
    return this.all.some((exit) => this.transforms.distanceTo(entity, entranceOf(exit)) <= CLEAR_METRES);
  }

  run(): void {
    if (this.newcomers.count === 0) return;
    for (const entity of this.newcomers.members()) if (!this.isOnOne(entity)) this.newcomers.remove(entity);
  }

  override save(): readonly Exit[] | undefined {
    return this.all.length > 0 ? this.all : undefined;
  }

  override restore(all: readonly Exit[]): void {
    this.all = all;
  }
}
