import { storeyAt, storeysOf } from "@populace/client";
import type { JSX } from "preact";
import { assign, Button } from "../shell/controls.js";
import { mirrorRevision } from "../shell/session.js";
import { heightsOf } from "./floors.js";
import { cut, isIn3D, storey, wants3D } from "./map-state.js";
import type { Scene } from "./scene.js";

const CUT_STEP_METRES = 0.1;

function CutSlider({ scene }: { readonly scene: Scene }): JSX.Element {
  const [lowest, highest] = heightsOf(scene.map);
  const [least, most] = [Math.floor(lowest), Math.ceil(highest) + 1];
  return (
    <label title="Hide what is above a height (Page Up, Page Down)">
      {cut.value === Infinity ? "No cut" : `Cut at ${cut.value.toFixed(1)}`}
      <input
        type="range"
        aria-label="Height of the cut"
        min={least}
        max={most}
        step={CUT_STEP_METRES}
        value={Math.min(most, cut.value)}
        onInput={({ currentTarget: { valueAsNumber } }) => assign(cut, valueAsNumber < most ? valueAsNumber : Infinity)}
      />
    </label>
  );
}

function StoreyButtons({ storeys }: { readonly storeys: readonly number[] }): JSX.Element {
  return (
    <>
      {storeys.toReversed().map((z) => (
        <Button
          key={z}
          label={`Storey at z ${+z.toFixed(1)}`}
          title="Show this storey (Page Up, Page Down)"
          aria-pressed={storeyAt(storeys, storey.value) === z}
          onClick={() => assign(storey, z)}
        >
          z {+z.toFixed(1)}
        </Button>
      ))}
    </>
  );
}

/** The switch between storeys, or the cut. A flat world has neither. */
export function HeightControls({ scene }: { readonly scene: Scene }): JSX.Element | null {
  void mirrorRevision.value;
  const storeys = storeysOf(scene.map);
  const hasMeshes = Boolean(scene.map.meshes?.length);
  if (!hasMeshes && storeys.length === 1) return null;
  return (
    <div class="map-heights" role="toolbar" aria-label="Heights" aria-orientation="vertical">
      {hasMeshes && (
        <Button
          label="3D"
          title="Show the level, or a plan of one storey"
          aria-pressed={wants3D.value}
          onClick={() => assign(wants3D, !wants3D.value)}
        >
          3D
        </Button>
      )}
      {isIn3D.value ? <CutSlider scene={scene} /> : storeys.length > 1 && <StoreyButtons storeys={storeys} />}
    </div>
  );
}
