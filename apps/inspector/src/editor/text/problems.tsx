import type { JSX } from "preact";
import type { Problem } from "../files/draft.js";
import { drafts } from "../files/project.js";
import { problems } from "../files/sync.js";
import { chosen, openLine } from "../selection.js";

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const iconOf = ({ severity }: Problem): string => (severity === "error" ? "✕" : "⚠");

export function ProblemText({ problem, isPlaced }: { problem: Problem; isPlaced?: boolean }): JSX.Element {
  const { file, line, severity, message, hint } = problem;
  return (
    <span class={`is-${severity}`}>
      {isPlaced && file && <code class="dim">{`${file.split(/[\\/]/).at(-1)}:${line} `}</code>}
      {iconOf(problem)} {message}
      {hint && <span class="dim"> — {hint}</span>}
    </span>
  );
}

async function visit({ file, line, column }: Problem): Promise<void> {
  if (!file) return;
  await openLine(file, line, column);
  requestAnimationFrame(() => drafts.value.get(file)?.view.focus());
}

export function Problems(): JSX.Element | null {
  const all = problems.value;
  if (!all) return null;
  const errors = all.filter(({ severity }) => severity === "error").length;
  const rank = ({ severity, file }: Problem): number => 2 * +(severity !== "error") + +(file !== chosen.value?.file);
  return (
    <section class="editor-problems" aria-label="Problems">
      <h2 aria-live="polite">
        {all.length === 0 ? "✓ No problems" : `${counted(errors, "error")}, ${counted(all.length - errors, "warning")}`}
      </h2>
      {all
        .toSorted((a, b) => rank(a) - rank(b))
        .map((problem, index) => (
          <button key={index} type="button" onClick={() => visit(problem)}>
            <ProblemText problem={problem} isPlaced />
          </button>
        ))}
    </section>
  );
}
