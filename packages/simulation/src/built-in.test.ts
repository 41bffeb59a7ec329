import { readFileSync } from "node:fs";
import { Diagnostics, headingsOf, loadContent, preparse, preparsed } from "@populace/content";
import { builtIn, featuresWith } from "@populace/simulation";
import { expect, onTestFinished, test } from "vitest";

const onDisk = (path) => readFileSync(new URL(`../../../prototypes/${path}`, import.meta.url), "utf8");

test("every built-in file has been parsed by the build", () => {
  expect(builtIn.length).toBeGreaterThan(10);
  expect(builtIn.filter(({ path }) => !preparsed.has(onDisk(path).replaceAll("\r\n", "\n")))).toEqual([]);
});

test("a text that the build has parsed is not parsed again", () => {
  const [text, other] = ["- { type: entity, id: A }", "- { type: entity, id: B }"];
  preparsed.set(text, preparse(other));
  onTestFinished(() => void preparsed.delete(text));
  expect(headingsOf({ path: "a.yml", bytes: text })).toMatchObject([{ id: "B" }]);
});

test("the build's trees give the same prototypes, at the same places, as parsing does", () => {
  const features = featuresWith([]);
  const load = (ending) => {
    const user = builtIn.map(({ path, bytes }) => ({ path, bytes: bytes + ending }));
    const content = loadContent({ features, builtIn: [], user }, new Diagnostics());
    const kinds = features.flatMap(({ kinds = [] }) => kinds);
    return [
      kinds.flatMap((kind) => content.all(kind).map(({ id, at }) => [at, content.fingerprint(kind.type, id)])),
      content.entityIds().map((id) => [content.entity(id).at, content.fingerprint("entity", id)]),
      content.listedTags().map(({ at }) => at),
    ];
  };
  expect(load("")).toEqual(load("# Another text, which has no tree.\n"));
});

test("reading the built-in prototypes late changes nothing: they give no diagnostic, and fix no key's kind", () => {
  const input = { features: featuresWith([]), builtIn, user: [] };
  const diagnostics = new Diagnostics();
  const [eager, lazy] = [loadContent(input, diagnostics), loadContent({ ...input, lazy: true }, diagnostics)];
  expect(lazy.keys.size).toBeLessThan(eager.keys.size);
  lazy.readAll();
  expect(lazy.keys.names.toSorted()).toEqual(eager.keys.names.toSorted());
  for (const id of eager.entityIds()) eager.entity(id, diagnostics);
  const { keys } = eager;
  expect(keys.names.slice(keys.seeded).filter((name) => keys.kind(keys.find(name)) !== "any")).toEqual([]);
  expect(diagnostics.list()).toEqual([]);
});
