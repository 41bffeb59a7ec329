import { Airborne, Bodies, Crossings, type Entity, Transforms, Vitals, type World } from "@populace/core";
import { AgentProfiles, barredTo, Fixtures, Surfaces, TileGrids } from "@populace/navigation";
import type { BodyMotion, Solid } from "@populace/protocol";
import { Driving, Motion, Steering } from "@populace/steering";

/** Rounded, so that a velocity which closes on its goal soon stops changing. Adding 0 turns -0 into 0. */
export const roundSpeed = (speed: number): number => Math.round(speed * 32) / 32 + 0;

/** What a client needs to move a body as the server would. */
export class MovementView {
  private readonly transforms: Transforms;
  private readonly bodies: Bodies;
  private readonly vitals: Vitals;
  private readonly airborne: Airborne;
  private readonly crossings: Crossings;
  private readonly fixtures: Fixtures;
  private readonly grids: TileGrids;
  private readonly surfaces: Surfaces;
  private readonly profiles: AgentProfiles;
  private readonly driving: Driving;
  private readonly motion: Motion;
  private readonly steering: Steering;

  constructor(private readonly world: World) {
    this.transforms = world.use(Transforms);
    this.bodies = world.use(Bodies);
    this.vitals = world.use(Vitals);
    this.airborne = world.use(Airborne);
    this.crossings = world.use(Crossings);
    this.fixtures = world.use(Fixtures);
    this.grids = world.use(TileGrids);
    this.surfaces = world.use(Surfaces);
    this.profiles = world.use(AgentProfiles);
    this.driving = world.use(Driving);
    this.motion = world.use(Motion);
    this.steering = world.use(Steering);
  }

  solidOf(entity: Entity): Solid | null {
    const { fixtures } = this;
    const grid = fixtures.has[entity] && fixtures.isSolid(entity) ? this.gridOf(entity) : null;
    if (grid === null) return null;
    const climbable = fixtures.barrier[entity].climbTime > 0;
    const place = this.transforms.placeOf(entity);
    if (!this.grids.of(place)) {
      const [width, depth] = fixtures.sizeOf(entity);
      const area = [place.x - width / 2, place.y - depth / 2, width, depth] as const;
      return { grid, area, turn: fixtures.turn[entity], climbable };
    }
    const { left, top, right, bottom } = fixtures.shape[entity];
    const area = [fixtures.tileX[entity] + left, fixtures.tileY[entity] + top, right - left, bottom - top] as const;
    return { grid, area, climbable };
  }

  motionOf(body: Entity): BodyMotion | null {
    if (!this.transforms.has[body]) return null;
    const canWalk = this.vitals.canAct(body) && !this.airborne.has[body] && !this.crossings.has[body];
    const steered = this.steering.has[body] === 1;
    const drivesItself = canWalk && !steered;
    const barred = barredTo(this.profiles.footing, body);
    const [dx, dy] = this.driving.heldBy(body);
    return {
      id: this.world.serial[body],
      grid: this.gridOf(body),
      speed: canWalk ? this.bodies.speed[body] : 0,
      dx,
      dy,
      vx: drivesItself ? roundSpeed(this.motion.driveX[body]) : 0,
      vy: drivesItself ? roundSpeed(this.motion.driveY[body]) : 0,
      climbing: this.bodies.climbing[body] === 1,
      ...(barred !== 0 && { barred }),
      steered,
    };
  }

  private gridOf(entity: Entity): string | null {
    return this.surfaces.all[this.transforms.surface[entity]]?.id ?? null;
  }
}
