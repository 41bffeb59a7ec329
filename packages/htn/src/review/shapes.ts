import type { Certainty } from "./certainty.js";
import type { Branch, Node, Step } from "./network.js";

/** How many levels down, and places along a record, are looked at. It bounds the recursion here, cycles included. */
const HORIZON = 8;

/** Of the records that some tasks can give, up to a horizon. */
interface Records {
  /** By place: the lowest and the highest branch index. Infinite where no record is that long. */
  readonly least: number[];
  readonly most: number[];
  /** The lengths that fall short of the horizon. */
  readonly lengths: Set<number>;
}

/** How many compounds down primitives can lie. Infinite where there is none. */
interface Depths {
  readonly least: number;
  readonly most: number;
}

const HERE: Depths = { least: 0, most: 0 };

/** The forms that the decompositions of a domain can take. */
export class Shapes {
  private readonly records = new Map<Node, Records[]>();
  private readonly depths = new Map<Node, Depths[]>();

  constructor(private readonly certainty: Certainty) {}

  /** What follows the branch's own index. */
  recordsBelow({ steps }: Branch, horizon: number = HORIZON): Records {
    const all = noRecords(horizon);
    let starts = new Set(horizon > 0 ? [0] : []);
    for (const { callee } of steps) {
      if (!callee || starts.size === 0) continue;
      const next = this.recordsOf(callee, horizon);
      for (const start of starts) lay(all, next, start);
      const ends = [...starts].flatMap((start) => Array.from(next.lengths, (length) => start + length));
      starts = new Set(ends.filter((end) => end < horizon));
    }
    return { ...all, lengths: starts };
  }

  /** Whatever lies past the horizon counts as lying on it. */
  depthsOf({ callee }: Step, horizon: number = HORIZON): Depths {
    if (!callee || horizon === 0) return HERE;
    return remembered(this.depths, callee, horizon, () => {
      const inner = this.certainty
        .branchesOf(callee)
        .flatMap(({ steps }) => steps.map((step) => this.depthsOf(step, horizon - 1)));
      return {
        least: 1 + inner.reduce((least, depths) => Math.min(least, depths.least), Infinity),
        most: 1 + inner.reduce((most, depths) => Math.max(most, depths.most), -Infinity),
      };
    });
  }

  private recordsOf(node: Node, horizon: number): Records {
    return remembered(this.records, node, horizon, () => {
      const all = noRecords(horizon);
      const viable = new Set(this.certainty.branchesOf(node));
      for (const [index, branch] of node.branches.entries()) {
        if (!viable.has(branch)) continue;
        const below = this.recordsBelow(branch, horizon - 1);
        lay(all, { least: [index], most: [index] }, 0);
        lay(all, below, 1);
        for (const length of below.lengths) all.lengths.add(length + 1);
      }
      return all;
    });
  }
}

function noRecords(horizon: number): Records {
  return { least: Array(horizon).fill(Infinity), most: Array(horizon).fill(-Infinity), lengths: new Set() };
}

/** Widens `all` to take in `part`, laid from the place `start` on. */
function lay(all: Records, part: Omit<Records, "lengths">, start: number): void {
  for (let place = start; place < Math.min(all.least.length, start + part.least.length); place++) {
    all.least[place] = Math.min(all.least[place], part.least[place - start]);
    all.most[place] = Math.max(all.most[place], part.most[place - start]);
  }
}

function remembered<T>(memory: Map<Node, T[]>, node: Node, horizon: number, work: () => T): T {
  const byHorizon = memory.get(node) ?? [];
  memory.set(node, byHorizon);
  byHorizon[horizon] ??= work();
  return byHorizon[horizon];
}
