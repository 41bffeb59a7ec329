import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../shell/controls.js";
import { drawerTab } from "../shell/navigation.js";
import { useQuery } from "../shell/polling.js";
import { secondsText } from "./clock.js";
import { CostChart } from "./cost-chart.js";
import { BAND_COLOURS, type Costs, costliestFirst, meanOf, sumOf } from "./costs.js";

const EVERY_MS = 500;

function Cells({ ms, budgetMs, at = -1 }: { ms: readonly number[]; budgetMs: number; at?: number }): JSX.Element {
  return (
    <>
      <td>{ms.at(at)?.toFixed(3)}</td>
      <td>{meanOf(ms).toFixed(3)}</td>
      <td>{Math.max(...ms).toFixed(2)}</td>
      <td>{((100 * meanOf(ms)) / budgetMs).toFixed(1)}%</td>
    </>
  );
}

export function CostPanel(): JSX.Element {
  const [showsBudget, setShowsBudget] = useState(false);
  const [index, setIndex] = useState<number>();
  const reply = useQuery(drawerTab.value === "Tick cost" ? "costs" : undefined, EVERY_MS);
  const costs = reply?.ok ? (reply.data as unknown as Costs) : undefined;
  if (!costs || costs.ticks.length === 0)
    return <p class="costs dim">{reply?.ok === false ? reply.text : "No tick has been timed yet."}</p>;
  const { budgetMs, worst, systems, ticks } = costs;
  // A rewind may have taken the sample away.
  const at = index !== undefined && index < ticks.length ? index : undefined;
  return (
    <div class="costs">
      <div class="strip">
        <span>
          {showsBudget && "━ "}worst tick{at !== undefined && ` at ${secondsText(ticks[at])}`}:{" "}
          {(at === undefined ? Math.max(...worst) : worst[at]).toFixed(1)} ms
        </span>
        <Button
          class="budget"
          title="Scale the chart to the budget"
          aria-pressed={showsBudget}
          onClick={() => setShowsBudget(!showsBudget)}
        >
          ╍ budget: {budgetMs.toFixed(1)} ms
        </Button>
      </div>
      <CostChart costs={costs} showsBudget={showsBudget} pointed={at} onPoint={setIndex} />
      <div class="scroller">
        <table aria-label="Tick cost by system">
          <thead>
            <tr>
              <th title="The costliest is the chart's lowest band">System, ms</th>
              <th>{at === undefined ? "now" : secondsText(ticks[at])}</th>
              <th>mean</th>
              <th title="The highest mean of ten ticks">peak</th>
              <th>budget</th>
            </tr>
          </thead>
          <tbody>
            <tr class="total">
              <th scope="row">All</th>
              <Cells ms={sumOf(costs, systems)} budgetMs={budgetMs} at={at} />
            </tr>
            {costliestFirst(costs).map(({ name, phase, ms }, rank) => (
              <tr key={name}>
                <th scope="row" title={`In the phase ${phase}`}>
                  <span class="swatch" style={{ background: BAND_COLOURS[rank] ?? BAND_COLOURS.at(-1) }} /> {name}
                </th>
                <Cells ms={ms} budgetMs={budgetMs} at={at} />
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}
