import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { drawerTab } from "../shell/places.js";
import { useQuery } from "../shell/use-query.js";
import { CostChart } from "./cost-chart.js";
import { BAND_COLOURS, type Costs, dearestFirst, meanOf, sumOf } from "./cost-figures.js";

const EVERY_MS = 500;

function Figures({ ms, budgetMs }: { readonly ms: readonly number[]; readonly budgetMs: number }): JSX.Element {
  return (
    <>
      <td>{ms.at(-1)?.toFixed(3)}</td>
      <td>{meanOf(ms).toFixed(3)}</td>
      <td>{Math.max(...ms).toFixed(2)}</td>
      <td>{((100 * meanOf(ms)) / budgetMs).toFixed(1)}%</td>
    </>
  );
}

export function CostPanel(): JSX.Element {
  const [showsBudget, setShowsBudget] = useState(false);
  const reply = useQuery(drawerTab.value === "Tick cost" ? "costs" : undefined, EVERY_MS);
  const costs = reply?.ok ? (reply.data as unknown as Costs) : undefined;
  if (!costs || costs.ticks.length === 0)
    return <p class="costs dim">{reply?.ok === false ? reply.text : "No tick has been timed yet."}</p>;
  const { budgetMs, worst, systems } = costs;
  return (
    <div class="costs">
      <div class="strip">
        <span>
          {showsBudget && "━ "}worst tick: {Math.max(...worst).toFixed(1)} ms
        </span>
        <span class="budget">╍ budget: {budgetMs.toFixed(1)} ms</span>
        <button type="button" aria-pressed={showsBudget} onClick={() => setShowsBudget(!showsBudget)}>
          Scale to budget
        </button>
      </div>
      <CostChart costs={costs} showsBudget={showsBudget} />
      <div class="scroller">
        <table aria-label="Tick cost by system">
          <thead>
            <tr>
              <th title="The dearest is the chart's lowest band">System, ms</th>
              <th>now</th>
              <th>mean</th>
              <th title="The highest mean of ten ticks">peak</th>
              <th>budget</th>
            </tr>
          </thead>
          <tbody>
            <tr class="total">
              <th scope="row">All</th>
              <Figures ms={sumOf(costs, systems)} budgetMs={budgetMs} />
            </tr>
            {dearestFirst(costs).map(({ name, phase, ms }, rank) => (
              <tr key={name}>
                <th scope="row" title={`In the phase ${phase}`}>
                  <span class="swatch" style={{ background: BAND_COLOURS[rank] ?? BAND_COLOURS.at(-1) }} /> {name}
                </th>
                <Figures ms={ms} budgetMs={budgetMs} />
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}
