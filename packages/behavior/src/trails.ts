import { Bodies, Crossings, type Entity, type Place, Store, Transforms } from "@populace/core";
import { AgentProfiles, Portals } from "@populace/navigation";
import { Steering } from "@populace/steering";

/** One who vanishes this near to a mouth, and was seen this lately, was seen to go in. */
const MOUTH_METRES = 2;
const FRESH_SECONDS = 1;

/** Keeps a pursuer on the trail of one who has gone through a portal, along a link, or to where the way leads far round. */
export class Trails extends Store {
  private readonly transforms = this.reads(Transforms);
  private readonly bodies = this.reads(Bodies);
  private readonly crossings = this.reads(Crossings);
  private readonly steering = this.reads(Steering);
  private readonly portals = this.reads(Portals);
  private readonly agentProfiles = this.reads(AgentProfiles);

  /** False if `distance` is the straight one for any target. */
  mayLeadFar(pursuer: Entity): boolean {
    return this.steering.target[pursuer] !== 0 || this.portals.hasShortCuts;
  }

  /**
   * How far a target has got away. It is the straight distance if that is within `range`. Otherwise the pursuer's own way round,
   * as to the stairs, does not count, and the distance may be by the portals and links that it can take.
   */
  distance(pursuer: Entity, target: Entity, range: number): number {
    const { crossings, portals } = this;
    const straight = this.transforms.distance(pursuer, target);
    if (straight <= range) return straight;
    const least = Math.min(straight, this.steering.leadOf(pursuer, target));
    if (least <= range || !portals.hasShortCuts || this.bodies.speed[pursuer] === 0) return least;
    const [from, to] = [crossings.footingOf(pursuer), crossings.footingOf(target)];
    return Math.min(least, portals.distance(from, to, range, this.agentProfiles.of(pursuer)));
  }

  /** Where one who was last seen at a place, in that tick, has come out; or undefined if it did not go in at a mouth there. */
  exitTaken(target: Entity, lastSeen: Place, seenAt: number): Place | undefined {
    const { world, portals } = this;
    const { overlaps } = this.transforms;
    if (world.tick - seenAt > world.ticks(FRESH_SECONDS) || !portals.hasAny) return undefined;
    const now = this.crossings.footingOf(target);
    let exit: Place | undefined;
    let least = Math.min(
      overlaps.distance(lastSeen, now) / 2,
      this.bodies.speed[target] * FRESH_SECONDS + MOUTH_METRES,
    );
    for (const { portal, near, far } of portals.near(lastSeen, MOUTH_METRES)) {
      const away = overlaps.distance(far, now);
      if (portal.docked && away < least && 2 * away < overlaps.distance(near, now)) [exit, least] = [far, away];
    }
    return exit;
  }

  /** If a trail has led to that very place, through a portal which has since closed: the end that is on the pursuer's side. */
  deadEnd(pursuer: Entity, exit: Place): Place | undefined {
    const { transforms } = this;
    if (!this.portals.hasAny) return undefined;
    return this.portals
      .near(exit, 0)
      .find(
        ({ portal, far }) =>
          !portal.docked && transforms.distanceTo(pursuer, far) < transforms.distanceTo(pursuer, exit),
      )?.far;
  }
}
