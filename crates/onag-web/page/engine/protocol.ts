// What the page and the engine say to each other: the types of the Rust, and what the page adds.

import type { Fault, FaultKind, Player, Report, Request, Shape } from "./generated";

export type * from "./generated";

export type Move = [player: Player, name: string];
/** Work that takes over `patience` milliseconds is given up, and the engine can go on. */
export type Order = Request & { patience?: number };
export type Graph = Extract<Shape, { kind: "graph" }>;
export type Picture = Extract<Report, { type: "picture" }>;
export type Fact = Extract<Report, { type: "fact" }>;

export interface Failure extends Partial<Omit<Fault, "kind">> {
  type: "failure";
  kind: FaultKind | "stopped" | "slow" | "crash";
  message: string;
}

export type Event =
  | Failure
  | Exclude<Report, { type: "failure" | "panic" }>
  | { type: "progress"; positions: number; memory: number }
  | { type: "done"; milliseconds: number };

/** Returns whether the instance that gave this event must not be used again. */
export function isFatal(event: Event): boolean {
  return event.type === "failure" && event.kind !== "input" && event.kind !== "slow";
}
