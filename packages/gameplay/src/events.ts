import { field } from "@populace/content";
import { defineEvent } from "@populace/core";

const by = field.entity({ nullable: true });
const target = field.entity();
const amount = field.number();
const toWitnessesAndHost = { players: "witnesses", hosts: "byDefault" } as const;

export const shotEvent = defineEvent({
  name: "shot",
  summary: "It fires, with no `target` if at a place",
  fields: { target: field.entity({ nullable: true }) },
  ...toWitnessesAndHost,
});
export const missedEvent = defineEvent({
  name: "missed",
  summary: "Its blow misses",
  fields: { target },
  ...toWitnessesAndHost,
});
export const evadedEvent = defineEvent({
  name: "evaded",
  summary:
    "Its brain stops while it runs `from` a `grenade`, an `attacker` that it cannot answer, or `ground` that it keeps off",
  fields: { from: field.choice(["grenade", "attacker", "ground"]) },
  players: "witnesses",
});
export const hitEvent = defineEvent({
  name: "hit",
  summary: "It is hit, and the game, which owns its damage, is to say what comes of that",
  fields: { amount, by },
  players: "witnesses",
  hosts: "always",
});
export const damagedEvent = defineEvent({
  name: "damaged",
  summary: "It is hurt",
  fields: { amount, health: field.number(), by },
  ...toWitnessesAndHost,
});
export const criticalEvent = defineEvent({
  name: "critical",
  summary: "It goes down",
  fields: { by },
  ...toWitnessesAndHost,
});
export const diedEvent = defineEvent({
  name: "died",
  summary: "It dies",
  fields: { by },
  ...toWitnessesAndHost,
});
export const destroyedEvent = defineEvent({
  name: "destroyed",
  summary: "It is anchored, and breaks",
  fields: { by },
  ...toWitnessesAndHost,
});
export const healedEvent = defineEvent({
  name: "healed",
  summary: "It regains health",
  fields: { amount, health: field.number(), by },
  ...toWitnessesAndHost,
});
export const revivedEvent = defineEvent({
  name: "revived",
  summary: "It gets up",
  fields: { by },
  ...toWitnessesAndHost,
});
export const threwEvent = defineEvent({
  name: "threw",
  summary: "It throws a grenade, or tosses an `item`, at that point; or drops a grenade",
  fields: {
    x: field.number(),
    y: field.number(),
    z: field.number({ optional: true }),
    item: field.text({ optional: true }),
  },
  players: "witnesses",
});
export const explodedEvent = defineEvent({
  name: "exploded",
  summary: "A grenade bursts there",
  fields: { x: field.number(), y: field.number(), z: field.number({ optional: true }), radius: field.number(), by },
  players: "witnesses",
});
export const landedEvent = defineEvent({
  name: "landed",
  summary: "It is no longer `Airborne`, or was thrown and has come to rest",
  players: "witnesses",
});
export const priedEvent = defineEvent({
  name: "pried",
  summary: "It has pried a door",
  fields: { target },
  ...toWitnessesAndHost,
});
export const climbedEvent = defineEvent({
  name: "climbed",
  summary: "It has got on a table",
  fields: { target },
  players: "witnesses",
});
export const openedEvent = defineEvent({
  name: "opened",
  summary: "A door opens",
  fields: { by },
  ...toWitnessesAndHost,
});
export const shutEvent = defineEvent({
  name: "shut",
  summary: "A door shuts",
  ...toWitnessesAndHost,
});
export const lockedEvent = defineEvent({
  name: "locked",
  summary: "A door is locked",
  fields: { by },
  ...toWitnessesAndHost,
});
export const unlockedEvent = defineEvent({
  name: "unlocked",
  summary: "A door is unlocked",
  fields: { by },
  ...toWitnessesAndHost,
});
export const pickedUpEvent = defineEvent({
  name: "pickedUp",
  summary: "It takes an item",
  fields: { target },
  players: "witnesses",
});
export const equippedEvent = defineEvent({
  name: "equipped",
  summary: "It moves an item to its hand",
  fields: { target },
  players: "witnesses",
});
export const droppedEvent = defineEvent({
  name: "dropped",
  summary: "It lets an item go: `chosen`, `down` or `removed`",
  fields: { target, reason: field.text() },
  players: "witnesses",
});
export const loadedGunEvent = defineEvent({
  name: "loadedGun",
  summary: "It takes rounds from something, or with no `target` from its reserve",
  fields: { target: field.entity({ nullable: true }), amount },
  players: "witnesses",
  secret: ["target", "amount"],
});
export const searchedEvent = defineEvent({
  name: "searched",
  summary: "It searches a container, and gains so many coins",
  fields: { target, amount },
  players: "witnesses",
  secret: ["amount"],
});
export const tradedEvent = defineEvent({
  name: "traded",
  summary: "It sells an item of that prototype for so many coins, or if they are negative buys one",
  fields: { target, item: field.text(), amount },
  players: "witnesses",
  secret: ["amount"],
});
export const giftedEvent = defineEvent({
  name: "gifted",
  summary: "It gives away an item of that prototype, or so many coins",
  fields: { target, item: field.text({ nullable: true }), amount },
  players: "witnesses",
  secret: ["amount"],
});
export const rewardedEvent = defineEvent({
  name: "rewarded",
  summary: "It is paid a bounty",
  fields: { target, amount },
  players: "subject",
});
export const ateEvent = defineEvent({
  name: "ate",
  summary: "It eats a portion",
  fields: { target, level: field.number(), left: field.number() },
  players: "witnesses",
  secret: ["level", "left"],
});
export const drankEvent = defineEvent({
  name: "drank",
  summary: "It drinks a portion",
  fields: { target, level: field.number(), left: field.number() },
  players: "witnesses",
  secret: ["level", "left"],
});
export const cleanedEvent = defineEvent({
  name: "cleaned",
  summary: "It mops",
  fields: { target, left: field.number() },
  players: "witnesses",
});
export const freedEvent = defineEvent({
  name: "freed",
  summary: "It clears `Buckled`, `Pulled` or `InContainer`",
  fields: { from: field.text() },
  players: "witnesses",
});
export const playedSoundEvent = defineEvent({
  name: "playedSound",
  summary: "It runs a `PlaySoundOperator`",
  fields: { sound: field.text() },
  players: "witnesses",
});
export const spawnedEvent = defineEvent({
  name: "spawned",
  summary: "It comes into the world after the start",
  fields: { proto: field.text() },
  hosts: "byDefault",
  frequent: true,
});
export const possessedEvent = defineEvent({
  name: "possessed",
  summary: "A player takes it over",
  fields: { by: field.entity() },
  players: "subject",
});
export const releasedEvent = defineEvent({
  name: "released",
  summary: "That player lets it go",
  fields: { by: field.entity() },
  players: "subject",
});
