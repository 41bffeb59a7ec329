import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { client, isAdmin, pulse, selected } from "../shell/session.js";
import { type Reach, reach, secondsText, seek, soughtTick } from "./clock.js";
import { LaneChart } from "./lane-chart.js";
import { lanesOf } from "./lanes.js";
import { RecordingPicker } from "./recording-picker.js";
import { useDecisions } from "./use-decisions.js";

const WINDOW_SECONDS = [2, 5, 15, 60, 180];
/** The share of the window that is left clear after the present. */
const LEAD = 0.04;

function advice({ recording, difference, last }: Reach, now: number): string {
  if (difference) return `⚠ This recording no longer comes out the same: ${difference}.`;
  if (recording !== null) return "A change to the world leaves the recording, and carries on from there.";
  if (now < last)
    return `The ${secondsText(last - now)} ahead is kept until you carry on, or anyone changes the world.`;
  return isAdmin.value ? "Drag to scrub, or press a decision to go to it." : "Only an admin can scrub.";
}

export function TimelinePanel(): JSX.Element {
  pulse.value;
  const [seconds, setSeconds] = useState(15);
  const [pointed, setPointed] = useState<string>();
  const events = useDecisions(selected.value);
  const lanes = useMemo(() => lanesOf(events), [events]);
  const { tick = 0, tickRate = 1, entities } = client.value?.mirror ?? {};
  const { first } = reach.value;
  const last = Math.max(reach.value.last, tick);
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
        <select
          aria-label="Time shown"
          value={seconds}
          onChange={({ currentTarget }) => setSeconds(Number(currentTarget.value))}
        >
          {WINDOW_SECONDS.map((each) => (
            <option key={each} value={each}>
              {each} s
            </option>
          ))}
        </select>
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
      <p class="caption" title={advice(reach.value, now)}>
        {who && <b>{who.name ?? `${who.proto} #${who.id}`} </b>}
        {pointed ?? <span class="dim">{advice(reach.value, now)}</span>}
      </p>
    </div>
  );
}
