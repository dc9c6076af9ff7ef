// Every state of a notebook's cells and files, to go back and forth among.

import type { Contents } from "./plan";

/** Keystrokes in one cell are one edit, until a pause of so many milliseconds. */
const BURST = 1000;

export class History {
  private readonly past: Contents[] = [];
  private future: Contents[] = [];
  private typing?: { cell: number; time: number };

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  /** Notes the state before an edit, which may be a keystroke in a cell. */
  note(before: Contents, cell?: number): void {
    const [last, time] = [this.typing, performance.now()];
    if (!last || last.cell !== cell || time - last.time > BURST) this.past.push(before);
    this.typing = cell === undefined ? undefined : { cell, time };
    this.future = [];
  }

  undo(present: Contents): Contents | undefined {
    return this.step(this.past, this.future, present);
  }

  redo(present: Contents): Contents | undefined {
    return this.step(this.future, this.past, present);
  }

  private step(from: Contents[], to: Contents[], present: Contents): Contents | undefined {
    this.typing = undefined;
    if (from.length > 0) to.push(present);
    return from.pop();
  }
}
