import { DEGREE, type Entity, gap, type Place, wrapAngle } from "@populace/core";
import { degreesFrom, type Pair, PLAYER, SECOND_PLAYER, type Stage } from "../stage.js";
import { isFighter, type Trick } from "../trick.js";

// The player never attacks, and makes itself a hard target, or no fair one.

const TAKING_TURNS_METRES = 6;
const STEP_METRES = 0.7;
const STEP_SECONDS = 1.2;

/** A trick in which the player lets a fight begin, and then runs a line that ought to end it. */
function endingTheFight(name: string, summary: string, words: (stage: Stage) => readonly string[]): Trick {
  return {
    name,
    summary,
    suits: isFighter,
    stage(stage) {
      const pair = stage.findOpenPair([3, 5]);
      if (!pair) return undefined;
      stage.addDuel(pair);
      stage.at(Math.min(stage.dice.between(2.5, 4), stage.seconds / 3), ...words(stage));
      return { seconds: 9 };
    },
  };
}

export const container: Trick = endingTheFight(
  "container",
  "A player climbs into a container in the middle of a fight.",
  () => ["set", PLAYER, "InContainer", "true"],
);

export const noTarget: Trick = endingTheFight(
  "noTarget",
  "A player is given NoTarget in the middle of a fight.",
  () => ["set", PLAYER, "NoTarget", "true"],
);

export const changeSides: Trick = endingTheFight(
  "changeSides",
  "A player joins the NPC's faction in the middle of a fight.",
  (stage) => ["faction", PLAYER, ...stage.friendlyFactions],
);

export const behindGlass: Trick = {
  name: "behindGlass",
  summary: "A player stands behind glass, where the NPC can see it.",
  suits: isFighter,
  stage(stage) {
    const { floor, level, dice } = stage;
    const { scene, glass } = level;
    const findBehind = (panes: readonly Entity[]): Pair | undefined => {
      const isBehind = ({ npc, player }: Pair): boolean =>
        floor.rays.canSee(npc, player) && !floor.hasClearShot(npc, player) && panes.includes(floor.rays.struck);
      const near = dice.shuffled(panes).slice(0, 10);
      const spots = near.flatMap((pane) => floor.spotsNear(scene.placeOf(pane), 4, stage.npc.radius));
      return panes.length > 0 ? stage.findPair([3, 7], isBehind, spots) : undefined;
    };
    // Glass that cannot be broken is the harder case.
    const pair = findBehind(glass.filter((pane) => !scene.vitals.has[pane])) ?? findBehind(glass);
    if (!pair) return undefined;
    stage.addDuel(pair);
    return {};
  },
};

export const takeTurns: Trick = {
  name: "takeTurns",
  summary: "Two players take turns to stand a little nearer to the NPC.",
  suits: (npc, player) => isFighter(npc) && npc.hasGun && player.speed > 0,
  stage(stage) {
    const { floor, level } = stage;
    const metres = [TAKING_TURNS_METRES + STEP_METRES, TAKING_TURNS_METRES + 2] as const;
    const otherPlace = ({ npc, player }: Pair): Place | undefined =>
      floor.spotsNear(npc, metres[1], level.player.radius).find((spot) => {
        const angle = Math.abs(wrapAngle((degreesFrom(npc, spot) - degreesFrom(npc, player)) * DEGREE));
        const isApart = angle > 25 * DEGREE && angle < 70 * DEGREE;
        return isApart && gap(npc, spot) >= metres[0] && floor.canWalkStraight(npc, spot, level.player.radius);
      });
    const pair = stage.findOpenPair(metres, (each) => otherPlace(each) !== undefined);
    const other = pair && otherPlace(pair);
    if (!pair || !other) return undefined;
    const { npc } = pair;
    stage.addNpc(npc, degreesFrom(npc, { x: (pair.player.x + other.x) / 2, y: (pair.player.y + other.y) / 2 }));
    const players = [pair.player, other].map((place, index) => {
      const out = { x: (place.x - npc.x) / gap(npc, place), y: (place.y - npc.y) / gap(npc, place) };
      const [name, start] = [[PLAYER, SECOND_PLAYER][index], TAKING_TURNS_METRES + index * STEP_METRES];
      stage.addPlayer(floor.surfaces.step(npc, out.x * start, out.y * start), "enemy", { name });
      return { name, out };
    });
    return {
      turn(controls) {
        const step = Math.floor(controls.time / STEP_SECONDS + 1e-6);
        for (const [index, { name, out }] of players.entries()) {
          const sign = (step + index) % 2 === 0 ? 1 : -1;
          controls.drive(name, { x: sign * out.x, y: sign * out.y }, STEP_METRES / STEP_SECONDS / level.player.speed);
        }
      },
    };
  },
};

export const largeBodies: Trick = {
  name: "largeBodies",
  summary: "The NPC and a player are both made large, so that their centres stay far apart.",
  finds: ["neverAttacks", "neverHits"],
  suits: (npc) => isFighter(npc) && npc.hasMeleeWeapon && !npc.hasGun && npc.speed > 0,
  stage(stage) {
    const { floor, dice } = stage;
    const [npcRadius, radius] = [dice.between(1.1, 1.4), dice.between(1, 1.2)].map((each) => Number(each.toFixed(1)));
    const pair = stage.findPair(
      [3, 5],
      ({ npc, player }) => floor.surfaces.fits(npc, npcRadius) && floor.canWalkStraight(npc, player, npcRadius),
    );
    if (!pair) return undefined;
    stage.addNpc(pair.npc, degreesFrom(pair.npc, pair.player), { radius: npcRadius });
    stage.addPlayer(pair.player, "enemy", { radius });
    return { seconds: 10 };
  },
};
