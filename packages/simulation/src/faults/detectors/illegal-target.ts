import { type Entity, NO_ENTITY } from "@populace/core";
import { type Detector, rounded } from "../detector.js";
import { since } from "../history.js";

/** An attack that was already under way may still be finished. */
const GRACE_SECONDS = 1.5;

/** An NPC must leave alone whoever is in a container, has `NoTarget`, or has stopped being its enemy. */
export const illegalTarget: Detector = {
  runs: "onLook",
  watch(npc, scene) {
    const { entity } = npc;
    const { world } = scene;
    let target: Entity = NO_ENTITY;
    let wasHostile = false;
    let legalAt = 0;
    let lookedAt = 0;
    return () => {
      const attacks = since(npc.attacks, lookedAt + world.dt);
      lookedAt = world.time;
      if (npc.lastTarget !== target) [target, wasHostile, legalAt] = [npc.lastTarget, false, world.time];
      if (!scene.isAlive(target)) return undefined;
      const isHostile = scene.isHostile(entity, target);
      wasHostile ||= isHostile;
      // A brain may pick targets that were never its enemies, as a hunter picks game.
      const protection = scene.protectionOf(target);
      if (!protection && (isHostile || !wasHostile)) legalAt = world.time;
      const late = attacks.findLast(({ time, kind }) => kind !== "throw" && time > legalAt + GRACE_SECONDS);
      if (!late || !scene.isFreeToAct(entity)) return undefined;
      // A shot at a place may be meant for someone else.
      if (!late.target && scene.bodiesNear(entity, 50).some((other) => scene.isLegalTarget(entity, other)))
        return undefined;
      const cause = protection ? `had had ${protection} set` : "had not been its enemy";
      const message = `attacked ${world.label(target)}, who ${cause} for ${rounded(late.time - legalAt)} s`;
      return { kind: "illegalTarget", message };
    };
  },
};
