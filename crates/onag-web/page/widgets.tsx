// Small pieces that every view uses.

import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

import type { Event, Fact, Failure, Picture } from "./engine/protocol";
import { Typeset } from "./typeset";

export type Progress = Extract<Event, { type: "progress" }>;

export function download(name: string, text: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function CopyButton({ label, text }: { label: string; text: () => string }): JSX.Element {
  const [note, setNote] = useState<string>();
  const [refusal, setRefusal] = useState<string>();
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text());
      setRefusal(undefined);
      setNote("Copied");
      setTimeout(() => setNote(undefined), 1500);
    } catch (error) {
      setRefusal(error instanceof DOMException || error instanceof TypeError ? "This browser does not let the page copy." : (error as Error).message);
    }
  };
  return (
    <>
      <button class="quiet" onClick={copy} onBlur={() => setRefusal(undefined)} aria-live="polite">
        {note ?? label}
      </button>
      {refusal && <span class="failure" role="alert">{refusal}</span>}
    </>
  );
}

/** Text in which backticks mark code. */
export function Prose({ text }: { text: string }): JSX.Element {
  return <>{text.split("`").map((piece, index) => (index % 2 ? <code>{piece}</code> : piece))}</>;
}

export function Exports({ title, picture }: { title: string; picture: () => Promise<Picture> }): JSX.Element {
  const [refusal, setRefusal] = useState<string>();
  const name = title.toLowerCase().replaceAll(" ", "-");
  const button = (format: "svg" | "tikz", words: string, ending: string): JSX.Element => (
    <button
      class="quiet"
      aria-label={`Export the ${title} as ${words}`}
      onClick={() => picture().then((drawn) => download(`${name}.${ending}`, drawn[format]), (error: Error) => setRefusal(error.message))}
    >
      {words}
    </button>
  );
  return (
    <span class="exports">
      {button("svg", "SVG", "svg")}
      {button("tikz", "TikZ", "tex")}
      {refusal && <span class="failure" role="alert">{refusal}</span>}
    </span>
  );
}

export function Figure({ picture }: { picture: Picture }): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const isTree = picture.title.endsWith("tree");
  // The engine escapes all text in a picture. It is inline so that the styles can give it dark colours.
  useLayoutEffect(() => {
    const drawing = frame.current!;
    drawing.replaceChildren(new DOMParser().parseFromString(picture.svg, "image/svg+xml").documentElement);
    // A wide tree opens at its root.
    drawing.scrollLeft = isTree ? (drawing.scrollWidth - drawing.clientWidth) / 2 : 0;
  }, [picture.svg]);
  return (
    <figure>
      <div class={picture.title === "thermograph" ? "drawing fitted" : "drawing"} ref={frame} role="img" aria-label={picture.title} tabIndex={0} />
      <Exports title={picture.title} picture={() => Promise.resolve(picture)} />
    </figure>
  );
}

export function Facts({ facts }: { facts: Fact[] }): JSX.Element {
  return (
    <dl class="facts">
      {facts.map((fact) => (
        <>
          <dt>{fact.label}</dt>
          <dd tabIndex={fact.text.length > 200 ? 0 : undefined}><Typeset value={fact} /></dd>
        </>
      ))}
    </dl>
  );
}

/** `marked` says that an editor underlines the place, so its line need not be quoted. */
export function FailureNote({ failure, marked }: { failure: Failure; marked: boolean }): JSX.Element {
  const { kind, message, advice, place } = failure;
  if (kind === "stopped") return <p class="stopped">Stopped.</p>;
  const before = [...(place?.excerpt ?? "")].slice(0, (place?.column ?? 1) - 1).join("");
  return (
    <div class="failure" role="alert">
      <Prose text={message} />
      {place && (
        <span class="muted">
          {" "}
          ({place.file && `${place.file}, `}line {place.line}, column {place.column})
        </span>
      )}
      {place && !marked && (
        <pre>
          {before}
          <mark>{place.excerpt.slice(before.length, before.length + Math.max(1, place.to - place.from))}</mark>
          {place.excerpt.slice(before.length + Math.max(1, place.to - place.from))}
        </pre>
      )}
      {advice && (
        <div class="advice">
          <Prose text={advice} />
        </div>
      )}
    </div>
  );
}

interface BusyProps {
  doing: string;
  progress: Progress | undefined;
  stop: () => void;
  stopLabel?: string;
}

/** Shows work in hand, once it has lasted long enough to be noticed. */
export function Busy({ doing, progress, stop, stopLabel = "Stop" }: BusyProps): JSX.Element | null {
  const [seconds, setSeconds] = useState(0);
  useEffect(() => {
    const started = performance.now();
    const timer = setInterval(() => setSeconds((performance.now() - started) / 1000), 250);
    return () => clearInterval(timer);
  }, []);
  if (seconds === 0) return null;
  const figures = [
    `${Math.floor(seconds)} s`,
    progress?.positions && `${progress.positions.toLocaleString("en")} positions`,
    progress && `${Math.round(progress.memory / 2 ** 20)} MB`,
  ];
  return (
    <div class="busy">
      <span class="spinner" role="progressbar" aria-label={doing} />
      <span>
        {doing} <span class="muted">{figures.filter(Boolean).join(" · ")}</span>
      </span>
      <button onClick={stop}>{stopLabel}</button>
    </div>
  );
}

interface ChoiceProps<T> {
  label: string;
  options: [value: T, text: string][];
  value: T;
  onChange: (value: T) => void;
}

/** A row of buttons, one of which is pressed. */
export function Choice<T extends string>({ label, options, value, onChange }: ChoiceProps<T>): JSX.Element {
  return (
    <div class="choice" role="group" aria-label={label}>
      {options.map(([each, text]) => (
        <button aria-pressed={each === value} onClick={() => onChange(each)}>
          {text}
        </button>
      ))}
    </div>
  );
}

/** Reads UTF-8, or UTF-16 with its byte order mark. Anything else is an error that names its line. */
function decode(bytes: Uint8Array): string {
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (cause) {
    // The decoder does not say where it failed, but its lenient twin leaves a mark there.
    const lines = new TextDecoder(encoding).decode(bytes).split(/\r\n?|\n/);
    throw new Error(`line ${lines.findIndex((line) => line.includes("\ufffd")) + 1} is not valid text; save it as UTF-8`, { cause });
  }
}

/** The most megabytes in a file. */
const MAX_FILE = 128;

/** Gives the name and text of a file that the user picks. */
export function OpenButton({ label, onOpen }: { label: string; onOpen: (name: string, text: string) => void }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const [refusal, setRefusal] = useState("");
  const open = async ({ currentTarget }: { currentTarget: HTMLInputElement }): Promise<void> => {
    const file = currentTarget.files?.[0];
    if (!file) return;
    try {
      if (file.size > MAX_FILE * 2 ** 20) throw new Error(`a file may have at most ${MAX_FILE} MB`);
      onOpen(file.name, decode(new Uint8Array(await file.arrayBuffer())));
      setRefusal("");
    } catch (error) {
      setRefusal(`Can't read ${file.name}: ${(error as Error).message}`);
    }
    currentTarget.value = "";
  };
  return (
    <>
      <button onClick={() => input.current?.click()}>{label}</button>
      <input ref={input} type="file" data-for={label} hidden onChange={open} />
      {refusal && (
        <span class="failure" role="alert">
          {refusal}
        </span>
      )}
    </>
  );
}
