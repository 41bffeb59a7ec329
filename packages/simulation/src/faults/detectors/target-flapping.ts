import { type Handle, NO_HANDLE } from "@populace/core";
import type { Detector } from "../detector.js";
import { since } from "../history.js";

const SWITCHES = 4;
const WINDOW_SECONDS = 8;
/** A target that has come this much nearer than the last one is a fair reason to switch. */
const NEARER_SHARE = 0.75;

/** An NPC must not keep switching between targets when it has no reason to leave either. */
export const targetFlapping: Detector = {
  runs: "onEvent",
  watch(npc, scene) {
    const { entity } = npc;
    const { world, transforms } = scene;
    let previous: Handle = NO_HANDLE;
    let switches: { time: number }[] = [];
    return () => {
      const attack = npc.newAttacks.findLast(({ target }) => target);
      if (!attack || attack.target === previous) return undefined;
      const [left, taken] = [world.resolve(previous), world.resolve(attack.target)];
      previous = attack.target;
      if (!scene.isFreeToAct(entity) || !scene.isLegalTarget(entity, left) || !scene.isLegalTarget(entity, taken))
        return undefined;
      const couldGoOn =
        attack.kind === "shot" ? scene.hasLineOfFire(entity, left) : scene.melee.canStrike(entity, left);
      const isNearer = transforms.distance(entity, taken) < NEARER_SHARE * transforms.distance(entity, left);
      const isRetaliation = since(npc.hits, world.time - 1).some(({ by }) => by === attack.target);
      if (!couldGoOn || isNearer || isRetaliation) return undefined;
      switches = [...since(switches, world.time - WINDOW_SECONDS), { time: world.time }];
      if (switches.length < SWITCHES) return undefined;
      const between = `between ${world.label(left)} and ${world.label(taken)}`;
      return { kind: "targetFlapping", message: `switched ${between} ${switches.length} times in ${WINDOW_SECONDS} s` };
    };
  },
};
