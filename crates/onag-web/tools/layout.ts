// What stands around each page of the manual: its search box, its sidebar, and the links to its neighbours.

import { posix } from "node:path";

import type { Section } from "../page/manual/section.ts";

export const SCRIPT = "manual/manual.js";
export const STYLE = "manual/manual.css";

export interface Chapter {
  title: string;
  /** From the root of the site. */
  address: string;
}

/** A heading of the table of contents, with the chapters directly below it. */
export interface Group {
  title: string;
  depth: number;
  chapters: Chapter[];
}

export interface Page extends Chapter {
  html: string;
  sections: Section[];
}

export const escaped = (text: string): string => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

/** Returns the way from one address to another, so that the site works in any folder. */
export const relative = (from: string, to: string): string => posix.relative(posix.dirname(from), to);

export function layout(page: Page, contents: Group[]): string {
  const to = (address: string): string => relative(page.address, address);
  const link = ({ address, title }: Chapter, attributes = ""): string => `<a href="${to(address)}"${attributes}>${escaped(title)}</a>`;
  const list = (items: string[]): string => (items.length > 0 ? `<ul>${items.map((item) => `<li>${item}</li>`).join("")}</ul>` : "");

  const headings = page.sections.filter(({ depth }) => depth === 2).map(({ address, heading }) => link({ address, title: heading }));
  const entry = (chapter: Chapter): string => (chapter.address === page.address ? link(chapter, ' aria-current="page"') + list(headings) : link(chapter));
  const sidebar = contents.map(({ title, depth, chapters }) => `<p class="${depth === 2 ? "part" : "group"}">${escaped(title)}</p>${list(chapters.map(entry))}`);

  const chapters = contents.flatMap((group) => group.chapters);
  const place = chapters.findIndex(({ address }) => address === page.address);
  const neighbour = (step: number, rel: string, word: string): string => {
    const chapter = place < 0 ? undefined : chapters[place + step];
    return chapter ? `<a href="${to(chapter.address)}" rel="${rel}"><small>${word}</small> ${escaped(chapter.title)}</a>` : "";
  };

  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta http-equiv="Content-Security-Policy" content="default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'">
<title>${escaped(page.title)} · onag manual</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="${to(STYLE)}">
<script type="module" src="${to(SCRIPT)}"></script>
</head>
<body>
<a class="skip" href="#page">Skip to the page</a>
<header>
<button popovertarget="contents">Contents</button>
${link({ address: "manual/docs/index.html", title: "onag manual" }, ' class="home"')}
<form role="search" data-root="${to("index.html")}">
<input type="search" aria-label="Search the manual" placeholder="Search" autocomplete="off" autocapitalize="off" spellcheck="false">
<div class="found" hidden><ol aria-label="Results"></ol></div>
<p role="status"></p>
</form>
${link({ address: "index.html", title: "Explorer" })}
</header>
<nav id="contents" aria-label="Contents" popover>${sidebar.join("")}</nav>
<main id="page">
${page.html}
<nav class="turn" aria-label="Previous and next">${neighbour(-1, "prev", "Previous")}${neighbour(1, "next", "Next")}</nav>
</main>
<footer>${link({ address: "licences.html", title: "Licences" })}</footer>
</body>
</html>
`;
}
