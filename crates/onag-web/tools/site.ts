// What is served beside the explorer: its engine, the manual, and the licences of all that the page is made of.

import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join, posix } from "node:path";

import { Marked } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";
import type { Plugin } from "vite";

import { split } from "./split.ts";

const ROOT = join(import.meta.dirname, "../../..");
const ENGINE = "virtual:engine";
const STYLE = `
  html { background: Canvas; color: CanvasText; }
  body { max-width: 52em; margin: auto; padding: 1em; font: 16px/1.5 system-ui, sans-serif; }
  pre { padding: 0.6em; background: #8882; white-space: pre-wrap; }
  pre, code { overflow-wrap: anywhere; }
  table { border-collapse: collapse; }
  td, th { padding: 0.2em 0.6em; border: 1px solid #8886; }
  img { max-width: 100%; }
  nav a { display: inline-block; padding: 0.3em 1em 0.3em 0; }`;

const escaped = (text: string): string => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

function page(file: string, title: string, body: string): string {
  const link = (to: string, words: string): string => `<a href="${posix.relative(posix.dirname(file), to)}">${words}</a>`;
  return `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark"><title>${escaped(title)}</title><style>${STYLE}</style>
<nav>${link("index.html", "Explorer")}${link("manual/index.html", "Manual")}${link("licences.html", "Licences")}</nav><main>${body}</main></html>`;
}

/** Returns the README and all that it leads to, by their names on the site. */
function manual(): Map<string, string | Buffer> {
  const served = (path: string): string => `manual/${path.replace(/^README\.md$/, "index.md").replace(/\.md$/, ".html")}`;
  const [paths, files] = [new Set(["README.md"]), new Map<string, string | Buffer>()];
  for (const path of paths) {
    const source = readFileSync(join(ROOT, path));
    const marked = new Marked(gfmHeadingId(), {
      walkTokens(token) {
        if ((token.type !== "link" && token.type !== "image") || /^(\w+:|#)/.test(token.href)) return;
        const [file = "", anchor] = (token.href as string).split("#");
        const target = posix.join(posix.dirname(path), file);
        // A folder has no page.
        if (!statSync(join(ROOT, target)).isFile()) return void (token.type = "text");
        paths.add(target);
        token.href = posix.relative(posix.dirname(served(path)), served(target)) + (anchor ? `#${anchor}` : "");
      },
    });
    const title = /^# (.*)/m.exec(String(source))?.[1] ?? path;
    files.set(served(path), path.endsWith(".md") ? page(served(path), title, marked.parse(String(source), { async: false })) : source);
  }
  return files;
}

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
  return page("licences.html", "Licences", `<h1>Licences</h1>${[own, ...crates(), ...scripts].map(section).join("<br>")}`);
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
  generateBundle() {
    const files = manual().set("licences.html", licences([...this.getModuleIds()].filter((id) => existsSync(id))));
    files.forEach((source, fileName) => this.emitFile({ type: "asset", fileName, source }));
  },
};
