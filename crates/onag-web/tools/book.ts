// Reads the manual. `docs/README.md` gives its order.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, posix } from "node:path";

import { lexer, Marked, Renderer, type Token, type Tokens } from "marked";
import { getHeadingList, gfmHeadingId } from "marked-gfm-heading-id";

import type { Section } from "../page/manual/section.ts";
import { type Chapter, escaped, type Group, type Page, relative } from "./layout.ts";

export const ROOT = join(import.meta.dirname, "../../..");
const CONTENTS = "docs/README.md";
const REFERENCE = "docs/functions.md";

export interface Book {
  contents: Group[];
  pages: Page[];
  /** The pictures and examples that the pages lead to, by their addresses. */
  attachments: Map<string, Buffer>;
  /** Each dead link, and each page that the contents lack. The build warns of them, and a test fails. */
  faults: string[];
}

/** Where a link leads: a path in the repository, and an anchor or nothing. */
type Target = [path: string, anchor: string];

const read = (path: string): string => readFileSync(join(ROOT, path), "utf8");
const addressOf = (path: string): string => `manual/${path.replace(/README\.md$/, "index.md").replace(/\.md$/, ".html")}`;

function resolve(from: string, href: string): Target {
  const [file, anchor = ""] = decodeURI(href).split("#");
  return [file ? posix.join(posix.dirname(from), file) : from, anchor];
}

/** Returns the words of some Markdown, without its markup. */
function plain(token: Token): string {
  if (token.type === "table") {
    const { header, rows } = token as Tokens.Table;
    return [header, ...rows].flat().map(({ tokens }) => tokens.map(plain).join("")).join(" ");
  }
  if (token.type === "list") return (token as Tokens.List).items.map(plain).join(" ");
  if ("tokens" in token && token.tokens) return token.tokens.map(plain).join("");
  return "text" in token ? String(token.text) : " ";
}

/** Each heading of the contents starts a group, and the first link of each item of a list is a chapter. */
function readContents(): Group[] {
  const groups: Group[] = [];
  for (const token of lexer(read(CONTENTS))) {
    if (token.type === "heading" && token.depth > 1) groups.push({ title: plain(token), depth: token.depth, chapters: [] });
    if (token.type !== "list") continue;
    const chapter = ({ text }: Tokens.ListItem): Chapter => {
      const [, title, href] = /^\[(.+?)\]\((.+?\.md)\)/.exec(text) ?? [];
      if (!title || !href) throw new Error(`${CONTENTS}: an item must start with a link to a page: ${text}`);
      return { title, address: addressOf(resolve(CONTENTS, href)[0]) };
    };
    groups.at(-1)?.chapters.push(...(token as Tokens.List).items.map(chapter));
  }
  return groups;
}

/** Sets the commands of a transcript apart from what they print, and spells out `? 1`. */
function transcript(text: string): string {
  const line = (text: string): string => {
    if (text.startsWith("$ ")) return `<kbd>${escaped(text)}</kbd>`;
    return /^\? \d+$/.test(text) ? `<i>exit status ${text.slice(2)}</i>\n` : `${escaped(text)}\n`;
  };
  return text.trimEnd().split("\n").map(line).join("");
}

/** Returns a page, and tells `follow` of each link in it. That returns whether the site has a file to lead to. */
function readPage(path: string, follow: (target: Target) => boolean): Page {
  const address = addressOf(path);
  const marked = new Marked(gfmHeadingId(), {
    walkTokens(token) {
      if ((token.type !== "link" && token.type !== "image") || /^\w+:/.test(token.href)) return;
      const [target, anchor] = resolve(path, token.href);
      if (follow([target, anchor])) token.href = relative(address, addressOf(target)) + (anchor && `#${anchor}`);
      else token.type = "text";
    },
    // What may scroll sideways must be within reach of the keyboard.
    renderer: {
      code: ({ text, lang }) => `<pre tabindex="0"><code>${lang === "console" ? transcript(text) : escaped(text.trimEnd())}</code></pre>`,
      table(token) {
        return `<div class="table" tabindex="0">${Renderer.prototype.table.call(this, token)}</div>`;
      },
    },
  });
  const source = read(path);
  const html = marked.parse(source, { async: false });
  const anchors = getHeadingList().map(({ id }) => id);

  const sections: Section[] = [];
  for (const token of lexer(source)) {
    const last = sections.at(-1);
    if (token.type === "heading") {
      const heading = plain(token);
      sections.push({ address: `${address}#${anchors[sections.length]}`, page: last?.page ?? heading, heading, depth: token.depth, text: "", names: [] });
    } else if (last) {
      last.text = `${last.text} ${plain(token)}`.replace(/[\s\u2500-\u259f]+/g, " ").trim();
    }
  }
  for (const entry of sections.filter(({ depth }) => path === REFERENCE && depth === 3)) {
    entry.names = [entry.heading.replace(/\(.*/, ""), ...(entry.text.match(/(?<=Also \.)\w+/g) ?? [])];
  }
  return { address, title: sections[0]?.heading ?? path, html, sections };
}

/** Returns the contents, and all that they lead to. */
export function readBook(): Book {
  const [paths, anchors, faults] = [new Set([CONTENTS]), [] as [from: string, target: Target][], [] as string[]];
  const book: Book = { contents: readContents(), pages: [], attachments: new Map(), faults };
  for (const path of paths) {
    const follow = ([target, anchor]: Target): boolean => {
      const found = statSync(join(ROOT, target), { throwIfNoEntry: false });
      if (!found) faults.push(`${path}: there is no ${target}`);
      // A folder has no page.
      if (!found?.isFile()) return false;
      paths.add(target);
      if (anchor) anchors.push([path, [target, anchor]]);
      return true;
    };
    if (path.endsWith(".md")) book.pages.push(readPage(path, follow));
    else book.attachments.set(addressOf(path), readFileSync(join(ROOT, path)));
  }

  const headings = new Set(book.pages.flatMap(({ sections }) => sections.map(({ address }) => address)));
  for (const [from, [target, anchor]] of anchors) {
    if (!headings.has(`${addressOf(target)}#${anchor}`)) faults.push(`${from}: ${target} has no heading #${anchor}`);
  }
  const listed = book.contents.flatMap(({ chapters }) => chapters.map(({ address }) => address));
  for (const path of readdirSync(join(ROOT, "docs")).map((name) => `docs/${name}`)) {
    const times = listed.filter((address) => address === addressOf(path)).length;
    if (path.endsWith(".md") && path !== CONTENTS && times !== 1) faults.push(`${CONTENTS}: ${path} is listed ${times} times, and not once`);
  }
  return book;
}
