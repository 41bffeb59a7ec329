import { saidEvent } from "@populace/behavior";
import type { Feature } from "@populace/content";
import {
  type Arguments,
  asGiven,
  Bodies,
  type Command,
  CommandError,
  defineSystem,
  type Entity,
  Life,
  Transforms,
  type Visibility,
  Vitals,
  type World,
} from "@populace/core";
import { Driving } from "@populace/steering";
import { Controlled } from "./control.js";
import { OrderedAttacks } from "./ordered-attacks.js";

const LONGEST_SPEECH = 200;

/** Text from a stranger, without the characters that command a terminal, start a line or reorder their neighbours. */
export function defused(text: string): string {
  return text.replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, "\ufffd");
}

export function ableBody(world: World, entity: Entity): Entity {
  const { life } = world.use(Vitals);
  if (!world.use(Bodies).has[entity]) throw new CommandError(`${world.label(entity)} has no body`);
  if (life[entity] > Life.Alive)
    throw new CommandError(`${world.label(entity)} is ${life[entity] === Life.Dead ? "dead" : "critical"}`);
  return entity;
}

/** It suggests no other name: that goes through every name in the world, and players may ask many times a second. */
export function otherParty({ words }: Arguments, world: World): Entity {
  const entity = world.find(words[1]);
  if (!world.use(Transforms).has[entity]) throw new CommandError(`nothing on the map is called "${words[1]}"`);
  return entity;
}

/** The `forPlayer` of a command whose second word is the other party. */
export function withPartyInSight({ words }: Arguments, visibility: Visibility): readonly string[] {
  visibility.find(words[1]);
  return words;
}

const drive: Command = {
  name: "drive",
  parameters: "ENTITY DX DY",
  summary: "Holds a direction. A vector shorter than 1 goes slower, and 0 0 stops",
  changesWorld: true,
  role: "player",
  forPlayer: asGiven,
  run(args, { world }) {
    const [entity, dx, dy] = [ableBody(world, args.entity(0)), args.number(1), args.number(2)];
    world.use(Controlled).add(entity);
    world.use(Driving).hold(entity, dx, dy);
    const doing = dx === 0 && dy === 0 ? "stands" : `heads along (${dx}, ${dy})`;
    return { text: `${world.label(entity)} ${doing}`, data: { id: world.serial[entity] } };
  },
};

const attack: Command = {
  name: "attack",
  parameters: "ENTITY TARGET",
  summary: "Attacks the target whenever it is in range and in sight, until it is dead",
  changesWorld: true,
  role: "player",
  forPlayer: withPartyInSight,
  run(args, { world }) {
    const [entity, target] = [ableBody(world, args.entity(0)), otherParty(args, world)];
    const [label, victim] = [world.label(entity), world.label(target)];
    const attacks = world.use(OrderedAttacks);
    const { has, life } = world.use(Vitals);
    if (target === entity) throw new CommandError(`${label} cannot attack itself`);
    if (!attacks.isArmed(entity)) throw new CommandError(`${label} has no melee weapon, and no loaded gun`);
    if (!has[target] || life[target] === Life.Dead) throw new CommandError(`${victim} has no health to lose`);
    world.use(Controlled).add(entity);
    attacks.add(entity);
    attacks.target[entity] = world.handle(target);
    const inRange = attacks.meansAgainst(entity, target) !== undefined;
    return {
      text: inRange ? `${label} attacks ${victim}` : `${label} will attack ${victim} once it is in range and in sight`,
      data: { id: world.serial[entity], target: world.serial[target], inRange },
    };
  },
};

const halt: Command = {
  name: "halt",
  parameters: "ENTITY",
  summary: "Stops moving and attacking",
  changesWorld: true,
  role: "player",
  forPlayer: asGiven,
  run(args, { world }) {
    const entity = ableBody(world, args.entity(0));
    world.use(Controlled).add(entity);
    world.use(Controlled).halt(entity);
    return { text: `${world.label(entity)} halts`, data: { id: world.serial[entity] } };
  },
};

const say: Command = {
  name: "say",
  parameters: "ENTITY TEXT…",
  summary: "Speaks, as a `said` event",
  changesWorld: true,
  role: "player",
  forPlayer: asGiven,
  run(args, { world }) {
    const entity = ableBody(world, args.entity(0));
    const text = defused(args.words.slice(1).join(" "));
    if ([...text].length > LONGEST_SPEECH) throw new CommandError(`speech has at most ${LONGEST_SPEECH} characters`);
    world.events.emit(saidEvent, entity, { text, hidden: false });
    return { text: `${world.label(entity)} says: ${text}`, data: { id: world.serial[entity], text } };
  },
};

const possess: Command = {
  name: "possess",
  parameters: "ENTITY NPC",
  summary: "Takes over an NPC, whose brain stops until it is released",
  changesWorld: true,
  role: "player",
  forPlayer: withPartyInSight,
  run(args, { world }) {
    const controlled = world.use(Controlled);
    const entity = args.entity(0);
    const master = ableBody(world, controlled.masterOf(entity) || entity);
    const npc = ableBody(world, otherParty(args, world));
    const label = world.label(npc);
    if (npc === master || controlled.isPlayer[npc]) throw new CommandError(`${label} is a player's body, not an NPC`);
    if (controlled.has[npc]) throw new CommandError(`${label} is already taken over`);
    controlled.takeOver(master, npc);
    return { text: `${world.label(master)} has taken over ${label}`, data: { id: world.serial[npc] } };
  },
};

const release: Command = {
  name: "release",
  parameters: "ENTITY",
  summary: "Gives an NPC back to its brain, which starts on a fresh plan",
  changesWorld: true,
  role: "player",
  forPlayer: asGiven,
  run(args, { world }) {
    const controlled = world.use(Controlled);
    const entity = args.entity(0);
    const npc = controlled.puppetOf(entity) || entity;
    if (controlled.isPlayer[npc]) throw new CommandError(`${world.label(npc)} has taken over no one`);
    if (!controlled.has[npc]) throw new CommandError(`${world.label(npc)} is not taken over`);
    controlled.remove(npc);
    return { text: `${world.label(npc)} is released`, data: { id: world.serial[npc] } };
  },
};

/** What players, and admins and scripts in their place, do with a body. */
export const controlFeature: Feature = {
  name: "control",
  stores: [OrderedAttacks, Controlled],
  systems: [
    // After the bodies have moved, and before the rules take up the intents.
    defineSystem({
      name: "orders",
      phase: "movement",
      writes: { orderedAttacks: OrderedAttacks },
      update: ({ orderedAttacks }) => orderedAttacks.run(),
    }),
    defineSystem({
      name: "control",
      phase: "rules",
      writes: { controlled: Controlled },
      update: ({ controlled }) => controlled.run(),
    }),
  ],
  commands: [drive, attack, halt, say, possess, release],
  inspect(world, entity) {
    const controlled = world.use(Controlled);
    if (!controlled.has[entity]) return undefined;
    const id = (other: Entity): number | null => world.serial[other] || null;
    return {
      control: {
        player: controlled.isPlayer[entity] === 1,
        possesses: id(controlled.puppetOf(entity)),
        possessedBy: id(controlled.masterOf(entity)),
        attacks: id(world.resolve(world.use(OrderedAttacks).target[entity])),
      },
    };
  },
};
