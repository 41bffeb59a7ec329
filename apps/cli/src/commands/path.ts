import { answerScenarios } from "@populace/toolkit";
import { counted, Exit, print, printJson } from "../output.js";
import { Progress } from "../progress.js";

export default async function path(map: string, { scen, json }: { scen: string; json?: boolean }): Promise<Exit> {
  const progress = new Progress();
  const ratios: number[] = [];
  let queries = 0;
  let paths = 0;
  for (const { found, length, points, optimal } of answerScenarios(map, scen)) {
    queries++;
    if (found) paths++;
    if (length !== null && optimal > 0) ratios.push(length / optimal);
    // On a terminal, the printed answers already show progress.
    if (!process.stdout.isTTY) progress.update(() => `${queries} queries answered`);
    const text = length === null ? "no path" : `${length.toFixed(2)} m through ${counted(points.length, "point")}`;
    await (json ? printJson({ found, length, points }) : print(`${queries}: ${text} (listed: ${optimal.toFixed(2)})`));
  }
  progress.clear();
  if (!json) await print(`${paths} of ${counted(queries, "query", "queries")} found${compare(ratios)}`);
  return Exit.Done;
}

function compare(ratios: readonly number[]): string {
  if (ratios.length === 0) return "";
  const mean = ratios.reduce((sum, ratio) => sum + ratio) / ratios.length;
  const worst = ratios.reduce((most, ratio) => Math.max(most, ratio));
  return `; length over the listed optimum: mean ${mean.toFixed(4)}, worst ${worst.toFixed(4)}`;
}
