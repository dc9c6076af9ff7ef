// Finds the sections of the manual that answer a query.

import MiniSearch from "minisearch";

import type { Section } from "./section";

const MOST_RESULTS = 12;
/** The characters of an excerpt, and how many of them come before the word that was found. */
const [EXCERPT, LEAD] = [150, 40];

export interface Hit {
  section: Section;
  excerpt: string;
}

export type Search = (query: string) => Hit[];

/** As in the language's own methods, `AtomicWeight` is `atomic_weight`. And `misere` is `misère`. */
const folded = (text: string): string => text.normalize("NFD").replace(/[\p{M}_\s]/gu, "").toLowerCase();

const words = (text: string): string[] => text.match(/[\p{L}\p{N}_]+/gu) ?? [];

function excerpt({ text, names }: Section, terms: string[]): string {
  // The first sentence of a function's entry says most about it.
  const found = names.length > 0 ? undefined : words(text).find((word) => terms.includes(folded(word)));
  const at = found ? text.indexOf(found) : 0;
  const start = at > LEAD ? text.lastIndexOf(" ", at - LEAD) + 1 : 0;
  return (start > 0 ? "…" : "") + text.slice(start, start + EXCERPT) + (start + EXCERPT < text.length ? "…" : "");
}

export async function indexed(sections: Section[]): Promise<Search> {
  const index = new MiniSearch({
    fields: ["heading", "page", "text"],
    tokenize: words,
    processTerm: (word) => [...new Set([word, ...word.split("_")].map(folded))].filter(Boolean),
    searchOptions: {
      processTerm: folded,
      combineWith: "AND",
      prefix: true,
      boost: { heading: 4, page: 1.5 },
      boostDocument: (id: number) => (sections[id]?.depth === 1 ? 2 : 1),
    },
  });
  await index.addAllAsync(sections.map((section, id) => ({ ...section, id })), { chunkSize: 100 });

  return (query) => {
    // A pasted call such as `G.Cool(1)` or `game.grid.Amazons(…)` asks for its last name.
    const name = folded(query.replace(/\(.*/, "").replace(/.*\./, ""));
    const entries = sections.filter(({ names }) => names.some((each) => folded(each) === name));
    const exact = index.search(query);
    const results = exact.length > 0 ? exact : index.search(query, { fuzzy: 0.2 });
    const others = results.map(({ id, terms }) => [sections[id as number]!, terms] as const).filter(([section]) => !entries.includes(section));
    return [...entries.map((section) => [section, [] as string[]] as const), ...others]
      .slice(0, MOST_RESULTS)
      .map(([section, terms]) => ({ section, excerpt: excerpt(section, terms) }));
  };
}
