import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

/** `POPULACE_CHROMIUM`, or else the first on the path. */
const executablePath = [
  process.env.POPULACE_CHROMIUM,
  ...(process.env.PATH ?? "").split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name))),
].find((path) => path && existsSync(path));

if (!executablePath && process.env.POPULACE_NO_SKIPS) throw new Error("there is no Chromium on the path");

export const hasChromium = executablePath !== undefined;
export const chromiumNote = hasChromium ? "" : " (skipped: there is no Chromium on the path, nor in POPULACE_CHROMIUM)";

export async function launchChromium() {
  const { chromium } = await import("playwright-core");
  return chromium.launch({
    executablePath,
    args: ["--disable-quic", "--disable-background-networking", "--disable-component-update"],
  });
}
