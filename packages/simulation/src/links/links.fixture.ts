import { Crossings, Transforms } from "@populace/core";
import { Ground, Surfaces } from "@populace/navigation";
import { room, simulate } from "../simulate.fixture.js";

export const LADDER = { id: "ladder", from: [10.5, 5.5, 0], to: [11.5, 5.5, 3], needs: "climb", seconds: 1 };
export const DROP = { id: "drop", from: [5.5, 2.5, 3], to: [7.5, 2.5, 0], oneWay: true, needs: "jump", seconds: 0.6 };
export const AGILE = { NavClimb: true, NavJump: true };

/** Two storeys with the same plan, 3 m apart. */
export function tower(links, spawn, { plan = room(20, 10), world, ...options } = {}) {
  const upstairs = { id: "upstairs", origin: [0, 0, 3], tiles: plan.replaceAll("/", "\n") };
  return simulate(plan, { ...options, world: { grids: [upstairs], links, spawn, ...world } });
}

export const climber = (name, at, more = {}) => ({ proto: "Walker", name, at, blackboard: AGILE, ...more });

export const isCrossing = (sim, name) => sim.world.use(Crossings).has[sim.id(name)] === 1;

export function isOnFloor(sim, name) {
  const place = sim.world.use(Transforms).placeOf(sim.id(name));
  const surface = sim.world.use(Surfaces).of(place);
  return (
    !isCrossing(sim, name) &&
    surface?.groundAt(place) === Ground.Floor &&
    Math.abs(surface.project(place).z - place.z) < 1e-6
  );
}

export function pointOf(sim, name) {
  const { x, y, z } = sim.entity(name);
  return [x, y, z];
}
