import { Blackboards, Keys } from "@populace/behavior";
import {
  type Area,
  Bodies,
  CommandError,
  Crouching,
  type Entity,
  Factions,
  NO_ENTITY,
  NO_SURFACE,
  type Place,
  placeAt,
  SightRules,
  Store,
  Transforms,
  type Visibility,
  type World,
} from "@populace/core";
import { Carried, Controlled } from "@populace/gameplay";
import { Fixtures, Rays, Shadow, Surfaces, TileGrids } from "@populace/navigation";
import { SCENTS, Senses, Sound } from "@populace/perception";
import { TeamMembers } from "@populace/tactics";

/** A body without `Senses` sees this far, all round, and hears these kinds of sound. */
const DEFAULT_VIEW_METRES = 32;
const DEFAULT_HEARING = Sound.World | Sound.Combat;
/** Within this, what is behind a body is noticed too. It covers all that a player can reach. */
const CLOSE_METRES = 3;
/** Like any sound, speech carries through walls. */
const SPEECH_METRES = 8;
/** A line to a body's side ends this far inside it. */
const CLEARANCE_METRES = 0.01;

/** Its key `Team`, or for a `TeamMember` its first faction. Sharing a faction alone makes no team. */
function teamOf(world: World, entity: Entity): string | undefined {
  const named = world.use(Blackboards).read(entity, Keys.Team);
  if (named !== undefined) return String(named);
  return world.use(TeamMembers).has[entity] ? world.use(Factions).of(entity)[0] : undefined;
}

/** The members of each team, in order of id. */
export function teamsOf(world: World): Map<string, Entity[]> {
  const teams = new Map<string, Entity[]>();
  for (const entity of world.use(Transforms).members()) {
    const team = teamOf(world, entity);
    if (team === undefined) continue;
    const members = teams.get(team);
    if (members) members.push(entity);
    else teams.set(team, [entity]);
  }
  return teams;
}

/** What a player's body sees and hears. It only reads the world, and holds until the world changes. */
export class PlayerVisibility extends Store implements Visibility {
  body: Entity = NO_ENTITY;
  /** The player's own body, while it steers an NPC. */
  owner: Entity = NO_ENTITY;
  team: string | undefined;

  private readonly transforms = this.reads(Transforms);
  private readonly fixtures = this.reads(Fixtures);
  private readonly radius = this.reads(Bodies).radius;
  private readonly rays = this.reads(Rays);
  private readonly rules = this.reads(SightRules);
  private readonly senses = this.reads(Senses);
  private readonly controlled = this.reads(Controlled);
  private readonly surfaces = this.reads(Surfaces);
  private readonly grids = this.reads(TileGrids);
  private readonly carried = this.reads(Carried);
  private readonly isCrouching = this.reads(Crouching).has;
  private readonly shadows = this.rays.createShadowMap();
  private eye: Place = placeAt(NO_SURFACE, 0, 0, 0);
  /** Reused, since a feed asks about everything in view. */
  private readonly sought = { surface: 0, x: 0.5, y: 0.5, z: 0.5 };
  /** Below 0 while there is no body, so that nothing is in range. */
  private range = -1;
  private aheadX = 0;
  private aheadY = 0;
  private coneCosine = -1;
  private hearing = 0;
  private sensitivity = 1;

  /** Looks from the entity with this public id, where it now stands. */
  lookFrom(id: number | null): this {
    const { world, transforms } = this;
    const senses = this.senses;
    const found = world.withId(id ?? 0);
    const body = transforms.has[found] ? found : NO_ENTITY;
    const hasSenses = senses.has[body] === 1;
    this.body = body;
    this.owner = body && this.controlled.masterOf(body);
    this.team = body ? teamOf(world, body) : undefined;
    this.eye = transforms.placeOf(body);
    this.range = !body ? -1 : hasSenses ? Math.max(CLOSE_METRES, senses.viewRange[body]) : DEFAULT_VIEW_METRES;
    this.aheadX = Math.cos(transforms.facing[body]);
    this.aheadY = Math.sin(transforms.facing[body]);
    this.coneCosine = hasSenses ? senses.coneCosine[body] : -1;
    this.hearing = !body ? 0 : hasSenses ? senses.hears[body] & ~SCENTS : DEFAULT_HEARING;
    this.sensitivity = hasSenses ? senses.sensitivity[body] : 1;
    this.shadows.clear();
    return this;
  }

  /** Makes asking about many things in an area quicker, until it next looks. It changes no answer. */
  prepareFor(area: Area): void {
    this.shadows.build(this.eye, area);
  }

  /** A square that holds all that it can see. */
  get bounds(): Area {
    const range = Math.max(0, this.range);
    return [this.eye.x - range, this.eye.y - range, 2 * range, 2 * range];
  }

  isOwn(entity: Entity): boolean {
    return entity !== NO_ENTITY && (entity === this.body || entity === this.owner);
  }

  isAlly(entity: Entity): boolean {
    const bearer = this.transforms.has[entity] ? entity : this.carried.bearerOf(entity);
    if (this.isOwn(bearer)) return true;
    return this.team !== undefined && bearer !== NO_ENTITY && teamOf(this.world, bearer) === this.team;
  }

