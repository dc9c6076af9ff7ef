// Rows and columns of places, for the mouse, a finger or the keyboard.

import type { ComponentChildren, JSX } from "preact";
import { useRef, useState } from "preact/hooks";

import type { Spot } from "./curves";
import { columnName, placeName } from "./places";

export interface Point {
  row: number;
  column: number;
  name: string;
}

interface Props {
  rows: number;
  columns: number;
  kind: "squares" | "points";
  place: (point: Point) => { classes: string; label: string; content?: ComponentChildren };
  /** A press of the pointer also tells just where it was, in units of a place. */
  onPress: (point: Point, spot?: Spot) => void;
  /** The mouse has come to another place, and is still down. It gets all the places of the stroke. */
  onDrag?: (points: Point[]) => void;
  /** The mouse was lifted at another place than it went down. */
  onDrop?: (from: Point, to: Point) => void;
  /** Returns whether the key meant something. */
  onKey?: (key: string, point: Point) => boolean;
  /** What lies under the places. */
  children?: ComponentChildren;
}

/** A finger that moves further than so many pixels means to scroll. */
const SLIP = 10;

const ARROWS: Partial<Record<string, [number, number]>> = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export function Lattice({ rows, columns, kind, place, onPress, onDrag, onDrop, onKey, children }: Props): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const stroke = useRef<{ down: PointerEvent; spot: Spot; points: Point[] } | undefined>(undefined);
  const [[cursorRow, cursorColumn], setCursor] = useState([0, 0] as [number, number]);
  const clamped = (row: number, column: number): Point => {
    const within = (index: number, count: number): number => Math.max(0, Math.min(count - 1, Math.floor(index)));
    const at = { row: within(row, rows), column: within(column, columns) };
    return { ...at, name: placeName(at.row, at.column) };
  };
  const spotOf = ({ clientX, clientY }: PointerEvent): Spot => {
    const { top, left, height, width } = frame.current!.getBoundingClientRect();
    return [((clientX - left) / width) * columns, ((clientY - top) / height) * rows];
  };
  const under = (event: PointerEvent): Point => clamped(spotOf(event)[1], spotOf(event)[0]);
  const cursor = clamped(cursorRow, cursorColumn);
  const points = Array.from({ length: rows * columns }, (_, index) => clamped(index / columns, index % columns));

  const onKeyDown = (event: KeyboardEvent, point: Point): void => {
    const step = ARROWS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey || !(step || onKey?.(event.key, point))) return;
    event.preventDefault();
    if (step) frame.current!.querySelector<HTMLElement>(`[data-place=${clamped(point.row + step[0], point.column + step[1]).name}]`)?.focus();
  };
  // Nothing happens until the pointer moves or lifts, since only then is it clear what it means.
  const onPointerDown = (event: PointerEvent): void => {
    stroke.current = event.button === 0 && event.isPrimary ? { down: event, spot: spotOf(event), points: [under(event)] } : undefined;
    if (stroke.current) frame.current!.setPointerCapture(event.pointerId);
  };
  const hasSlipped = ({ clientX, clientY }: PointerEvent, down: PointerEvent): boolean => Math.hypot(clientX - down.clientX, clientY - down.clientY) > SLIP;
  const onPointerMove = (event: PointerEvent): void => {
    if (!stroke.current || !hasSlipped(event, stroke.current.down)) return;
    const { points } = stroke.current;
    if (event.pointerType === "touch") stroke.current = undefined;
    else if (points.at(-1)!.name !== under(event).name) {
      points.push(under(event));
      onDrag?.(points);
    }
  };
  const onPointerUp = (event: PointerEvent): void => {
    const { spot, points: [first, second] = [] } = stroke.current ?? {};
    stroke.current = undefined;
    if (first && !second) onPress(first, spot);
    else if (first && first.name !== under(event).name) onDrop?.(first, under(event));
  };

  return (
    <div class={`lattice ${kind}`} style={{ "--rows": rows, "--columns": columns }}>
      <div class="column-names" aria-hidden="true">
        {Array.from({ length: columns }, (_, column) => <span>{columnName(column)}</span>)}
      </div>
      <div class="row-names" aria-hidden="true">
        {Array.from({ length: rows }, (_, row) => <span>{row + 1}</span>)}
      </div>
      <div
        class="places"
        ref={frame}
        role="group"
        aria-label="Board. The arrow keys move, and Enter presses."
        {...{ onPointerDown, onPointerMove, onPointerUp }}
        onLostPointerCapture={() => (stroke.current = undefined)}
      >
        {children}
        {points.map((point) => {
          const { classes, label, content } = place(point);
          return (
            <button
              key={point.name}
              class={classes}
              data-place={point.name}
              aria-label={`${point.name}, ${label}`}
              tabIndex={point.name === cursor.name ? 0 : -1}
              onFocus={() => setCursor([point.row, point.column])}
              onKeyDown={(event) => onKeyDown(event, point)}
              // A click with no count is the keyboard's. The pointer's came as it lifted.
              onClick={({ detail }) => detail === 0 && onPress(point)}
            >
              {content}
            </button>
          );
        })}
      </div>
    </div>
  );
}
