import { expect, test } from "vitest";
import { eventually, folderOf, pausedStation } from "../populace.fixture.js";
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
  type(PAGE_DOWN.repeat(5));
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

test("it says so when the server goes away", async () => {
  const server = await pausedStation();
  const { exited } = await openConsole(server.url);
  server.child.kill();
  expect(await exited).toMatchObject({ status: 1, stderr: "error: the server is shutting down\n" });
});
