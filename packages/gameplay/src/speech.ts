import { defineOperator, Verdict } from "@populace/behavior";
import { blackboardKey, variants } from "@populace/content";
import { z } from "zod";

const speech = variants<string>({
  noun: "speech",
  scalar: z.string(),
  tags: {
    SingleSpeakOperatorSpeech: z.object({ line: z.string() }).transform(({ line }) => line),
    LocalizedSetSpeakOperatorSpeech: z.object({ lineSet: z.string() }).transform(({ lineSet }) => lineSet),
  },
});

const hidden = z.boolean().default(false);

export const speakOperator = defineOperator({
  name: "SpeakOperator",
  summary: "Says `speech`, as a `said` event. Localising it is the client's business.",
  fields: { speech, hidden },
  start: ({ speech: text, hidden: isHidden }, { world, entity }) =>
    world.events.emit("said", entity, { text, hidden: isHidden }),
});

export const sayKeyOperator = defineOperator({
  name: "SayKeyOperator",
  summary: "Says the value under `key`. Invalid if there is none.",
  fields: { key: blackboardKey("any"), hidden },
  plan: ({ key }, { blackboard }) => (blackboard.get(key) === undefined ? Verdict.Invalid : Verdict.Valid),
  start({ key, hidden: isHidden }, { world, entity, blackboard }) {
    const value = blackboard.get(key);
    const named = typeof value === "object" ? blackboard.entity(key) : 0;
    const point = typeof value === "object" ? blackboard.point(key) : undefined;
    const text = named
      ? world.label(named)
      : point
        ? `${point.x}, ${point.y}`
        : typeof value === "object"
          ? ""
          : String(value ?? "");
    world.events.emit("said", entity, { text, hidden: isHidden });
  },
});
