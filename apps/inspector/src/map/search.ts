import type { EntityState } from "@populace/client";

type Entity = Readonly<EntityState>;

function rankOf({ name, anchored, radius, task }: Entity): number {
  if (name !== null) return 0;
  if (task !== null || (radius > 0 && !anchored)) return 1;
  return anchored ? 3 : 2;
}

/**
 * The entities that match every word, by name, prototype, task, life or id. Named ones come first, then other bodies,
 * then items. Anchored ones such as doors come last, and only when there is a query.
 */
export function search(entities: Iterable<Entity>, query: string): Entity[] {
  const terms = query.toLowerCase().split(/\s+/).filter(Boolean);
  const ranks: Entity[][] = [[], [], [], []];
  for (const entity of entities) {
    const { id, name, proto, task, life } = entity;
    const matches = (term: string): boolean =>
      Number(term.replace(/^#/, "")) === id ||
      [name, proto, task, life].some((text) => text?.toLowerCase().includes(term));
    if (terms.every(matches)) ranks[rankOf(entity)].push(entity);
  }
  return ranks[0].concat(ranks[1], ranks[2], terms.length > 0 ? ranks[3] : []);
}
