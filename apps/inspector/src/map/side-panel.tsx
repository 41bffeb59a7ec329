import type { JSX } from "preact";
import { EntityList } from "./entity-list.js";
import "./side.css";
import { ViewToggles } from "./view-toggles.js";

export function SidePanel(): JSX.Element {
  return (
    <div class="side-panel">
      <ViewToggles />
      <EntityList />
    </div>
  );
}
