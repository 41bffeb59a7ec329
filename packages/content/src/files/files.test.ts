import { expect, test } from "vitest";
import { brief } from "../game.fixture.js";
import { collectPrototypeFiles, Diagnostics, memoryFiles } from "../index.js";

function collect(files, ...paths) {
  const diagnostics = new Diagnostics();
  const named = paths.map((path) => ({ path }));
  const found = collectPrototypeFiles(files, named, diagnostics).map(({ path }) => path);
  return { found, said: diagnostics.list().map(brief) };
}

const files = memoryFiles({ "npcs/z.yml": "", "npcs/my mobs/a.YAML": "", "npcs/notes.txt": "", "other.yml": "" });

test("a folder gives its YAML files in sorted order, each once", () => {
  expect(collect(files, "npcs", "./npcs/../npcs/z.yml")).toEqual({
    found: ["npcs/my mobs/a.YAML", "npcs/z.yml"],
    said: [],
  });
});

test("a file that is named is read whatever its ending", () => {
  expect(collect(files, "npcs", "npcs/notes.txt").found).toContain("npcs/notes.txt");
});

test("a folder that links to itself is searched once", () => {
  const looped = {
    ...files,
    kind: (path) => (path.endsWith(".yml") ? "file" : "folder"),
    list: (folder) => [`${folder}/again`, `${folder}/z.yml`],
    identity: (path) => path.replaceAll("/again", ""),
  };
  expect(collect(looped, "npcs").found).toEqual(["npcs/z.yml"]);
});

test("a missing or unreadable file is an error, and the rest are still read", () => {
  const read = (path) => {
    if (path === "other.yml") throw new Error("permission denied");
    return files.read(path);
  };
  expect(collect({ ...files, read }, "gone", "other.yml", "npcs/z.yml")).toEqual({
    found: ["npcs/z.yml"],
    said: ['1:1 error: there is no file or folder "gone"', '1:1 error: cannot read "other.yml": permission denied'],
  });
});

test("hidden files, editors' leavings and installed packages are passed over, unless they are named", () => {
  const names = [".#a.yml", "._a.yml", "#a.yml#", "a.yml~", "a.yml.bak", ".git/a.yml", "node_modules/x/a.yml", "A.YML"];
  const cluttered = memoryFiles(Object.fromEntries(names.map((name) => [`npcs/${name}`, ""])));
  expect(collect(cluttered, "npcs")).toEqual({ found: ["npcs/A.YML"], said: [] });
  expect(collect(cluttered, "npcs/.git").found).toEqual(["npcs/.git/a.yml"]);
});

test("a path in the wrong letter case, or a link that leads nowhere, is told as such", () => {
  expect(collect(files, "npcs/Z.yml").said).toEqual([expect.stringContaining('"z.yml"? Letter case counts')]);
  const dangling = { ...files, kind: (path) => (path === "npcs/z.yml" ? undefined : files.kind(path)) };
  expect(collect(dangling, "npcs").said).toEqual([expect.stringContaining("a link that leads nowhere")]);
});
