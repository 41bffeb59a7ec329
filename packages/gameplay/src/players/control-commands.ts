import { saidEvent } from "@populace/behavior";
import { defineCommand, type Feature, field, inspecting } from "@populace/content";
import { CommandError, type Entity, Life, LOUD_RATE, Vitals } from "@populace/core";
import { Driving } from "@populace/steering";
import { Guns, MeleeWeapons } from "../combat/weapons.js";
import { bodyCommand, withPartyInSight } from "./body-command.js";
import { Controlled, controlSystem } from "./control.js";
import { OrderedAttacks, ordersSystem } from "./ordered-attacks.js";

const LONGEST_SPEECH = 200;

const drive = bodyCommand({
  name: "drive",
  summary: "Holds a direction. A vector shorter than 1 goes slower, and 0 0 stops",
  fields: { dx: field.number(), dy: field.number() },
  uses: { driving: Driving },
  rateLimit: false,
  run({ entity, dx, dy, controlled, driving }, world) {
    controlled.add(entity);
    driving.hold(entity, dx, dy);
    return { text: `${world.label(entity)} ${dx === 0 && dy === 0 ? "stands" : `heads along (${dx}, ${dy})`}` };
  },
});

const attack = bodyCommand({
  name: "attack",
  summary: "Attacks the target whenever it is in range and in sight, until it is dead",
  fields: { target: field.text() },
  uses: { attacks: OrderedAttacks, vitals: Vitals, guns: Guns, weapons: MeleeWeapons },
  rateLimit: false,
  forPlayer: withPartyInSight,
  run({ entity, target: word, controlled, attacks, vitals: { has, life }, guns, weapons }, world) {
    const target = controlled.otherParty(word);
    const [label, victim] = [world.label(entity), world.label(target)];
    if (target === entity) throw new CommandError(`${label} cannot attack itself`);
    if (!guns.loadedGunOf(entity) && !weapons.wieldedBy(entity))
      throw new CommandError(`${label} has no melee weapon, and no loaded gun`);
    if (!has[target] || life[target] === Life.Dead) throw new CommandError(`${victim} has no health to lose`);
    controlled.add(entity);
    attacks.add(entity);
    attacks.target[entity] = world.handle(target);
    const inRange = attacks.intentAgainst(entity, target) !== undefined;
    return {
      text: inRange ? `${label} attacks ${victim}` : `${label} will attack ${victim} once it is in range and in sight`,
      data: { target: world.serial[target], inRange },
    };
  },
});

const halt = bodyCommand({
  name: "halt",
  summary: "Stops moving and attacking",
  rateLimit: false,
  run({ entity, controlled }, world) {
    controlled.add(entity);
    controlled.halt(entity);
    return { text: `${world.label(entity)} halts` };
  },
});

const say = bodyCommand({
  name: "say",
  summary: "Speaks, as a `said` event",
  fields: { text: field.words() },
  run({ entity, text: words }, world) {
    const text = words.join(" ");
    if ([...text].length > LONGEST_SPEECH) throw new CommandError(`speech has at most ${LONGEST_SPEECH} characters`);
    world.events.emit(saidEvent, entity, { text, hidden: false });
    return { text: `${world.label(entity)} says: ${text}`, data: { text } };
  },
});

const possess = defineCommand({
  name: "possess",
  summary: "Takes over an NPC, whose brain stops until it is released",
  fields: { npc: field.text() },
  uses: { controlled: Controlled },
  role: "player",
  rateLimit: LOUD_RATE,
  whileDown: true,
  forPlayer: withPartyInSight,
  run({ npc: word, controlled }, { world }, { eid: entity }) {
    const master = controlled.ableBody(controlled.masterOf(entity) || entity);
    const npc = controlled.ableBody(controlled.otherParty(word));
    const label = world.label(npc);
    if (npc === master || controlled.isPlayer[npc]) throw new CommandError(`${label} is a player's body, not an NPC`);
    if (controlled.has[npc]) throw new CommandError(`${label} is already taken over`);
    controlled.takeOver(master, npc);
    return { text: `${world.label(master)} has taken over ${label}`, data: { id: world.serial[npc] } };
  },
});

const release = defineCommand({
  name: "release",
  summary: "Gives an NPC back to its brain, which starts on a fresh plan",
  uses: { controlled: Controlled },
  role: "player",
  rateLimit: false,
  whileDown: true,
  run({ controlled }, { world }, { eid: entity }) {
    const npc = controlled.puppetOf(entity) || entity;
    if (controlled.isPlayer[npc]) throw new CommandError(`${world.label(npc)} has taken over no one`);
    if (!controlled.has[npc]) throw new CommandError(`${world.label(npc)} is not taken over`);
    controlled.remove(npc);
    return { text: `${world.label(npc)} is released`, data: { id: world.serial[npc] } };
  },
});

/** What players, and admins and scripts in their place, do with a body. */
export const controlFeature: Feature = {
  name: "control",
  stores: [OrderedAttacks, Controlled],
  systems: [ordersSystem, controlSystem],
  commands: [drive, attack, halt, say, possess, release],
  inspect: inspecting(Controlled, (controlled, entity) => {
    const { world } = controlled;
    const id = (other: Entity): number | null => world.serial[other] || null;
    return {
      control: {
        player: controlled.isPlayer[entity] === 1,
        possesses: id(controlled.puppetOf(entity)),
        possessedBy: id(controlled.masterOf(entity)),
        attacks: id(world.resolve(controlled.attacks.target[entity])),
      },
    };
  }),
};
