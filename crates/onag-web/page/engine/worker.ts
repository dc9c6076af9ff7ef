// Runs the engine off the page's thread.

import { instantiate, type Respond } from "./instance";
import type { Event, Order } from "./protocol";

/** How many outputs of one job are shown. An endless loop of them would freeze the page. */
const MAX_OUTPUTS = 2000;
const OUTPUTS = ["print", "result", "picture", "file"];

let respond: Promise<Respond> | undefined;

/** The engine is in the middle of a call when it finds that it needs more, so this can't wait for a promise. */
function fetchNow(address: string): ArrayBuffer {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`its second half could not be loaded: its host answered ${request.status}`);
  return request.response;
}

onmessage = async ({ data }: MessageEvent<{ module: WebAssembly.Module; second: string; request: Order }>) => {
  let outputs = 0;
  const emit = (event: Event): void => {
    if (!OUTPUTS.includes(event.type) || ++outputs <= MAX_OUTPUTS) postMessage(event);
    else if (outputs === MAX_OUTPUTS + 1) postMessage({ type: "print", text: `<cut after ${MAX_OUTPUTS} outputs>` });
  };
  try {
    (await (respond ??= instantiate(data.module, () => fetchNow(data.second))))(data.request, emit);
  } catch (error) {
    emit({ type: "failure", kind: "crash", message: `the engine could not start: ${error}` });
    emit({ type: "done", milliseconds: 0 });
  }
};
