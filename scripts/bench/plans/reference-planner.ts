import { apply, compounds, type Facts, holds, primitives, ROOT } from "./combat-domain.js";

/** The first plan in depth-first order, by plain recursion over copies of the facts. */
export function referencePlan(facts: Facts, agenda: readonly string[] = [ROOT]): string[] | undefined {
  if (agenda.length === 0) return [];
  const [name, ...rest] = agenda;
  if (name in primitives) {
    const { when, effect } = primitives[name];
    if (!when.every((test) => holds(facts, test))) return undefined;
    const after = { ...facts };
    apply(after, effect);
    const plan = referencePlan(after, rest);
    return plan && [name, ...plan];
  }
  for (const { when, tasks } of compounds[name]) {
    const plan = when.every((test) => holds(facts, test)) && referencePlan(facts, [...tasks, ...rest]);
    if (plan) return plan;
  }
  return undefined;
}
