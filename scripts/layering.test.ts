import { readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { describe, expect, test } from "vitest";
import { BUNDLED, filesIn, readManifest, root, workspaceFolders } from "./workspace.mjs";

// From the top down. Packages that share a layer may not import each other.
const LAYERS = [
  ["cli", "inspector"],
  ["populace"],
  ["cluster"],
  ["toolkit", "rooms"],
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
const PEERS_OF_OTHERS = { cluster: ["@colyseus/schema"], rooms: ["@colyseus/schema"], populace: ["@colyseus/schema"] };
const IMPORT = /^(?:import|export)\s[^"';]*?\bfrom "([^"]+)"|^import "([^"]+)"|\bimport\("([^"]+)"\)/gm;

const depth = (name) => LAYERS.findIndex((layer) => layer.includes(name));
const packageOf = (specifier) => specifier.match(/^(@[^/]+\/)?[^/]+/)[0];

function importsOf(sources) {
  return sources.flatMap((source) => {
    const file = join(root, source);
    const matches = [...readFileSync(file, "utf8").matchAll(IMPORT)];
    return matches.map((match) => ({ file, specifier: match[1] ?? match[2] ?? match[3] }));
  });
}

/** The package of ours that an import leads into, by name or by path. The fixtures in `scripts` belong to none. */
function targetOf({ file, specifier }) {
  if (!specifier.startsWith(".")) return specifier.match(/^@populace\/([^/]+)/)?.[1];
  return relative(root, resolve(dirname(file), specifier)).match(/^(?:packages|apps)[\\/]([^\\/]+)/)?.[1];
}

/** A path for each import that leads back to a file which is still being followed. */
function circlesIn(imports) {
  const stem = (path) => relative(root, path).replace(/\.(js|tsx?)$/, "");
  const edges = imports
    .filter(({ specifier }) => specifier.startsWith("."))
    .map(({ file, specifier }) => [stem(file), stem(resolve(dirname(file), specifier))]);
  const [circles, seen] = [[], new Set()];
  const follow = (file, trail) => {
    if (trail.includes(file)) circles.push([...trail.slice(trail.indexOf(file)), file].join(" > "));
    if (seen.has(file)) return;
    seen.add(file);
    for (const [from, to] of edges) if (from === file) follow(to, [...trail, file]);
  };
  for (const [file] of edges) follow(file, []);
  return circles;
}

test("a circle of imports is found, and a diamond is none", () => {
  const imports = (...pairs) =>
    pairs.map(([from, to]) => ({ file: join(root, `${from}.ts`), specifier: `./${to}.js` }));
  expect(circlesIn(imports("ab", "ac", "bd", "cd"))).toEqual([]);
  expect(circlesIn(imports("ab", "bc", "cd", "db"))).toEqual(["b > c > d > b"]);
});

describe.each(workspaceFolders())("%s", (folder) => {
  const name = basename(folder);
  const imports = importsOf(filesIn(`${folder}/src`));
  const ours = imports.filter(({ specifier }) => specifier.startsWith("@populace/"));
  const packages = imports.filter(({ specifier }) => !specifier.startsWith(".") && !isBuiltin(specifier));
  const { dependencies = {} } = readManifest(join(root, folder));

  test("imports only packages below it", () => {
    expect(depth(name), "its place in LAYERS").not.toBe(-1);
    const allowed = STANDS_ALONE[name] ?? LAYERS.slice(depth(name) + 1).flat();
    expect(ours.filter(({ specifier }) => !allowed.includes(specifier.split("/")[1]))).toEqual([]);
  });

  test("has no test or fixture that imports a package above it", () => {
    const tests = readdirSync(join(root, folder, "src"), { recursive: true }).filter((file) =>
      /\.(test|fixture)\.tsx?$/.test(file),
    );
    const isAbove = (target) => target !== undefined && depth(target) < depth(name);
    expect(importsOf(tests.map((file) => join(folder, "src", file))).filter((each) => isAbove(targetOf(each)))).toEqual(
      [],
    );
  });

  test("has no files that import each other in a circle, even for types", () => {
    expect(circlesIn(imports)).toEqual([]);
  });

  test("reaches other packages only through what they export", () => {
    const sources = join(root, folder, "src") + sep;
    const leaves = ({ file, specifier }) => !resolve(dirname(file), specifier).startsWith(sources);
    expect(imports.filter((each) => each.specifier.startsWith(".") && leaves(each))).toEqual([]);
    const isExported = ({ specifier }) =>
      specifier === packageOf(specifier) ||
      specifier.replace(packageOf(specifier), ".") in
        readManifest(join(root, "packages", targetOf({ specifier }))).exports;
    expect(ours.filter((each) => !isExported(each))).toEqual([]);
  });

  if (depth(name) >= depth("client")) {
    test("imports none of Node's own modules", () => {
      expect(imports.filter(({ specifier }) => isBuiltin(specifier))).toEqual([]);
    });
  }

  if (folder !== BUNDLED) {
    test("exports each file that nothing imports, so that it is bundled", () => {
      const imported = new Set(imports.map(({ file, specifier }) => resolve(dirname(file), specifier)));
      const entries = Object.values(readManifest(join(root, folder)).exports).map((to) => to.default ?? to);
      const isReached = (source) =>
        imported.has(join(root, source.replace(/ts$/, "js"))) ||
        entries.includes(source.replace(`${folder}/src`, "./dist").replace(/ts$/, "js"));
      expect(filesIn(`${folder}/src`).filter((source) => !source.endsWith(".d.ts") && !isReached(source))).toEqual([]);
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
      name in PEERS_OF_OTHERS && (dependency in peerDependencies || PEERS_OF_OTHERS[name].includes(dependency));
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
