// Colours and completion. Only the engine reads either language in earnest.

import { acceptCompletion, autocompletion, type Completion, type CompletionSource } from "@codemirror/autocomplete";
import { StreamLanguage } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { hoverTooltip, keymap, lineNumbers } from "@codemirror/view";

import { signature, vocabulary } from "../engine/aside";
import { COMMANDS } from "../engine/generated";
import type { Entry } from "../engine/protocol";

function colours(tokens: [RegExp, string | null][]): Extension {
  return StreamLanguage.define({
    token(stream) {
      const token = tokens.find(([pattern]) => stream.match(pattern));
      if (!token) stream.next();
      return token?.[1] ?? null;
    },
  });
}

function card(entry: Entry): HTMLElement {
  const line = (tag: string, text: string): HTMLElement => Object.assign(document.createElement(tag), { textContent: text });
  const card = Object.assign(document.createElement("div"), { className: "function-card" });
  card.append(
    line("code", signature(entry)),
    line("p", entry.help.replaceAll("`", "")),
    line("pre", `> ${entry.example}\n${entry.result}`),
  );
  return card;
}

const helpOnHover = hoverTooltip(async ({ state }, offset) => {
  const word = state.wordAt(offset);
  const entry = word && (await vocabulary()).functions.find(({ name }) => name === state.sliceDoc(word.from, word.to));
  return entry ? { pos: word.from, end: word.to, create: () => ({ dom: card(entry) }) } : null;
});

/** `names` gives the names that are defined now. */
export function expressions(names: () => string[]): Extension {
  const complete: CompletionSource = async (context) => {
    const word = context.matchBefore(/[A-Za-z_]\w*/);
    const line = context.state.doc.lineAt(context.pos);
    const before = line.text.slice(0, context.pos - line.from).replace(/"(\\.|[^"\\])*"/g, "");
    const isShort = !word || word.text.length < 2;
    if (/["#]|\/\//.test(before) || (isShort && !context.explicit)) return null;
    const known = await vocabulary();
    const options = new Map<string, Completion>([...known.names, ...names()].map((label) => [label, { label }]));
    for (const [label, , info] of /(^|;)\s*\w*$/.test(before) ? COMMANDS : []) {
      options.set(label, { label, info, detail: " command" });
    }
    for (const entry of known.functions) {
      options.set(entry.name, { label: entry.name, detail: `(${entry.parameters.join(", ")})`, info: () => card(entry) });
    }
    return { from: word?.from ?? context.pos, options: [...options.values()], validFor: /^\w*$/ };
  };
  return [
    colours([
      [/^(#|\/\/).*/, "comment"],
      [/^"(\\.|[^"\\])*"?/, "string"],
      [/^(and|do|else|end|for|if|import|in|not|or|then|while)\b/, "keyword"],
      [/^[A-Za-z_]\w*/, null],
      [/^\d+/, "number"],
    ]),
    autocompletion({ override: [complete], icons: false, interactionDelay: 0 }),
    keymap.of([{ key: "Tab", run: acceptCompletion }]),
    helpOnHover,
  ];
}

export const ruleFiles: Extension = [
  colours([
    [/^\/\/.*/, "comment"],
    [/^(onag rules|(name|pieces|board|vertices|edges|arcs|left|right|both|end|draw|left wins|right wins):)/, "keyword"],
    [/^[a-z]{4,}/, "string"],
    [/^\w+/, null],
  ]),
  lineNumbers(),
];
