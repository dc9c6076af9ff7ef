// What is served beside the explorer: its engine, the manual, and the licences of all that the page is made of.

import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";

import type { Plugin } from "vite";

import { SECTIONS } from "../page/manual/section.ts";
import { readBook, ROOT } from "./book.ts";
import { escaped, layout, SCRIPT, STYLE } from "./layout.ts";
import { split } from "./split.ts";

const PAGE = join(import.meta.dirname, "../page");
const ENGINE = "virtual:engine";

interface Package {
  name: string;
  version: string;
  license: string;
  folder: string;
}

function crates(): Package[] {
  const cargo = (command: string): string => execFileSync("cargo", command.split(" "), { cwd: ROOT, encoding: "utf8", maxBuffer: 2 ** 26 });
  const linked = cargo("tree -p onag-web --target wasm32-unknown-unknown -e normal,no-proc-macro --prefix none").split("\n");
  const { packages } = JSON.parse(cargo("metadata --format-version 1 --filter-platform wasm32-unknown-unknown")) as {
    packages: (Package & { source: string | null; manifest_path: string })[];
  };
  return packages
    .filter(({ name, version, source }) => source && linked.some((line) => `${line} `.startsWith(`${name} v${version} `)))
    .map((each) => ({ ...each, folder: dirname(each.manifest_path) }));
}

function licences(modules: Iterable<string>): string {
  const folders = new Set([...modules].flatMap((id) => /^[^\0]*node_modules\/(@[^/]+\/)?[^/]+/.exec(id)?.[0] ?? []));
  const scripts = [...folders].map((folder): Package => ({ ...JSON.parse(readFileSync(join(folder, "package.json"), "utf8")), folder }));
  const section = ({ name, version, license, folder }: Package): string => {
    const texts = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file) && statSync(join(folder, file)).isFile());
    return `<details><summary>${escaped(`${name} ${version}: ${license}`)}</summary>${texts.map((file) => `<pre>${escaped(readFileSync(join(folder, file), "utf8"))}</pre>`).join("")}</details>`;
  };
  const own = { name: "onag", version: "", license: "MIT OR Apache-2.0", folder: ROOT };
  return `<h1>Licences</h1>${[own, ...crates(), ...scripts].map(section).join("")}`;
}

export const site: Plugin = {
  name: "site",
  resolveId: (id) => (id === ENGINE ? `\0${id}` : null),
  load(id) {
    if (id !== `\0${ENGINE}`) return null;
    const halves = Object.entries(split(join(ROOT, "target/wasm32-unknown-unknown/web/onag_web.wasm")));
    const file = (name: string, source: Buffer): string => this.emitFile({ type: "asset", name: `${name}.wasm`, source });
    return halves.map(([name, source]) => `export const ${name} = import.meta.ROLLUP_FILE_URL_${file(name, source)};`).join("\n");
  },
  buildStart() {
    // An entry of its own, outside `assets/`, so that the explorer loads none of it.
    this.emitFile({ type: "chunk", id: join(PAGE, "manual/main.ts"), fileName: SCRIPT });
  },
  generateBundle() {
    const emit = (fileName: string, source: string | Buffer): string => this.emitFile({ type: "asset", fileName, source });
    const { contents, pages, attachments, faults } = readBook();
    for (const fault of faults) this.warn(fault);
    const notices = licences([...this.getModuleIds()].filter((id) => existsSync(id)));
    for (const page of [...pages, { address: "licences.html", title: "Licences", html: notices, sections: [] }]) emit(page.address, layout(page, contents));
    attachments.forEach((source, address) => emit(address, source));
    emit(STYLE, Buffer.concat(["colours", "manual"].map((name) => readFileSync(join(PAGE, `styles/${name}.css`)))));
    emit(SECTIONS, JSON.stringify(pages.flatMap(({ sections }) => sections)));
  },
};
