// Times one start, in a process of its own. It is plain JavaScript, since a loader of TypeScript would be timed too.
const [entry, options] = process.argv.slice(2);
const timings = {};

async function timed(name, work) {
  const [start, before] = [performance.now(), process.cpuUsage()];
  const result = await work();
  const { user, system } = process.cpuUsage(before);
  timings[name] = { wallMs: performance.now() - start, cpuMs: (user + system) / 1000 };
  return result;
}

const { createSimulation } = await timed("import", () => import(entry));
const simulation = await timed("create", () => createSimulation(JSON.parse(options)));
await timed("step", () => simulation.step());
// A save is opened with all of its prototypes read at once, so this checks the reading of them on demand.
const opened = createSimulation({ world: simulation.save() });
for (const each of [simulation, opened]) for (let tick = 0; tick < 30; tick++) each.step();
console.log(JSON.stringify({ timings, runsAsItsSave: simulation.hash() === opened.hash() }));
