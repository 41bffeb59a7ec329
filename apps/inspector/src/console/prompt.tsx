import { type CommandForm, Completion, type Vocabulary } from "@populace/client";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useContentQuery } from "../shell/polling.js";
import { client } from "../shell/session.js";
import { History } from "./history.js";

const MAX_SHOWN = 8;
const OWN_COMMANDS: readonly CommandForm[] = [{ name: "clear", parameters: "", summary: "Empties this console" }];

/** A command's usage, with the parameter that is being typed underlined. */
function Usage({ command, typed }: { readonly command: CommandForm; readonly typed: string }): JSX.Element {
  const parameters = command.parameters.split(" ");
  const given = typed.trimStart().split(/\s+/).length - 2;
  const current = /…$/.test(command.parameters) ? Math.min(given, parameters.length - 1) : given;
  return (
    <>
      <code>
        {command.name}
        {parameters.map((parameter, index) => (
          <span key={index}> {index === current ? <u>{parameter}</u> : parameter}</span>
        ))}
      </code>{" "}
      {command.summary}
    </>
  );
}

export function Prompt({ onRun }: { readonly onRun: (line: string) => void }): JSX.Element {
  const vocabulary = useContentQuery<Vocabulary>("help");
  const mirror = client.value?.mirror;
  const completion = useMemo(() => mirror && new Completion(vocabulary, mirror, OWN_COMMANDS), [vocabulary, mirror]);
  const [history] = useState(() => new History());
  const input = useRef<HTMLInputElement>(null);
  const [{ line, caret, isOpen }, setText] = useState({ line: "", caret: 0, isOpen: false });
  /** The candidate that the arrows have reached, or -1. */
  const [active, setActive] = useState(-1);
  const typed = line.slice(0, caret);
  const match = useMemo(
    () => (isOpen && typed.trim() !== "" ? completion?.complete(typed) : undefined),
    [completion, typed, isOpen],
  );
  const candidates = match?.candidates ?? [];
  const command = completion?.commandOf(line);
  const firstShown = Math.max(0, active - MAX_SHOWN + 1);
  useLayoutEffect(() => {
    if (input.current?.selectionStart !== caret) input.current?.setSelectionRange(caret, caret);
  }, [line, caret]);

  function write(before: string, after: string, opens: boolean): void {
    setText({ line: before + after, caret: before.length, isOpen: opens });
    setActive(-1);
  }
  function accept(word: string): void {
    write(typed.slice(0, typed.length - (match?.word.length ?? 0)) + word, line.slice(caret), true);
  }
  function keyDown(event: KeyboardEvent): void {
    const { key } = event;
    const step = { ArrowUp: -1, ArrowDown: 1 }[key];
    const isListOpen = match !== undefined && candidates.length > 0;
    if (event.isComposing) return;
    if ((key === "Enter" || key === "Tab") && candidates[active]) accept(`${candidates[active]} `);
    else if (key === "Enter" && line.trim() !== "") {
      history.add(line.trim());
      onRun(line.trim());
      write("", "", false);
    } else if (key === "Tab" && !event.shiftKey && isListOpen) {
      if (match.completed === match.word) setActive(0);
      else accept(match.completed);
    } else if (step && isListOpen)
      setActive((Math.max(active, step < 0 ? 0 : -1) + step + candidates.length) % candidates.length);
    else if (step) write(history.step(step, line), "", false);
    else if (key === "Escape" && isListOpen) write(typed, line.slice(caret), false);
    else return;
    event.preventDefault();
  }

  return (
    <div class="prompt">
      <div id="console-candidates" role="listbox" aria-label="Completions" hidden={candidates.length === 0}>
        {candidates.slice(firstShown, firstShown + MAX_SHOWN).map((candidate, index) => (
          <div
            key={candidate}
            id={`console-candidate-${firstShown + index}`}
            role="option"
            tabIndex={-1}
            aria-selected={firstShown + index === active}
            onMouseDown={(event) => {
              event.preventDefault();
              accept(`${candidate} `);
            }}
          >
            {candidate}
          </div>
        ))}
        {candidates.length > MAX_SHOWN && <span class="dim">{candidates.length} in all</span>}
      </div>
      <span aria-hidden="true">›</span>
      <input
        ref={input}
        role="combobox"
        aria-label="Console command"
        aria-autocomplete="list"
        aria-expanded={candidates.length > 0}
        aria-controls="console-candidates"
        aria-activedescendant={active < 0 ? undefined : `console-candidate-${active}`}
        aria-describedby="console-usage"
        autocomplete="off"
        spellcheck={false}
        value={line}
        onInput={({ currentTarget: { value, selectionStart } }) =>
          write(value.slice(0, selectionStart ?? 0), value.slice(selectionStart ?? 0), true)
        }
        onBlur={() => write(typed, line.slice(caret), false)}
        onKeyDown={keyDown}
      />
      <span id="console-usage" class="dim">
        {command ? <Usage command={command} typed={typed} /> : "Tab completes · ↑ ↓ history · help lists the commands"}
      </span>
    </div>
  );
}
