import type { Command } from "commander";
import type { Exit } from "./output.js";

export function defineMap(_program: Command, _finish: (status: Exit) => void): void {}
