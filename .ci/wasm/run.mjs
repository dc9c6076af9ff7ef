// Checks the engine as WebAssembly, on Node's default stack. From the repository's root:
//
//   cp Cargo.lock .ci/wasm/
//   cargo build --release --target wasm32-unknown-unknown --manifest-path .ci/wasm/Cargo.toml
//   node .ci/wasm/run.mjs [MODULE.wasm]

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

const built = "target/wasm32-unknown-unknown/release/onag_wasm_check.wasm";
const module = new WebAssembly.Module(readFileSync(process.argv[2] ?? new URL(built, import.meta.url)));

// The engine's clock comes from wasm-bindgen's glue, and work with no timeout must not need it.
const imports = {};
for (const { module: from, name } of WebAssembly.Module.imports(module)) {
  (imports[from] ??= {})[name] = () => assert.fail(`the engine called ${from}.${name}`);
}

let lines = [];
imports.check.report_line = (start, length) => {
  const line = new TextDecoder().decode(new Uint8Array(exports.memory.buffer, start >>> 0, length));
  console.log(`  ${line}`);
  lines.push(line);
};
const { exports } = new WebAssembly.Instance(module, imports);

function check(name, args, expected) {
  console.log(`${name}(${args})`);
  lines = [];
  exports[name](...args);
  assert.deepEqual(lines, expected);
}

check("ladder", [100_000], [
  "birthday 100001",
  "sum's outcome L",
  "sum undone true",
  "against the sum None",
  "against a lower rung Some(Greater)",
  "reads back true",
  "equals its braces true",
]);
check("domineering", [5, 5], ["outcome P", "value 0"]);
check("domineering", [2, 3], ["outcome N", "value {2|-1/2}"]);
console.log("ok");
