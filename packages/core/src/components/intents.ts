import type { Entity, Handle } from "../ecs/handle.js";
import { Store } from "../ecs/store.js";

export const Intent = { Open: 1, Pry: 2, Smash: 3, Climb: 4, Strike: 5, Shoot: 6 } as const;
export type Intent = (typeof Intent)[keyof typeof Intent];

/**
 * What entities try to do to each other in this tick. Lower packages state an intent in every tick that it holds,
 * and the rules decide what comes of it. The list is empty between ticks.
 */
export class Intents extends Store {
  private readonly kinds: Intent[] = [];
  private readonly actors: Handle[] = [];
  private readonly targets: Handle[] = [];
  private count = 0;

  state(kind: Intent, actor: Entity, target: Entity): void {
    this.kinds[this.count] = kind;
    this.actors[this.count] = this.world.handle(actor);
    this.targets[this.count] = this.world.handle(target);
    this.count++;
  }

  /** Hands over, in the order stated, each intent whose two parties still exist when its turn comes. */
  drain(resolve: (kind: Intent, actor: Entity, target: Entity) => void): void {
    for (let i = 0; i < this.count; i++) {
      const actor = this.world.resolve(this.actors[i]);
      const target = this.world.resolve(this.targets[i]);
      if (actor && target) resolve(this.kinds[i], actor, target);
    }
    this.count = 0;
  }
}
