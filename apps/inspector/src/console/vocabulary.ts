import type { Vocabulary } from "@populace/client";
import { useEffect, useState } from "preact/hooks";
import { ask, client, epoch } from "../shell/session.js";

/** The commands that this client may run and the words that they take, as of the last reload. */
export function useVocabulary(): Vocabulary {
  const [vocabulary, setVocabulary] = useState<Vocabulary>({});
  useEffect(() => {
    const learn = (): void => void ask("help").then(({ ok, data }) => ok && setVocabulary(data));
    learn();
    return client.value?.on("event", ({ type }) => type === "reloaded" && learn());
  }, [epoch.value]);
  return vocabulary;
}
