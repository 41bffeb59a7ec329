import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { build } from "esbuild";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { describeOnColyseus } from "./cluster.fixture.ts";
import { startGame } from "./colyseus.fixture.ts";
import { brokenLinksOf, pagesIn } from "./links.fixture.ts";
import { examplesOf, manualPage } from "./manual.fixture.ts";
import { expectSidecarExamples } from "./sidecar-examples.fixture.ts";
import { hasRedis, NO_REDIS, RedisProcess } from "./soak/cluster/redis-process.ts";
import { root, toolPath } from "./workspace.mjs";

vi.setConfig({ testTimeout: 600_000 });

const scratch = mkdtempSync(join(tmpdir(), "populace-packaging-"));
const clone = join(scratch, "clone");
const WORLD = 'grids: [{ id: room, tiles: "....." }]\nspawn: [{ proto: Wanderer, at: [0.5, 0.5] }]\n';

// A user's shell has none of what npm gave to the script that runs this test.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_(?!config_(registry|cache)$)|INIT_CWD$|NODE_ENV$)/.test(name)),
);
const run = (cwd, command, ...args) => promisify(execFile)(command, args, { cwd, env, maxBuffer: 1 << 26 });

/** The working tree as it would be committed, so that this tests what is here now. */
beforeAll(async () => {
  const { stdout } = await run(root, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  for (const file of stdout.split("\0")) {
    if (file && existsSync(join(root, file))) cpSync(join(root, file), join(clone, file));
  }
  await run(clone, "git", "init");
  await run(clone, "git", "add", ".");
  const settings = ["user.name=Test", "user.email=test@example.com", "commit.gpgsign=false"];
  await run(clone, "git", ...settings.flatMap((setting) => ["-c", setting]), "commit", "-m", "Test");
});

afterAll(() => rmSync(scratch, { recursive: true, force: true }));

async function expectDemoServed(cwd, [program, ...serveArgs], populace) {
  const server = spawn(program, [...serveArgs, "--port", "0", "--workers", "1"], { cwd, env, detached: true });
  const stop = () => server.stdout.readable && process.kill(-server.pid, "SIGINT");
  onTestFinished(() => void stop());
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    server[name].on("data", (text) => {
      output[name] += text;
    });
  }
  await vi.waitFor(() => expect(output.stdout, output.stderr).toContain("ws://"), { timeout: 60_000 });
  const [url] = output.stdout.match(/ws:\/\/\S+/);
  expect((await run(cwd, ...populace, "console", url, "-c", "step 60", "-c", "list")).stdout).toContain("Xeno");
  expect(await (await fetch(`${url.replace("ws:", "http:")}/index.js`)).text()).toContain("Connected as");
  // To the whole process group, as a terminal sends Ctrl-C.
  stop();
  await once(server, "close");
  expect(output.stderr).toContain("Stopped at tick");
}

function compile(project, ...words) {
  const flags = "--strict --module nodenext --target es2023".split(" ");
  return run(project, process.execPath, toolPath("typescript", "tsc"), ...flags, ...words);
}

async function expectGamePlayed(project) {
  cpSync(join(root, "examples/bitecs"), join(project, "game"), { recursive: true });
  await compile(project, "game/game.ts");
  const { stdout } = await run(project, process.execPath, "game/game.js");
  expect(stdout).toMatch(
    /^2 arrives at x 1\d\d\n2 opens the door\n2 chases 1\n2 arrives at x [45]\d\d\n1 is gone\nin jail: 1\n$/,
  );
}

/** It must ask for the optional peers, and run with just those that it asks for. */
async function expectClusterServed(project, expectAdvice) {
  writeFileSync(join(project, "room.yml"), WORLD);
  writeFileSync(join(project, "cluster.yml"), "worlds: [{ name: room, file: room.yml }]");
  const redis = new RedisProcess(join(project, "redis"));
  onTestFinished(() => redis.kill());
  if (hasRedis()) await redis.start();
  const [bin, args] = [join(project, "node_modules/.bin/populace"), ["cluster", "cluster.yml", "--redis", redis.url]];
  const { code, stderr } = await run(project, bin, ...args, "--port", "0").catch((error) => error);
  const [advice] = stderr.match(/npm install .*/);
  expect(code).toBe(1);
  expectAdvice(advice);
  if (!hasRedis()) return console.warn(`skipped: ${NO_REDIS}`);
  await run(project, ...advice.split(" "), "--no-audit", "--no-fund");
  const node = spawn(bin, [...args, "--port", "0"], { cwd: project, env });
  onTestFinished(() => void node.kill("SIGKILL"));
  const [url] = String(await once(node.stdout, "data")).match(/ws:\/\/\S+/);
  expect((await run(project, bin, "console", url, "-c", "list")).stdout).toContain("Wanderer");
  node.kill("SIGTERM");
  expect(await once(node, "close")).toEqual([0, null]);
}

