import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { assign, Button, Select } from "../shell/controls.js";
import { drawerTab } from "../shell/navigation.js";
import { client, isAdmin, mirrorRevision, runCommand } from "../shell/session.js";
import { secondsText, seek, stepBy, timeline } from "./clock.js";
import "./time.css";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16];

async function toggle(): Promise<void> {
  const { recording, first, last } = timeline.value;
  if (recording !== null && client.value?.mirror.tick === last) await seek(first);
  await runCommand(client.value?.mirror.paused ? "resume" : "pause");
}

function changeSpeed(speed: number | string | undefined): void {
  if (speed !== undefined) void runCommand(`speed ${speed}`);
}

const [back, forward] = [-1, 1].map((ticks) => () => stepBy(ticks));
const second = (): number => Math.round(client.value?.mirror.tickRate ?? 1);

const SHORTCUTS: Readonly<Record<string, () => void>> = {
  p: toggle,
  ".": forward,
  ",": back,
  ">": () => stepBy(second()),
  "<": () => stepBy(-second()),
  "]": () => changeSpeed(SPEEDS.find((speed) => speed > timeline.value.speed)),
  "[": () => changeSpeed(SPEEDS.findLast((speed) => speed < timeline.value.speed)),
};

function onKeyDown(event: KeyboardEvent): void {
  const { key, ctrlKey, metaKey, altKey, defaultPrevented, target } = event;
  const isTyping = (target as Element).closest?.("input:not([type=range]), textarea, select, [contenteditable]");
  if (ctrlKey || metaKey || altKey || defaultPrevented || isTyping || !isAdmin.value || !SHORTCUTS[key]) return;
  event.preventDefault();
  SHORTCUTS[key]();
}

export function RunControls(): JSX.Element {
  mirrorRevision.value;
  useEffect(() => {
    document.addEventListener("keydown", onKeyDown);
    return () => document.removeEventListener("keydown", onKeyDown);
  }, []);
  const { tick = 0, paused = true } = client.value?.mirror ?? {};
  const { speed, recording, last } = timeline.value;
  const isInPast = recording === null && paused && tick < last;
  const speeds = [...new Set([...SPEEDS, speed])].sort((a, b) => a - b).map((each) => [each, `${each}×`] as const);
  const go = recording !== null ? "Play back" : isInPast ? "Carry on" : "Resume";
  return (
    <div class="run-controls">
      <fieldset aria-label="The clock" disabled={!isAdmin.value}>
        <Button label="Step back" title="Step back ( , ) or a second ( < )" aria-keyshortcuts="," onClick={back}>
          ◀❙
        </Button>
        <Button class="go" title={`${paused ? go : "Pause"} ( P )`} aria-keyshortcuts="P" onClick={toggle}>
          <span aria-hidden="true">{paused ? "▶" : "❚❚"}</span> {paused ? go : "Pause"}
        </Button>
        <Button
          label="Step forward"
          title="Step forward ( . ) or a second ( > )"
          aria-keyshortcuts="."
          onClick={forward}
        >
          ❙▶
        </Button>
        <Select
          label="Speed"
          title="Slower ( [ ) or faster ( ] )"
          value={speed}
          options={speeds}
          onPick={changeSpeed}
        />
      </fieldset>
      <span class="now" role="timer">
        <b>{secondsText(tick)}</b> <span class="dim">tick {tick}</span>
      </span>
      {(recording !== null || isInPast) && (
        <Button class="elsewhen" onClick={() => assign(drawerTab, "Timeline")}>
          {isInPast ? `In the past, by ${secondsText(last - tick)}` : `Recording: ${recording}`}
        </Button>
      )}
    </div>
  );
}
