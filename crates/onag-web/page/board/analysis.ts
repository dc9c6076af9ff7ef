// What the engine has said so far about one position.

import { useEffect, useMemo } from "preact/hooks";

import { Client } from "../engine/client";
import type { Event, Fact, Failure, Job, MoveList, Picture, Player, Shape, Square, Written } from "../engine/protocol";
import { useRedraw } from "../redraw";
import type { Progress } from "../widgets";

export type BoardJob = Extract<Job, { type: "board" }>;

export interface Analysis {
  pieces?: Square[];
  position?: { text: string; shape: Shape | null };
  moves?: Record<Player, MoveList>;
  parts: { text: string; shape: Shape | null; value?: Written }[];
  value?: Written;
  /** How many moves of the line could be made, if not all, and why the next could not. */
  refusal?: { made: number; message: string };
  facts: Fact[];
  pictures: Partial<Record<string, Picture>>;
  wins: Partial<Record<Player, Set<string>>>;
  /** The value that each move leaves, in the order of `moves`. */
  values: Record<Player, string[]>;
  /** The engine's move, or `null` if it has none. */
  reply?: string | null;
  progress?: Progress;
  failure?: Failure;
  done: boolean;
}

function take(analysis: Analysis, event: Event): unknown {
  switch (event.type) {
    case "pieces":
      return (analysis.pieces = event.pieces);
    case "position":
      return (analysis.position = event);
    case "moves":
      return (analysis.moves = event);
    case "parts":
      return (analysis.parts = event.parts);
    case "part_value":
      return (analysis.parts[event.index]!.value = event.value);
    case "value":
      return (analysis.value = event);
    case "refusal":
      return (analysis.refusal = event);
    case "fact":
      return analysis.facts.some(({ label }) => label === event.label) || analysis.facts.push(event);
    case "picture":
      return (analysis.pictures[event.title] = event);
    case "wins":
      return (analysis.wins[event.player] = new Set(event.names));
    case "move_value":
      return (analysis.values[event.player][event.index] = event.value);
    case "reply":
      return (analysis.reply = event.name);
    case "progress":
      return (analysis.progress = event);
    case "failure":
      return (analysis.failure ??= event);
    case "done":
      return (analysis.done = true);
  }
}

/**
 * Returns the analysis of a job, which fills as the engine works. Each job has an analysis of its
 * own, made empty in the very render that changes the job, so a stale answer has no way to be shown.
 * A string in place of a job says why there is none. A new `attempt` starts the job again.
 */
export function useAnalysis(job: BoardJob | string, attempt: number): [Analysis, stop: () => void] {
  const [client, redraw] = [useMemo(() => new Client(), []), useRedraw()];
  const analysis = useMemo((): Analysis => {
    const failure = typeof job === "string" ? ({ type: "failure", kind: "input", message: job } as const) : undefined;
    return { parts: [], facts: [], pictures: {}, wins: {}, values: { L: [], R: [] }, failure, done: Boolean(failure) };
  }, [JSON.stringify(job), attempt]);
  useEffect(() => {
    if (typeof job === "string") return client.interrupt();
    void client.run(job, (event) => {
      take(analysis, event);
      redraw();
    });
  }, [analysis]);
  useEffect(() => () => client.stop(), []);
  return [analysis, () => client.interrupt()];
}
