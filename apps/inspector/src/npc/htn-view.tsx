import type { CompoundReport } from "@populace/htn";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../shell/controls.js";
import { useQuery } from "../shell/polling.js";
import { quoteWord } from "../shell/session.js";
import { fieldsText, groundsText, shortName } from "./formatting.js";
import { type BranchNode, type CompoundNode, type Rejection, type TaskNode, treeOf } from "./htn-tree.js";
import { Mark, SourceLink, TaskRow } from "./parts.js";
import { Scores } from "./score-table.js";
import type { HtnAccount } from "./why-data.js";

const DOMAIN_EVERY_MS = 1000;

function rejectionText({ task, evidence }: Rejection): string {
  const name = shortName(evidence.name);
  const falsehood = evidence.name === task ? "" : `${name} is false`;
  const cause = [task && `${shortName(task)} cannot be planned`, falsehood].filter(Boolean).join(", as ");
  return [cause, groundsText(evidence)].filter(Boolean).join(": ");
}

/** A branch has no name, so it is titled by its conditions, or else by its tasks. */
function titleOf({ branch: { preconditions, tasks } }: BranchNode): string {
  if (preconditions.length === 0) return tasks.map((task) => task.compound ?? shortName(task.operator)).join(", ");
  const texts = preconditions.map(({ name, fields }) => {
    const given = Object.values(fields).filter((value) => typeof value === "string" || typeof value === "number");
    return given.length > 0 ? `${shortName(name)}(${given.join(", ")})` : shortName(name);
  });
  return `if ${texts.join(" and ")}`;
}

function statusOf({ isRunning, isInPlan, isChosen, rejection }: BranchNode): string {
  if (isRunning) return "running";
  if (isInPlan) return "planned";
  return isChosen ? "possible" : rejection ? "rejected" : "untried";
}

function TaskItem({ node: { task, progress, evidence } }: { readonly node: TaskNode }): JSX.Element {
  const effects = evidence?.ok ? fieldsText(evidence.effects) : "";
  return (
    <li>
      <TaskRow name={task.operator} fields={task.fields} at={task} progress={progress}>
        {evidence?.ok === false && <span class="tag is-rejected">✗ fails now</span>}
      </TaskRow>
      {evidence?.scores.map((table) => (
        <Scores key={table.query} table={table} />
      ))}
      {effects && <p class="reason">would set {effects}</p>}
    </li>
  );
}

function BranchItem({ node, index }: { readonly node: BranchNode; readonly index: number }): JSX.Element {
  const [override, setOverride] = useState<boolean>();
  const { rejection, isInPlan } = node;
  const isOpen = override ?? isInPlan;
  const status = statusOf(node);
  return (
    <li class={`branch is-${status}`}>
      <div class={`node is-${status}`}>
        <Button class="twisty" aria-expanded={isOpen} onClick={() => setOverride(!isOpen)} title={titleOf(node)}>
          <span aria-hidden="true">{isOpen ? "▾" : "▸"}</span> <b>{index}</b> {titleOf(node)}
        </Button>
        <span class={`tag is-${status}`}>{status}</span>
        <SourceLink at={node.branch} />
      </div>
      {rejection && (
        <p class="reason">
          <span class="cross">✗</span> {isInPlan && "If planned now: "}
          {rejectionText(rejection)} <SourceLink at={rejection.evidence} />
        </p>
      )}
      {isOpen && (
        <ul>
          {node.children.map((child, at) =>
            "task" in child ? <TaskItem key={at} node={child} /> : <CompoundItem key={at} node={child} />,
          )}
        </ul>
      )}
    </li>
  );
}

function CompoundItem({ node: { id, compound, branches } }: { readonly node: CompoundNode }): JSX.Element {
  return (
    <li>
      <div class={branches.some(({ isRunning }) => isRunning) ? "node compound is-running" : "node compound"}>
        <Mark icon="◆" />
        <span class="name">{id}</span>
        <span class="aside">{compound?.file.split(/[\\/]/).at(-1)}</span>
        {compound && <SourceLink at={compound} />}
      </div>
      <ul>
        {branches.map((branch, index) => (
          <BranchItem key={index} node={branch} index={index} />
        ))}
      </ul>
    </li>
  );
}

export function HtnView({ account }: { readonly account: HtnAccount }): JSX.Element {
  const domain = useQuery(`npcdomain ${quoteWord(account.root)}`, DOMAIN_EVERY_MS);
  const { moreSteps } = account.search;
  return (
    <>
      {domain?.ok && (
        <ul class="tree" aria-label={`Tree of ${account.root}`}>
          <CompoundItem node={treeOf(account, domain.data.compounds as CompoundReport[])} />
        </ul>
      )}
      {moreSteps > 0 && <p class="dim">The search went on for {moreSteps} more steps, which are not shown.</p>}
      <p class="dim">{account.verdict}</p>
    </>
  );
}
