import { gap, separationOf } from "@populace/core";
import { Rooms } from "@populace/navigation";
import { degreesFrom, NPC, type Pair, PLAYER } from "../stage.js";
import { canBeShotAt, isFighter, type Trick } from "../trick.js";

// The player picks a place, stands there, and shoots.

const LONG_RANGE = { blackboard: { RangedRange: 50 } };

export const fromBehind: Trick = {
  name: "fromBehind",
  summary: "A player shoots the NPC from behind.",
  suits: canBeShotAt,
  stage(stage) {
    const pair = stage.findOpenPair([8.5, 14]) ?? stage.findOpenPair([4, 8.5]);
    if (!pair) return undefined;
    stage.addNpc(pair.npc, degreesFrom(pair.player, pair.npc));
    stage.addPlayer(pair.player, "enemy", LONG_RANGE);
    stage.openFire();
    return {};
  },
};

export const snipe: Trick = {
  name: "snipe",
  summary: "A player shoots the NPC from far away.",
  suits: (npc, player) => canBeShotAt(npc, player) && npc.speed > 0,
  stage(stage) {
    const isClear = ({ npc, player }: Pair): boolean => stage.floor.hasClearShot(player, npc);
    const pair = stage.findPair([24, 36], isClear) ?? stage.findPair([15, 24], isClear);
    if (!pair) return undefined;
    stage.addDuel(pair, LONG_RANGE);
    stage.openFire();
    return {};
  },
};

export const acrossGap: Trick = {
  name: "acrossGap",
  summary: "A player shoots the NPC across something that it cannot walk over.",
  suits: (npc, player) => canBeShotAt(npc, player) && npc.speed > 0,
  stage(stage) {
    const { floor, npc: actor } = stage;
    const isAcross = ({ npc, player }: Pair): boolean =>
      floor.hasClearShot(player, npc) && !floor.canWalkStraight(npc, player, 0.01);
    const isCutOff = (pair: Pair): boolean => isAcross(pair) && !floor.canReach(actor.body, pair.npc, pair.player, 2);
    const isLongWayRound = (pair: Pair): boolean =>
      isAcross(pair) && floor.walkingDistance(actor.body, pair.npc, pair.player) > 2 * gap(pair.npc, pair.player);
    const pair = stage.findPair([4, 10], isCutOff) ?? stage.findPair([3, 8], isLongWayRound);
    if (!pair) return undefined;
    stage.addDuel(pair, LONG_RANGE);
    stage.openFire();
    return {};
  },
};

export const doorway: Trick = {
  name: "doorway",
  summary: "A player stands in a doorway, and attacks the NPC from there.",
  suits: (npc) => isFighter(npc) && npc.speed > 0,
  stage(stage) {
    const { floor, dice, level } = stage;
    const exits = level.scene.world
      .use(Rooms)
      .all()
      .flatMap((room) => room.exits);
    for (const exit of dice.shuffled(exits)) {
      // No one can be spawned in a shut door, so the player walks into it.
      const player = exit.door ? exit.far : exit;
      if (separationOf(exit.near, exit.far) > exit.crossing + 1 || !floor.surfaces.isBare(player)) continue;
      const npc = dice
        .shuffled(floor.spotsNear(exit.near, 6, stage.npc.radius))
        .find((spot) => gap(spot, exit) > 3 && floor.canWalkStraight(exit.near, spot, 0.1) && stage.admitsNpc(spot));
      if (!npc) continue;
      stage.addDuel({ npc, player });
      if (exit.door) stage.at(0, "goto", PLAYER, ...stage.wordsFor(exit));
      stage.openFire();
      return {};
    }
    return undefined;
  },
};

export const tinyHits: Trick = {
  name: "tinyHits",
  summary: "A player stands by the NPC, and deals it a stream of tiny hits.",
  suits: (npc, player) => isFighter(npc) && (player.hasGun || player.hasMeleeWeapon),
  stage(stage) {
    const touching = stage.npc.radius + stage.level.player.radius;
    const pair = stage.findOpenPair(stage.npc.hasGun ? [3, 6] : [touching, touching + 0.8]);
    if (!pair) return undefined;
    stage.addDuel(pair);
    // A slow stream and a fast one interrupt an attack at different moments.
    stage.at(0, "weapon", PLAYER, 0.1, 2);
    stage.at(0, "attack", PLAYER, NPC);
    stage.at(stage.seconds / 2, "weapon", PLAYER, 0.1, Math.round(stage.dice.between(4, 8)));
    return {};
  },
};
