// The calculator: a notebook, which is a column of cells.

import { acceptCompletion, closeCompletion, completionStatus, selectedCompletionIndex } from "@codemirror/autocomplete";
import { insertNewline } from "@codemirror/commands";
import { Prec, type Extension } from "@codemirror/state";
import { keymap, type EditorView } from "@codemirror/view";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import { Editor } from "../editor/editor";
import { expressions } from "../editor/languages";
import { save, share, spell, type Fields } from "../link";
import { useRedraw } from "../redraw";
import { download, OpenButton } from "../widgets";
import { newId, toLink, type Written } from "./formats";
import { History } from "./history";
import { newCell, Notebook } from "./notebook";
import { Notebooks } from "./notebooks";
import { open, type Opened } from "./opening";
import { Outputs } from "./outputs";
import type { Cell, Contents } from "./plan";
import { Reference } from "./reference";

/** The notebooks of this visit that could not be stored, by their links, so that they outlast a change of view. */
const unstored = new Map<string, Opened>();

export function Calculator({ fields }: { fields: Fields }): JSX.Element | null {
  const [opened, setOpened] = useState<Opened | string | undefined>(unstored.get(JSON.stringify(fields)));
  useLayoutEffect(() => void (opened ?? open(fields).then(setOpened)), []);
  // Each notebook has its own place in the browser's history.
  const show = (next: Opened): void => {
    if (!next[0].isStored) unstored.set(JSON.stringify([["notebook", next[0].id]]), next);
    location.hash = spell({ view: "calculator", fields: [["notebook", next[0].id]] });
  };
  if (typeof opened !== "string") return opened ? <Cells {...{ opened, fields, show }} /> : null;
  return (
    <p class="failure" role="alert">
      {opened} <a href={spell({ view: "calculator", fields: [] })}>Open the calculator</a>
    </p>
  );
}

