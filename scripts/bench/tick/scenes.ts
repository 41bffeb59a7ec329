import { FloorPlan } from "../harness/floor-plan.js";

/** A square level, and who is scattered over it. */
export interface Scene {
  readonly side: number;
  /** It has rooms, doors and tables, in place of pillars. */
  readonly isFurnished?: boolean;
  /** Counts by prototype. */
  readonly cast: Readonly<Record<string, number>>;
  /** Puts an observer in the middle of each quarter. */
  readonly observed?: boolean;
  /** Whether a websocket client mirrors all of it. */
  readonly watched: boolean;
  readonly fights: boolean;
}

export const wanderers: Scene = { side: 512, cast: { Wanderer: 2000 }, watched: false, fights: false };

const SLEEPERS = 100_000;

/** Those near the observers think in every tick, and the rest sleep. */
export const sleepers: Scene = {
  side: FloorPlan.sideFor(SLEEPERS),
  cast: { Drowsy: SLEEPERS },
  observed: true,
  watched: true,
  fights: false,
};

/** As many as are awake among `sleepers`, as closely packed, with no one else. */
export function awakeAlone(count: number): Scene {
  return { side: FloorPlan.sideFor(count), cast: { Wanderer: count }, watched: true, fights: false };
}

/** Some 35,000 doors and tables, and no one else. */
export const furniture: Scene = { side: 1024, isFurnished: true, cast: {}, watched: true, fights: false };

/** Four in five wander, and the rest are two factions that fight and respawn. */
export function battle(npcs: number): Scene {
  const faction = Math.round(npcs / 10);
  const cast = { Wanderer: npcs - 2 * faction, RedFighter: faction, BlueFighter: faction };
  return { side: FloorPlan.sideFor(npcs), cast, watched: true, fights: true };
}

/** The battle in rooms. Those who only wandered there are townsfolk, who look out for one outlaw in a thousand. */
export function furnished(npcs: number): Scene {
  const [faction, outlaws] = [Math.round(npcs / 10), Math.ceil(npcs / 1000)];
  const cast = {
    Townsman: npcs - 2 * faction - outlaws,
    Outlaw: outlaws,
    RedTraveller: faction,
    BlueTraveller: faction,
  };
  return { ...battle(npcs), cast, isFurnished: true };
}

export const SKIRMISHERS = 2000;

/** Two factions that fight and respawn, with 70 m² each: room for guns, cover and grenades. */
export function skirmish(kind: "Grunt" | "Fighter"): Scene {
  const cast = { [`Red${kind}`]: SKIRMISHERS / 2, [`Blue${kind}`]: SKIRMISHERS / 2 };
  return { side: FloorPlan.sideFor(10 * SKIRMISHERS), cast, watched: true, fights: true };
}
