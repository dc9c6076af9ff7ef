import { render, type JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { BoardView } from "./board/view";
import { Calculator } from "./calculator/view";
import { Gallery } from "./gallery/view";
import { arrive, currentLink, lastLink, opening, parse, VIEWS, type Link, type View } from "./link";
import { MEMORY_LIMITS, memoryLimit, setMemoryLimit } from "./settings";
import { CopyButton } from "./widgets";
import "./styles/base.css";
import "./styles/board.css";
import "./styles/calculator.css";
import "./styles/editor.css";

const TITLES: Record<View, string> = { board: "Board", calculator: "Calculator", rules: "Rules", gallery: "Gallery" };

function Body({ view, fields }: Link): JSX.Element {
  if (view === "calculator") return <Calculator fields={fields} />;
  if (view === "gallery") return <Gallery fields={fields} />;
  return <BoardView view={view} fields={fields} />;
}

function go(fragment: string): Link | string {
  arrive(fragment);
  return parse(fragment);
}

function App(): JSX.Element {
  const [{ link, visit }, setPlace] = useState(() => ({ link: go(opening()), visit: 0 }));
  const view = typeof link === "string" ? undefined : link.view;
  useEffect(() => {
    // The old view may have saved itself over the address since it changed.
    const follow = ({ newURL }: HashChangeEvent): void => {
      const link = go(new URL(newURL).hash);
      setPlace(({ visit }) => ({ link, visit: visit + 1 }));
      scrollTo(0, 0);
    };
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  useEffect(() => void (document.title = `${view ? TITLES[view] : "Explorer"} · onag`), [view]);
  return (
    <>
      <header>
        <h1>
          <span class="blue">{"{"}</span>onag<span class="red">{"}"}</span>
        </h1>
        <nav aria-label="Views">
          {VIEWS.map((each) => (
            <a
              href={lastLink(each)}
              aria-current={each === view ? "page" : undefined}
              // The view may have changed since this was drawn.
              onClick={({ currentTarget }) => (currentTarget.href = lastLink(each))}
            >
              {TITLES[each]}
            </a>
          ))}
        </nav>
        <CopyButton label="Copy link" text={currentLink} />
      </header>
      <main key={visit}>
        {typeof link === "string" ? (
          <p class="failure" role="alert">
            {link}
          </p>
        ) : (
          <Body {...link} />
        )}
      </main>
      <footer>
        <span>Every answer is exact, and is computed in this browser. Nothing is sent anywhere.</span>
        <span>
          <a href="manual/index.html">Manual</a> · <a href="licences.html">Licences</a>
        </span>
        <label>
          Memory limit{" "}
          <select onChange={({ currentTarget }) => setMemoryLimit(Number(currentTarget.value))}>
            {MEMORY_LIMITS.map((limit) => (
              <option value={limit} selected={limit * 2 ** 20 === memoryLimit()}>
                {limit} MB
              </option>
            ))}
          </select>
        </label>
      </footer>
    </>
  );
}

render(<App />, document.getElementById("app")!);
