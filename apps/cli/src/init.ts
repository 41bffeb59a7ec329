import type { Command } from "commander";
import type { Exit } from "./output.js";

export function defineInit(_program: Command, _finish: (status: Exit) => void): void {}
