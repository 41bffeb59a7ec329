import { Attention, type Entity, Observers, SpatialIndex, Store, Transforms } from "@populace/core";
import { Senses, Sound, Sounds } from "@populace/perception";

/** For a gun whose loudness depends on who fires it. */
export const USUAL_LOUDNESS = -1;

const NPC_GUN_METRES = 12;
const PLAYER_GUN_METRES = 19;
const BRIEF_SECONDS = 0.3;
const CARCASS_METRES = 12;
const CARCASS_SECONDS = 30;

/** The sounds and scents that the rules give off. */
export class Noises extends Store {
  private readonly sounds = this.writes(Sounds);
  private readonly transforms = this.reads(Transforms);
  private readonly observers = this.reads(Observers);
  private readonly senses = this.reads(Senses);
  private readonly attention = this.reads(Attention);
  private readonly spatialIndex = this.writes(SpatialIndex);

  gunfire(shooter: Entity, loudness: number): void {
    const usual = this.observers.has[shooter] ? PLAYER_GUN_METRES : NPC_GUN_METRES;
    this.make(Sound.Combat, shooter, loudness === USUAL_LOUDNESS ? usual : loudness, BRIEF_SECONDS, shooter);
  }

  /**
   * The sound of something opened, pried or broken, which whoever did it ignores. In a world with no `Senses` only players
   * are told of it: it would only wake sleepers, every time that one of them used a door.
   */
  clatter(fixture: Entity, metres: number, by: Entity): void {
    if (this.senses.count > 0) this.make(Sound.World, fixture, metres, BRIEF_SECONDS, by);
    else if (metres > 0) this.sounds.announce(Sound.World, this.transforms.placeOf(fixture), metres, by);
  }

  carcass(corpse: Entity): void {
    this.make(Sound.Carcass, corpse, CARCASS_METRES, CARCASS_SECONDS, corpse);
  }

  /** Call before making a sound from a command. It wakes sleepers through the spatial index, which is stale between ticks. */
  prepareBetweenTicks(): void {
    if (this.attention.count > 0) this.spatialIndex.rebuild();
  }

  private make(kind: number, at: Entity, metres: number, seconds: number, source: Entity): void {
    if (metres > 0 && this.transforms.has[at])
      this.sounds.make(kind, this.transforms.placeOf(at), metres, seconds, source);
  }
}
