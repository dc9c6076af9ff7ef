// Small jobs in an engine of their own, which need not wait for a search.

import { Client } from "./client";
import type { Entry, Event, Job, Mark, Picture } from "./protocol";

async function ask<T extends Event["type"]>(job: Job, type: T): Promise<Extract<Event, { type: T }>> {
  const [client, events] = [new Client(), [] as Event[]];
  await client.run(job, (event) => events.push(event));
  client.stop();
  const answer = events.find((event): event is Extract<Event, { type: T }> => event.type === type);
  if (!answer) throw new Error(events.find((event) => event.type === "failure")?.message);
  return answer;
}

interface Vocabulary {
  functions: Entry[];
  /** Every name that the language knows from the start. */
  names: string[];
}

let known: Promise<Vocabulary> | undefined;

/** Returns the language's own names. If the engine can't be had, there are none until it is asked again. */
export function vocabulary(): Promise<Vocabulary> {
  return (known ??= ask({ type: "functions" }, "functions").catch(() => ((known = undefined), { functions: [], names: [] })));
}

export function signature({ name, parameters }: Entry): string {
  return `${name}(${parameters.join(", ")})`;
}

export function draw(marks: Mark[]): Promise<Picture> {
  return ask({ type: "sketch", marks }, "picture");
}
