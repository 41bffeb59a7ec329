import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, watch } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { Client } from "@populace/client";
import { openWorld, saveWorld } from "@populace/toolkit";
import { Command } from "commander";
import { wholeNumber } from "../bench/harness/arguments.js";
import { FloorPlan } from "../bench/harness/floor-plan.js";
import { openGenerated } from "../bench/harness/generated-world.js";
import { printTable, progress } from "../bench/harness/report.js";
import { demand, WrongAnswer } from "../bench/harness/wrong-answer.js";
import { battle } from "../bench/tick/scenes.js";

const PROGRAM = fileURLToPath(new URL("../../apps/cli/dist/bin.js", import.meta.url));
const NAME = "world.save";

export const savesCommand: Command = new Command("saves")
  .description("kills a server in the middle of saving, again and again, and carries on from what is left")
  .option("--kills <n>", "how often", wholeNumber(1, 10_000), 50)
  .option("--npcs <n>", "in the world", wholeNumber(10, 100_000), 2000)
  .action(run);

/** Each save is held against a twin of the world that was never saved or killed. */
async function run({ kills, npcs }: { kills: number; npcs: number }): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "populace-soak-"));
  const { side, cast } = battle(npcs);
  const twin = await openGenerated({
    plan: FloorPlan.pillared(side),
    spawn: Object.entries(cast).map(([proto, count]) => ({ proto, count, in: [0, 0, side, side] })),
    prototypes: readFileSync(new URL("../bench/tick/cast.yml", import.meta.url), "utf8"),
    workers: 0,
  });
  let halfWritten = 0;
  try {
    await saveWorld(twin, join(folder, NAME));
    for (let kill = 1; kill <= kills; kill++) {
      progress(`kill ${kill} of ${kills}, at tick ${twin.world.tick}`);
      const promised = await serveAndKill(folder, kill);
      const drafts = readdirSync(folder).length - 1;
      demand(drafts <= 1, `${drafts} half-written files have piled up`);
      halfWritten += drafts;
      const { simulation: saved } = await openWorld(join(folder, NAME), { workers: 0 });
      const { tick } = saved.world;
      demand(tick >= promised, `the server said that it had saved tick ${promised}, but the file has tick ${tick}`);
      while (twin.world.tick < tick) twin.step();
      demand(
        saved.hash() === twin.hash(),
        `after kill ${kill}, the save of tick ${tick} is not the world at that tick`,
      );
      saved.close();
    }
  } finally {
    twin.close();
    rmSync(folder, { recursive: true });
  }
  printTable(
    `Saves of ${npcs} NPCs`,
    ["", ""],
    [
      ["kills with a save under way", `${kills}`],
      ["of those, with its file half written", `${halfWritten}`],
      ["ticks run across them all", `${twin.world.tick}`],
      ["saves lost, damaged or wrong", "0"],
    ],
  );
}

/** Gives the tick of the last save that the server said was done. */
async function serveAndKill(folder: string, round: number): Promise<number> {
  const args = [PROGRAM, "serve", join(folder, NAME), "--saves", folder, "--port", "0", "--workers", `${round % 2}`];
  const server = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "ignore"] });
  const exited = once(server, "exit");
  let promised = 0;
  try {
    const [greeting] = await Promise.race([once(createInterface(server.stdout), "line"), exited]);
    const url = /ws:\/\/\S+/.exec(String(greeting))?.[0];
    demand(url !== undefined, "the server did not start from the save");
    const client = await Client.connect(url, { view: [0, 0, 1, 1] });
    const save = async (): Promise<void> => {
      const { ok, text, data } = await client.command(`save ${NAME}`);
      demand(ok, text);
      promised = Number(data.tick);
    };
    await save();
    const watcher = watch(folder);
    const saving = (async () => {
      for (;;) await save();
    })().catch((error: Error) => error);
    // Most kills fall as the file is being written, and the rest at any moment of the saving.
    await Promise.race([saving, round % 4 === 0 ? sleep((round * 37) % 200) : once(watcher, "change")]);
    watcher.close();
    server.kill("SIGKILL");
    client.close();
    const ending = await saving;
    if (ending instanceof WrongAnswer) throw ending;
  } finally {
    server.kill("SIGKILL");
    await exited;
  }
  return promised;
}
