import type { ComponentType, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { link, mayEdit, role } from "../shell/session.js";
import "./editor.css";

/** The editor's libraries are large, so they are fetched only once it is opened. */
function LoadedEditor(): JSX.Element {
  const [loaded, setLoaded] = useState<{ Editor: ComponentType } | "failed">();
  useEffect(() => void import("./editor.js").then(setLoaded, () => setLoaded("failed")), [link.value.state]);
  if (typeof loaded === "object") return <loaded.Editor />;
  if (!loaded) return <p class="editor-note">Loading the editor…</p>;
  return <p class="editor-note">The editor could not be fetched. Load this page again once the server is back.</p>;
}

export function EditorPanel(): JSX.Element {
  if (mayEdit.value) return <LoadedEditor />;
  return (
    <p class="editor-note">
      Only an admin may read and edit the prototype files.
      {link.value.state === "connected" && ` You are connected as a ${role.value}.`}
    </p>
  );
}
