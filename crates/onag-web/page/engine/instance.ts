// One instance of the WebAssembly module, in a worker or in Node.

import type { Event, Failure, Order, Report } from "./protocol";

/** How often progress is reported, in milliseconds. */
const PULSE = 100;

interface Exports {
  memory: WebAssembly.Memory;
  reserve(length: number): number;
  respond(): void;
}

export type Respond = (request: Order, emit: (event: Event) => void) => void;

function outOfMemory(limit: number): Failure {
  return {
    type: "failure",
    kind: "memory",
    message: `the memory limit of ${limit / 2 ** 20} MB was reached`,
    advice: "allow more at the foot of the page, or use the command `onag`",
  };
}

/** Returns a function that answers requests, each ending in a `done` event. It calls `second` for that half, if it needs it. */
export async function instantiate(first: WebAssembly.Module, second: () => BufferSource): Promise<Respond> {
  const decoder = new TextDecoder();
  let onEvent: (event: Report) => void;
  let onProgress: (positions: number) => boolean;
  /** When the request in hand began, not counting any wait for the second half. */
  let started = 0;
  const imports: WebAssembly.Imports = {
    page: {
      on_event: (start: number, length: number) =>
        onEvent(JSON.parse(decoder.decode(new Uint8Array(engine.memory.buffer, start >>> 0, length >>> 0)))),
      on_progress: (positions: number) => onProgress(positions),
      on_missing() {
        const before = performance.now();
        new WebAssembly.Instance(new WebAssembly.Module(second()), { ...imports, first: exports });
        started += performance.now() - before;
      },
    },
  };
  const { exports } = await WebAssembly.instantiate(first, imports);
  const engine = exports as unknown as Exports;

  let positionsSoFar = 0;
  return (request, emit) => {
    const positionsBefore = positionsSoFar;
    started = performance.now();
    let pulse = started + PULSE;
    let panic: string | undefined;
    let isLate = false;
    onEvent = (event) => {
      if (event.type === "panic") panic = event.message;
      else if (event.type === "failure" && event.kind === "memory") emit(isLate ? { type: "failure", kind: "slow", message: "slow" } : outOfMemory(request.memory));
      else emit(event);
    };
    // The engine counts its own tables, but not the lists and texts of the language.
    onProgress = (positions) => {
      const [now, memory] = [performance.now(), engine.memory.buffer.byteLength];
      positionsSoFar = positions;
      if (now > pulse) {
        pulse = now + PULSE;
        emit({ type: "progress", positions: Math.max(0, positions - positionsBefore), memory });
      }
      isLate ||= memory <= request.memory && now - started > (request.patience ?? Infinity);
      return memory <= request.memory && !isLate;
    };
    try {
      const bytes = new TextEncoder().encode(JSON.stringify(request, wellFormed));
      const start = engine.reserve(bytes.length) >>> 0;
      new Uint8Array(engine.memory.buffer).set(bytes, start);
      engine.respond();
    } catch (error) {
      // An allocation that the browser refuses is the only trap with no panic before it.
      if (panic === undefined && error instanceof WebAssembly.RuntimeError && /unreachable/i.test(error.message)) {
        emit({ type: "failure", kind: "memory", message: "the browser has no more memory to give" });
      } else {
        emit({ type: "failure", kind: "crash", message: `the engine failed: ${panic ?? error}` });
      }
    }
    emit({ type: "done", milliseconds: performance.now() - started });
  };
}

/** Half of a surrogate pair is no Unicode, and Rust would refuse the whole request. */
function wellFormed(_key: string, value: unknown): unknown {
  return typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;
}
