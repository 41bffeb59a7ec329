import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { labelOf } from "../map/sprites.js";
import { Select } from "../shell/controls.js";
import { client, isAdmin, mirrorRevision, selected } from "../shell/session.js";
import { secondsText, seek, soughtTick, type Timeline, timeline } from "./clock.js";
import { LaneChart } from "./lane-chart.js";
import { lanesOf } from "./lanes.js";
import { RecordingPicker } from "./recording-picker.js";
import { useDecisions } from "./use-decisions.js";

const WINDOWS = [2, 5, 15, 60, 180].map((seconds) => [seconds, `${seconds} s`] as const);
/** The share of the window that is left clear after the present. */
const LEAD = 0.04;

function advice({ recording, difference, last }: Timeline, now: number): string {
  if (difference) return `⚠ This recording no longer comes out the same: ${difference}.`;
  if (recording !== null) return "A change to the world leaves the recording, and carries on from there.";
  if (now < last)
    return `The ${secondsText(last - now)} ahead is kept until you carry on, or anyone changes the world.`;
  return isAdmin.value ? "Drag to scrub, or press a decision to go to it." : "Only an admin can scrub.";
}

export function TimelinePanel(): JSX.Element {
  mirrorRevision.value;
  const [seconds, setSeconds] = useState(15);
  const [pointed, setPointed] = useState<string>();
  const events = useDecisions(selected.value);
  const lanes = useMemo(() => lanesOf(events), [events]);
  const { tick = 0, tickRate = 1, entities } = client.value?.mirror ?? {};
  const { first } = timeline.value;
  const last = Math.max(timeline.value.last, tick);
  const now = Math.min(soughtTick.value ?? tick, last);
  const who = entities?.get(selected.value ?? 0);

  // The window stands still while the present is inside it, so that nothing slides from under the pointer.
  const width = seconds * tickRate;
  const start = useRef(0);
  if (now < start.current || now > start.current + width) start.current = Math.max(0, now - width / 2);
  start.current = Math.max(Math.min(start.current, last - (1 - LEAD) * width), now - (1 - LEAD) * width, 0);

  return (
    <div class="timeline">
      <div class="strip">
        <span class="dim">{secondsText(first)}</span>
        <input
          type="range"
          aria-label="Scrub"
          aria-valuetext={`tick ${now}`}
          min={first}
          max={last}
          value={now}
          disabled={!isAdmin.value || first === last}
          onInput={({ currentTarget }) => seek(currentTarget.valueAsNumber)}
        />
        <span class="dim">{secondsText(last)}</span>
        <Select label="Time shown" value={seconds} options={WINDOWS} onPick={(value) => setSeconds(Number(value))} />
        <RecordingPicker />
      </div>
      <div class="scroller">
        <LaneChart
          {...{ lanes, now, last, tickRate }}
          from={start.current}
          to={start.current + width}
          onPoint={setPointed}
        />
        {events.length === 0 && (
          <p class="dim">{who ? "It has decided nothing that is kept." : "Select an NPC to see its decisions."}</p>
        )}
      </div>
      <p class="caption" title={advice(timeline.value, now)}>
        {who && <b>{labelOf(who)} </b>}
        {pointed ?? <span class="dim">{advice(timeline.value, now)}</span>}
      </p>
    </div>
  );
}