function expectManualInstalled(project) {
  const installed = join(project, "node_modules/populace");
  const pages = pagesIn(installed);
  expect(pages).toEqual(expect.arrayContaining(["README.md", "CHANGELOG.md", ...pagesIn(root, "docs")]));
  expect(pages.flatMap((page) => brokenLinksOf(join(installed, page)))).toEqual([]);
}

/** Its plugin is TypeScript, and its page imports the client from the server. */
async function expectTemplateServed(project, bin) {
  await run(project, bin, "init", "online", "--template", "game");
  const cwd = join(project, "online");
  expect(readFileSync(join(cwd, ".gitignore"), "utf8")).toContain("saves");
  const server = spawn("npm", ["start", "-s", "--", "--port", "0"], { cwd, env, detached: true });
  onTestFinished(() => void (server.stdout.readable && process.kill(-server.pid, "SIGKILL")));
  const [page] = String(await once(server.stdout, "data")).match(/http:\S+\/play\//);
  expect(await (await fetch(page)).text()).toContain("populace-client.js");
  expect(await (await fetch(`${page}populace-client.js`)).text()).toContain("ConnectionError");
  process.kill(-server.pid, "SIGINT");
  await once(server, "close");
}

/** The example game comes with the package, and is typed against it. */
async function expectExampleGameServed(project) {
  const cwd = join(project, "rpg");
  cpSync(join(project, "node_modules/populace/examples/rpg"), cwd, { recursive: true });
  const types = ["--typeRoots", join(root, "node_modules/@types"), "--types", "node", "--skipLibCheck"];
  await compile(project, "--noEmit", ...types, "rpg/server/index.ts", "online/game.ts");
  const server = spawn("npm", ["start", "-s", "--", "--port", "0"], { cwd, env, detached: true });
  onTestFinished(() => void (server.stdout.readable && process.kill(-server.pid, "SIGKILL")));
  const [url] = String(await once(server.stdout, "data")).match(/ws:\/\/\S+/);
  const player = `import { Client } from "populace/client";
    const client = await Client.connect("${url}", { name: "ann", token: "secret" });
    console.log((await client.command("cast 9 9")).ok, client.frame().body.components.Mana.current < 90);
    client.close();`;
  expect((await run(project, process.execPath, "--input-type=module", "-e", player)).stdout).toBe("true true\n");
  process.kill(-server.pid, "SIGINT");
  await once(server, "close");
}

async function tarball() {
  const [{ filename }] = JSON.parse((await run(clone, "npm", "pack", "--json", "--pack-destination", scratch)).stdout);
  return join(scratch, filename);
}

async function installInto(name, source) {
  const project = join(scratch, name);
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), '{ "private": true, "type": "module" }');
  await run(project, "npm", "install", "--no-audit", "--no-fund", source, "bitecs@0.4");
  const bin = join(project, "node_modules/.bin/populace");
  await expectDemoServed(project, [bin, "serve"], [bin]);
  await run(project, bin, "init", "my game");
  expect((await run(project, bin, "test", ".")).stdout).toContain("1 test: 1 passed");
  expectManualInstalled(project);
  await expectTemplateServed(project, bin);
  await expectExampleGameServed(project);
  await expectGamePlayed(project);
  await expectSidecarExamples(project, bin);
  return project;
}

test("commands started together in a fresh clone set up once, and keep that off standard output", async () => {
  const folder = join(clone, "my worlds");
  mkdirSync(folder);
  writeFileSync(join(folder, "room.yml"), WORLD);
  const runRoom = () =>
    run(folder, "npm", "run", "-s", "populace", "--", "run", "room.yml", "--seconds", "1", "--json");
  const results = await Promise.all([runRoom(), runRoom(), runRoom()]);
  expect(results.map(({ stdout }) => JSON.parse(stdout).tick)).toEqual([30, 30, 30]);
  expect(results.filter(({ stderr }) => stderr.includes("Compiling"))).toHaveLength(1);
  expect((await runRoom()).stderr).toBe("");
});

