// Keeps the answers in step with the cells and the files. It draws and stores nothing.

import { Client } from "../engine/client";
import { isFatal, type Event, type Failure } from "../engine/protocol";
import { EXAMPLE_RULES } from "../rule-files";
import type { Progress } from "../widgets";
import { plan, type Cell, type Contents, type Step } from "./plan";

export type Output = Extract<Event, { type: "print" | "result" | "picture" | "fact" | "file" }>;

/** A cell that takes longer than so many milliseconds runs only when it is asked to. */
const PATIENCE = 1500;
/** How long after a keystroke cells run again. */
const PAUSE = 600;
/** How many answers are kept that no cell has now, for an edit that is undone. */
const SPARE_RUNS = 100;

/** One run of a step. */
export interface Run {
  source: string;
  state: "restoring" | "running" | "done";
  outputs: Output[];
  failure?: Failure;
  progress?: Progress;
  milliseconds?: number;
}

/** Why a cell has no present answer. It may be waiting its turn, or for the user, or for a cell above. */
export type Wait = "turn" | "draft" | "slow" | "above";

export interface Shown {
  run?: Run;
  /** If this is set, the run is out of date. */
  wait?: Wait;
}

let cellsMade = 0;

export function newCell(source = ""): Cell {
  return { id: cellsMade++, source };
}

export class Notebook {
  steps: Step[] = [];
  /** The cells that follow their inputs, and run on opening. One that is stopped or crashes is none. */
  readonly live = new Set<number>();
  private readonly asked = new Set<number>();
  private readonly slow = new Set<number>();
  private readonly keys = new Map<string, number>();
  private keysMade = 0;
  private readonly runs = new Map<number, Run>();
  /** The last run that each cell has shown. */
  private readonly last = new Map<number, Run>();
  private readonly client = new Client();
  /** The keys whose definitions the worker has, and its files. */
  private held = new Set<number>();
  private heldFiles?: Contents["files"];
  private inHand?: { step: Step; isAsked: boolean };
  private pause?: number;
  private isClosed = false;

  /** The `live` cells run at once, however slow. */
  constructor(public contents: Contents, live: Cell[], private readonly onChange: () => void) {
    live.forEach(({ id }) => (this.live.add(id), this.asked.add(id)));
    this.change(contents);
  }

  change(contents: Contents, isTyping = false): void {
    const before = new Map(this.steps.map(({ cell, key }) => [cell.id, key]));
    this.contents = contents;
    this.steps = plan(contents, (signature) => this.keys.get(signature) ?? (this.keys.set(signature, ++this.keysMade), this.keysMade));
    const present = new Set(this.steps.map(({ key }) => key));
    // What was asked for is no longer what would run.
    for (const { cell, key } of this.steps) if ((before.get(cell.id) ?? key) !== key) this.asked.delete(cell.id);
    [...this.runs.keys()].filter((key) => !present.has(key)).slice(0, -SPARE_RUNS).forEach((key) => this.runs.delete(key));
    for (const [signature, key] of this.keys) if (!present.has(key) && !this.runs.has(key)) this.keys.delete(signature);
    // To interrupt loses the worker's definitions, and what runs unasked ends soon enough.
    if (this.inHand?.isAsked && !present.has(this.inHand.step.key)) this.abandon();
    clearTimeout(this.pause);
    this.pause = isTyping ? window.setTimeout(() => this.change(this.contents), PAUSE) : undefined;
    this.wake();
  }

  /** Runs some cells, after all that they need. */
  run(cells: readonly Cell[]): void {
    for (const step of this.steps.filter(({ cell }) => cells.includes(cell))) {
      for (const each of [...step.needs, step]) {
        const run = this.runs.get(each.key);
        if (run?.state === "done" && (each === step || (run.failure && isFatal(run.failure)))) this.runs.delete(each.key);
        if (this.runs.get(each.key)?.state !== "done") this.asked.add(each.cell.id);
        this.live.add(each.cell.id);
      }
    }
    this.change(this.contents);
  }

  /** Runs every cell in a new engine. */
  runAfresh(): void {
    this.abandon();
    this.client.stop();
    this.run(this.contents.cells.filter(({ source }) => source.trim() !== ""));
  }

  /** Stops the cell that is running. Those that were to follow still do if they are quick. */
  stop(): void {
    this.asked.clear();
    this.client.interrupt();
  }

