import type { Vocabulary } from "@populace/client";
import type { JSX } from "preact";
import { assign, Button, Input, Select } from "../shell/controls.js";
import { useContentQuery } from "../shell/polling.js";
import { client, mirrorRevision } from "../shell/session.js";
import { ZOOM_STEP } from "./input/keyboard.js";
import { flipPortal } from "./input/tools.js";
import { brush, isFollowing, mayUse, spawned, TOOLS, type Tool, tool } from "./map-state.js";
import type { Scene } from "./scene.js";

const BRUSHES = [
  ["#", "Wall"],
  [".", "Floor"],
  ["~", "Void"],
  ["+", "Door"],
  ["L", "Locked door"],
  ["w", "Window"],
  ["t", "Table"],
  ["_", "Barricade"],
] as const;

function PrototypeInput(): JSX.Element {
  const ids = useContentQuery<Vocabulary>("help").completions?.PROTO;
  const onInput = ({ currentTarget }: { currentTarget: HTMLInputElement }): void =>
    assign(spawned, currentTarget.value);
  return <Input label="Prototype to spawn" suggestions={ids} value={spawned.value} onInput={onInput} />;
}

function Portals(): JSX.Element {
  void mirrorRevision.value;
  const portals = client.value?.mirror.map.portals ?? [];
  return (
    <span class="map-portals">
      {portals.length === 0 && <span class="dim">This world has no portals.</span>}
      {portals.map((portal) => (
        <Button key={portal.id} disabled={!mayUse("Dock")} onClick={() => flipPortal(portal)}>
          {portal.docked ? "Undock" : "Dock"} “{portal.id}”
        </Button>
      ))}
    </span>
  );
}

export function Toolbar({ scene, focusMap }: { scene: Scene | undefined; focusMap(): void }): JSX.Element {
  function pick(wanted: Tool): void {
    tool.value = wanted;
    if (wanted === "Play") focusMap();
  }
  return (
    <div class="map-toolbar" role="toolbar" aria-label="Map tools">
      {TOOLS.map((each, index) => (
        <Button
          key={each}
          title={mayUse(each) ? `${each} (${index + 1})` : "Your role does not allow this, or the server is away"}
          aria-pressed={tool.value === each}
          disabled={!mayUse(each)}
          onClick={() => pick(each)}
        >
          {each}
        </Button>
      ))}
      {tool.value === "Paint" && (
        <Select label="Tile to paint" value={brush.value} options={BRUSHES} onPick={(tile) => assign(brush, tile)} />
      )}
      {tool.value === "Spawn" && <PrototypeInput />}
      {tool.value === "Dock" && <Portals />}
      <Button
        class="map-follow"
        title="Keep the selected entity in the middle (F)"
        aria-pressed={isFollowing.value}
        onClick={() => assign(isFollowing, !isFollowing.value)}
      >
        Follow
      </Button>
      <Button title="Show the whole map (0)" onClick={() => scene?.fit()}>
        Fit
      </Button>
      <Button label="Zoom out" title="Zoom out (-)" onClick={() => scene?.camera.zoom(1 / ZOOM_STEP)}>
        −
      </Button>
      <Button label="Zoom in" title="Zoom in (+)" onClick={() => scene?.camera.zoom(ZOOM_STEP)}>
        +
      </Button>
    </div>
  );
}
