import { fileURLToPath } from "node:url";
import { configDefaults, defineConfig } from "vitest/config";

// These install the package from scratch several times, so only `npm test -- --mode packaging` runs them.
const packaging = ["scripts/packaging.test.ts"];
// These fake the clock, or start servers, programs and browsers, so each file gets a process of its own.
const integration = ["{apps/*,packages/{server,client,toolkit,populace}}/src/**/*.test.ts", "scripts/**/*.test.ts"];
// These try hundreds of random worlds, or run one for minutes, and so go with the slower tests.
const longRuns = [
  "review-soundness",
  "behavior/{nesting,brain-kinds}",
  "history/history",
  "navigation/search",
  "steering/{following,crowd}",
  "subgoals/soldiers",
].map((name) => `packages/simulation/src/${name}.test.ts`);
// These read only the repository's own files.
const repository = ["scripts/{layering,links,vocabulary-page}.test.ts"];

const project = (name: string, include: string[], exclude: string[], isolate: boolean) => ({
  extends: true as const,
  test: { name, include, exclude: [...configDefaults.exclude, ...exclude], isolate },
});

export default defineConfig(({ mode }) => ({
  test: {
    projects:
      mode === "packaging"
        ? [project("packaging", packaging, [], true)]
        : [
            project("integration", [...integration, ...longRuns], [...packaging, ...repository], true),
            project("unit", ["packages/*/src/**/*.test.ts", ...repository], [integration[0], ...longRuns], false),
          ],
    // Other packages load as they ship: built, and without the transform that slows hot loops.
    server: { deps: { external: [/\/dist\//] } },
    // Tests keep their bakes out of the user's own cache.
    env: { POPULACE_CACHE: fileURLToPath(new URL("node_modules/.cache/populace", import.meta.url)) },
    // The default leaves a core idle, which on two cores doubles the time.
    maxWorkers: "100%",
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
}));
