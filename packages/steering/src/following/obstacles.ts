import { Bodies, type Entity, type Intent, Intents, NO_ENTITY, Store } from "@populace/core";
import { AgentProfiles, Collider, Fixtures, Navigation, wayPast } from "@populace/navigation";
import { REACH_METRES } from "../kernel/heading.js";
import { Motion } from "../motion.js";
import { Steering } from "../steering.js";
import { Routing } from "./routing.js";
import { StuckDetector } from "./stuck-detector.js";

/** Not pushed for this long, a body that makes no progress is being held by something other than the crowd. */
const UNPUSHED_SECONDS = 0.25;

/** A path says nothing of what lies on it. A walker deals with each thing when it gets there, as it is by then. */
export class Obstacles extends Store {
  private readonly bodies = this.reads(Bodies);
  private readonly intents = this.writes(Intents);
  private readonly fixtures = this.reads(Fixtures);
  private readonly collider = this.reads(Collider);
  private readonly navigation = this.reads(Navigation);
  private readonly agentProfiles = this.reads(AgentProfiles);
  private readonly motion = this.writes(Motion);
  private readonly steering = this.writes(Steering);
  private readonly routing = this.writes(Routing);
  private readonly stuckDetector = this.writes(StuckDetector);

  /** Opens, climbs, pries or smashes a fixture. Returns false if the body cannot, or if the way is other than `only`. */
  getPast(entity: Entity, fixture: Entity, only?: Intent): boolean {
    const way = fixture ? wayPast(this.fixtures.barrier[fixture], this.agentProfiles.of(entity)) : undefined;
    if (way === undefined || (only !== undefined && way !== only)) return false;
    this.intents.state(way, entity, fixture);
    return true;
  }

  /** Stops at whatever is anchored in the way, and gets past it. */
  clearTheWay(entity: Entity): void {
    const { motion, collider } = this;
    const distance = motion.remaining[entity] - this.steering.beyond[entity];
    const slowed = this.stuckDetector.isSlowed(entity);
    const radius = this.bodies.radius[entity];
    const probe = Math.min(radius / 2 + REACH_METRES, distance);
    const ahead = collider.fixtureAhead(entity, motion.desiredX[entity] * probe, motion.desiredY[entity] * probe);
    // Something only grazed counts once it has held the body up, as a windoor does beside a gap too narrow.
    const wedged =
      slowed &&
      this.world.tick - motion.pushedAt[entity] > this.world.ticks(UNPUSHED_SECONDS) &&
      !motion.leader[entity];
    const fixture = ahead || (wedged ? collider.fixtureTouched(entity) : NO_ENTITY);
    if (!fixture) return;
    if (!this.getPast(entity, fixture)) {
      // Either a rebuild is about to end this path, or the body has been pushed off it.
      if (slowed && this.navigation.nextRebuild < 0) this.routing.ask(entity);
      return;
    }
    motion.desiredSpeed[entity] = 0;
    if (ahead) this.stuckDetector.noteProgress(entity);
    else this.steering.flowAt[entity] = this.world.tick;
  }
}
