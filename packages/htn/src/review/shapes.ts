import type { Certainty } from "./certainty.js";
import type { Branch, Node, Step } from "./network.js";

/** How many levels of compounds, and positions of a traversal record, are analysed. It also ends recursion on cycles. */
const HORIZON = 8;

/** Bounds on the traversal records that some tasks can give, up to the horizon. */
interface Records {
  /** By position: the lowest and the highest branch index. Infinite where no record is that long. */
  readonly least: number[];
  readonly most: number[];
  /** The possible lengths of a record that are less than the horizon. */
  readonly lengths: Set<number>;
}

/** The least and the most compounds that a primitive can be nested in. Infinite where there is none. */
interface Depths {
  readonly least: number;
  readonly most: number;
}

const HERE: Depths = { least: 0, most: 0 };

/** Bounds on the traversal records and the depths of the plans that a domain can give. */
export class Shapes {
  private readonly records = new Map<Node, Records[]>();
  private readonly depths = new Map<Node, Depths[]>();

  constructor(private readonly certainty: Certainty) {}

  /** The part of a record that follows the branch's own index. */
  recordsBelow({ steps }: Branch, horizon: number = HORIZON): Records {
    const all = noRecords(horizon);
    let starts = new Set(horizon > 0 ? [0] : []);
    for (const { callee } of steps) {
      if (!callee || starts.size === 0) continue;
      const next = this.recordsOf(callee, horizon);
      for (const start of starts) widen(all, next, start);
      const ends = [...starts].flatMap((start) => Array.from(next.lengths, (length) => start + length));
      starts = new Set(ends.filter((end) => end < horizon));
    }
    return { ...all, lengths: starts };
  }

  /** A primitive that is deeper than the horizon counts as being at it. */
  depthsOf({ callee }: Step, horizon: number = HORIZON): Depths {
    if (!callee || horizon === 0) return HERE;
    return memoised(this.depths, callee, horizon, () => {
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
    return memoised(this.records, node, horizon, () => {
      const all = noRecords(horizon);
      const viable = new Set(this.certainty.branchesOf(node));
      for (const [index, branch] of node.branches.entries()) {
        if (!viable.has(branch)) continue;
        const below = this.recordsBelow(branch, horizon - 1);
        widen(all, { least: [index], most: [index] }, 0);
        widen(all, below, 1);
        for (const length of below.lengths) all.lengths.add(length + 1);
      }
      return all;
    });
  }
}

function noRecords(horizon: number): Records {
  return { least: Array(horizon).fill(Infinity), most: Array(horizon).fill(-Infinity), lengths: new Set() };
}

/** Widens `all` to take in `part`, shifted to the position `start`. */
function widen(all: Records, part: Omit<Records, "lengths">, start: number): void {
  for (let place = start; place < Math.min(all.least.length, start + part.least.length); place++) {
    all.least[place] = Math.min(all.least[place], part.least[place - start]);
    all.most[place] = Math.max(all.most[place], part.most[place - start]);
  }
}

function memoised<T>(memory: Map<Node, T[]>, node: Node, horizon: number, work: () => T): T {
  const byHorizon = memory.get(node) ?? [];
  memory.set(node, byHorizon);
  byHorizon[horizon] ??= work();
  return byHorizon[horizon];
}
