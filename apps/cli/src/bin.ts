#!/usr/bin/env node
import { main } from "./index.js";

// EPIPE means that the reader, such as `head`, has seen enough. That is not a failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") console.error(`error: cannot write the output: ${error.message}`);
  process.exit(error.code === "EPIPE" ? process.exitCode : 1);
});
// If standard error is closed, errors cannot be reported, but the work can go on.
process.stderr.on("error", () => undefined);

await main(process.argv.slice(2));