function Cells({ opened: [stored, start], fields, show }: { opened: Opened; fields: Fields; show: (opened: Opened) => void }): JSX.Element {
  const redraw = useRedraw();
  const [, setEdits] = useState(0);
  const [name, setName] = useState(start.name);
  const [focus, setFocus] = useState<{ id: number; count: number }>();
  const history = useMemo(() => new History(), []);
  const notebook = useMemo(() => {
    const cells = start.cells.map(({ source }) => newCell(source));
    const live = cells.filter((_, index) => start.cells[index]!.live);
    return new Notebook({ cells: cells.length === 0 || live.includes(cells.at(-1)!) ? [...cells, newCell()] : cells, files: start.files }, live, redraw);
  }, []);
  useEffect(() => () => notebook.close(), []);

  const { cells, files } = notebook.contents;
  const shown = notebook.shown();
  // A text that has never been run to its end might never end.
  const isUntried = (cell: Cell): boolean => shown.get(cell)!.wait === "slow" && shown.get(cell)!.run?.source !== cell.source;
  const written: Written = { name, cells: cells.map((cell) => ({ source: cell.source, live: notebook.live.has(cell.id) && !isUntried(cell) })), files };
  const state = JSON.stringify([name, written.cells, files.map(({ id }) => id)]);
  const [kept, latest] = [useRef(state), useRef(written)];
  latest.current = written;
  stored.onChange = redraw;
  useLayoutEffect(() => {
    if (kept.current !== (kept.current = state)) void (stored.keep(written), redraw());
  });
  useLayoutEffect(() => {
    const address: Fields = stored.isStored ? [["notebook", stored.id]] : fields;
    save({ view: "calculator", fields: address }, true);
    const warn = (event: Event): void => void (stored.failure && latest.current.cells.some(({ source }) => source) && event.preventDefault());
    addEventListener("beforeunload", warn);
    share(() => ({ view: "calculator", fields: toLink(latest.current) }));
    return () => {
      removeEventListener("beforeunload", warn);
      share(undefined);
      if (stored.failure ?? stored.isBusy) unstored.set(JSON.stringify(address), [stored, latest.current]);
      else unstored.delete(JSON.stringify(address));
    };
  }, [stored.id, stored.isStored]);

  // These read the notebook itself, since an editor keeps the keys that it was made with.
  const present = (): readonly Cell[] => notebook.contents.cells;
  const indexOf = (id: number): number => present().findIndex((cell) => cell.id === id);
  const apply = (contents: Contents | undefined, isTyping = false): true => {
    if (contents) notebook.change(contents.cells.length > 0 ? contents : { ...contents, cells: [newCell()] }, isTyping);
    // An edit is drawn at once, where the engine's events wait for a frame.
    setEdits((count) => count + 1);
    return true;
  };
  const edit = (change: Partial<Contents>, typedIn?: number): void => {
    history.note(notebook.contents, typedIn);
    apply({ ...notebook.contents, ...change }, typedIn !== undefined);
  };
  const [undo, redo] = [() => apply(history.undo(notebook.contents), true), () => apply(history.redo(notebook.contents), true)];
  const goTo = (cell: Cell | undefined): boolean => {
    if (cell) setFocus((last) => ({ id: cell.id, count: (last?.count ?? 0) + 1 }));
    return cell !== undefined;
  };
  const run = (id: number): true => {
    const index = indexOf(id);
    if (present()[index]!.source.trim() === "") return true;
    if (index === present().length - 1) apply({ ...notebook.contents, cells: [...present(), newCell()] }, true);
    notebook.run([present()[index]!]);
    goTo(present()[index + 1]);
    return apply(undefined);
  };
  const insert = (index: number, cell = newCell()): void => {
    edit({ cells: present().toSpliced(index, 0, cell) });
    goTo(cell);
  };
  const append = (source: string): void => {
    const cell = newCell(source);
    edit({ cells: [...(present().at(-1)?.source === "" ? present().slice(0, -1) : present()), cell] });
    run(cell.id);
  };
  const move = (index: number, step: number): void => {
    if (cells[index + step]) edit({ cells: cells.toSpliced(index, 1).toSpliced(index + step, 0, cells[index]!) });
  };
  const remove = (index: number): void => {
    edit({ cells: cells.toSpliced(index, 1) });
    goTo(present()[index] ?? present().at(-1));
  };
  const add = (name: string, text: string): void => edit({ files: [...notebook.contents.files.filter((file) => file.name !== name), { id: newId(), name, text }] });
  const extensions = (id: number): Extension => {
    const leave = (step: number) => (view: EditorView) => {
      const { main } = view.state.selection;
      const top = (offset: number): number | undefined => view.coordsAtPos(offset)?.top;
      const isAtEdge = top(main.head) === top(step < 0 ? 0 : view.state.doc.length);
      return completionStatus(view.state) !== "active" && isAtEdge && goTo(present()[indexOf(id) + step]);
    };
    const bindings = [
      // The first completion is selected unasked, so only a later one is the user's choice.
      { key: "Enter", run: (view: EditorView) => (selectedCompletionIndex(view.state) ? acceptCompletion(view) : (closeCompletion(view), run(id))), shift: insertNewline },
      { key: "ArrowUp", run: leave(-1) },
      { key: "ArrowDown", run: leave(1) },
      { key: "Mod-z", run: undo, shift: redo },
      { key: "Mod-y", run: redo },
    ];
    return [Prec.highest(keymap.of(bindings)), expressions(() => notebook.steps.slice(0, indexOf(id) + 1).flatMap(({ defines }) => defines))];
  };
  useEffect(() => void (cells[0]!.source === "" && matchMedia("(hover: hover)").matches && goTo(cells[0])), []);

  // The second click of a double one would land on whatever has moved under the pointer.
  const once = (act: () => void) => ({ detail }: MouseEvent) => detail > 1 || act();
  return (
    <div class="calculator">
      <section class="cells" aria-label="Cells">
        <Notebooks {...{ stored, show }} notebook={written} rename={setName} />
        {cells.map((cell, index) => {
          const { run: last, wait } = shown.get(cell)!;
          const failure = !wait && last?.failure?.place?.own ? last.failure : undefined;
          return (
            <div key={cell.id} class={wait && (last ?? wait !== "draft") ? "cell outdated" : "cell"}>
              <div class="input">
                <Editor
                  label="Expression"
                  text={cell.source}
                  hint={cells.length === 1 ? "value(domineering(4,4))" : ""}
                  failure={failure}
                  extensions={extensions(cell.id)}
                  focus={focus?.id === cell.id ? focus.count : undefined}
                  onChange={(source) => edit({ cells: present().with(indexOf(cell.id), { id: cell.id, source }) }, cell.id)}
                />
                <span class="actions">
                  <button class="quiet" onClick={() => run(cell.id)}>Run</button>
                  <button class="quiet" aria-label="Move the cell up" aria-disabled={index === 0} onClick={once(() => move(index, -1))}>↑</button>
                  <button class="quiet" aria-label="Move the cell down" aria-disabled={index === cells.length - 1} onClick={once(() => move(index, 1))}>↓</button>
                  <button class="quiet" aria-label="Add a cell above" onClick={once(() => insert(index))}>+</button>
                  <button class="quiet" aria-label="Delete the cell" onClick={once(() => remove(index))}>×</button>
                </span>
              </div>
              <Outputs run={last} wait={wait} marked={Boolean(failure)} stop={() => notebook.stop()} again={() => run(cell.id)} follow={append} />
            </div>
          );
        })}
        <div class="toolbar">
          <button onClick={() => insert(cells.length)}>Add a cell</button>
          <button onClick={() => notebook.runAfresh()}>Run all afresh</button>
          <button aria-disabled={!history.canUndo} onClick={undo}>Undo</button>
          <button aria-disabled={!history.canRedo} onClick={redo}>Redo</button>
          <OpenButton label="Add file" onOpen={add} />
          {files.map((file) => (
            <span key={file.id} class="choice">
              <button class="quiet" aria-label={`Download the file ${file.name}`} onClick={() => download(file.name, file.text)}>{file.name}</button>
              <button class="quiet" aria-label={`Remove the file ${file.name}`} onClick={once(() => edit({ files: files.filter((each) => each !== file) }))}>×</button>
            </span>
          ))}
          <span class="muted keys">
            <kbd>Enter</kbd> runs · <kbd>Shift+Enter</kbd> adds a line · <kbd>Tab</kbd> completes
          </span>
        </div>
      </section>
      <Reference run={append} />
    </div>
  );
}
