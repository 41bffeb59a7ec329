import type { Mirror, ProjectileState } from "@populace/protocol";

/** A projectile as it is to be drawn. */
export interface DrawnProjectile extends Omit<ProjectileState, "tick"> {
  readonly z: number;
  /** Radians, as an entity's. */
  readonly facing: number;
}

/** Projectiles, kept until the tick that is drawn has caught up with their ends. */
export class Flights {
  private readonly all = new Map<number, { readonly state: ProjectileState; lastSeen: number }>();

  constructor(private readonly mirror: Mirror) {}

  observe(oldestNeeded: number): void {
    const { projectiles, tick } = this.mirror;
    for (const [id, state] of projectiles) this.all.set(id, { state, lastSeen: tick });
    for (const [id, { lastSeen }] of this.all) if (lastSeen < oldestNeeded) this.all.delete(id);
  }

  /** One is drawn from a tick before it was first seen, as it had flown that far, and never past where it was last. */
  at(drawnTick: number): DrawnProjectile[] {
    return [...this.all.values()].flatMap(({ state: { tick, ...state }, lastSeen }) => {
      if (drawnTick < tick - 1 || drawnTick > lastSeen) return [];
      const { x, y, z = 0, vx, vy, vz = 0 } = state;
      const seconds = (drawnTick - tick) / this.mirror.tickRate;
      const facing = (Math.atan2(vy, vx) + 2 * Math.PI) % (2 * Math.PI);
      return { ...state, x: x + vx * seconds, y: y + vy * seconds, z: z + vz * seconds, facing };
    });
  }
}
