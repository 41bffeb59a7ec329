import type { JSX, TargetedPointerEvent } from "preact";
import { secondsText, seek } from "./clock.js";
import { type Entry, LANES, type Lanes } from "./lanes.js";

const RULER_SECONDS = [1, 2, 5, 10, 30, 60, 120];
const MAX_RULER_MARKS = 10;

interface LaneChartProps {
  readonly lanes: Lanes;
  /** The ticks at its two edges. */
  readonly from: number;
  readonly to: number;
  readonly now: number;
  readonly last: number;
  readonly tickRate: number;
  onPoint(text: string | undefined): void;
}

function hueOf(label: string): number {
  return [...label].reduce((hue, character) => (hue * 37 + character.charCodeAt(0)) % 251, 7) + 50;
}

/** The arrow keys move along a lane, so that the whole lane is one stop for Tab. */
function moveFocus(event: KeyboardEvent): void {
  const { key, target } = event;
  const entry = target as HTMLElement;
  const next =
    key === "ArrowLeft" ? entry.previousElementSibling : key === "ArrowRight" ? entry.nextElementSibling : null;
  if (!next) return;
  event.preventDefault();
  (next as HTMLElement).focus({ preventScroll: true });
}

export function LaneChart({ lanes, from, to, now, last, tickRate, onPoint }: LaneChartProps): JSX.Element {
  const share = (ticks: number): string => `${(100 * ticks) / (to - from)}%`;
  const gap =
    tickRate * (RULER_SECONDS.find((seconds) => (to - from) / (seconds * tickRate) <= MAX_RULER_MARKS) ?? 300);
  const marks = Array.from({ length: MAX_RULER_MARKS + 1 }, (_, index) => (Math.ceil(from / gap) + index) * gap)
    // A mark at the very end would be cut in half.
    .filter((tick) => tick < to - 0.06 * (to - from));

  function button(entry: Entry, index: number, shown: readonly Entry[], isMoment: boolean): JSX.Element {
    const [start, end] = [Math.max(from, entry.from), Math.min(to, entry.to ?? last)];
    const text = `${entry.label} at tick ${entry.from}${entry.detail && `: ${entry.detail}`}`;
    return (
      <button
        key={`${entry.from} ${entry.label} ${index - shown.findIndex((other) => other.from === entry.from)}`}
        type="button"
        class={`${isMoment ? "moment" : "span"}${entry.isBad ? " is-bad" : ""}`}
        style={{
          left: share(start - from),
          width: isMoment ? undefined : share(end - start),
          "--hue": hueOf(entry.label),
        }}
        aria-label={text}
        tabIndex={index === shown.length - 1 ? 0 : -1}
        onClick={() => seek(entry.from)}
        onKeyDown={moveFocus}
        onFocus={() => onPoint(text)}
        onPointerEnter={() => onPoint(text)}
        onBlur={() => onPoint(undefined)}
        onPointerLeave={() => onPoint(undefined)}
      >
        {isMoment ? (entry.isBad ? "✗" : "◆") : `${entry.isBad ? "✗ " : ""}${entry.label}`}
      </button>
    );
  }

  function scrub({ buttons, clientX, currentTarget, pointerId }: TargetedPointerEvent<HTMLElement>): void {
    if (buttons !== 1) return;
    currentTarget.setPointerCapture(pointerId);
    const { left, width } = currentTarget.getBoundingClientRect();
    void seek(Math.min(last, from + Math.max(0, Math.min(1, (clientX - left) / width)) * (to - from)));
  }

  return (
    <div class="lanes">
      <span />
      <div class="track ruler" aria-hidden="true" onPointerDown={scrub} onPointerMove={scrub}>
        {marks.map((tick) => (
          <span key={tick} style={{ left: share(tick - from) }}>
            {secondsText(tick, 0)}
          </span>
        ))}
      </div>
      {LANES.filter((name) => lanes[name].length > 0).flatMap((name) => [
        <span key={name} class="dim" aria-hidden="true">
          {name}
        </span>,
        <div key={`${name} track`} class="track" role="toolbar" aria-label={`${name} lane`}>
          {lanes[name]
            .filter((entry) => entry.from <= to && (entry.to ?? last) >= from)
            .map((entry, index, shown) => button(entry, index, shown, name === "Events"))}
        </div>,
      ])}
      <div class="over">
        <div class="future" style={{ left: share(now - from), width: share(Math.max(0, Math.min(to, last) - now)) }} />
      </div>
    </div>
  );
}
