import { Option } from "commander";
import { repeated, wholeNumber } from "./option-values.js";

// The server's own defaults, which are not imported because loading it would slow every command's start.
export const DEFAULT_HOST = "127.0.0.1";
export const DEFAULT_PORT = 7777;

const MOST_WORKERS = 64;

export const json = (): Option => new Option("--json", "print JSON alone on standard output");
export const token = (use: string): Option => new Option("--token <T>", use).env("POPULACE_TOKEN");
export const seed = (): Option =>
  new Option("--seed <N>", "the random seed, in place of the world's").argParser(
    wholeNumber(Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER),
  );
export const workers = (): Option =>
  new Option("--workers <N>", "worker threads; 0 keeps all work on the main thread").argParser(
    wholeNumber(0, MOST_WORKERS),
  );
export const prototypes = (): Option =>
  new Option("--prototypes <PATH>", "a YAML file or folder of prototypes (repeatable)").argParser(repeated(String));
export const plugin = (): Option =>
  new Option("--plugin <FILE>", "a module that exports a game's own definitions (repeatable)").argParser(
    repeated(String),
  );
