// `onag eval --lines` through the WebAssembly build, for checkers that drive the command.

import { createInterface } from "node:readline";

import { instantiate } from "../page/engine/instance";
import { isFatal } from "../page/engine/protocol";
import { split } from "./split";

// Relative to the bundle, which is in `tools/dist`.
const BUILT = "../../../../target/wasm32-unknown-unknown/web/onag_web.wasm";
const { first, second } = split(new URL(BUILT, import.meta.url));
const respond = await instantiate(new WebAssembly.Module(first), () => second);

for await (const source of createInterface(process.stdin)) {
  if (/^\s*(#|\/\/|$)/.test(source)) continue;
  const replies: string[] = [];
  respond({ job: { type: "line", source }, memory: 2 ** 31 }, (event) => {
    // The command writes its notes apart from its results.
    if (event.type === "print" && !event.text.startsWith("note: ")) replies.push(event.text);
    if (event.type !== "failure") return;
    // A crash must not pass for the error that a case expects.
    if (isFatal(event)) throw new Error(`${source}: ${event.message}`);
    replies.push(`error: ${event.message}`);
  });
  console.log(replies.join("; ").replaceAll("\n", " "));
}
