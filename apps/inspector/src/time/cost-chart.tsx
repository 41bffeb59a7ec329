import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import uPlot from "uplot";
import { ARROW_STEPS } from "../shell/controls.js";
import { useSize } from "../shell/use-size.js";
import "uplot/dist/uPlot.min.css";
import { client } from "../shell/session.js";
import { secondsText } from "./clock.js";
import { BAND_COLOURS, type Costs, stackedBands } from "./costs.js";

const AXIS: uPlot.Axis = {
  stroke: "#9aa7ba",
  font: "11px system-ui",
  grid: { stroke: "#242c3a", width: 1 },
  ticks: { show: false },
};
const NO_POINTS = { points: { show: false } };

/** Called with the index of the sample under the cursor, if any. */
type OnPoint = (index: number | undefined) => void;

interface CostChartProps {
  readonly costs: Costs;
  readonly showsBudget: boolean;
  readonly pointed: number | undefined;
  readonly onPoint: OnPoint;
}

function plotIn(element: HTMLElement, ceiling: { readonly current: number }, onPoint: OnPoint): uPlot {
  // Each band is filled down to zero, so the highest is drawn first.
  const bands = BAND_COLOURS.toReversed().map((fill) => ({ ...NO_POINTS, fill, stroke: "#11151c", width: 0.5 }));
  const options: uPlot.Options = {
    width: element.clientWidth,
    height: element.clientHeight,
    legend: { show: false },
    cursor: { y: false, points: { show: false }, drag: { x: false, y: false } },
    hooks: { setCursor: [({ cursor }) => onPoint(cursor.idx ?? undefined)] },
    scales: { x: { time: false }, y: { range: () => [0, ceiling.current] } },
    axes: [
      {
        ...AXIS,
        size: 22,
        space: 70,
        incrs: [1, 2, 5, 10, 30, 60, 300],
        values: (_plot, times) => times.map((time) => secondsText(time * (client.value?.mirror.tickRate ?? 1), 0)),
      },
      { ...AXIS, size: 54, space: 24, values: (_plot, values) => values.map((ms) => `${ms} ms`) },
    ],
    series: [
      {},
      ...bands,
      { ...NO_POINTS, stroke: "#dfe5ee80", width: 1 },
      { ...NO_POINTS, stroke: "#ff8a80", width: 2, dash: [6, 4] },
    ],
  };
  return new uPlot(options, [[]], element);
}

export function CostChart({ costs, showsBudget, pointed, onPoint }: CostChartProps): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const ceiling = useRef(1);
  const plot = useRef<uPlot | undefined>(undefined);
  useEffect(() => {
    plot.current = plotIn(element.current as HTMLElement, ceiling, onPoint);
    return () => plot.current?.destroy();
  }, []);
  const size = useSize(element);
  useEffect(() => size && plot.current?.setSize(size), [size]);
  useEffect(() => {
    const { ticks, worst, budgetMs } = costs;
    const stacked = stackedBands(costs);
    ceiling.current = 1.15 * Math.max(...stacked[stacked.length - 1], showsBudget ? budgetMs : 0.01);
    plot.current?.setData([
      ticks.map((tick) => (tick * budgetMs) / 1000),
      ...stacked.reverse(),
      // At the scale of the bands, this line would only scribble over them.
      worst.map((ms) => (showsBudget ? ms : null)),
      ticks.map(() => budgetMs),
    ]);
  }, [costs, showsBudget]);
  const last = costs.ticks.length - 1;
  function step(event: KeyboardEvent): void {
    const made = plot.current;
    if (!made || !ARROW_STEPS[event.key]) return;
    event.preventDefault();
    const index = Math.max(0, Math.min(last, (pointed ?? last) + ARROW_STEPS[event.key]));
    made.setCursor({ left: made.valToPos(made.data[0][index], "x"), top: 1 });
  }
  return (
    <div
      class="chart"
      ref={element}
      role="slider"
      tabIndex={0}
      aria-label="Tick cost over time. The table has the figures of the chosen moment"
      aria-valuemin={costs.ticks[0]}
      aria-valuemax={costs.ticks[last]}
      aria-valuenow={costs.ticks[pointed ?? last]}
      onKeyDown={step}
      onBlur={() => plot.current?.setCursor({ left: -10, top: -10 })}
    />
  );
}
