import { Command } from "commander";
import { wholeNumber } from "../harness/arguments.js";
import { Contestant } from "../harness/contestant.js";
import { figure, printTable, printTargets, type Row, target } from "../harness/report.js";
import { interleave, Turn } from "../harness/rounds.js";
import { mean, median } from "../harness/statistics.js";
import type * as BehaviourTree from "./behaviour-tree.js";
import { compounds, primitives, situations } from "./combat-domain.js";
import type * as Ours from "./ours.js";
import { referencePlan } from "./reference-planner.js";

const MS_A_TURN = 200;

export const plansCommand: Command = new Command("plans")
  .description("planning a combat domain, against mistreevous deciding the same thing")
  .option("--rounds <n>", `rounds of ${MS_A_TURN} ms each`, wholeNumber(1, 1000), 9)
  .action(run);

async function run({ rounds, peer }: { rounds: number; peer: boolean }): Promise<void> {
  const troop = await Contestant.enter<typeof Ours>("Populace", new URL("./ours.ts", import.meta.url), null);
  const tree = peer
    ? await Contestant.enter<typeof BehaviourTree>("mistreevous", new URL("./behaviour-tree.ts", import.meta.url), null)
    : undefined;
  const searches = new Turn(() => troop.call("searchesPerSecond", MS_A_TURN));
  const adoptions = new Turn(() => troop.call("adoptionsPerSecond", MS_A_TURN));
  const decisions = tree && new Turn(() => tree.call("decisionsPerSecond", MS_A_TURN));
  await interleave("plans", rounds, [searches, adoptions, decisions]);
  await troop.call("check");

  const lengths = situations().map((facts) => referencePlan(facts)?.length ?? 0);
  const peerRate = decisions && median(decisions.results);
  const row = (name: string, { results }: Turn<number>, agreeing: number): Row => {
    const rate = median(results);
    return [
      name,
      figure(rate),
      figure(1e9 / rate),
      figure(peerRate && rate / peerRate, "×"),
      `${agreeing}/${lengths.length}`,
    ];
  };
  const [compoundCount, primitiveCount] = [compounds, primitives].map((table) => Object.keys(table).length);
  printTable(
    `${compoundCount} compounds, ${primitiveCount} primitives, ${figure(mean(lengths))} tasks in the mean plan`,
    ["", "plans/s", "ns each", "lead", "as the reference"],
    [
      row("Populace, search", searches, lengths.length),
      row("Populace, queued, made and adopted", adoptions, lengths.length),
      ...(tree && decisions ? [row("mistreevous", decisions, await tree.call("agreement"))] : []),
    ],
  );
  if (peerRate)
    printTargets([target("search against mistreevous", median(searches.results) / peerRate, "at least", 100, "×")]);
}
