import type { EntityState } from "@populace/client";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { assign, Button, Input, submitting } from "../shell/controls.js";
import { npcTab } from "../shell/navigation.js";
import { useQuery } from "../shell/polling.js";
import { client, mirrorRevision, notify, selected } from "../shell/session.js";
import { Tabs } from "../shell/tabs.js";
import { Blackboard } from "./blackboard.js";
import { BreakpointHit, Breakpoints } from "./breakpoints.js";
import { GameComponents } from "./game-components.js";
import { HtnView } from "./htn-view.js";
import type { BrainAccount, Why } from "./why-data.js";
import "./npc.css";
import { numberText, shortName } from "./formatting.js";
import { ScheduleView } from "./schedule-view.js";
import { SubgoalView } from "./subgoal-view.js";

function pick(fields: Record<string, string>): void {
  const name = fields.name.trim();
  const found = client.value?.mirror.find(name);
  if (found) selected.value = found.id;
  else notify(`no entity is called "${name}"`);
}

function Picker({ goneId }: { readonly goneId: number | undefined }): JSX.Element {
  return (
    <form onSubmit={submitting(pick)}>
      <p class="dim">
        {goneId !== undefined && `Entity #${goneId} is not in the world now. `}
        Select an NPC to see what it is doing, and why.
      </p>
      <fieldset>
        <Input name="name" label="Name or id to inspect" placeholder="Name or id" required />
        <button type="submit">Inspect</button>
      </fieldset>
    </form>
  );
}

function Heading({ entity, why }: { readonly entity: EntityState; readonly why: Why | undefined }): JSX.Element {
  const { id, name, proto, health, life, task } = entity;
  return (
    <header>
      <div class="node">
        <h2 class="name">{name ?? proto}</h2>
        <span class="aside">
          {proto} #{id}
        </span>
        <Button label="Deselect" onClick={() => assign(selected, undefined)}>
          ✕
        </Button>
      </div>
      <div class="chips">
        {health !== null && (
          <span class={life === "alive" ? "badge" : "badge cross"}>
            Health {numberText(health)}
            {life !== "alive" && `, ${life}`}
          </span>
        )}
        {task && <span class="badge is-running">▶ {shortName(task)}</span>}
        {why?.move && (
          <span class="dim">
            to ({why.move.goal.map((metres) => metres.toFixed(1)).join(", ")}): {why.move.state}
          </span>
        )}
      </div>
      {why && why.chain.length > 0 && (
        <ol class="chain" aria-label="Chain of brains">
          {why.chain.map((link, index) => (
            <li key={index} style={{ paddingLeft: `${10 * index}px` }}>
              {index > 0 && "↳ "}
              {link.replaceAll(" > ", " › ")}
            </li>
          ))}
        </ol>
      )}
      {why?.flags.map(({ flag, message }) => (
        <p key={flag} class="warning">
          ⚑ <b>{flag}</b>: it {message}.
        </p>
      ))}
    </header>
  );
}

function describe(account: BrainAccount): [title: string, note: string, view: JSX.Element] {
  if (account.brain === "htn") return ["HTN", account.root, <HtnView key={account.root} account={account} />];
  if (account.brain === "schedules") return ["Schedules", account.archetype, <ScheduleView key="" account={account} />];
  return ["Subgoals", account.role, <SubgoalView key="" account={account} />];
}

function Brain({ account, prefix = "" }: { readonly account: BrainAccount; readonly prefix?: string }): JSX.Element {
  const [title, note, view] = describe(account);
  return (
    <details class="fold" open aria-label={prefix + title}>
      <summary>
        <h2>{prefix + title}</h2> <span class="dim">{note}</span>
      </summary>
      {view}
    </details>
  );
}

function Npc({ entity }: { readonly entity: EntityState }): JSX.Element {
  const reply = useQuery(`why #${entity.id}`);
  const lastGood = useRef<Why | undefined>(undefined);
  if (reply?.ok) lastGood.current = reply.data as unknown as Why;
  const why = lastGood.current;
  const { htn, schedules, subgoals, children = [] } = why ?? {};
  return (
    <>
      <Heading entity={entity} why={why} />
      {reply?.ok === false && <p class="dim">This is not up to date: {reply.text}.</p>}
      <GameComponents id={entity.id} />
      {why && !htn && !schedules && !subgoals && (
        <p class="dim">{why.withheld ? "A player is not told an NPC's reasons." : "It has no brain."}</p>
      )}
      {htn && <Brain account={{ brain: "htn", ...htn }} />}
      {schedules && <Brain account={{ brain: "schedules", ...schedules }} />}
      {subgoals && <Brain account={{ brain: "subgoals", ...subgoals }} />}
      {children.map((child, index) => (
        <Brain key={index} account={child} prefix={`Child ${index + 1}: `} />
      ))}
    </>
  );
}

export function NpcPanel(): JSX.Element {
  mirrorRevision.value;
  const entity = client.value?.mirror.entities.get(selected.value ?? 0);
  return (
    <div class="npc-panel">
      <div class="npc-brain">
        <BreakpointHit />
        {entity ? <Npc key={entity.id} entity={{ ...entity }} /> : <Picker goneId={selected.value} />}
      </div>
      <Tabs
        label="Blackboard and breakpoints"
        chosen={npcTab}
        panels={{
          Blackboard: entity ? <Blackboard key={entity.id} id={entity.id} /> : <p class="dim">Nothing is selected.</p>,
          Breakpoints: <Breakpoints id={entity?.id} />,
        }}
      />
    </div>
  );
}
