import { expect, test } from "vitest";
import { act, compound, entity } from "../../../../packages/simulation/src/authoring.fixture.js";
import { eventually, folderOf, pausedStation, STATION, start, startServer } from "../populace.fixture.js";
import { openConsole } from "./terminal.fixture.js";

const [UP, ESCAPE, PAGE_DOWN, CONTROL_D] = ["\x1b[A", "\x1b", "\x1b[6~", "\x04"];

test("the map is there at once, and shows what other clients do", async () => {
  const server = await pausedStation();
  const { shows } = await openConsole(server.url);
  await shows(/PAUSED[\s\S]*#{12}[\s\S]*\+/);
  await server.lines("damage bob 1000", "step");
  await shows(/%[\s\S]*bob died/);
});

test("Tab completes commands and their arguments, and lists the choices when there are several", async () => {
  const { type, shows } = await openConsole((await pausedStation()).url);
  type("pathf\tpo\t");
  await shows(/polys portals\n> pathfinding po$/);
  type("l\tro\t");
  await shows(/> pathfinding polys routes$/);
  type("\x03spa\twand\t3 2\rinsp\ta\t");
  await shows(/> spawn Wanderer 3 2\n[\s\S]*> inspect ann$/);
});

test("history outlasts the console, which gives the terminal back", async () => {
  const { url } = await pausedStation();
  const home = folderOf();
  const first = await openConsole(url, { home });
  first.type("step 7\r");
  await first.shows(/paused at tick 7/);
  first.type(CONTROL_D);
  expect((await first.exited).status).toBe(0);
  await eventually(() => expect(first.terminal.buffer.active.type).toBe("normal"));
  const second = await openConsole(url, { home });
  second.type(UP);
  await second.shows(/> step 7$/);
});

test("a long reply opens at its start, pages to its end, and closes", async () => {
  const { type, shows } = await openConsole((await pausedStation()).url);
  type("help\r");
  await shows(/more lines: PgDn.*\n> help\n/);
  type(PAGE_DOWN.repeat(12));
  await shows(/Leaves the console/);
  type("\r");
  await shows(/#{12}/);
});

test("keys drive the map", async () => {
  const { type, shows } = await openConsole((await pausedStation()).url);
  type(ESCAPE);
  await shows(/arrows pan · \+\/- zoom/);
  type("f+.");
  await shows(/tick 1 · following ann · zoom 8/);
  type("0");
  await shows(/at 10 2.5 · zoom 4/);
  type("l");
  await shows(/at 12.5 2.5 · zoom 4/);
});

test("the screen survives any size", async () => {
  const { resize, shows, type } = await openConsole((await pausedStation()).url);
  type("pathfinding polys routes\rzoom fit\r");
  await shows(/> zoom fit/);
  resize(3, 2);
  type("x");
  await shows(/^[^\n]*\n ?>? ?x$/);
  resize(140, 40);
  await shows(/zoom 4[\s\S]*Wanderer[\s\S]*events[\s\S]*> x$/);
});

test("it rides out a restart of the server, says so, and keeps its overlays", async () => {
  const server = await pausedStation();
  const { type, shows } = await openConsole(server.url);
  type("step 7\rshowhtn\r");
  await shows(/tick 7.*showhtn/);
  server.child.kill();
  await shows(/RECONNECTING[\s\S]*the server is shutting down; reconnecting/);
  type("step\r");
  await shows(/error: the command was not sent/);
  await server.exited;
  const cwd = folderOf({ "room.yml": "{ grids: [{ id: room, tiles: '....' }] }" });
  start(["serve", "room.yml", "--paused", "--workers", "0", "--port", new URL(server.url).port], { cwd });
  await shows(/PAUSED.*tick 0.*showhtn[\s\S]*reconnected, at tick 0/);
});

test("control characters in names and speech stay text on the screen", async () => {
  const [name, speech] = ["b\x1b]0;named\x07ob", "\x1b]0;spoken\x07\x9b2J"];
  const cwd = folderOf({
    "world.yml": `${STATION}  - { proto: Talker, name: ${JSON.stringify(name)}, at: [3.5, 1.5] }\n`,
    "npcs.yml":
      compound("Talk", [act("Speak", `speech: ${JSON.stringify(speech)}`)]) +
      entity("Talker", "Walker", "HTN, rootTask: Talk"),
  });
  const server = await startServer(["world.yml", "--prototypes", "npcs.yml", "--paused", "--workers", "0"], { cwd });
  const { terminal, type, shows } = await openConsole(server.url, { columns: 140, rows: 40 });
  const titles = [];
  terminal.onTitleChange((title) => titles.push(title));
  type("list\r");
  await shows(/b\ufffd]0;named\ufffdob/);
  type("step 10\r");
  await shows(/said: \ufffd]0;spoken\ufffd\ufffd2J/);
  expect(titles).toEqual([]);
});
