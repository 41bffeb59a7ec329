import type { JSX } from "preact";
import { Chips, Mark, SourceLink, TaskRow } from "./parts.js";
import type { ScheduleAccount } from "./why-data.js";

export function ScheduleView({ account }: { readonly account: ScheduleAccount }): JSX.Element {
  const { state, activity, schedule, tasks, timeInTask, interrupts, conditions, findings, hindrance } = account;
  const running = account.taskIndex ?? tasks.length;
  const change = account.changes.at(-1);
  return (
    <>
      <Chips label="State" names={activity ? [state, `activity ${activity}`] : [state]} />
      <Chips label="Conditions" names={conditions} />
      <div class="tree">
        <div class="node compound is-running">
          <Mark icon="◆" />
          <span class="name">{schedule ?? "No schedule"}</span>
          <span class="aside">
            {change && `after ${change.cause}${change.rule ? `, by rule "${change.rule}"` : ""}`}
          </span>
        </div>
        <ol aria-label="Tasks">
          {tasks.map((task, index) => (
            <li key={index}>
              <TaskRow
                {...task}
                at={task}
                progress={index < running ? "done" : index === running ? "running" : "ahead"}
              >
                {index === running && <span class="tag is-running">{timeInTask?.toFixed(1)} s</span>}
              </TaskRow>
            </li>
          ))}
        </ol>
      </div>
      <Chips label="Interrupted by" names={interrupts} />
      {hindrance && <p>It is not thinking: {hindrance}.</p>}
      {findings.length > 0 && <h3>If it chose now</h3>}
      <ol class="findings" aria-label="Rules tried">
        {findings.map((finding, index) => (
          <li key={index} class={finding.holds ? "node is-holding" : "node"}>
            <Mark icon={finding.holds ? "✓" : "✗"} label={finding.holds ? "holds" : "fails"} />
            <span class="prose">
              {finding.subject} <span class="dim">{finding.reason}</span>
            </span>
            <SourceLink at={finding} />
          </li>
        ))}
      </ol>
    </>
  );
}
