// Which cells and files each cell depends on, as far as their text tells.
//
// It errs towards finding too much, which only makes a cell run again.

import { READERS } from "../engine/generated";

export interface Cell {
  readonly id: number;
  readonly source: string;
}

export interface File {
  /** A changed file has a new one. */
  readonly id: string;
  readonly name: string;
  readonly text: string;
}

export interface Contents {
  readonly cells: readonly Cell[];
  readonly files: readonly File[];
}

export interface Step {
  cell: Cell;
  /** All that its answer follows from, as text. */
  signature: string;
  /** Steps have one key just if they have one signature. */
  key: number;
  /** The steps above it whose definitions or files it may use, in order. */
  needs: Step[];
  defines: string[];
  readsFiles: boolean;
}

const WRITERS = ["save", "certificate", "dot", "svg", "tikz"];
const KEYWORDS = new Set(["and", "do", "else", "end", "for", "if", "in", "not", "or", "then", "while"]);
/** The name by which a cell that writes files is found by one that reads them. */
const WRITTEN = "";

interface Names {
  uses: Set<string>;
  defines: Set<string>;
}

const NAME = /[\p{Alphabetic}_][\p{Alphabetic}0-9_]*/gu;
const TOKEN = new RegExp(String.raw`"(?:[^"\\]|\\.)*"|(?:#|//).*|${NAME.source}|:=|\n|\S`, "gu");

const isName = (token = ""): boolean => /^[\p{Alphabetic}_]/u.test(token) && !KEYWORDS.has(token);

/** Cuts a text at least wherever a statement ends, and drops its comments. */
function statements(text: string): string[][] {
  const tokens = (text.match(TOKEN) ?? []).filter((token) => !/^(#|\/\/)/.test(token));
  const all: string[][] = [[]];
  let depth = 0;
  tokens.forEach((token, at) => {
    depth += Number("([".includes(token)) - Number(")]".includes(token));
    if (depth <= 0 && ";\n".includes(token) && tokens[at + 1] !== ":=") all.push([]);
    else if (token !== "\n") all.at(-1)!.push(token);
  });
  return all;
}

function scan(text: string): Names {
  const [uses, defines, all] = [new Set<string>(), new Set<string>(), statements(text)];
  const hasLoops = all.some((tokens) => tokens.includes("do"));
  for (const tokens of all) {
    // What a definition's head names is no use of a global, and nor are its parameters in its body.
    const body = tokens.indexOf(":=");
    const head = body > 0 && isName(tokens[0]) && (body === 1 || (tokens[1] === "(" && tokens[body - 1] === ")")) ? tokens.slice(0, body) : [];
    // A command may take an expression in quotes.
    for (const name of tokens.slice(head.length).join(" ").match(NAME) ?? []) if (isName(name) && !head.includes(name, 1)) uses.add(name);
    if (head.length > 1) {
      defines.add(head[0]!);
      continue;
    }
    const [open, addAll] = [[] as number[], (from: number, to: number): void => tokens.slice(from, to).filter(isName).forEach((name) => defines.add(name))];
    let [group, loop] = [0, -1];
    tokens.forEach((token, at) => {
      if (token === "(" || token === "[") open.push(at);
      else if (token === ")" || token === "]") group = open.pop() ?? 0;
      else if (token === "for") loop = at;
      else if (token === "in" && hasLoops && loop >= 0) {
        addAll(loop, at);
        loop = -1;
      } else if (token === ":=") {
        const isGroup = tokens[at - 1] === ")" || tokens[at - 1] === "]";
        if (!isGroup) addAll(Math.max(0, at - 1), at);
        else if (isName(tokens[group - 1])) addAll(group - 1, group);
        else addAll(group, at);
      }
    });
  }
  // A text such as `v2x` may be read as a game and then a name.
  for (const name of [...uses]) uses.add(name.replace(/^v+\d*/, "") || name);
  return { uses, defines };
}

const scanned = new WeakMap<Cell | File, Names>();

function namesOf(holder: Cell | File): Names {
  const names = scanned.get(holder) ?? scan("source" in holder ? holder.source : holder.text);
  scanned.set(holder, names);
  return names;
}

/** Returns the names in a cell, and in the scripts that it brings in. */
function withScripts(cell: Cell, files: readonly File[]): Names {
  const holders = new Set<Cell | File>([cell]);
  for (const holder of holders) {
    const [{ uses }, text] = [namesOf(holder), "source" in holder ? holder.source : holder.text];
    if (uses.has("import") || uses.has("run")) files.filter(({ name }) => text.includes(name)).forEach((file) => holders.add(file));
  }
  const all = (kind: keyof Names): Set<string> => new Set([...holders].flatMap((holder) => [...namesOf(holder)[kind]]));
  return { uses: all("uses"), defines: all("defines") };
}

/** Returns a step for each cell. As in a script, a cell sees only those above it. */
export function plan({ cells, files }: Contents, keyOf: (signature: string) => number): Step[] {
  const definers = new Map<string, { step: Step; index: number; uses: Set<string> }[]>();
  return cells.map((cell, index) => {
    const { uses, defines } = withScripts(cell, files);
    // A function reads its global names when it is called, so those of what is needed are needed too.
    const [reached, needed] = [new Set(uses), new Map<number, Step>()];
    for (const name of reached) {
      if (READERS.includes(name)) reached.add(WRITTEN);
      for (const definer of definers.get(name) ?? []) {
        if (!needed.has(definer.index)) definer.uses.forEach((used) => reached.add(used));
        needed.set(definer.index, definer.step);
      }
    }
    const [needs, readsFiles] = [[...needed].sort(([a], [b]) => a - b).map(([, step]) => step), reached.has(WRITTEN)];
    const signature = JSON.stringify([cell.source, needs.map(({ key }) => key), readsFiles && files.map(({ id }) => id)]);
    const step = { cell, signature, key: keyOf(signature), needs, defines: [...defines], readsFiles };
    for (const name of WRITERS.some((writer) => reached.has(writer)) ? [...defines, WRITTEN] : defines) {
      definers.set(name, [...(definers.get(name) ?? []), { step, index, uses }]);
    }
    return step;
  });
}
