// Bundles what tsc wrote into each package's `dist`, since Node spends about a millisecond on each module that it loads.
// Rollup leaves `class` and `const` as they are, where other bundlers make them `var`, which slows the hot loops.
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { isAbsolute, posix, relative } from "node:path";
import { build } from "esbuild";
import { rollup } from "rollup";
import { BUILT_IN, BUNDLED, filesIn, readManifest, refresh, toolPath, workspaceFolders } from "./workspace.mjs";

/** `import.meta.url` stays where the module would be if it were not bundled, so that paths in the source hold. */
const keepModuleUrls = (compiled) => ({
  resolveImportMeta(property, { chunkId, moduleId }) {
    const path = posix.relative(posix.dirname(chunkId), relative(compiled, moduleId).replaceAll("\\", "/"));
    return property === "url" ? `new URL("./${path}", import.meta.url).href` : null;
  },
});

/** Makes the module that `built-in-files.d.ts` declares. */
const embedBuiltIn = {
  resolveId: (id) => (id === "./built-in-files.js" ? "\0built-in" : null),
  async load(id) {
    if (id !== "\0built-in") return null;
    const { plainText, preparse } = await import("@populace/content");
    const files = filesIn(BUILT_IN).map((file) => {
      const text = plainText(readFileSync(file));
      if (text === undefined) throw new Error(`${file} is not a UTF-8 text file`);
      return { path: posix.relative("prototypes", file), text, tree: preparse(text) };
    });
    return `export const files = ${JSON.stringify(files, null, 1)};`;
  },
};

/** Each of the manifest's `exports` is an entry point: its index, and any program or worker thread. */
async function bundlePackage(folder) {
  const compiled = `.build/${folder}/src`;
  const names = Object.values(readManifest(folder).exports).map((to) => (to.default ?? to).slice("./dist/".length, -3));
  const bundle = await rollup({
    input: Object.fromEntries(names.map((name) => [name, `${compiled}/${name}.js`])),
    external: (id, importer) => importer !== undefined && !id.startsWith(".") && !isAbsolute(id),
    treeshake: false,
    plugins: [keepModuleUrls(compiled), folder === "packages/simulation" && embedBuiltIn],
  });
  await bundle.write({
    dir: `${folder}/dist`,
    chunkFileNames: "[name].js",
    minifyInternalExports: false,
    hoistTransitiveImports: false,
  });
}

function bundleInspector(cwd) {
  for (const program of [toolPath("typescript", "tsc"), "bundle.mjs"]) {
    execFileSync(process.execPath, [program], { cwd, stdio: "inherit" });
  }
}

/** What a package's bundle is made from, besides its own compiled modules. */
const OTHER_INPUTS = {
  "packages/simulation": [BUILT_IN, "packages/content/dist"],
  [BUNDLED]: [
    `${BUNDLED}/src`,
    "pnpm-lock.yaml",
    ...["client", "protocol", "content"].map((name) => `.build/packages/${name}`),
  ],
};

// In the order of their names, simulation follows core and content, which its built-in files are parsed with.
// The inspector comes last, since it takes in the client's bundle.
for (const folder of [...workspaceFolders().filter((each) => each !== BUNDLED), BUNDLED]) {
  const own = folder === BUNDLED ? `${folder}/bundle.mjs` : `.build/${folder}`;
  const inputs = ["scripts/bundle.mjs", `${folder}/package.json`, own, ...(OTHER_INPUTS[folder] ?? [])];
  await refresh({ stamp: `${folder}/dist/.inputs`, inputs, outputs: [`${folder}/dist/index.js`] }, () => {
    rmSync(`${folder}/dist`, { recursive: true, force: true });
    return folder === BUNDLED ? bundleInspector(folder) : bundlePackage(folder);
  });
}

// `populace/client` as one module, which the server gives to a game's page.
const outfile = "packages/populace/dist/client.min.js";
const inputs = ["packages/populace/dist/client.js", "packages/client/dist", "packages/protocol/dist", "pnpm-lock.yaml"];
await refresh({ stamp: "packages/populace/dist/.client-inputs", inputs, outputs: [outfile] }, () =>
  // The client imports `ws` only where there is no WebSocket.
  build({
    entryPoints: [inputs[0]],
    outfile,
    bundle: true,
    format: "esm",
    minify: true,
    target: "es2022",
    external: ["ws"],
  }),
);
