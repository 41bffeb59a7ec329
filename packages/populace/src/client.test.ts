import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { expect, test } from "vitest";

test("all of populace/client bundles for a browser in under 50 KB", async () => {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL("../dist/client.js", import.meta.url))],
    bundle: true,
    minify: true,
    format: "esm",
    platform: "browser",
    write: false,
  });
  expect(outputFiles[0].text).toContain("ConnectionError");
  expect(outputFiles[0].contents.length).toBeLessThan(50_000);
});
