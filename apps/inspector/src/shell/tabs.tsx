import type { Signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useId, useRef } from "preact/hooks";
import { ARROW_STEPS, assign, Button } from "./controls.js";

interface TabsProps {
  readonly label: string;
  readonly chosen: Signal<string>;
  /** By name. A panel is made when it is first shown, and then kept. */
  readonly panels: Readonly<Record<string, ComponentChildren>>;
}

export function Tabs({ label, chosen, panels }: TabsProps): JSX.Element {
  const id = useId();
  const names = Object.keys(panels);
  const current = names.includes(chosen.value) ? chosen.value : names[0];
  const opened = useRef(new Set<string>()).current.add(current);
  function move({ key }: KeyboardEvent): void {
    if (!ARROW_STEPS[key]) return;
    const next = (names.indexOf(current) + ARROW_STEPS[key] + names.length) % names.length;
    chosen.value = names[next];
    document.getElementById(`${id}-tab-${next}`)?.focus();
  }
  return (
    <div class="tabs">
      <div role="tablist" aria-label={label} onKeyDown={move}>
        {names.map((name, index) => (
          <Button
            key={name}
            role="tab"
            id={`${id}-tab-${index}`}
            aria-selected={name === current}
            aria-controls={`${id}-panel-${index}`}
            tabIndex={name === current ? 0 : -1}
            onClick={() => assign(chosen, name)}
          >
            {name}
          </Button>
        ))}
      </div>
      {names.map((name, index) => (
        <div
          key={name}
          role="tabpanel"
          id={`${id}-panel-${index}`}
          aria-labelledby={`${id}-tab-${index}`}
          hidden={name !== current}
        >
          {opened.has(name) && panels[name]}
        </div>
      ))}
    </div>
  );
}
