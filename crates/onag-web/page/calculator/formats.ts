// A notebook as a link, and as a script. `docs/formats.md` and `docs/explorer.md` give the formats.

import { field, type Fields } from "../link";
import type { File } from "./plan";

export interface Written {
  name: string;
  cells: { source: string; live: boolean }[];
  files: readonly File[];
}

const HEADER = "# onag notebook 1";
const [CELL, DRAFT] = ["# %%", "# %% draft"];

export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (word) => word.toString(36)).join("");
}

const lineFeeds = (text: string): string => text.replace(/\r\n?/g, "\n");
const typed = ({ cells }: Written): Written["cells"] => cells.filter(({ source }) => source.trim() !== "");

export function fromLink(fields: Fields): Written {
  const files = new Map(fields.filter(([name]) => name === "file").map(([, value]) => value.split(/\n(.*)/s, 2) as [string, string | undefined]));
  return {
    name: field(fields, "name") ?? "Notebook",
    cells: fields.filter(([name]) => name === "run" || name === "draft").map(([name, source]) => ({ source: lineFeeds(source), live: name === "run" })),
    files: [...files].map(([name, text = ""]) => ({ id: newId(), name, text })),
  };
}

export function toLink(notebook: Written): Fields {
  return [
    ["name", notebook.name],
    ...typed(notebook).map(({ source, live }): Fields[number] => [live ? "run" : "draft", source]),
    ...notebook.files.map(({ name, text }): Fields[number] => ["file", `${name}\n${text}`]),
  ];
}

/** A draft is a comment, so that the script runs. A line that looks like a mark gets one more space. */
export function toScript(notebook: Written): string {
  const cell = ({ source, live }: Written["cells"][number]): string =>
    live ? `${CELL}\n${source.replace(/^( *# %%)/gm, " $1")}` : `${DRAFT}\n${source.split("\n").map((line) => `#| ${line}`).join("\n")}`;
  return `${[HEADER, ...typed(notebook).map(cell)].join("\n\n")}\n`;
}

/** Reads any script. One with no marks is one cell. It throws for a version that it does not know. */
export function fromScript(file: string, text: string): Written {
  const [, version = "1", body = ""] = /^(?:\s*# onag notebook (\S+)[ \t]*(?:\n|$))?(.*)$/is.exec(lineFeeds(text))!;
  if (version !== "1") throw new Error(`it is a notebook of version ${version}, and this explorer reads version 1`);
  const cells = body.split(/^(?=# %%(?: draft)?[ \t]*$)/im).map((piece) => {
    const live = !piece.toLowerCase().startsWith(DRAFT);
    const source = piece.replace(/^# %%(?: draft)?[ \t]*(\n|$)/i, "").replace(/^\n+|\n+$/g, "");
    return { source: live ? source.replace(/^ ( *# %%)/gm, "$1") : source.replace(/^#\| ?/gm, ""), live };
  });
  return { name: file.replace(/\.onag$/i, ""), cells: cells.filter(({ source }) => source.trim() !== ""), files: [] };
}
