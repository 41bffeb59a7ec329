import type { EntityState } from "@populace/client";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { npcTab } from "../shell/places.js";
import { client, pulse, selected, tell } from "../shell/session.js";
import { Tabs } from "../shell/tabs.js";
import { useQuery } from "../shell/use-query.js";
import type { GuestAccount, Why } from "./accounts.js";
import { Blackboard } from "./blackboard.js";
import { BreakpointHit, Breakpoints } from "./breakpoints.js";
import { HtnView } from "./htn-view.js";
import "./npc.css";
import { Fold } from "./parts.js";
import { ScheduleView } from "./schedule-view.js";
import { SubgoalView } from "./subgoal-view.js";
import { numberText, shortName } from "./wording.js";

function pick(event: SubmitEvent): void {
  event.preventDefault();
  const name = String(new FormData(event.currentTarget as HTMLFormElement).get("name")).trim();
  const found = client.value?.mirror.find(name);
  if (found) selected.value = found.id;
  else tell(`no entity is called "${name}"`);
}

function deselect(): void {
  selected.value = undefined;
}

function Picker({ goneId }: { readonly goneId: number | undefined }): JSX.Element {
  return (
    <form onSubmit={pick}>
      <p class="dim">
        {goneId !== undefined && `Entity #${goneId} is not in the world now. `}
        Select an NPC to see what it is doing, and why.
      </p>
      <fieldset>
        <input name="name" aria-label="Name or id to inspect" placeholder="Name or id" autocomplete="off" required />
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
        <button type="button" aria-label="Deselect" onClick={deselect}>
          ✕
        </button>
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
        <ol class="chain" aria-label="Chain of guests">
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

function Brain({ account, prefix = "" }: { readonly account: GuestAccount; readonly prefix?: string }): JSX.Element {
  if (account.brain === "htn")
    return (
      <Fold title={`${prefix}HTN`} note={account.root}>
        <HtnView key={account.root} account={account} />
      </Fold>
    );
  if (account.brain === "schedules")
    return (
      <Fold title={`${prefix}Schedules`} note={account.archetype}>
        <ScheduleView account={account} />
      </Fold>
    );
  return (
    <Fold title={`${prefix}Subgoals`} note={account.subgoals.role}>
      <SubgoalView account={account.subgoals} />
    </Fold>
  );
}

function Npc({ entity }: { readonly entity: EntityState }): JSX.Element {
  const reply = useQuery(`why #${entity.id}`);
  const lastGood = useRef<Why | undefined>(undefined);
  if (reply?.ok) lastGood.current = reply.data as unknown as Why;
  const why = lastGood.current;
  const { htn, schedules, subgoals, guests = [] } = why ?? {};
  return (
    <>
      <Heading entity={entity} why={why} />
      {reply?.ok === false && <p class="dim">This is not up to date: {reply.text}.</p>}
      {why && !htn && !schedules && !subgoals && (
        <p class="dim">{why.withheld ? "A player is not told an NPC's reasons." : "It has no brain."}</p>
      )}
      {htn && <Brain account={{ brain: "htn", ...htn }} />}
      {schedules && <Brain account={{ brain: "schedules", ...schedules }} />}
      {subgoals && <Brain account={{ brain: "subgoals", subgoals }} />}
      {guests.map((guest, index) => (
        <Brain key={index} account={guest} prefix={`Guest ${index + 1}: `} />
      ))}
    </>
  );
}

export function NpcPanel(): JSX.Element {
  pulse.value;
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
