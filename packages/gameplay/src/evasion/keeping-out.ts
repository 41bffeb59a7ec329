import { Brains } from "@populace/behavior";
import { Bodies, Component, type Entity, type Place, SpatialIndex, separationOf, Transforms } from "@populace/core";
import { Rays, Surfaces } from "@populace/navigation";
import { Motion, Waiting } from "@populace/steering";
import { Blasts } from "./blasts.js";
import { AttackerEvasion } from "./from-attackers.js";

/** A walker looks ahead by the way that it covers in this time, which is enough for the next look and a stop. */
const LOOKAHEAD_SECONDS = 0.3;
const MAX_LOOKAHEAD_METRES = 2;

/** The walkers that wait, since their next steps would take them into a blast or a sniper's line of fire. Their brains run on. */
export class KeepingOut extends Component {
  readonly savedAs = "keepingOut";
  private readonly waiting = this.writes(Waiting);
  private readonly motion = this.reads(Motion);
  private readonly blasts = this.reads(Blasts);
  private readonly wary = this.reads(AttackerEvasion);
  private readonly brains = this.reads(Brains);
  private readonly transforms = this.reads(Transforms);
  private readonly bodies = this.reads(Bodies);
  private readonly index = this.reads(SpatialIndex);
  private readonly rays = this.reads(Rays);
  private readonly surfaces = this.reads(Surfaces);

  run(): void {
    if (this.blasts.isLookDue) this.look();
    for (const entity of this.members()) if (this.isWalking(entity)) this.waiting.wait(entity);
  }

  private look(): void {
    for (const entity of this.members().slice()) this.remove(entity);
    const { blasts, index, transforms, rays } = this;
    for (const blast of blasts.all) {
      for (let i = index.near(blast.centre, blast.radius + MAX_LOOKAHEAD_METRES) - 1; i >= 0; i--) {
        const entity = index.entity[index.found[i]];
        if (this.isWalking(entity) && blasts.isHeeded(blast, entity))
          this.keepOut(entity, (place) => blasts.reaches(blast, place, 0));
      }
    }
    for (const entity of this.wary.members()) {
      const sniper = this.wary.sniperOf(entity);
      if (!transforms.has[sniper] || !this.isWalking(entity)) continue;
      const [from, range] = [transforms.placeOf(sniper), this.wary.dangerRange[entity]];
      this.keepOut(entity, (place) => separationOf(from, place) < range && rays.trace(from, place) > 1);
    }
  }

  private isWalking(entity: Entity): boolean {
    return this.waiting.isWalking(entity) && this.brains.has[entity] === 1 && this.brains.mayThink(entity);
  }

  private keepOut(entity: Entity, isDangerous: (place: Place) => boolean): void {
    const { desiredX, desiredY, desiredSpeed } = this.motion;
    const here = this.transforms.placeOf(entity);
    const metres = Math.min(
      MAX_LOOKAHEAD_METRES,
      this.bodies.radius[entity] + desiredSpeed[entity] * LOOKAHEAD_SECONDS,
    );
    const isAhead = (share: number): boolean =>
      isDangerous(this.surfaces.step(here, desiredX[entity] * metres * share, desiredY[entity] * metres * share));
    if ((isAhead(1) || isAhead(0.5)) && !isDangerous(here)) this.add(entity);
  }
}
