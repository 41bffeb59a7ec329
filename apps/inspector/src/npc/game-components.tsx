import type { Components } from "@populace/client";
import type { JSX } from "preact";
import { useQuery } from "../shell/polling.js";
import { numberText } from "./formatting.js";

function valueText(value: unknown): string {
  if (typeof value === "number") return numberText(value);
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** A game's own components. `inspect` gives others the replicated fields, as the mirror does, and an admin all. */
export function GameComponents({ id }: { readonly id: number }): JSX.Element {
  const components = (useQuery(`inspect #${id}`)?.data.components ?? {}) as Components;
  return (
    <>
      {Object.entries(components).map(([name, fields]) => (
        <details key={name} class="fold" open aria-label={`${name} component`}>
          <summary>
            <h2>{name}</h2> <span class="dim">component</span>
          </summary>
          <table class="blackboard">
            <tbody>
              {Object.entries(fields).map(([field, value]) => (
                <tr key={field}>
                  <th scope="row">{field}</th>
                  <td>{valueText(value)}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </details>
      ))}
    </>
  );
}
