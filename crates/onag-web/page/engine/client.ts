// The page's handle on a worker.

import { first, second } from "virtual:engine";

import { memoryLimit } from "../settings";
import { isFatal, type Event, type Failure, type Job } from "./protocol";

let compiled: Promise<WebAssembly.Module> | undefined;

// Compiled once, so that a new worker starts at once and finds the hot code already optimised.
// Streaming would need the host to know the type of a `.wasm` file.
function compile(): Promise<WebAssembly.Module> {
  compiled ??= fetch(first).then(async (response) => {
    if (!response.ok) throw new Error(`its host answered ${response.status}`);
    return WebAssembly.compile(await response.arrayBuffer());
  });
  compiled.catch(() => (compiled = undefined));
  return compiled;
}

void compile();

export type Listener = (event: Event) => void;

/**
 * Runs one job at a time. Without headers that a static host may not send, nothing can reach a busy
 * worker, so to stop one is to end it, and its definitions go with it.
 */
export class Client {
  private worker?: Worker;
  private deliver?: Listener;
  private memory = 0;

  /** Whether the next job finds the definitions of the last. */
  get remembers(): boolean {
    return this.worker !== undefined && this.memory === memoryLimit();
  }

  /** Stops the job in hand, and runs another. Its last event is always `done`. It gives up after `patience` milliseconds. */
  run(job: Job, listener: Listener, patience?: number): Promise<void> {
    if (this.deliver || !this.remembers) this.stop();
    this.memory = memoryLimit();
    const worker = (this.worker ??= new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }));
    const crash = (why: unknown): void => {
      if (this.worker === worker) this.fail("crash", `the engine could not be loaded: ${why}`);
    };
    worker.onmessage = ({ data }: MessageEvent<Event>) => this.worker === worker && this.deliver?.(data);
    worker.onerror = (event) => crash(event.message ?? "its worker is missing");
    compile().then((module) => worker.postMessage({ module, second, request: { job, memory: this.memory, patience } }), (error: Error) => crash(error.message));
    return new Promise((resolve) => {
      let spoilt = false;
      this.deliver = (event) => {
        spoilt ||= isFatal(event);
        if (event.type === "done") {
          this.deliver = undefined;
          // This is also the only way to give a WebAssembly memory back.
          if (spoilt) this.stop();
          resolve();
        }
        listener(event);
      };
    });
  }

  /** Ends the worker, and with it any job. */
  stop(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.fail("stopped", "stopped");
  }

  /** Stops the job in hand, but keeps an idle worker. */
  interrupt(): void {
    if (this.deliver) this.stop();
  }

  private fail(kind: Failure["kind"], message: string): void {
    this.deliver?.({ type: "failure", kind, message });
    this.deliver?.({ type: "done", milliseconds: 0 });
  }
}
