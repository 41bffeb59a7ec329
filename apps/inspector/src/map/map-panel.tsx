import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { client, selected } from "../shell/session.js";
import { GroundLegend } from "./ground-legend.js";
import { HeightControls } from "./height-controls.js";
import { listenToKeyboard } from "./input/keyboard.js";
import { labelOf } from "./sprites.js";
import "./map.css";
import { useInterval } from "../shell/polling.js";
import { useSize } from "../shell/use-size.js";
import { listenToMouse } from "./input/mouse.js";
import { keepPlayer } from "./input/player.js";
import { isIn3D, type Tool, tool, wants3D, whyNo3D } from "./map-state.js";
import { OverlayLegend } from "./overlay-legend.js";
import { Scene } from "./scene.js";
import { Toolbar } from "./toolbar.js";

const HINTS: Readonly<Record<Tool, string>> = {
  Select: "Click or Enter selects · drag or arrows pan · wheel or + − zoom · N next NPC",
  Paint: "Drag or Enter paints · Shift+drag or arrows pan · Esc ends",
  Spawn: "Click or Enter spawns · drag or arrows pan · Esc ends",
  Dock: "Click or Enter on a portal's end docks or undocks it · Esc ends",
  Play: "WASD walks · click attacks or goes there · Enter attacks · H halts · Esc leaves",
};

function Readout({ scene: { aim, camera, hasHeights } }: { readonly scene: Scene }): JSX.Element {
  useInterval(150);
  const { x, y, z } = aim ?? camera.centre;
  const point = (hasHeights ? [x, y, z] : [x, y]).map((metres) => metres.toFixed(1)).join(", ");
  return <code class="map-readout">{`${point} · ${camera.scale.toFixed(1)} px/m`}</code>;
}

function Announcement(): JSX.Element {
  const state = client.value?.mirror.entities.get(selected.value ?? 0);
  return (
    <span class="unseen" aria-live="polite">
      {state && `Selected ${labelOf(state)}`}
    </span>
  );
}

export function MapPanel(): JSX.Element {
  const surface = useRef<HTMLDivElement>(null);
  const [scene, setScene] = useState<Scene>();
  const size = useSize(surface);
  const connected = client.value;
  useEffect(keepPlayer, []);
  useEffect(() => {
    if (!connected || !surface.current) return;
    const made = new Scene(surface.current, connected);
    listenToMouse(surface.current, made);
    listenToKeyboard(surface.current, made);
    setScene(made);
    return () => made.close();
  }, [connected]);
  useEffect(() => size && scene?.resize(size), [scene, size]);
  return (
    <div class="map">
      <Toolbar scene={scene} focusMap={() => surface.current?.focus()} />
      <div class="map-frame">
        <div
          ref={surface}
          class={`map-surface tool-${tool.value.toLowerCase()}`}
          role="application"
          aria-label="World map"
          aria-describedby="map-hint"
          // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes keys of its own
          tabIndex={0}
        />
        <OverlayLegend />
        <GroundLegend />
        {scene && <HeightControls scene={scene} />}
        {wants3D.value && whyNo3D.value && (
          <p class="map-note" role="alert">
            The level cannot be shown in 3D: {whyNo3D.value}. This is a plan of its floors.
          </p>
        )}
      </div>
      <footer class="dim">
        <span id="map-hint">
          {isIn3D.value && "Right drag or Q E Z X orbit · "}
          {HINTS[tool.value]}
        </span>
        {scene && <Readout scene={scene} />}
      </footer>
      <Announcement />
    </div>
  );
}
