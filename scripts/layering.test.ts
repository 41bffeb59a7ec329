import { readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { basename, dirname, join, resolve, sep } from "node:path";
import { describe, expect, test } from "vitest";
import { BUNDLED, filesIn, readManifest, root, workspaceFolders } from "./workspace.mjs";

// From the top down. Packages that share a layer may not import each other.
const LAYERS = [
  ["cli", "inspector"],
  ["populace"],
  ["cluster"],
  ["toolkit"],
  ["server"],
  ["client"],
  ["protocol"],
  ["embedding"],
  ["simulation"],
  ["gameplay"],
  ["htn", "schedules", "subgoals"],
  ["tactics"],
  ["perception"],
  ["behavior"],
  ["steering"],
  ["navigation"],
  ["maps"],
  ["content"],
  ["core"],
];
const STANDS_ALONE = { client: ["protocol"], protocol: [] };
const PEERS_OF_OTHERS = { cluster: ["@colyseus/schema"] };
const IMPORT = /^(?:import|export)\s[^"';]*?\bfrom "([^"]+)"|^import "([^"]+)"|\bimport\("([^"]+)"\)/gm;

const depth = (name) => LAYERS.findIndex((layer) => layer.includes(name));
const packageOf = (specifier) => specifier.match(/^(@[^/]+\/)?[^/]+/)[0];

function importsOf(folder) {
  return filesIn(`${folder}/src`).flatMap((source) => {
    const file = join(root, source);
    const matches = [...readFileSync(file, "utf8").matchAll(IMPORT)];
    return matches.map((match) => ({ file, specifier: match[1] ?? match[2] ?? match[3] }));
  });
}

describe.each(workspaceFolders())("%s", (folder) => {
  const name = basename(folder);
  const imports = importsOf(folder);
  const ours = imports.filter(({ specifier }) => specifier.startsWith("@populace/"));
  const packages = imports.filter(({ specifier }) => !specifier.startsWith(".") && !isBuiltin(specifier));
  const { dependencies = {} } = readManifest(join(root, folder));

  test("imports only packages below it", () => {
    expect(depth(name), "its place in LAYERS").not.toBe(-1);
    const allowed = STANDS_ALONE[name] ?? LAYERS.slice(depth(name) + 1).flat();
    expect(ours.filter(({ specifier }) => !allowed.includes(specifier.split("/")[1]))).toEqual([]);
  });

  test("reaches other packages only through their index", () => {
    const sources = join(root, folder, "src") + sep;
    const leaves = ({ file, specifier }) => !resolve(dirname(file), specifier).startsWith(sources);
    expect(imports.filter((each) => each.specifier.startsWith(".") && leaves(each))).toEqual([]);
    expect(ours.filter(({ specifier }) => specifier !== packageOf(specifier))).toEqual([]);
  });

  if (depth(name) >= depth("client")) {
    test("imports none of Node's own modules", () => {
      expect(imports.filter(({ specifier }) => isBuiltin(specifier))).toEqual([]);
    });
  }

  test("declares what it imports", () => {
    expect(packages.filter(({ specifier }) => !(packageOf(specifier) in dependencies))).toEqual([]);
  });

  test("needs at run time all that it declares so", () => {
    const used = [...packages.map(({ specifier }) => packageOf(specifier)), ...(PEERS_OF_OTHERS[name] ?? [])];
    expect(Object.keys(dependencies).filter((dependency) => !used.includes(dependency))).toEqual([]);
  });

  test("has its third-party dependencies in the root manifest, which is the one that gets installed", () => {
    const thirdParty = Object.entries(dependencies).filter(
      ([dependency]) => !dependency.startsWith("@populace/") && folder !== BUNDLED,
    );
    const { dependencies: installed, peerDependencies } = readManifest(root);
    const isPeer = (dependency) =>
      name === "cluster" && (dependency in peerDependencies || PEERS_OF_OTHERS[name].includes(dependency));
    expect(installed).toMatchObject(Object.fromEntries(thirdParty.filter(([dependency]) => !isPeer(dependency))));
  });
});

test("the root manifest holds no range that npm cannot install from a git URL", () => {
  const { dependencies, devDependencies } = readManifest(root);
  const ranges = Object.values({ ...dependencies, ...devDependencies });
  expect(ranges.filter((range) => /^(workspace|catalog):/.test(range))).toEqual([]);
});

test("no peer's range can conflict with the version that a game has", () => {
  const { peerDependencies, peerDependenciesMeta } = readManifest(root);
  for (const [name, range] of Object.entries(peerDependencies))
    expect([name, range, peerDependenciesMeta[name]]).toEqual([name, "*", { optional: true }]);
});
