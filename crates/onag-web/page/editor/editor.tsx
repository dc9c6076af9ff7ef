// A CodeMirror editor, which marks the place of a failure.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, syntaxHighlighting } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { Annotation, Compartment, type Extension } from "@codemirror/state";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import type { Failure } from "../engine/protocol";

/** Marks a change that the page made, and the user did not. */
const FROM_PAGE = Annotation.define<boolean>();

const LANGUAGE = new Compartment();

interface Props {
  label: string;
  text: string;
  hint?: string;
  /** A failure whose place is in this text. */
  failure?: Failure;
  /** Read once, when the editor is made. */
  extensions: Extension;
  /** More of them, which may change. */
  language?: Extension;
  /** The editor takes the focus whenever this becomes a new number. */
  focus?: number;
  onChange: (text: string) => void;
}

export function Editor({ label, text, hint = "", failure, extensions, language, focus, onChange }: Props): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView | undefined>(undefined);
  const changed = useRef(onChange);
  changed.current = onChange;

  useLayoutEffect(() => {
    const editor = (view.current = new EditorView({
      parent: frame.current!,
      doc: text,
      selection: { anchor: 0 },
      extensions: [
        extensions,
        LANGUAGE.of([]),
        history(),
        bracketMatching(),
        syntaxHighlighting(classHighlighter),
        placeholder(hint),
        keymap.of([...defaultKeymap, ...historyKeymap]),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged, state, transactions }) => {
          if (docChanged && !transactions.some((each) => each.annotation(FROM_PAGE))) {
            changed.current(state.doc.toString());
          }
        }),
      ],
    }));
    return () => editor.destroy();
  }, []);

  useLayoutEffect(() => language && view.current!.dispatch({ effects: LANGUAGE.reconfigure(language) }), [language]);

  useLayoutEffect(() => {
    const editor = view.current!;
    const old = editor.state.doc.toString();
    if (old === text) return;
    // Only what differs is replaced, so that the cursor comes to where an edit was undone.
    let [from, kept] = [0, 0];
    while (from < old.length && old[from] === text[from]) from++;
    while (from + kept < Math.min(old.length, text.length) && old.at(-1 - kept) === text.at(-1 - kept)) kept++;
    const insert = editor.state.toText(text.slice(from, text.length - kept));
    editor.dispatch({ changes: { from, to: old.length - kept, insert }, selection: { anchor: from + insert.length }, annotations: FROM_PAGE.of(true) });
  }, [text]);

  useLayoutEffect(() => {
    const editor = view.current!;
    const within = (offset: number): number => Math.min(offset, editor.state.doc.length);
    const marks = failure?.place ? [{ ...failure.place, message: failure.message }] : [];
    // A rule file's faults are points, and one letter is easy to miss.
    const end = (from: number): number => Math.max(from + 1, editor.state.wordAt(within(from))?.to ?? 0);
    const mark = ({ from, to, message }: (typeof marks)[number]) =>
      ({ from: within(from), to: within(to > from + 1 ? to : end(from)), severity: "error", message }) as const;
    editor.dispatch(setDiagnostics(editor.state, marks.map(mark)));
  }, [failure]);

  useLayoutEffect(() => {
    if (focus === undefined) return;
    const editor = view.current!;
    editor.focus();
    editor.dispatch({ selection: { anchor: editor.state.doc.length }, scrollIntoView: true });
  }, [focus]);

  return <div class="editor" ref={frame} />;
}
