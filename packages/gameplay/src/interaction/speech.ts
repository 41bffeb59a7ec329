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

const sound = variants<string>({
  noun: "sound",
  scalar: z.string(),
  mapping: z
    .looseObject({ path: z.string().optional(), collection: z.string().optional() })
    .transform(({ path, collection }) => path ?? collection ?? ""),
  tags: {
    SoundPathSpecifier: z.looseObject({ path: z.string() }).transform(({ path }) => path),
    SoundCollectionSpecifier: z.looseObject({ collection: z.string() }).transform(({ collection }) => collection),
  },
});

const playSoundOperator = defineOperator({
  name: "PlaySoundOperator",
  summary:
    "Emits a `playedSound` event, for a client to play. `sound` is text, or has a `path` or a `collection`. No NPC hears it: for that, use `MakeSoundOperator`.",
  fields: { sound },
  start: ({ sound: name }, { world, entity }) => world.events.emit("playedSound", entity, { sound: name }),
});

export const speechFeature: Feature = { name: "speech", tags: [speakOperator, sayKeyOperator, playSoundOperator] };
