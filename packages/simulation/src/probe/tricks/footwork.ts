import { cos, gap, type Place, type Point, separationOf, sin, TAU } from "@populace/core";
import { type Controls, TURN_SECONDS } from "../play.js";
import { NPC, type Pair, PLAYER, type Stage } from "../stage.js";
import { canBeShotAt, isFighter, type Trick } from "../trick.js";

// The player keeps moving.

const STILL: Point = { x: 0, y: 0 };
const DIRECTIONS: readonly Point[] = Array.from({ length: 16 }, (_, index) => ({
  x: cos((index * TAU) / 16),
  y: sin((index * TAU) / 16),
}));
const KITING_METRES = 5;

/** Whether the player could go so many metres that way. */
function isOpen(controls: Controls, { x, y }: Point, metres: number): boolean {
  const { floor, bodies } = controls.scene;
  const from = controls.placeOf(PLAYER);
  return floor.canWalkBy(from, x * metres, y * metres, 0.9 * bodies.radius[controls.find(PLAYER)]);
}

/** A unit vector from the NPC to the player. */
function outwards(controls: Controls): Point {
  const [npc, player] = [controls.placeOf(NPC), controls.placeOf(PLAYER)];
  const distance = gap(npc, player) || 1;
  return { x: (player.x - npc.x) / distance, y: (player.y - npc.y) / distance };
}

function distanceToNpc(controls: Controls): number {
  return separationOf(controls.placeOf(NPC), controls.placeOf(PLAYER));
}

/** Gives the function that moves the player away from the NPC. It keeps its direction for as long as that will do. */
function retreat(): (controls: Controls, throttle?: number) => void {
  let heading: Point | undefined;
  return (controls, throttle) => {
    const out = outwards(controls);
    const away = ({ x, y }: Point): number => x * out.x + y * out.y;
    if (!heading || away(heading) < 0 || !isOpen(controls, heading, 1)) {
      const ranked = DIRECTIONS.toSorted((a, b) => away(b) - away(a));
      heading = ranked.find((each) => isOpen(controls, each, 3)) ?? ranked.find((each) => isOpen(controls, each, 1));
    }
    controls.drive(PLAYER, heading ?? STILL, throttle);
  };
}

/** Whether the floor goes on for so many metres behind the player. */
function hasRoomBehind({ floor, level }: Stage, { npc, player }: Pair, metres: number): boolean {
  const share = metres / gap(npc, player);
  return floor.canWalkBy(player, (player.x - npc.x) * share, (player.y - npc.y) * share, level.player.radius);
}

export const stroll: Trick = {
  name: "stroll",
  summary: "A player walks away from the NPC, more slowly than it can run.",
  suits: (npc, player) => isFighter(npc) && npc.hasMeleeWeapon && npc.speed > 0 && player.speed > 0,
  stage(stage) {
    const findWithRoom = (metres: number): Pair | undefined =>
      stage.findOpenPair([2, 3], (pair) => hasRoomBehind(stage, pair, metres));
    const pair = findWithRoom(12) ?? findWithRoom(5);
    if (!pair) return undefined;
    stage.addDuel(pair);
    const throttle = Math.min(1, (stage.dice.between(0.35, 0.55) * stage.npc.speed) / stage.level.player.speed);
    const walk = retreat();
    return { turn: (controls) => walk(controls, throttle) };
  },
};

export const kite: Trick = {
  name: "kite",
  summary: "A player shoots the NPC, and backs away whenever it comes near.",
  suits: (npc, player) => canBeShotAt(npc, player) && npc.speed > 0,
  stage(stage) {
    const pair = stage.findOpenPair([5, 8]);
    if (!pair) return undefined;
    stage.addDuel(pair);
    stage.openFire();
    const run = retreat();
    return {
      turn: (controls) => (distanceToNpc(controls) < KITING_METRES ? run(controls) : controls.drive(PLAYER, STILL)),
    };
  },
};

export const circle: Trick = {
  name: "circle",
  summary: "A player runs in circles round the NPC.",
  suits: isFighter,
  stage(stage) {
    const { floor, npc, level } = stage;
    // A tight circle outruns the NPC's turning, and a wide one tests how it leads its shots.
    const isWide = npc.hasGun && stage.dice.chance(0.5);
    const radius =
      npc.radius + level.player.radius + (isWide ? stage.dice.between(1.5, 3.5) : stage.dice.between(0.4, 0.9));
    const hasRoom = (pair: Pair): boolean => floor.surfaces.fits(pair.npc, radius + level.player.radius);
    const metres = [radius - 0.5, radius + 1] as const;
    const pair = stage.findOpenPair(metres, hasRoom) ?? stage.findOpenPair(metres);
    if (!pair) return undefined;
    stage.addDuel(pair);
    let side = stage.dice.chance(0.5) ? 1 : -1;
    const turn = (controls: Controls): void => {
      const out = outwards(controls);
      if (!isOpen(controls, { x: -side * out.y, y: side * out.x }, 0.7)) side = -side;
      // It must lean inwards even at the right distance, since it goes straight until the next turn.
      const lean = (level.player.speed * TURN_SECONDS) / (2 * radius) + (distanceToNpc(controls) - radius) / 2;
      controls.drive(PLAYER, { x: -side * out.y - lean * out.x, y: side * out.x - lean * out.y });
    };
    return { turn };
  },
};

export const zigzag: Trick = {
  name: "zigzag",
  summary: "A player strafes from side to side in front of the NPC.",
  suits: (npc) => isFighter(npc) && npc.hasGun,
  stage(stage) {
    const hasRoom = ({ player }: Pair): boolean => stage.floor.surfaces.fits(player, 2);
    const pair = stage.findOpenPair([6, 9], hasRoom) ?? stage.findOpenPair([4, 9]);
    if (!pair) return undefined;
    stage.addDuel(pair);
    const turnsEachWay = Math.floor(stage.dice.between(1, 5));
    // It starts in the middle of a leg, and so stays round the place where it was put.
    let turns = Math.floor(turnsEachWay / 2);
    let across = STILL;
    const turn = (controls: Controls): void => {
      const side = Math.floor(turns / turnsEachWay) % 2 === 0 ? 1 : -1;
      const out = outwards(controls);
      if (turns++ % turnsEachWay === 0 || across === STILL) across = { x: -side * out.y, y: side * out.x };
      controls.drive(PLAYER, across);
    };
    return { turn };
  },
};

export const hitAndRun: Trick = {
  name: "hitAndRun",
  summary: "A player shoots the NPC, runs out of its sight, and comes back for more.",
  suits: canBeShotAt,
  stage(stage) {
    const { floor, level } = stage;
    const coverFrom = ({ npc, player }: Pair): Place | undefined =>
      floor.spotsOnFoot(level.player.body, player, 6).find((spot) => floor.isCover(spot, level.player.radius, npc));
    const pair = stage.findOpenPair([5, 9], (each) => coverFrom(each) !== undefined);
    const cover = pair && coverFrom(pair);
    if (!pair || !cover) return undefined;
    stage.addDuel(pair);
    stage.openFire();
    const legSeconds = stage.dice.between(1.5, 3);
    for (let leg = 1; leg * legSeconds < stage.seconds; leg++) {
      stage.at(leg * legSeconds, "goto", PLAYER, ...stage.wordsFor(leg % 2 === 1 ? cover : pair.player));
    }
    return {};
  },
};
