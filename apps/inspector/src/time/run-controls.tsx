import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { drawerTab } from "../shell/places.js";
import { act, client, isAdmin, pulse } from "../shell/session.js";
import { reach, secondsText, seek, stepBy } from "./clock.js";
import "./time.css";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16];

async function toggle(): Promise<void> {
  const { recording, first, last } = reach.value;
  if (recording !== null && client.value?.mirror.tick === last) await seek(first);
  await act(client.value?.mirror.paused ? "resume" : "pause");
}

function changeSpeed(speed: number | undefined): void {
  if (speed !== undefined) void act(`speed ${speed}`);
}

function showTimeline(): void {
  drawerTab.value = "Timeline";
}

const second = (): number => Math.round(client.value?.mirror.tickRate ?? 1);

const SHORTCUTS: Readonly<Record<string, () => void>> = {
  p: toggle,
  ".": () => stepBy(1),
  ",": () => stepBy(-1),
  ">": () => stepBy(second()),
  "<": () => stepBy(-second()),
  "]": () => changeSpeed(SPEEDS.find((speed) => speed > reach.value.speed)),
  "[": () => changeSpeed(SPEEDS.findLast((speed) => speed < reach.value.speed)),
};

function onKeyDown(event: KeyboardEvent): void {
  const { key, ctrlKey, metaKey, altKey, defaultPrevented, target } = event;
  const isTyping = (target as Element).closest?.("input:not([type=range]), textarea, select, [contenteditable]");
  if (ctrlKey || metaKey || altKey || defaultPrevented || isTyping || !isAdmin.value || !SHORTCUTS[key]) return;
  event.preventDefault();
  SHORTCUTS[key]();
}

export function RunControls(): JSX.Element {
  pulse.value;
  useEffect(() => {
    document.addEventListener("keydown", onKeyDown);
    return () => document.removeEventListener("keydown", onKeyDown);
  }, []);
  const { tick = 0, paused = true } = client.value?.mirror ?? {};
  const { speed, recording, last } = reach.value;
  const isInPast = recording === null && paused && tick < last;
  const go = recording !== null ? "Play back" : isInPast ? "Carry on" : "Resume";
  return (
    <div class="run-controls">
      <fieldset aria-label="The clock" disabled={!isAdmin.value}>
        <button
          type="button"
          aria-label="Step back"
          title="Step back ( , ) or a second ( < )"
          aria-keyshortcuts=","
          onClick={() => stepBy(-1)}
        >
          ◀❙
        </button>
        <button
          type="button"
          class="go"
          title={`${paused ? go : "Pause"} ( P )`}
          aria-keyshortcuts="P"
          onClick={toggle}
        >
          <span aria-hidden="true">{paused ? "▶" : "❚❚"}</span> {paused ? go : "Pause"}
        </button>
        <button
          type="button"
          aria-label="Step forward"
          title="Step forward ( . ) or a second ( > )"
          aria-keyshortcuts="."
          onClick={() => stepBy(1)}
        >
          ❙▶
        </button>
        <select
          aria-label="Speed"
          title="Slower ( [ ) or faster ( ] )"
          value={speed}
          onChange={({ currentTarget }) => changeSpeed(Number(currentTarget.value))}
        >
          {[...new Set([...SPEEDS, speed])]
            .sort((a, b) => a - b)
            .map((each) => (
              <option key={each} value={each}>
                {each}×
              </option>
            ))}
        </select>
      </fieldset>
      <span class="now" role="timer">
        <b>{secondsText(tick)}</b> <span class="dim">tick {tick}</span>
      </span>
      {(recording !== null || isInPast) && (
        <button type="button" class="elsewhen" onClick={showTimeline}>
          {isInPast ? `In the past, by ${secondsText(last - tick)}` : `Recording: ${recording}`}
        </button>
      )}
    </div>
  );
}
