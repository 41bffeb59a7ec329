import { SpatialIndex } from "@populace/core";
import { decodeFrame, MutableMirror } from "@populace/protocol";
import { expect, test } from "vitest";
import { Feed } from "../index.js";
import { hall, simulate } from "../served.fixture.js";

const YAML = "- { type: entity, id: Drowsy, parent: Wanderer, components: [{ type: Sleeper, sleepBeyond: 3 }] }";

function watch(simulation, view) {
  const [feed, mirror] = [new Feed(simulation, { view }), new MutableMirror()];
  mirror.apply(feed.snapshot());
  return () => {
    const packet = feed.advance();
    if (packet) mirror.apply(decodeFrame(packet.frame("binary")));
    return mirror;
  };
}

test.each([[null], [[2, 2, 14, 14]]])(
  "a client of view %j sees each change to sleepers and furniture",
  async (view) => {
    const simulation = await simulate(hall(30, { proto: "Drowsy", count: 200 }), YAML);
    const run = (line) => () => expect(simulation.execute(line)).toMatchObject({ ok: true });
    const update = (entity) => () => expect(simulation.update({ entities: [entity] })).toEqual([]);
    const catchUp = watch(simulation, view);
    for (let tick = 0; tick < 20; tick++) simulation.step();
    expect(simulation.world.use(SpatialIndex).awake()).toHaveLength(0);
    const [one, two, three] = simulation.summary().filter(({ x, y }) => x > 3 && y > 3 && x < 15 && y < 15);
    const changes = [
      run("tile 5 5 +"),
      run("door 5.5 5.5 open"),
      run("tile 5 5 t"),
      run(`damage ${one.id} 5`),
      run(`despawn ${two.id}`),
      update({ id: "third", adopt: `#${three.id}` }),
      update({ id: "third", facing: 2 }),
      update({ id: "third", x: 20.5, y: 20.5 }),
      run(`observer ${one.id} on`),
    ];
    for (const change of changes) {
      change();
      for (let tick = 0; tick < 10; tick++) {
        expect(catchUp().entities).toEqual(watch(simulation, view)().entities);
        simulation.step();
      }
    }
    expect(simulation.world.use(SpatialIndex).awake().length).toBeGreaterThan(2);
  },
);
