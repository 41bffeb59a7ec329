import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, statSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";
import { afterAll, beforeAll, expect, test } from "vitest";
import { assembleDistribution } from "./distribution.mjs";
import { root } from "./workspace.mjs";

const project = mkdtempSync(join(tmpdir(), "populace-bundling-"));

beforeAll(() => {
  const installed = join(project, "node_modules/populace");
  cpSync(join(root, "package.json"), join(installed, "package.json"));
  assembleDistribution(installed);
  symlinkSync(join(root, "node_modules"), join(installed, "node_modules"), "junction");
});
afterAll(() => rmSync(project, { recursive: true }));

async function bundleAndRun(contents, platform) {
  const outfile = join(project, "bundle.mjs");
  const stdin = { contents, resolveDir: project };
  const { warnings } = await build({ stdin, outfile, platform, bundle: true, minify: true, format: "esm" });
  expect(warnings).toEqual([]);
  return { bytes: statSync(outfile).size, output: execFileSync(process.execPath, [outfile], { encoding: "utf8" }) };
}

test.each(["browser", "node"])("the pathfinder alone bundles to under 150 KB, for %s", async (platform) => {
  const { bytes, output } = await bundleAndRun(
    `import { createPathfinder } from "populace";
     const map = createPathfinder({ tiles: ["..#..", "..+..", "..#.."] });
     console.log(String(map.findPath({ x: 0.5, y: 1.5 }, { x: 4.5, y: 1.5 }).length));`,
    platform,
  );
  expect(output).toBe("4\n");
  expect(bytes).toBeLessThan(150_000);
});

test("a bundled simulation loses nothing that it needs", async () => {
  const program = `import { createSimulation } from "populace";
    const spawn = [{ proto: "Wanderer", at: [0.5, 0.5] }];
    const simulation = createSimulation({ world: { grids: [{ tiles: "...+......" }], spawn } });
    for (let tick = 0; tick < 90; tick++) simulation.step();
    console.log(createSimulation({ world: simulation.save() }).hash());`;
  const unbundled = execFileSync(process.execPath, ["--input-type=module", "-e", program], { cwd: project });
  expect((await bundleAndRun(program, "browser")).output).toBe(String(unbundled));
});

test("a bundle bakes a level once it has loaded the baker, and says so before", async () => {
  const program = `import { createSimulation } from "populace";
    import { loadBaker } from "populace/baker";
    const files = { "a.obj": "v 0 2 0\\nv 0 2 9\\nv 9 2 0\\nf 1 2 3" };
    const create = () => createSimulation({ world: { meshes: [{ file: "a.obj" }] }, files });
    try { create(); } catch (error) { console.log(error.message); }
    await loadBaker();
    console.log(create().findPath({ x: 1, y: 1 }, { x: 4, y: 1 }).length);`;
  expect((await bundleAndRun(program, "browser")).output).toMatch(/await loadBaker\(\).*\n3\n$/s);
});
