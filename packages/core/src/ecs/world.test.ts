import { addComponent, hasComponent, query, removeComponent } from "bitecs";
import { expect, test } from "vitest";
import { Component, FixedStep, hashWorld, NO_ENTITY, Transforms, WorkBudget, World } from "../index.js";

class Lamps extends Component {
  readonly savedAs = "lamps";
  brightness = this.floats("brightness");
  switches = [];
  added(entity) {
    this.switches.push(`on ${entity}`);
  }
  removed(entity) {
    this.switches.push(`off at ${this.brightness[entity]}`);
  }
}

test("a handle to a removed entity reads as absent, though its id is reused at once", () => {
  const world = new World();
  const first = world.create("Lamp", "old");
  const handle = world.handle(first);
  world.destroy(first);
  const second = world.create("Lamp");
  expect(second).toBe(first);
  expect(world.resolve(handle)).toBe(NO_ENTITY);
  expect(world.resolve(world.handle(second))).toBe(second);
  expect([world.find("old"), world.find("1"), world.find("2")]).toEqual([NO_ENTITY, NO_ENTITY, second]);
});

test("handles stay sound after an id has been reused more times than a small generation could count", () => {
  const world = new World({ capacity: 1 });
  const handles = [];
  for (let i = 0; i < 5000; i++) {
    const entity = world.create();
    handles.push(world.handle(entity));
    world.destroy(entity);
  }
  world.create();
  expect(handles.filter((handle) => world.resolve(handle) !== NO_ENTITY)).toEqual([]);
});

test("bitECS's own calls start and stop a component, and its values do not outlive it", () => {
  const world = new World();
  const lamps = world.use(Lamps);
  const entity = world.create();
  addComponent(world.ecs, entity, lamps);
  lamps.brightness[entity] = 7;
  expect([...query(world.ecs, [lamps])]).toEqual([entity]);
  removeComponent(world.ecs, entity, lamps);
  lamps.add(entity);
  expect(hasComponent(world.ecs, entity, lamps)).toBe(true);
  world.destroy(entity);
  expect(lamps.switches).toEqual([`on ${entity}`, "off at 7", `on ${entity}`, "off at 0"]);
});

test("members come in spawn order, whatever the order of adding and of ids", () => {
  const world = new World();
  const lamps = world.use(Lamps);
  const made = Array.from({ length: 5 }, () => world.create());
  world.destroy(made[1]);
  for (const entity of [world.create(), made[4], made[0], made[2]]) lamps.add(entity);
  expect([...lamps.members()].map((entity) => world.serial[entity])).toEqual([1, 3, 5, 6]);
});

test("a full world refuses another entity", () => {
  const world = new World({ capacity: 1 });
  world.create();
  expect(() => world.create()).toThrow(/full/);
});

test("an entity's random stream depends on the seed and its serial, and on no one else's draws", () => {
  const draws = (seed, meddle) => {
    const world = new World({ seed });
    const [other, own] = [world.create(), world.create()];
    return Array.from({ length: 2000 }, () => {
      if (meddle) world.random.next(other);
      return world.random.next(own);
    });
  };
  expect(draws(1, true)).toEqual(draws(1, false));
  expect(draws(2, false)).not.toEqual(draws(1, false));
  for (let tenth = 0; tenth < 10; tenth++) {
    expect(Math.abs(draws(1, false).filter((draw) => Math.floor(draw * 10) === tenth).length - 200)).toBeLessThan(50);
  }
});

test("the hash sees a change in the last bit of a position", () => {
  const world = new World();
  const transforms = world.use(Transforms);
  const entity = world.create();
  transforms.add(entity);
  transforms.x[entity] = 1;
  const before = hashWorld(world);
  transforms.x[entity] += Number.EPSILON;
  expect(hashWorld(world)).not.toBe(before);
});

test("listeners hear the types they asked for, in order, also when one of them causes more", () => {
  const { events } = new World();
  const [all, some] = [[], []];
  events.listen(({ type }) => {
    all.push(type);
    if (type !== "a") return;
    events.emitByName("c", NO_ENTITY);
    events.deliver();
  });
  const stop = events.listen(({ type }) => some.push(type), ["b"]);
  events.emitByName("a", NO_ENTITY);
  events.emitByName("b", NO_ENTITY);
  events.deliver();
  stop();
  events.emitByName("b", NO_ENTITY);
  events.deliver();
  expect([all, some, events.counts()]).toEqual([["a", "b", "c", "b"], ["b"], { a: 1, b: 2, c: 1 }]);
});

test("a fixed step does not drift over an hour of uneven frames", () => {
  const step = new FixedStep(30);
  let ticks = 0;
  for (let frame = 0; frame < 72_000; frame++) ticks += step.advance(0.013) + step.advance(0.037);
  expect(Math.abs(ticks - 3600 * 30)).toBeLessThanOrEqual(1);
});

test("after a stall, catch-up is capped and the rest is counted as dropped", () => {
  const step = new FixedStep(30, 5);
  expect([step.advance(30), step.dropped]).toEqual([5, 895]);
});

test.each([0, -1, Number.NaN, Infinity])("a step of %s is refused, and leaves the clock as it was", (seconds) => {
  const step = new FixedStep(10);
  step.advance(0.05);
  expect(() => step.advance(seconds)).toThrow(RangeError);
  expect(step.advance(0.05)).toBe(1);
});

test("overspend is owed by later ticks, and thrift is not saved up", () => {
  const budget = new WorkBudget();
  const credits = [25, 0, 0, 0].map((work) => {
    budget.refill(10);
    const { credit } = budget;
    budget.spend(work);
    return credit;
  });
  expect(credits).toEqual([10, -5, 5, 10]);
});
