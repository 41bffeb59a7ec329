import { defineOperator, type Npc, saidEvent } from "@populace/behavior";
import { type Feature, field, type Key, variants } from "@populace/content";
import { z } from "zod";
import { playedSoundEvent } from "../events.js";

const speech = variants<string>({
  noun: "speech",
  scalar: field.text(),
  tags: {
    SingleSpeakOperatorSpeech: z.object({ line: z.string() }).transform(({ line }) => line),
    LocalizedSetSpeakOperatorSpeech: z.object({ lineSet: z.string() }).transform(({ lineSet }) => lineSet),
  },
});

const hidden = field.boolean({
  default: false,
  summary: "Passed on in the event, for a client that keeps such lines out of its chat log.",
});

const speakOperator = defineOperator({
  name: "SpeakOperator",
  summary:
    "Says `speech`, as a `said` event. It is text, a `SingleSpeakOperatorSpeech` with a `line`, or a `LocalizedSetSpeakOperatorSpeech` with a `lineSet`. Localising it is the client's business.",
  fields: { speech, hidden },
  start: ({ speech: text, hidden }, { world, eid }) => world.events.emit(saidEvent, eid, { text, hidden }),
});

function spoken({ world, blackboard }: Npc, key: Key): string {
  const value = blackboard.get(key);
  if (typeof value !== "object") return String(value ?? "");
  if ("x" in value) return (value.z ? [value.x, value.y, value.z] : [value.x, value.y]).join(", ");
  const entity = blackboard.entity(key);
  return entity ? world.label(entity) : "";
}

const sayKeyOperator = defineOperator({
  name: "SayKeyOperator",
  summary: "Says the value under `key`. Invalid if there is none.",
  fields: { key: field.key("any"), hidden },
  plan: ({ key }, { blackboard }) => blackboard.get(key) !== undefined,
  start: ({ key, hidden }, npc) => npc.world.events.emit(saidEvent, npc.eid, { text: spoken(npc, key), hidden }),
});

const sound = variants<string>({
  noun: "sound",
  scalar: field.text(),
  mapping: z
    .looseObject({ path: field.text({ optional: true }), collection: field.text({ optional: true }) })
    .transform(({ path, collection }) => path ?? collection ?? ""),
  tags: {
    SoundPathSpecifier: z.looseObject({ path: field.text() }).transform(({ path }) => path),
    SoundCollectionSpecifier: z.looseObject({ collection: field.text() }).transform(({ collection }) => collection),
  },
});

const playSoundOperator = defineOperator({
  name: "PlaySoundOperator",
  summary:
    "Emits a `playedSound` event, for a client to play. `sound` is text, or has a `path` or a `collection`. No NPC hears it: for that, use `MakeSoundOperator`.",
  fields: { sound },
  start: ({ sound: name }, { world, eid }) => world.events.emit(playedSoundEvent, eid, { sound: name }),
});

export const speechFeature: Feature = { name: "speech", tags: [speakOperator, sayKeyOperator, playSoundOperator] };
