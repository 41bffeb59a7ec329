import { addEntity, createWorld, removeEntity } from "bitecs";
import { defineOperator, field, openSimulation } from "populace";

// The game's own world, in pixels.
const world = createWorld();
const Position = { x: new Float32Array(100), y: new Float32Array(100) };
const Velocity = { x: new Float32Array(100), y: new Float32Array(100) };
const [player, guard] = [addEntity(world), addEntity(world)];
const jail: number[] = [];

// The game's own operator, which watchman.yml names.
const arrest = defineOperator({
  name: "ArrestOperator",
  summary: "Takes the suspect out of the game.",
  fields: { suspect: field.key("entity", { default: "Enemy" }), seconds: field.number({ min: 0, default: 1 }) },
  state: ({ seconds }) => ({ left: seconds }),
  update({ suspect }, npc) {
    const who = npc.get(suspect);
    if (typeof who !== "number") return npc.fail("escaped");
    npc.state.left -= npc.dt;
    if (npc.state.left > 0) return "running";
    jail.push(who);
    removeEntity(world, who);
    return "done";
  },
});

const simulation = await openSimulation(new URL("world.yml", import.meta.url), {
  definitions: [arrest],
  space: { unitsPerTile: 32 },
  owns: { movement: true },
});
const npcs = simulation.attach(world, { position: Position, velocity: Velocity });
Position.x[player] = 400;
Position.y[player] = 80;
npcs.mirror(player, "Player");
npcs.adopt(guard, "guard");

simulation.on("arrived", ({ entity }) => console.log(`${entity} arrives at x ${Math.round(Position.x[guard])}`));
simulation.on("opened", ({ by }) => console.log(`${by} opens the door`));
simulation.on("newEnemy", ({ entity, target }) => console.log(`${entity} chases ${target}`));
simulation.on("removed", ({ entity }) => console.log(`${entity} is gone`));

// The game's own loop, at 60 frames a second. The player runs once the guard is near.
const dt = 1 / 60;
for (let frame = 0; frame < 3600 && jail.length === 0; frame++) {
  Velocity.x[player] = Position.x[player] - Position.x[guard] < 170 && Position.x[player] < 520 ? 80 : 0;
  simulation.step(dt);
  for (const entity of [player, guard]) {
    Position.x[entity] += Velocity.x[entity] * dt;
    Position.y[entity] += Velocity.y[entity] * dt;
  }
}
console.log(`in jail: ${jail}`);
simulation.close();
