// Heaps of counters, to set up and to play on.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { Analysis } from "./analysis";
import { leaving, pressed, type Rows } from "./heap-rows";
import { partTint } from "./marks";

/** The most counters of a heap, and the most rows, that are drawn. */
export const [MAX_COUNTERS, MAX_HEAPS] = [24, 100];

/** Returns the tint of each heap: that of a part of its size, in the list of parts. */
function tints(heaps: number[], parts: Analysis["parts"]): string[] {
  const sizes = parts.map(({ shape }) => (shape?.kind === "heaps" ? shape.heaps[0] : undefined));
  return heaps.map((size) => {
    const index = sizes.indexOf(size);
    if (index >= 0) sizes[index] = undefined;
    return index < 0 ? "" : partTint(index);
  });
}

interface CountersProps {
  size: number;
  /** How many counters there is room for. */
  slots: number;
  picked?: number;
  /** Both get how many counters lie before the place. */
  onPress?: (before: number) => void;
  onSplit?: (before: number) => void;
}

// The keyboard has the fields and the list of moves, so these are for the pointer alone.
function Counters({ size, slots, picked, onPress, onSplit }: CountersProps): JSX.Element {
  return (
    <span class="counters" aria-hidden="true">
      {Array.from({ length: Math.min(slots, MAX_COUNTERS) }, (_, index) => (
        <>
          {onSplit && index > 0 && <span class="gap" onClick={() => onSplit(index)} />}
          <span class={`counter ${index < size ? "" : "empty"} ${index === picked ? "picked" : ""}`} onClick={() => onPress?.(index)} />
        </>
      ))}
      {size > MAX_COUNTERS && "…"}
    </span>
  );
}

interface Props {
  rows: Rows;
  /** The position's text, which tells how its moves are named. */
  text: string;
  parts: Analysis["parts"];
  attempt: (name: string, where?: string) => void;
}

export function Heaps({ rows, text, parts, attempt }: Props): JSX.Element {
  const [picked, setPicked] = useState<[text: string, heap: number, counter: number]>();
  const [heaps, isNim, isCoded] = [rows.flat(), text.startsWith("nim("), text.startsWith("heap(")];
  const [colours, splits] = [tints(heaps, parts), /^heap\((grundys_game|\w+\("[48C]\.)/.test(text)];
  const takes = isCoded && !text.startsWith("heap(grundys_game");
  const take = (heap: number, first: number, count: number): void => {
    setPicked(undefined);
    attempt(leaving(heaps[heap]!, [first, heaps[heap]! - first - count]), pressed(heap, first));
  };
  const counter = (heap: number): number | undefined => (picked?.[0] === text && picked[1] === heap ? picked[2] : undefined);
  const press = (heap: number, index: number): void => {
    const other = counter(heap);
    if (isNim) attempt(`take ${heaps[heap]! - index} from heap ${heap + 1}`);
    else if (other === undefined) setPicked([text, heap, index]);
    else take(heap, Math.min(index, other), Math.abs(index - other) + 1);
  };
  let count = 0;
  return (
    <div class={isNim ? "heaps nim" : "heaps"}>
      {rows.slice(0, MAX_HEAPS).map((row) => (
        <div class="row">
          {row.map((size) => {
            const heap = count++;
            return (
              <div class={`heap ${colours[heap]}`}>
                <span class="size">{Number.isSafeInteger(size) ? size : "many"}</span>
                <Counters
                  {...{ size, slots: size, picked: counter(heap) }}
                  onPress={isNim || takes ? (index) => press(heap, index) : undefined}
                  onSplit={splits ? (before) => take(heap, before, 0) : undefined}
                />
              </div>
            );
          })}
        </div>
      ))}
      {rows.length > MAX_HEAPS && <p class="muted">and more</p>}
      <p class="muted">
        {isNim && "Press a counter to take it and all after it."}
        {takes && "Press the first counter to take, and then the last, which may be the same. "}
        {splits && "Press a gap to split a heap there."}
      </p>
    </div>
  );
}

export function HeapsEditor({ board, parts, onChange }: Pick<Props, "parts"> & { board: string; onChange: (board: string) => void }): JSX.Element {
  // An empty board keeps one empty field, or clearing a lone heap's size would take its field away.
  const heaps = board.split(",");
  const [change, colours] = [(next: string[]): void => onChange(next.join(",")), tints(heaps.map(Number), parts)];
  return (
    <div class="heaps">
      {heaps.slice(0, MAX_HEAPS).map((size, index) => (
        <div class={`heap ${colours[index]}`}>
          <input
            type="number"
            min={0}
            aria-label={`Heap ${index + 1}`}
            value={size}
            onInput={({ currentTarget }) => change(heaps.with(index, currentTarget.value))}
          />
          <Counters
            size={Number(size)}
            slots={Math.max(12, Number(size) + 1)}
            onPress={(before) => change(heaps.with(index, String(before + 1 === Number(size) ? before : before + 1)))}
          />
          <button class="quiet" aria-label={`Remove heap ${index + 1}`} onClick={({ detail }) => detail > 1 || change(heaps.toSpliced(index, 1))}>×</button>
        </div>
      ))}
      <button onClick={() => change(board === "" ? ["1"] : [...heaps, "1"])}>Add a heap</button>
    </div>
  );
}
