#!/usr/bin/env node
import { main } from "./index.js";

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") console.error(`error: cannot write the output: ${error.message}`);
  process.exit(error.code === "EPIPE" ? process.exitCode : 1);
});
// With standard error gone there is nowhere to complain, and the work itself can go on.
process.stderr.on("error", () => undefined);

// Not process.exit, which would cut off output that a pipe has yet to take.
process.exitCode = await main(process.argv.slice(2));
