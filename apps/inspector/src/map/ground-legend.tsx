import type { JSX } from "preact";
import { client, mirrorRevision } from "../shell/session.js";
import { colourOfGround } from "./drawing/palette.js";

/** Names the kinds of ground by their colours. */
export function GroundLegend(): JSX.Element | null {
  void mirrorRevision.value;
  const grounds = client.value?.mirror.map.grounds;
  if (!grounds) return null;
  return (
    <ul class="map-key map-grounds" aria-label="Kinds of ground">
      {grounds.map(({ id }, index) => (
        <li key={id}>
          <span style={{ color: colourOfGround({ grounds }, index + 1) }}>■</span> {id}
        </li>
      ))}
    </ul>
  );
}
