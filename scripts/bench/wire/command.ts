import { Command } from "commander";
import { wholeNumber } from "../harness/arguments.js";
import { Contestant } from "../harness/contestant.js";
import { figure, printTable, printTargets, type Row, target } from "../harness/report.js";
import { interleave, Turn } from "../harness/rounds.js";
import { median } from "../harness/statistics.js";
import type * as Colyseus from "./colyseus.js";
import type { Sample } from "./herd.js";
import type * as Ours from "./ours.js";
import { runViews } from "./views.js";

const TICKS_A_ROUND = 30;
const CLIENTS = 100;

export const wireCommand: Command = new Command("wire")
  .description("the deltas of moving entities, against quantised @colyseus/schema")
  .option("--entities <n>", "how many: 10,000, or 5,000 with --views", wholeNumber(10, 100_000))
  .option("--views <n>", "in place of that, a live server with so many clients, each with a view", wholeNumber(1, 1000))
  .option("--rounds <n>", `rounds of ${TICKS_A_ROUND} ticks`, wholeNumber(1, 1000), 10)
  .action(({ entities, views, rounds, peer }: { entities?: number; views?: number; rounds: number; peer: boolean }) =>
    views === undefined ? run(entities ?? 10_000, rounds, peer) : runViews(entities ?? 5000, views, rounds),
  );

async function run(entities: number, rounds: number, peer: boolean): Promise<void> {
  const feed = await Contestant.enter<typeof Ours>("Populace", new URL("./ours.ts", import.meta.url), { entities });
  const colyseus = peer
    ? await Contestant.enter<typeof Colyseus>("Colyseus", new URL("./colyseus.ts", import.meta.url), { entities })
    : undefined;
  const ourTurn = new Turn(() => feed.call("play", TICKS_A_ROUND));
  const peerTurn = colyseus && new Turn(() => colyseus.call("play", TICKS_A_ROUND));
  await interleave("wire", rounds, [ourTurn, peerTurn]);

  const ours = medianOf(ourTurn.results.flat());
  const theirs = peerTurn && medianOf(peerTurn.results.flat());
  const row = (name: string, { bytes, encodeMs, decodeMs }: Sample): Row => [
    name,
    ...[bytes, bytes / entities, encodeMs, (entities / encodeMs) * 1000, decodeMs].map((value) => figure(value)),
  ];
  printTable(
    `One tick of ${figure(entities)} moving entities`,
    ["", "bytes", "each", "encode ms", "moves/s", "decode ms"],
    [row("Populace", ours), ...(theirs ? [row("@colyseus/schema", theirs)] : [])],
  );
  printTargets([
    ...(theirs
      ? [
          target("fewer bytes", theirs.bytes / ours.bytes, "at least", 4, "×"),
          target("faster to encode", theirs.encodeMs / ours.encodeMs, "at least", 5, "×"),
        ]
      : []),
    target(`encodings for ${CLIENTS} clients with one view`, await feed.call("encodingsFor", CLIENTS), "at most", 1),
  ]);
}

function medianOf(samples: readonly Sample[]): Sample {
  const [bytes, encodeMs, decodeMs] = (["bytes", "encodeMs", "decodeMs"] as const).map((key) =>
    median(samples.map((sample) => sample[key])),
  );
  return { bytes, encodeMs, decodeMs };
}
