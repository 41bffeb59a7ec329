import { atan2, DEGREE, gap, type Place, type Point, type Point3, separationOf } from "@populace/core";
import { lineOf } from "../commands/command-line.js";
import type { Floor } from "../faults/floor.js";
import type { Dice } from "./dice.js";
import type { Actor, Level } from "./level.js";
import { coordinatesOf, type Line, type Spawn } from "./trial.js";

/** The names of the NPC under test, and of the players. */
export const NPC = "npc";
export const PLAYER = "player";
export const SECOND_PLAYER = "player2";

/** A search for two places tries this many for the NPC, and this many for the player with each. */
const NPC_TRIES = 150;
const PLAYER_TRIES = 40;
/** A player is given this much health for each second, so that it outlasts the trial. */
const HEALTH_PER_SECOND = 400;
/** A player's weapon is weakened until it takes at most this share of the NPC's health in the whole trial. */
const HEALTH_SHARE = 0.7;
const ATTACKS_PER_SECOND = 2;

export interface Pair {
  readonly npc: Place;
  readonly player: Place;
}

export function degreesFrom(from: Point, to: Point): number {
  return Math.round(atan2(to.y - from.y, to.x - from.x) / DEGREE);
}

/** Helps a trick to set up one trial: it finds places on the map, and collects the spawns and the first lines. */
export class Stage {
  readonly floor: Floor;
  readonly spawn: Spawn[] = [];
  readonly script: Line[] = [];

  constructor(
    readonly level: Level,
    readonly npc: Actor,
    readonly seed: number,
    readonly seconds: number,
    readonly dice: Dice,
  ) {
    this.floor = level.scene.floor;
  }

  /** Whether the NPC could be found there: it fits, and can get there from where the world spawns it. */
  admitsNpc(spot: Place): boolean {
    const { npc, level, floor } = this;
    if (!floor.surfaces.fits(spot, npc.radius)) return false;
    const isReached = (home: Place): boolean =>
      npc.speed > 0 ? floor.canReach(npc.body, home, spot, 0.5) : separationOf(home, spot) === 0;
    return npc.spawns.length === 0 || npc.spawns.some((spawn) => isReached(level.placeOf(spawn)));
  }

  /** Places for the NPC and a player, so many metres apart, that pass the test. */
  findPair(
    [least, most]: readonly [number, number],
    test: (pair: Pair) => boolean,
    spots: readonly Place[] = this.level.spots,
  ): Pair | undefined {
    const { dice, level, floor } = this;
    const homes = dice
      .shuffled(this.npc.spawns)
      .slice(0, NPC_TRIES)
      .map((spawn) => level.placeOf(spawn));
    const isFixed = this.npc.speed === 0 && homes.length > 0;
    const others = isFixed ? [] : dice.shuffled(spots).slice(0, NPC_TRIES);
    for (const npc of dice.chance(0.5) ? [...homes, ...others] : [...others, ...homes]) {
      if (!this.admitsNpc(npc)) continue;
      const around = floor.spotsNear(npc, most, level.player.radius).filter((spot) => gap(npc, spot) >= least);
      const tried = dice.shuffled(around).slice(0, isFixed ? undefined : PLAYER_TRIES);
      const player = tried.find((spot) => test({ npc, player: spot }));
      if (player) return { npc, player };
    }
    return undefined;
  }

  /** As `findPair`, with nothing but bare floor between the two. */
  findOpenPair(metres: readonly [number, number], test: (pair: Pair) => boolean = () => true): Pair | undefined {
    const { radius } = this.npc;
    return this.findPair(metres, (pair) => this.floor.canWalkStraight(pair.npc, pair.player, radius) && test(pair));
  }

  /** The first one that is added is the NPC under test, and has the name `NPC`. */
  addNpc(at: Point3, facing: number, changes: Partial<Spawn> = {}): void {
    const { proto, spawns } = this.npc;
    const { speed, radius, blackboard } = spawns[0] ?? {};
    const name = this.spawn.some((spawn) => spawn.name === NPC) ? undefined : NPC;
    const merged = { ...blackboard, ...changes.blackboard };
    this.spawn.push({
      proto,
      name,
      at: coordinatesOf(at, this.level.scene.world),
      facing,
      speed,
      radius,
      ...changes,
      blackboard: merged,
    });
  }

  /** Adds a player, and changes its faction if it is not already the NPC's enemy, or friend. */
  addPlayer(at: Point3, side: "enemy" | "friend", changes: Partial<Spawn> = {}): void {
    const { player, scene } = this.level;
    const { name = PLAYER } = changes;
    this.spawn.push({ proto: player.proto, name, at: coordinatesOf(at, this.level.scene.world), ...changes });
    this.setUp("halt", name);
    this.setUp("maxhealth", name, Math.ceil(Math.max(player.health, HEALTH_PER_SECOND * this.seconds)));
    const { body } = this.npc;
    if (side === "enemy" ? scene.isHostile(body, player.body) : !scene.areEnemies(body, player.body)) return;
    this.setUp("faction", name, ...(side === "enemy" ? this.npc.enemies.slice(0, 1) : this.friendlyFactions));
  }

  /** Puts the NPC and an enemy player at these places, face to face. */
  addDuel({ npc, player }: Pair, playerChanges: Partial<Spawn> = {}): void {
    this.addNpc(npc, degreesFrom(npc, player));
    this.addPlayer(player, "enemy", playerChanges);
  }

  /** Factions that make a player the NPC's friend. */
  get friendlyFactions(): string[] {
    return this.npc.factions.filter((id) => !this.npc.enemies.includes(id));
  }

  /** Weakens the player's weapon, so that the NPC lives long enough to show what it does. */
  weakenPlayer(name = PLAYER): void {
    const damage = (HEALTH_SHARE * this.npc.health) / (ATTACKS_PER_SECOND * this.seconds);
    this.setUp("weapon", name, Number(damage.toPrecision(2)), ATTACKS_PER_SECOND);
  }

  /** Has the player attack the NPC from the start, with a weakened weapon. */
  openFire(): void {
    this.weakenPlayer();
    this.at(0, "attack", PLAYER, NPC);
  }

  /** A point as the words of a command. */
  wordsFor(point: Point3, digits = 2): string[] {
    const parts = this.floor.surfaces.overlaps.tupleOf(point) as number[];
    return parts.map((part) => part.toFixed(digits));
  }

  /** Adds a line to the script. */
  at(time: number, ...words: readonly (string | number)[]): void {
    this.script.push({ time: Number(time.toFixed(2)), run: lineOf(words.map(String)) });
  }

  private setUp(...words: readonly (string | number)[]): void {
    this.script.push({ time: 0, run: lineOf(words.map(String)), isSetUp: true });
  }
}
