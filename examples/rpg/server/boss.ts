// What the boss's behaviour in cast.yml needs beyond the built-in vocabulary.
import { defineComponent, defineCondition, defineListener, defineOperator, field } from "populace";
import { burst } from "./magic.js";

export const Boss = defineComponent({
  name: "Boss",
  fields: {
    phase: field.number({ default: 1 }),
    nextStampAt: field.number({ default: 0 }),
    warning: field.number({ default: 0, summary: "The radius of the stamp that is coming." }),
  },
  replicate: { phase: "all", warning: "all" },
});

export const inPhase = defineCondition({
  name: "PhasePrecondition",
  fields: { phase: field.number() },
  test: ({ phase }, { id, simulation }) => simulation.get(id, Boss)?.phase === phase,
});

export const stampReady = defineCondition({
  name: "StampReadyPrecondition",
  test: (_, { id, time, simulation }) => time >= (simulation.get(id, Boss)?.nextStampAt ?? Infinity),
});

export const enrage = defineOperator({
  name: "EnrageOperator",
  fields: { calls: field.text(), count: field.number() },
  start({ calls, count }, { id, position, simulation }) {
    simulation.set(id, Boss, { phase: 2 });
    for (let cub = 0; cub < count; cub++) simulation.spawn(calls, position, { blackboard: { Home: position } });
  },
});

export const stamp = defineOperator({
  name: "StampOperator",
  fields: { radius: field.number(), damage: field.number(), warning: field.number(), every: field.number() },
  state: () => ({ waited: 0 }),
  start: ({ radius }, { id, simulation }) => simulation.set(id, Boss, { warning: radius }),
  update({ radius, damage, warning, every }, npc) {
    const { id, position, simulation } = npc;
    npc.state.waited += npc.dt;
    if (npc.state.waited < warning) return "running";
    const heroes = simulation.players();
    for (const other of simulation.near(id, radius))
      if (heroes.includes(other) && simulation.canSee(id, other)) simulation.damage(other, damage, id, "blast");
    npc.emit(burst, { ...position, radius });
    simulation.set(id, Boss, { nextStampAt: npc.time + every });
    return "done";
  },
  stop: (_, { id, simulation }) => simulation.set(id, Boss, { warning: 0 }),
});

/** Cubs have no `Respawn` to clear their bodies away. */
export const burial = defineListener({
  name: "burial",
  event: "died",
  handle({ entity }, game) {
    if (game.entity(entity)?.proto === "Cub") game.remove(entity);
  },
});
