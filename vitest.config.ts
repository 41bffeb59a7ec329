import { configDefaults, defineConfig } from "vitest/config";

// These install the package from scratch several times, so only `npm test -- --mode packaging` runs them.
const packaging = ["scripts/packaging.test.ts"];

export default defineConfig(({ mode }) => ({
  test: {
    include: mode === "packaging" ? packaging : ["{packages,apps}/*/src/**/*.test.ts", "scripts/**/*.test.ts"],
    exclude: [...configDefaults.exclude, ...(mode === "packaging" ? [] : packaging)],
    // Other packages load as they ship: built, and without the transform that slows hot loops.
    server: { deps: { external: [/\/dist\//] } },
    // The default leaves a core idle, which on two cores doubles the time.
    maxWorkers: "100%",
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
}));
