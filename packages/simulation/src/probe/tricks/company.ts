import { Keys } from "@populace/behavior";
import { gap, type Place } from "@populace/core";
import { play } from "../play.js";
import { degreesFrom, PLAYER, SECOND_PLAYER, Stage } from "../stage.js";
import { isFighter, type Trick } from "../trick.js";

// Bodies get in each other's way.

const FOLLOWING = { blackboard: { FollowTarget: PLAYER } };
const PACK_SIZE = 6;
const DETOUR_STEPS = 20;

export const deadEnd: Trick = {
  name: "deadEnd",
  summary: "A player walks out of a dead end or a corridor, into a friendly NPC.",
  suits: (npc, player) => npc.speed > 0 && player.speed > 0,
  stage(stage) {
    const passage = stage.dice
      .shuffled(stage.level.passages)
      .sort((a, b) => +(a.before !== undefined) - +(b.before !== undefined))
      .find(({ spots }) => spots.length >= 3 && stage.admitsNpc(spots[1]));
    if (!passage) return undefined;
    const { spots, direction } = passage;
    stage.addNpc(spots[1], degreesFrom(spots[1], spots[0]), FOLLOWING);
    stage.addPlayer(spots[0], "friend");
    stage.at(0, "drive", PLAYER, direction.x.toFixed(2), direction.y.toFixed(2));
    return { seconds: 8 };
  },
};

export const headOn: Trick = {
  name: "headOn",
  summary: "Two players walk at each other along a corridor.",
  needsNoNpc: true,
  suits: (_, player) => player.speed > 0,
  stage(stage) {
    const passage = stage.dice.shuffled(stage.level.passages).find(({ spots }) => spots.length >= 3);
    if (!passage) return undefined;
    const { spots, direction } = passage;
    stage.addPlayer(spots[0], "friend");
    stage.addPlayer(spots[spots.length - 1], "friend", { name: SECOND_PLAYER });
    stage.at(0, "drive", PLAYER, direction.x.toFixed(2), direction.y.toFixed(2));
    stage.at(0, "drive", SECOND_PLAYER, (-direction.x).toFixed(2), (-direction.y).toFixed(2));
    return { seconds: 8 };
  },
};

export const behindWall: Trick = {
  name: "behindWall",
  summary: "A player whom the NPC follows stands near it, but on the other side of a wall.",
  suits: (npc) => npc.speed > 0,
  stage(stage) {
    const { floor, npc: actor } = stage;
    const range = stage.level.scene.blackboardOf(actor.body).number(Keys.FollowRange);
    if (!isFollower(stage, range)) return undefined;
    const pair = stage.findPair([2, Math.min(range, 4)], ({ npc, player }) => {
      const metres = floor.hasClearShot(npc, player) ? 0 : floor.walkingDistance(actor.body, npc, player);
      return metres > range + 6 && metres < Infinity;
    });
    if (!pair) return undefined;
    stage.addNpc(pair.npc, 0, FOLLOWING);
    stage.addPlayer(pair.player, "friend");
    return { seconds: 10 };
  },
};

/** Whether the NPC heeds `FollowTarget` at all. Two short runs, with the key and without it, must end differently. */
function isFollower(stage: Stage, range: number): boolean {
  const { level, npc, seed, seconds, dice } = stage;
  const pair = stage.findPair([range + 1, range + 6], (each) =>
    stage.floor.canReach(npc.body, each.npc, each.player, 1),
  );
  if (!pair) return false;
  const [led, alone] = [FOLLOWING, {}].map((changes) => {
    const control = new Stage(level, npc, seed, seconds, dice);
    control.addNpc(pair.npc, 0, changes);
    control.addPlayer(pair.player, "friend");
    const spawn = [...control.spawn, ...level.props];
    return play(level, { ...level.definition, seed, seconds: 2, spawn, script: control.script }).visited;
  });
  return led.some((place, index) => !alone[index] || gap(place, alone[index]) > 0);
}

export const holdPassage: Trick = {
  name: "holdPassage",
  summary: "A player holds the end of a passage against a pack, which has another way round.",
  suits: (npc) => isFighter(npc) && npc.hasMeleeWeapon && !npc.hasGun && npc.speed > 0,
  stage(stage) {
    const { floor, npc, dice, level } = stage;
    // A pack can reach through a mere gap in a wall, so longer passages come first.
    const passages = dice.shuffled(level.passages).sort((a, b) => +(b.spots.length > 1) - +(a.spots.length > 1));
    for (const { spots, direction, before } of passages) {
      const [player] = spots;
      if (!before || spots.length > 4 || !stage.admitsNpc(player)) continue;
      const isInFront = ({ x, y }: Place): boolean => (x - player.x) * direction.x + (y - player.y) * direction.y > 1.5;
      // Those that can see the player come first, so that the pack attacks whatever its senses.
      const pack = floor
        .spotsOnFoot(npc.body, player, spots.length + 5)
        .filter(isInFront)
        .sort((a, b) => +floor.hasClearShot(b, player) - +floor.hasClearShot(a, player))
        .slice(0, PACK_SIZE);
      const isOpen = (spot: Place): boolean => gap(spot, player) > 0.5;
      const isBehindPlayer = (spot: Place): boolean => gap(spot, before) < 0.5;
      if (pack.length < PACK_SIZE || !floor.hasWay(pack[0], npc.radius, DETOUR_STEPS, isOpen, isBehindPlayer)) continue;
      for (const spot of pack) stage.addNpc(spot, degreesFrom(spot, player));
      stage.addPlayer(player, "enemy", { speed: 0 });
      return {};
    }
    return undefined;
  },
};
