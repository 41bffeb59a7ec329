import { simulate } from "../simulate.fixture.js";

const yaml = `
- { type: entity, id: Tough, parent: Player, components: [{ type: Health, max: 5000 }] }
- { type: entity, id: Pest, parent: Tough, components: [{ type: Gun, damage: 0.1, fireRate: 10, projectileSpeed: 200 }] }
- type: entity
  id: Marksman
  parent: Tough
  components:
    - { type: Gun, damage: 1, fireRate: 2, projectileSpeed: 200 }
    - { type: Blackboard, values: { RangedRange: 60 } }
- { type: entity, id: Thrower, parent: Walker, components: [{ type: Inventory, items: [HandGrenade] }] }
- { type: entity, id: ArmouredGlass, components: [{ type: Fixture }] }
- { type: entity, id: Gunman, parent: Scavenger, components: [{ type: Gun, damage: 5, fireRate: 3 }] }
`;

/** A fighter of each brain, with each kind of weapon that it has. */
export const BRAWLERS = ["Xeno", "Shambler"];
export const SHOOTERS = ["Gunman", "Grunt", "Guard", "Soldier"];
export const FIGHTERS = [...BRAWLERS, ...SHOOTERS, "Turret"];

/** As `simulate`, with players for every trick. `g` is glass that cannot be broken. */
export function arena(picture, cast, options = {}) {
  return simulate(picture, { ...options, cast, legend: { g: "ArmouredGlass" }, yaml: yaml + (options.yaml ?? "") });
}

/** A hall of so many rows, with this one in the middle. */
export function hall(middle, rows = 7) {
  const side = Array((rows - 1) / 2).fill(middle.replace(/[^~g#]/g, "."));
  return [...side, middle, ...side].join("/");
}

/** The times, in seconds, of an entity's events of these types. */
export function timesOf(story, name, ...types) {
  return types.flatMap((type) => story.events(type, name).map(({ tick }) => tick / 30));
}

export const hitsOn = (story, name) => timesOf(story, name, "damaged");
