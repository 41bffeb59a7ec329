import { gap, type Place } from "@populace/core";
import { degreesFrom, NPC, type Pair, PLAYER } from "../stage.js";
import { isFighter, type Trick } from "../trick.js";

const SQUADMATES = 2;

export const grenade: Trick = {
  name: "grenade",
  summary: "A player tosses a grenade at the NPC's feet.",
  suits: (npc) => npc.speed > 0 && npc.health > 0,
  stage(stage) {
    const item = stage.level.grenade;
    const pair = item && stage.findOpenPair([4.5, 7]);
    if (!item || !pair) return undefined;
    stage.addNpc(pair.npc, degreesFrom(pair.npc, pair.player));
    // An NPC that is busy with an enemy and one that is at ease go wrong in different ways.
    stage.addPlayer(pair.player, isFighter(stage.npc) && stage.dice.chance(0.5) ? "enemy" : "friend");
    return {
      seconds: 7,
      turn(controls) {
        if (!controls.isAt(0.4) && !controls.isAt(3.6)) return;
        controls.run("give", PLAYER, item);
        controls.run("toss", PLAYER, item, ...stage.wordsFor(controls.placeOf(NPC), 1));
      },
    };
  },
};

export const duck: Trick = {
  name: "duck",
  summary: "A player is seen by a squad that has grenades, and ducks behind cover.",
  suits: (npc) => isFighter(npc) && npc.hasGrenades && npc.speed > 0,
  stage(stage) {
    const { floor, level, dice } = stage;
    const coverFrom = ({ npc, player }: Pair): Place | undefined =>
      floor
        .spotsOnFoot(level.player.body, player, 6)
        .find((spot) => gap(spot, player) >= 2 && floor.isCover(spot, 1, npc));
    const pair = stage.findOpenPair([10, 17], (each) => coverFrom(each) !== undefined);
    const cover = pair && coverFrom(pair);
    if (!pair || !cover) return undefined;
    stage.addDuel(pair);
    const beside = floor.spotsOnFoot(stage.npc.body, pair.npc, 4).filter((spot) => gap(spot, pair.npc) > 1.5);
    for (const spot of dice.shuffled(beside).slice(0, SQUADMATES)) stage.addNpc(spot, degreesFrom(spot, pair.player));
    stage.at(dice.between(0.8, 2), "goto", PLAYER, ...stage.wordsFor(cover));
    return {};
  },
};
