import { defineOperator, type Npc, Verdict } from "@populace/behavior";
import { blackboardKey, type Feature, type Key, variants } from "@populace/content";
import { z } from "zod";

const speech = variants<string>({
  noun: "speech",
  scalar: z.string(),
  tags: {
    SingleSpeakOperatorSpeech: z.object({ line: z.string() }).transform(({ line }) => line),
    LocalizedSetSpeakOperatorSpeech: z.object({ lineSet: z.string() }).transform(({ lineSet }) => lineSet),
  },
});

const hidden = z
  .boolean()
  .default(false)
  .describe("Passed on in the event, for a client that keeps such lines out of its chat log.");

const speakOperator = defineOperator({
  name: "SpeakOperator",
  summary:
    "Says `speech`, as a `said` event. It is text, a `SingleSpeakOperatorSpeech` with a `line`, or a `LocalizedSetSpeakOperatorSpeech` with a `lineSet`. Localising it is the client's business.",
  fields: { speech, hidden },
  start: ({ speech: text, hidden: isHidden }, { world, entity }) =>
    world.events.emit("said", entity, { text, hidden: isHidden }),
});

function spoken({ world, blackboard }: Npc, key: Key): string {
  const value = blackboard.get(key);
  if (typeof value !== "object") return String(value ?? "");
  if ("x" in value) return `${value.x}, ${value.y}`;
  const entity = blackboard.entity(key);
  return entity ? world.label(entity) : "";
}

const sayKeyOperator = defineOperator({
  name: "SayKeyOperator",
  summary: "Says the value under `key`. Invalid if there is none.",
  fields: { key: blackboardKey("any"), hidden },
  plan: ({ key }, { blackboard }) => (blackboard.get(key) === undefined ? Verdict.Invalid : Verdict.Valid),
  start: ({ key, hidden: isHidden }, npc) =>
    npc.world.events.emit("said", npc.entity, { text: spoken(npc, key), hidden: isHidden }),
});

export const speechFeature: Feature = { name: "speech", tags: [speakOperator, sayKeyOperator] };
