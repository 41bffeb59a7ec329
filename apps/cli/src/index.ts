/** The `populace` command: it serves, runs and checks worlds, and is the console of a running server. */
export { main } from "./program.js";
