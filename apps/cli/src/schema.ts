import type { Command } from "commander";
import type { Exit } from "./output.js";

export function defineSchema(_program: Command, _finish: (status: Exit) => void): void {}
