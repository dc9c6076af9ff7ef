// The commands and the functions, to search and to try.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { COMMANDS } from "../engine/generated";
import { signature, vocabulary } from "../engine/aside";
import type { Entry } from "../engine/protocol";
import { Prose } from "../widgets";

const NOTATION: [example: string, help: string][] = [
  ["{3||2*|1*} + ^*", "Games are written as in the books; `^` is up and `v` is down."],
  ["f(n) := value(domineering(2,n)); table([[n, f(n), temperature(f(n))] for n in 1..8])", "Names, functions, lists and tables."],
  ["thermograph({4|{2|-3}})", "Shows how urgent it is to move."],
  ["number_tree(3)", "The first surreal numbers."],
  ["sqrt(omega) + 1/omega", "Infinite and infinitesimal numbers are exact too."],
];

/** A command that reads a file has no example that runs as it stands. */
const EXAMPLES = COMMANDS.filter(([, , , readsFile]) => !readsFile).map(([, example, help]) => [example, `${help}.`] as const);

export function Reference({ run }: { run: (source: string) => void }): JSX.Element {
  const [entries, setEntries] = useState<Entry[]>([]);
  const [search, setSearch] = useState("");
  useEffect(() => void vocabulary().then(({ functions }) => setEntries(functions)), [entries.length > 0 || search]);
  const wanted = search.trim().toLowerCase();
  const named = entries.filter(({ name }) => name.toLowerCase().includes(wanted));
  const mentioned = entries.filter((entry) => !named.includes(entry) && entry.help.toLowerCase().includes(wanted));
  const commands = COMMANDS.filter(([name, , help]) => wanted && `${name} ${help}`.toLowerCase().includes(wanted)).sort(([a], [b]) => Number(b === wanted) - Number(a === wanted));
  const example = (source: string): JSX.Element => (
    <button class="example" title="Run this example" onClick={() => run(source)}>
      {source}
    </button>
  );
  return (
    <aside class="reference" aria-label="Help">
      <input
        type="search"
        aria-label="Search the functions and commands"
        placeholder="Search the functions and commands"
        value={search}
        onInput={({ currentTarget }) => setSearch(currentTarget.value)}
      />
      <div class="entries">
        {!wanted &&
          [...NOTATION, ...EXAMPLES].map(([source, help]) => (
            <p>
              {example(source)}
              <Prose text={help} />
            </p>
          ))}
        {commands.map(([name, source, help]) => (
          <p key={name}>
            {example(source)}
            <Prose text={`The command \`${name}\`. ${help}.`} />
          </p>
        ))}
        {[...named, ...mentioned].map((entry) => (
          <details key={entry.name} open={Boolean(wanted) && named.length < 4 && named.includes(entry)}>
            <summary>{signature(entry)}</summary>
            <p>
              <Prose text={entry.help} />
              {example(entry.example)}
            </p>
          </details>
        ))}
        {entries.length > 0 && named.length + mentioned.length + commands.length === 0 && <p>No function or command mentions that.</p>}
      </div>
    </aside>
  );
}
