import type { JSX } from "preact";
import { useVocabulary } from "../console/vocabulary.js";
import { client, pulse } from "../shell/session.js";
import { ZOOM_STEP } from "./keyboard.js";
import { brush, isFollowing, mayUse, spawned, TOOLS, tool } from "./map-state.js";
import type { Scene } from "./scene.js";
import { flipPortal } from "./tools.js";

const BRUSHES = [
  ["#", "Wall"],
  [".", "Floor"],
  ["~", "Void"],
  ["+", "Door"],
  ["L", "Locked door"],
  ["w", "Window"],
  ["t", "Table"],
  ["_", "Barricade"],
];

function Brushes(): JSX.Element {
  return (
    <select
      aria-label="Tile to paint"
      value={brush.value}
      onChange={({ currentTarget }) => {
        brush.value = currentTarget.value;
      }}
    >
      {BRUSHES.map(([character, name]) => (
        <option key={character} value={character}>
          {name}
        </option>
      ))}
    </select>
  );
}

function Prototypes(): JSX.Element {
  const ids = useVocabulary().completions?.PROTO ?? [];
  return (
    <>
      <input
        aria-label="Prototype to spawn"
        list="map-prototypes"
        spellcheck={false}
        value={spawned.value}
        onInput={({ currentTarget }) => {
          spawned.value = currentTarget.value;
        }}
      />
      <datalist id="map-prototypes">
        {ids.map((id) => (
          <option key={id} value={id} />
        ))}
      </datalist>
    </>
  );
}

function Portals(): JSX.Element {
  void pulse.value;
  const portals = client.value?.mirror.map.portals ?? [];
  return (
    <span class="map-portals">
      {portals.length === 0 && <span class="dim">This world has no portals.</span>}
      {portals.map((portal) => (
        <button key={portal.id} type="button" disabled={!mayUse("Dock")} onClick={() => flipPortal(portal)}>
          {portal.docked ? "Undock" : "Dock"} “{portal.id}”
        </button>
      ))}
    </span>
  );
}

interface ToolbarProps {
  readonly scene: Scene | undefined;
  readonly focusMap: () => void;
}

export function Toolbar({ scene, focusMap }: ToolbarProps): JSX.Element {
  return (
    <div class="map-toolbar" role="toolbar" aria-label="Map tools">
      {TOOLS.map((each, index) => (
        <button
          key={each}
          type="button"
          title={mayUse(each) ? `${each} (${index + 1})` : "Your role does not allow this, or the server is away"}
          aria-pressed={tool.value === each}
          disabled={!mayUse(each)}
          onClick={() => {
            tool.value = each;
            if (each === "Play") focusMap();
          }}
        >
          {each}
        </button>
      ))}
      {tool.value === "Paint" && <Brushes />}
      {tool.value === "Spawn" && <Prototypes />}
      {tool.value === "Dock" && <Portals />}
      <button
        type="button"
        class="map-follow"
        title="Keep the selected entity in the middle (F)"
        aria-pressed={isFollowing.value}
        onClick={() => {
          isFollowing.value = !isFollowing.value;
        }}
      >
        Follow
      </button>
      <button type="button" title="Show the whole map (0)" onClick={() => scene?.fit()}>
        Fit
      </button>
      <button
        type="button"
        aria-label="Zoom out"
        title="Zoom out (-)"
        onClick={() => scene?.camera.zoom(1 / ZOOM_STEP)}
      >
        −
      </button>
      <button type="button" aria-label="Zoom in" title="Zoom in (+)" onClick={() => scene?.camera.zoom(ZOOM_STEP)}>
        +
      </button>
    </div>
  );
}
