import type { Place } from "@populace/core";
import type { InFlight } from "@populace/gameplay";
import { type ProjectileChanges, type ProjectileState, type Roster, STEPS_PER_METRE } from "@populace/protocol";
import { roundSpeed } from "./movement-view.js";
import type { WorldView } from "./world-view.js";

const roundMetres = (metres: number): number => Math.round(metres * STEPS_PER_METRE) / STEPS_PER_METRE;

/** The projectiles that the clients of one view hold. It numbers them itself, so ids do not count unseen shots. */
export class ProjectileRoster {
  private sent = new Map<InFlight["flight"], ProjectileState>();
  private lastId = 0;

  constructor(private readonly worldView: WorldView) {}

  clone(): ProjectileRoster {
    return Object.assign(new ProjectileRoster(this.worldView), { sent: this.sent, lastId: this.lastId });
  }

  all(): ProjectileState[] {
    return [...this.sent.values()];
  }

  /** Call it after the entities' roster is updated. What is thrown is in view while its entity is. */
  update(entities: Roster, isInView: (place: Place) => boolean): ProjectileChanges | undefined {
    const { inFlight } = this.worldView;
    const before = this.sent;
    if (inFlight.length + before.size === 0) return undefined;
    this.sent = new Map();
    const addedProjectiles: ProjectileState[] = [];
    for (const each of inFlight) {
      if (!(each.body ? entities.holds(each.body) : isInView(each.flight))) continue;
      const state = before.get(each.flight) ?? this.stateOf(each, entities);
      if (!before.has(each.flight)) addedProjectiles.push(state);
      this.sent.set(each.flight, state);
    }
    const removedProjectiles: number[] = [];
    for (const [flight, { id }] of before) if (!this.sent.has(flight)) removedProjectiles.push(id);
    return {
      ...(removedProjectiles.length > 0 && { removedProjectiles }),
      ...(addedProjectiles.length > 0 && { addedProjectiles }),
    };
  }

  private stateOf({ flight, kind, body, by }: InFlight, entities: Roster): ProjectileState {
    const { tick, serial } = this.worldView.world;
    return {
      id: ++this.lastId,
      kind,
      entity: body ? serial[body] : null,
      by: entities.holds(by) ? serial[by] : null,
      tick,
      x: roundMetres(flight.x),
      y: roundMetres(flight.y),
      vx: roundSpeed(flight.directionX * flight.speed),
      vy: roundSpeed(flight.directionY * flight.speed),
      ...(flight.z !== 0 && { z: roundMetres(flight.z) }),
      ...(flight.directionZ !== 0 && { vz: roundSpeed(flight.directionZ * flight.speed) }),
    };
  }
}
