// Makes the page's files in dist, with the licences of the libraries that are bundled into them.
import { copyFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const { metafile } = await build({
  entryPoints: { index: "src/index.tsx" },
  outdir: "dist",
  bundle: true,
  format: "esm",
  splitting: true,
  minify: true,
  target: "es2022",
  // The client falls back on it only where there is no WebSocket.
  external: ["ws"],
  legalComments: "none",
  metafile: true,
});
copyFileSync("src/index.html", "dist/index.html");

const libraries = new Set(
  Object.keys(metafile.inputs).flatMap((path) => path.match(/.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []),
);
const notices = [...libraries]
  .filter((folder) => existsSync(folder))
  .map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
    if (!file) throw new Error(`${name} is bundled, but has no licence file to go with it`);
    return `${name} ${version} (${license})\n\n${readFileSync(join(folder, file), "utf8")}`;
  });
writeFileSync("dist/licences.txt", notices.sort().join("\n\n"));
