import type { JSX } from "preact";
import { ConsolePanel } from "../console/console-panel.js";
import { EditorPanel } from "../editor/editor-panel.js";
import { EntityList } from "../map/entity-list.js";
import { MapPanel } from "../map/map-panel.js";
import { ViewToggles } from "../map/view-toggles.js";
import { NpcPanel } from "../npc/npc-panel.js";
import { CostPanel } from "../time/cost-panel.js";
import { RunControls } from "../time/run-controls.js";
import { TimelinePanel } from "../time/timeline-panel.js";
import { ConnectionBadge, ConnectionBanner } from "./connection.js";
import "./page.css";
import { drawerTab, stageTab } from "./navigation.js";
import { notice } from "./session.js";
import { Tabs } from "./tabs.js";

export function Page(): JSX.Element {
  return (
    <div class={`page stage-${stageTab.value.toLowerCase()}`}>
      <header>
        <h1>Populace</h1>
        <RunControls />
        <ConnectionBadge />
      </header>
      <ConnectionBanner />
      <aside class="side" aria-label="Entities and overlays">
        <div class="side-panel">
          <ViewToggles />
          <EntityList />
        </div>
      </aside>
      <main>
        <Tabs label="Stage" chosen={stageTab} panels={{ Map: <MapPanel />, Editor: <EditorPanel /> }} />
      </main>
      <aside class="npc" aria-label="Selected entity">
        <NpcPanel />
      </aside>
      <section class="drawer" aria-label="Console and time">
        <Tabs
          label="Drawer"
          chosen={drawerTab}
          panels={{ Console: <ConsolePanel />, Timeline: <TimelinePanel />, "Tick cost": <CostPanel /> }}
        />
      </section>
      <div class="notice" role="alert" hidden={!notice.value}>
        {notice.value}
      </div>
    </div>
  );
}
