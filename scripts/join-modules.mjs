// The last step of a large package's build: joins what tsc wrote into `dist/index.js`. Node spends about a millisecond on
// each module that it loads, and hundreds of them would be a third of every command's time. Rollup leaves `class` and `const`
// as they are, where other bundlers make them `var`, which slows the hot loops.
import { isAbsolute } from "node:path";
import { rollup } from "rollup";

const file = "dist/index.js";
const external = (id) => id !== file && !id.startsWith(".") && !isAbsolute(id);
const bundle = await rollup({ input: file, external, treeshake: false });
await bundle.write({ file, format: "es" });
await bundle.close();
