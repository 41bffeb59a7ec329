// Mana, and a fireball that bursts on the first wall or beast that it meets.
import {
  defineCommand,
  defineComponent,
  defineEvent,
  defineSystem,
  type EntityId,
  field,
  type GameControls,
} from "populace";
import { Experience, Prize } from "./heroes.js";

const FIREBALL = { mana: 20, speed: 12, seconds: 1, radius: 1.5, damage: 25, damageALevel: 5 };

export const Mana = defineComponent({
  name: "Mana",
  fields: {
    current: field.number({ default: 100, min: 0 }),
    max: field.number({ default: 100, above: 0 }),
    perSecond: field.number({ default: 10 }),
  },
  replicate: { current: "owner", max: "owner" },
  lostOnDeath: true,
});
export const Flight = defineComponent({
  name: "Flight",
  fields: {
    angle: field.number(),
    until: field.number(),
    damage: field.number(),
    caster: field.entity({ nullable: true }),
  },
});
export const burst = defineEvent({
  name: "burst",
  fields: { x: field.number(), y: field.number(), radius: field.number() },
  players: "witnesses",
});

export function spend(game: GameControls, caster: EntityId, cost: number): void {
  const current = game.get(caster, Mana)?.current ?? 0;
  if (current < cost) throw new Error("You have too little mana.");
  game.set(caster, Mana, { current: current - cost });
}

export const cast = defineCommand({
  name: "cast",
  summary: "Throws a fireball towards a point",
  role: "player",
  fields: { x: field.number(), y: field.number() },
  rateLimit: { perSecond: 3 },
  run({ x, y }, game, { entity: caster }) {
    const from = game.entity(caster);
    if (!from) return;
    spend(game, caster, FIREBALL.mana);
    game.set(game.spawn("Fireball", from), Flight, {
      angle: Math.atan2(y - from.y, x - from.x),
      until: game.time + FIREBALL.seconds,
      damage: FIREBALL.damage + FIREBALL.damageALevel * (game.get(caster, Experience)?.level ?? 0),
      caster,
    });
  },
});

export const regeneration = defineSystem({
  name: "regeneration",
  update(game) {
    const { current, max, perSecond } = game.use(Mana).arrays;
    for (const eid of game.use(Mana).members())
      current[eid] = Math.min(max[eid], current[eid] + perSecond[eid] * game.dt);
  },
});

export const fireballs = defineSystem({
  name: "fireballs",
  update(game) {
    for (const id of game.query(Flight)) {
      const [at, flight] = [game.entity(id), game.get(id, Flight)];
      if (!at || !flight) continue;
      const step = FIREBALL.speed * game.dt;
      const next = { x: at.x + step * Math.cos(flight.angle), y: at.y + step * Math.sin(flight.angle) };
      const beasts = (range: number) =>
        game.near(id, range).filter((other) => game.get(other, Prize) && game.entity(other)?.life === "alive");
      if (game.time < flight.until && !game.raycast(at, next) && beasts(0.7).length === 0) {
        game.change(id, { position: next });
        continue;
      }
      for (const beast of beasts(FIREBALL.radius))
        if (game.canSee(id, beast)) game.damage(beast, flight.damage, flight.caster ?? undefined, "fire");
      game.emit(burst, id, { x: at.x, y: at.y, radius: FIREBALL.radius });
      game.remove(id);
    }
  },
});
