import type { Judgement, Terms, Weighing } from "@populace/subgoals";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../shell/controls.js";
import { fieldsText, numberText } from "./formatting.js";
import { Chips, Mark, SourceLink } from "./parts.js";
import type { SubgoalAccount } from "./why-data.js";

const TERMS: readonly (keyof Terms)[] = ["chance", "experience", "gain", "bonus", "time", "harm", "spent", "profit"];
const HEADINGS = ["chance", "× exp.", "× (gain", "+ bonus)", "− time", "− harm", "− spent", "= profit"];
const BEST_SHOWN = 3;
const PLACE_AT_END = /^(.*?) {2}(.+):(\d+)$/;

function bestFirst(a: Judgement, b: Judgement): number {
  const worth = ({ objection, total }: Judgement): number => (objection ? null : total) ?? -Number.MAX_VALUE;
  return Number(b.chosen) - Number(a.chosen) || worth(b) - worth(a);
}

function Verdict({ text }: { readonly text: string }): JSX.Element {
  const [, words = text, file, line] = PLACE_AT_END.exec(text) ?? [];
  return (
    <span class="dim">
      {words} {file && <SourceLink at={{ file, line: Number(line) }} />}
    </span>
  );
}

interface RowsProps {
  readonly candidate: Omit<Judgement, "note" | "at">;
  readonly showsValues: boolean;
  readonly depth?: number;
  /** For a resolver: the condition that it would make true. */
  readonly resolves?: string;
}

function CandidateRows({ candidate, showsValues, depth = 0, resolves }: RowsProps): JSX.Element {
  const { action, target, objection, terms, total, chosen, values, resolvers } = candidate;
  const inputs = fieldsText(values);
  return (
    <>
      <tr class={chosen ? "candidate is-chosen" : "candidate"}>
        <th scope="rowgroup" colSpan={TERMS.length} style={{ paddingLeft: `${12 * depth}px` }}>
          <div class="node">
            <Mark icon={chosen ? "▶" : objection ? "✗" : "·"} />
            <span class="name">{action}</span>
            <span class="aside">
              {[target && `on ${target}`, resolves && `needed: ${resolves}`].filter(Boolean).join(", ")}
            </span>
            {chosen && <span class="tag is-running">best</span>}
            {!objection && <b title="Its profit, with that of its resolvers">{numberText(total)}</b>}
            <SourceLink at={candidate} />
          </div>
          {objection && <p class="reason">{objection}</p>}
          {showsValues && inputs && <p class="reason">with {inputs}</p>}
        </th>
      </tr>
      {terms && (
        <tr class="terms">
          {TERMS.map((term) => (
            <td key={term} class={terms[term] === 0 ? "dim" : undefined}>
              {numberText(terms[term])}
            </td>
          ))}
        </tr>
      )}
      {resolvers.flatMap(({ condition, tried }) =>
        tried.map((resolver, index) => (
          <CandidateRows
            key={`${condition} ${index}`}
            candidate={{ ...resolver, chosen: chosen && resolver.chosen }}
            showsValues={showsValues}
            depth={depth + 1}
            resolves={condition}
          />
        )),
      )}
    </>
  );
}

function WeighingTable({ owner, verdict, candidates }: Weighing): JSX.Element {
  const [showsValues, setShowsValues] = useState(false);
  const [showsAll, setShowsAll] = useState(false);
  const heading = (
    <>
      <b>{owner}</b> <Verdict text={verdict} />
    </>
  );
  if (candidates.length === 0) return <p class="weighing">{heading}</p>;
  return (
    <div class="weighing figures">
      {heading}{" "}
      <Button class="tag" aria-pressed={showsValues} onClick={() => setShowsValues(!showsValues)}>
        Formulas' inputs
      </Button>{" "}
      {candidates.length > BEST_SHOWN && (
        <Button class="tag" aria-pressed={showsAll} onClick={() => setShowsAll(!showsAll)}>
          All {candidates.length} candidates
        </Button>
      )}
      <table aria-label={`Profits for ${owner}`}>
        <thead>
          <tr class="terms">
            {TERMS.map((term, index) => (
              <th key={term} title={term}>
                {HEADINGS[index]}
              </th>
            ))}
          </tr>
        </thead>
        {candidates
          .toSorted(bestFirst)
          .slice(0, showsAll ? undefined : BEST_SHOWN)
          .map((candidate, index) => (
            <tbody key={index}>
              <CandidateRows candidate={candidate} showsValues={showsValues} />
            </tbody>
          ))}
      </table>
    </div>
  );
}

export function SubgoalView({ account }: { readonly account: SubgoalAccount }): JSX.Element {
  const { action, stacks, requests, barred, weighings } = account;
  return (
    <>
      {stacks.length === 0 && <p class="dim">It has no stacks.</p>}
      <ol class="stacks" aria-label="Stacks, from the top">
        {stacks.map(({ priority, owner, profit, steps }, level) => (
          <li key={level}>
            <div class="dim">
              {priority} · for {owner} · worth {numberText(profit)}
            </div>
            {steps.map((step, index) => {
              const isRunning = level === 0 && index === 0 && step.action === action;
              return (
                <div
                  key={index}
                  class={isRunning ? "node is-running" : "node"}
                  aria-current={isRunning ? "step" : undefined}
                >
                  <Mark icon={isRunning ? "▶" : index === 0 ? "◆" : "○"} />
                  <span class="name">{step.action}</span>
                  <span class="aside">{step.target && `on ${step.target}`}</span>
                  {step.claims && <span class="tag">claimed</span>}
                </div>
              );
            })}
          </li>
        ))}
      </ol>
      {requests.length > 0 && <Chips label="Queued" names={requests.map(({ kind, goal }) => `${kind} for ${goal}`)} />}
      {barred.length > 0 && (
        <Chips label="Barred" names={barred.map(({ id, seconds }) => `${id} ${seconds.toFixed(0)} s`)} />
      )}
      {weighings.length > 0 && <h3>If it weighed them now, in coins</h3>}
      {weighings.map((weighing, index) => (
        <WeighingTable key={index} {...weighing} />
      ))}
    </>
  );
}
