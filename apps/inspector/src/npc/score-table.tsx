import type { ScoreTable } from "@populace/behavior";
import type { JSX } from "preact";
import { numberText, shortName } from "./formatting.js";

export function Scores({ table }: { readonly table: ScoreTable }): JSX.Element {
  const { query, considerations, rows, more } = table;
  if (rows.length === 0) return <p class="reason">{query} found no candidates</p>;
  return (
    <div class="figures">
      <table aria-label={`Scores of ${query}`}>
        <thead>
          <tr>
            <th>{query}</th>
            <th>score</th>
            {considerations.map((name, index) => (
              <th key={index} title={`${name}: what it measured → what its curve made of that`}>
                {shortName(name)
                  .replace(/^Target(?=.)/, "")
                  .replace(/(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, " ")}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ entity, label, score, terms, note }) => (
            <tr key={entity} class={note === "chosen" ? "is-chosen" : undefined}>
              <th scope="row">
                {label} {note && <span class="dim">({note})</span>}
              </th>
              <td class="bar" style={{ "--share": score }}>
                {numberText(score)}
              </td>
              {terms.map(({ input, output }, index) => (
                <td key={index} class="bar" style={{ "--share": output }}>
                  <span class="dim">{numberText(input)}→</span>
                  {numberText(output)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {more > 0 && <span class="dim">… and {more} more</span>}
    </div>
  );
}