  close(): void {
    this.isClosed = true;
    clearTimeout(this.pause);
    this.abandon();
    this.client.stop();
  }

  shown(): Map<Cell, Shown> {
    const waits = this.waits();
    return new Map(
      this.steps.map((step) => {
        const [{ id, source }, wait] = [step.cell, waits.get(step)];
        const run = wait ? this.last.get(id) : this.runs.get(step.key);
        if (run?.state === "done") this.last.set(id, run);
        return [step.cell, source.trim() === "" ? {} : { run, wait }];
      }),
    );
  }

  /** Returns why each step that has no present answer has none. */
  private waits(): Map<Step, Wait> {
    const waits = new Map<Step, Wait>();
    const isHeld = ({ key }: Step): boolean => this.client.remembers && this.held.has(key);
    for (const step of this.steps) {
      const [{ id, source }, { needs }, run] = [step.cell, step, this.runs.get(step.key)];
      if (run && (run.state !== "done" || (run.failure && isFatal(run.failure)))) continue;
      const isSlow = this.slow.has(id) || needs.some((need) => !isHeld(need) && (this.runs.get(need.key)?.milliseconds ?? 0) > PATIENCE);
      if (!this.live.has(id) || source.trim() === "") waits.set(step, "draft");
      else if (needs.some((need) => this.runs.get(need.key)?.failure ?? (waits.get(need) ?? "turn") !== "turn")) waits.set(step, "above");
      else if (!run) waits.set(step, isSlow && !this.asked.has(id) ? "slow" : "turn");
    }
    return waits;
  }

  /** Drops the run in hand, as if it had never begun. */
  private abandon(): void {
    if (this.inHand) this.runs.delete(this.inHand.step.key);
    this.client.interrupt();
  }

  private wake(): void {
    const next = this.inHand || this.isClosed || this.pause !== undefined ? undefined : [...this.waits()].find(([, wait]) => wait === "turn");
    if (next) void this.evaluate(next[0]);
    this.onChange();
  }

  private async evaluate(step: Step): Promise<void> {
    const [{ id, source }, isAsked] = [step.cell, this.asked.delete(step.cell.id)];
    const run: Run = { source, state: "restoring", outputs: [] };
    const [patience, { files }] = [isAsked ? undefined : PATIENCE, this.contents];
    const goesOn = (): boolean => !run.failure && this.runs.get(step.key) === run;
    const listen = (event: Event): void => {
      if (event.type === "progress") run.progress = event;
      else if (event.type === "failure") run.failure ??= event;
      else if (run.state !== "running") return;
      else if (event.type === "done") run.milliseconds = event.milliseconds;
      else if (["print", "result", "picture", "fact", "file"].includes(event.type)) run.outputs.push(event as Output);
      this.onChange();
    };
    this.inHand = { step, isAsked };
    this.runs.set(step.key, run);
    if (!this.client.remembers) [this.held, this.heldFiles] = [new Set(), undefined];
    this.held = new Set([...this.steps, ...step.needs].map(({ key }) => key).filter((key) => this.held.has(key)));
    if (step.readsFiles && this.heldFiles !== files) {
      this.heldFiles = files;
      await this.client.run({ type: "files", files: { ...EXAMPLE_RULES, ...Object.fromEntries(files.map(({ name, text }) => [name, text])) } }, listen);
    }
    for (const each of [...step.needs.filter(({ key }) => !this.held.has(key)), step]) {
      if (!goesOn()) break;
      run.state = each === step ? "running" : "restoring";
      const { key, defines, readsFiles } = each;
      const needs = each.needs.map(({ key }) => key);
      await this.client.run({ type: "cell", source: each.cell.source, key, needs, defines, readsFiles, kept: [...this.held] }, listen, patience);
      if (goesOn()) this.held.add(key);
    }
    [run.state, this.inHand] = ["done", undefined];
    if (this.runs.get(step.key) === run) {
      if (run.failure?.kind === "slow" || (run.milliseconds ?? 0) > PATIENCE) this.slow.add(id);
      else this.slow.delete(id);
      if (run.failure?.kind === "slow") this.runs.delete(step.key);
      else if (run.failure && isFatal(run.failure)) this.live.delete(id);
      if (this.runs.has(step.key)) this.asked.delete(id);
    }
    this.wake();
  }
}
