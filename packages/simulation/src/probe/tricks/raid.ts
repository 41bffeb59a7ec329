import { type Entity, NO_ENTITY } from "@populace/core";
import type { Controls } from "../play.js";
import { PLAYER } from "../stage.js";
import { isFighter, type Trick } from "../trick.js";

const SIGHT_METRES = 12;
const MOVE_SECONDS = 3;

/** The one trick that leaves the world as it is, with all its creatures and its script. */
export const raid: Trick = {
  name: "raid",
  summary: "A player roams the world as it is, and attacks the nearest enemy.",
  keepsWorld: true,
  suits: (npc) => npc.spawns.length > 0,
  stage(stage) {
    const { level, floor, dice, npc } = stage;
    const population = level.populationOn(stage.seed);
    const [home] = dice.shuffled(population.filter(({ proto }) => proto === npc.proto));
    const spots = dice.shuffled(floor.spotsOnFoot(level.player.body, level.placeOf(home), SIGHT_METRES));
    if (spots.length === 0) return undefined;
    const taken = new Set(population.map(({ name }) => name));
    const freeName = (wanted: string): string => (taken.has(wanted) ? freeName(`${wanted}_`) : wanted);
    const name = freeName(PLAYER);
    // The script must call NPCs by name, since their ids change when the scenario is cut down.
    const brains = level.content.brainIds();
    for (const [index, spawn] of population.entries()) {
      const isUnnamedNpc = spawn.name === undefined && brains.includes(spawn.proto);
      stage.spawn.push(isUnnamedNpc ? { ...spawn, name: freeName(`npc${index + 1}`) } : spawn);
    }
    stage.addPlayer(spots[0], isFighter(npc) ? "enemy" : "friend", { name });
    stage.weakenPlayer(name);
    for (const { time, run } of level.definition.script) stage.script.push({ time, run });
    for (let move = 1; move * MOVE_SECONDS < stage.seconds; move++) {
      stage.at(move * MOVE_SECONDS, "goto", name, ...stage.wordsFor(spots[move % spots.length]));
    }
    let target: Entity = NO_ENTITY;
    const turn = (controls: Controls): void => {
      const { scene } = controls;
      const player = controls.find(name);
      if (!scene.isAlive(player) || (scene.isAlive(target) && scene.hasLineOfFire(player, target))) return;
      const [nearest] = scene
        .bodiesNear(player, SIGHT_METRES)
        .filter((other) => scene.isHostile(other, player) && scene.hasLineOfFire(player, other))
        .sort((a, b) => scene.gapBetween(player, a) - scene.gapBetween(player, b));
      if (!nearest || nearest === target) return;
      target = nearest;
      controls.run("attack", name, scene.world.names[target] ?? scene.world.serial[target]);
    };
    return { turn };
  },
};