test("exit statuses pass through npm", async () => {
  await expect(run(clone, "npm", "run", "-s", "populace", "--", "dance")).rejects.toMatchObject({ code: 2 });
  await expect(run(clone, "npm", "run", "-s", "populace", "--", "check", "absent")).rejects.toMatchObject({ code: 1 });
});

test("npm start serves the demo", () =>
  expectDemoServed(clone, ["npm", "start", "--"], ["npm", "run", "-s", "populace", "--"]));

test("an edit is built before the next command, even after a set-up that was killed", async () => {
  const file = join(clone, "apps/cli/src/program.ts");
  writeFileSync(file, readFileSync(file, "utf8").replace('new Command("populace")', 'new Command("edited")'));
  const dead = spawn(process.execPath, ["--version"]);
  await once(dead, "close");
  mkdirSync(join(clone, ".tools/lock"));
  writeFileSync(join(clone, ".tools/lock", String(dead.pid)), "");
  expect((await run(clone, "npm", "run", "-s", "populace", "--", "--help")).stdout).toContain("Usage: edited");
});

test("the tarball installs, serves the demo, runs the examples, and is a typed library", async () => {
  const project = await installInto("from-tarball", await tarball());
  writeFileSync(
    join(project, "main.ts"),
    `import { defineOperator, field, openSimulation } from "populace";
     import { Client } from "populace/client";
     const simulation = await openSimulation("my game/world.yml", { workers: 1 });
     simulation.on("damaged", ({ amount }) => amount.toFixed());
     // @ts-expect-error: an event has only its own fields
     simulation.on("died", ({ amount }) => amount);
     defineOperator({
       name: "TypedOperator",
       fields: { mode: field.choice(["a", "b"]), to: field.key("coordinates") },
       // @ts-expect-error: a choice is one of its words
       plan: ({ mode }) => mode === "c",
       start: ({ to }, npc) => npc.get(to)?.x.toFixed(),
     });
     simulation.step();
     console.log(simulation.tick, typeof Client.connect);
     simulation.close();`,
  );
  await compile(project, "main.ts");
  expect((await run(project, process.execPath, "main.js")).stdout).toMatch(/1.* function/);
  const stdin = { contents: 'export { createSimulation } from "populace";', resolveDir: project };
  expect((await build({ stdin, bundle: true, platform: "browser", write: false })).errors).toEqual([]);
});

describeOnColyseus("with Colyseus", () => {
  async function projectWith(name, ...packages) {
    const project = join(scratch, name);
    mkdirSync(project);
    writeFileSync(join(project, "package.json"), '{ "private": true, "type": "module" }');
    await run(project, "npm", "install", "--no-audit", "--no-fund", await tarball(), ...packages);
    return project;
  }

  test("a node asks for the packages that the manual names", async () =>
    expectClusterServed(await projectWith("cluster"), (advice) => expect(manualPage("cluster")).toContain(advice)));

  test("the manual's room runs in a game's server and is typed, and a node there asks only for what it lacks", async () => {
    const page = manualPage("colyseus");
    const project = await projectWith("colyseus-game", ...page.match(/^npm install (.*)/m)[1].split(" "));
    const [village, server, client] = examplesOf("colyseus");
    const typed = `import { Server, type Client as Member } from "@colyseus/core";
      import { Client } from "@colyseus/sdk";
      import { overRoom } from "populace/client";
      import { populaceRoom } from "populace/colyseus";
      class Typed extends populaceRoom({ world: "village.yml", identify: (user: { id: string }) => ({ account: user.id }) }) {
        static override async onAuth(token: string) { return { id: token }; }
        override onJoin(client: Member) { this.broadcast("at", this.bodyOf(client)?.x ?? this.simulation.tick); }
      }
      new Server().define("typed", Typed);
      // @ts-expect-error: a role is one of four
      populaceRoom({ world: "village.yml", identify: () => ({ role: "king" }) });
      overRoom(await new Client().joinOrCreate("typed"));
      overRoom((world) => new Client().joinOrCreate<Typed>(world));`;
    const files = { "village.yml": village, "server.js": server, "client.js": client, "typed.ts": typed };
    for (const [name, text] of Object.entries(files)) writeFileSync(join(project, name), text);
    await compile(project, "--skipLibCheck", "typed.ts");
    const { url } = await startGame(project);
    expect((await run(project, process.execPath, "client.js", url)).stdout).toBe("player true\nann\n");
    await expectClusterServed(project, (advice) => expect(advice).not.toContain("@colyseus/core"));
  });
});

test("the git URL installs, serves the demo and runs the examples", () =>
  installInto("from-git", `git+${pathToFileURL(clone)}`));
