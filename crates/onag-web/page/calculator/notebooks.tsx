// A notebook's name, and the ways to another.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { spell } from "../link";
import { download, OpenButton } from "../widgets";
import { fromScript, toScript, type Written } from "./formats";
import { create, type Opened } from "./opening";
import { list, remove, type Entry, type Stored } from "./store";

interface Props {
  stored: Stored;
  notebook: Written;
  rename: (name: string) => void;
  show: (opened: Opened) => void;
}

export function Notebooks({ stored, notebook, rename, show }: Props): JSX.Element {
  const [others, setOthers] = useState<Entry[]>([]);
  /** The notebook that a further press would delete. */
  const [doomed, setDoomed] = useState<string>();
  const refresh = (): void => void list().then((all) => setOthers(all.filter(({ id }) => id !== stored.id)), () => undefined);
  useEffect(refresh, [stored.id]);
  const start = (notebook: Written): void => void create(notebook).then(show);
  return (
    <>
      <div class="toolbar">
        <input class="title" aria-label="Notebook's name" value={notebook.name} onInput={({ currentTarget }) => rename(currentTarget.value)} />
        <button onClick={() => start({ name: "Notebook", cells: [], files: [] })}>New</button>
        <OpenButton label="Open script" onOpen={(name, text) => start(fromScript(name, text))} />
        <button onClick={() => download(`${notebook.name || "notebook"}.onag`, toScript(notebook))}>Save script</button>
        <span class="muted stored">{stored.isBusy ? "Storing…" : stored.failure ? "Not stored" : "Stored in this browser"}</span>
      </div>
      {others.length > 0 && (
        <details class="others" onToggle={refresh}>
          <summary>Other notebooks ({others.length})</summary>
          <ul>
            {others.map(({ id, name, updated }) => (
              <li key={id}>
                <a href={spell({ view: "calculator", fields: [["notebook", id]] })}>{name || "(no name)"}</a>
                <span class="muted">{new Date(updated).toLocaleString()}</span>
                <button class="quiet" aria-label={`Delete ${name}`} onClick={() => setDoomed(doomed === id ? undefined : id)}>×</button>
                {doomed === id && <button onClick={() => void remove(id).then(refresh, refresh)}>Delete for good</button>}
              </li>
            ))}
          </ul>
        </details>
      )}
      {stored.failure && <p class="failure" role="alert">This notebook is not stored: {stored.failure}. Save it as a script, or it is lost when you leave.</p>}
      {stored.note && <p class="failure" role="alert">{stored.note}</p>}
    </>
  );
}
