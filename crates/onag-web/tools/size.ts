// Prints the bytes of what the page needs for its first answer, as a host would send it: compressed by Brotli, and by gzip.

import { readdirSync, readFileSync } from "node:fs";
import { brotliCompressSync, gzipSync } from "node:zlib";

const names = ["index.html", ...readdirSync("dist/assets").filter((name) => !/^(second|temml)-/.test(name)).map((name) => `assets/${name}`)];
const files = names.map((name) => readFileSync(`dist/${name}`));
for (const compress of [brotliCompressSync, gzipSync]) {
  console.log(files.reduce((total, file) => total + compress(file).length, 0));
}