  perceives(entity: Entity): boolean {
    return (this.transforms.has[entity] === 1 && this.sees(entity)) || this.isAlly(entity);
  }

  /** Whether one of the game's rules hides it. */
  isHidden(entity: Entity): boolean {
    return entity !== NO_ENTITY && this.body !== NO_ENTITY && this.rules.verdict?.(this.body, entity) === false;
  }

  find(nameOrId: string): Entity {
    const entity = this.world.find(nameOrId);
    if (!this.perceives(entity)) throw new CommandError(`you see nothing called "${nameOrId}"`);
    return entity;
  }

  /** Of an entity on the map. A body is seen if its centre or either side is, and a fixture by any side. */
  sees(entity: Entity): boolean {
    const x = this.transforms.x[entity];
    const y = this.transforms.y[entity];
    const z = this.transforms.z[entity];
    const surface = this.transforms.surface[entity];
    if (!this.isInView(x, y, z)) return false;
    const verdict = this.rules.verdict?.(this.body, entity);
    if (verdict !== undefined) return verdict;
    if (this.hasLineTo(this.aimAt(surface, x, y, z), entity)) return true;
    if (this.fixtures.has[entity]) return this.seesSideOfFixture(entity);
    const radius = this.radius[entity];
    if (radius === 0) return false;
    const dx = x - this.eye.x;
    const dy = y - this.eye.y;
    if (dx === 0 && dy === 0) return false;
    const scale = (radius - CLEARANCE_METRES) / Math.sqrt(dx * dx + dy * dy);
    return (
      this.hasLineTo(this.aimAt(surface, x - dy * scale, y + dx * scale, z), entity) ||
      this.hasLineTo(this.aimAt(surface, x + dy * scale, y - dx * scale, z), entity)
    );
  }

  seesPlace({ surface, x, y, z }: Place): boolean {
    return this.isInView(x, y, z) && this.hasLineTo(this.aimAt(surface, x, y, z), NO_ENTITY);
  }

  /** As `seesPlace`, for a point of the map's summary. */
  seesPoint(x: number, y: number, z = 0): boolean {
    return this.seesPlace(placeAt(this.eye.surface, x, y, z));
  }

  seesTile(gridId: string, x: number, y: number): boolean {
    const grid = this.grids.named(gridId);
    const centre = grid?.centreOf(x, y);
    if (!grid || !centre || !this.isInView(centre.x, centre.y, centre.z)) return false;
    if (this.transforms.overlaps.separates(this.eye.surface, grid.index)) return false;
    return grid.seesTile(x, y, this.eye, (side) => this.hasLineTo(side, NO_ENTITY));
  }

  /** `kind` is one bit of `Sound`. */
  hears(kind: number, at: Place, radius: number): boolean {
    return (this.hearing & kind) !== 0 && this.isInEarshot(at, radius);
  }

  hearsSpeechAt(at: Place): boolean {
    return this.body !== NO_ENTITY && this.isInEarshot(at, SPEECH_METRES);
  }

  private isInEarshot(at: Place, radius: number): boolean {
    const { eye, sensitivity, transforms } = this;
    return (
      this.isWithin(at.x, at.y, at.z, radius * sensitivity) && !transforms.overlaps.separates(eye.surface, at.surface)
    );
  }

  private isWithin(x: number, y: number, z: number, metres: number): boolean {
    if (Math.abs(z - this.eye.z) > metres) return false;
    return (x - this.eye.x) * (x - this.eye.x) + (y - this.eye.y) * (y - this.eye.y) <= metres * Math.abs(metres);
  }

  private isInView(x: number, y: number, z: number): boolean {
    if (!this.isWithin(x, y, z, this.range)) return false;
    if (this.coneCosine <= -1 || this.isWithin(x, y, z, CLOSE_METRES)) return true;
    const dx = x - this.eye.x;
    const dy = y - this.eye.y;
    return dx * this.aheadX + dy * this.aheadY >= this.coneCosine * Math.sqrt(dx * dx + dy * dy);
  }

  /** Small enough to be inlined, so that its fractions are not boxed. */
  private aimAt(surface: number, x: number, y: number, z: number): Place {
    const { sought } = this;
    sought.surface = surface;
    sought.x = x;
    sought.y = y;
    sought.z = z;
    return sought;
  }

  private hasLineTo(sought: Place, target: Entity): boolean {
    const shadow = this.shadows.at(sought);
    if (shadow === Shadow.Blocked) return false;
    if (shadow === Shadow.Clear && (this.isCrouching[target] | this.isCrouching[this.body]) === 0) return true;
    return this.rays.canSee(this.eye, sought, target, this.body);
  }

  private seesSideOfFixture(fixture: Entity): boolean {
    const { occlusion } = this.surfaces.all[this.transforms.surface[fixture]] ?? {};
    if (!occlusion || this.transforms.areSeparated(this.body, fixture)) return false;
    return occlusion.seesFixture(fixture, this.eye, (side) => this.hasLineTo(side, fixture));
  }
}
