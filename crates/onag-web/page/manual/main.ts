// The script of the manual's pages, which runs their search box. All else works without it.

import { type Hit, indexed, type Search } from "./search";
import { type Section, SECTIONS } from "./section";

const form = document.querySelector("form")!;
const input = form.querySelector("input")!;
const panel = form.querySelector<HTMLElement>(".found")!;
const list = form.querySelector("ol")!;
const status = form.querySelector("[role=status]")!;
const root = new URL(form.dataset.root!, location.href);

let loading: Promise<Search> | undefined;

/** Fetches the manual's text on first use, and again after a failure. */
function load(): Promise<Search> {
  loading ??= fetch(new URL(SECTIONS, root))
    .then((response) => response.json() as Promise<Section[]>)
    .then(indexed)
    .catch((error: unknown) => {
      loading = undefined;
      throw error;
    });
  return loading;
}

function element(tag: string, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function item({ section, excerpt }: Hit): HTMLElement {
  const page = section.depth > 1 ? [" ", element("small", section.page)] : [];
  const link = element("a", element("b", section.heading), ...page, " ", element("span", excerpt));
  link.setAttribute("href", new URL(section.address, root).href);
  return element("li", link);
}

function show(hits: Hit[], message: string): void {
  list.replaceChildren(...hits.map(item));
  panel.hidden = hits.length === 0;
  status.textContent = message;
}

const close = (): void => show([], "");

async function update(): Promise<void> {
  if (!input.value.trim()) return close();
  if (panel.hidden) show([], "Searching…");
  const search = await load().catch(() => undefined);
  // The reader may have gone on while the text was fetched.
  if (!input.value.trim() || !form.contains(document.activeElement)) return close();
  if (!search) return show([], "The search could not be loaded. Press Enter to try again.");
  const hits = search(input.value);
  show(hits, hits.length === 0 ? "Nothing was found." : `${hits.length} shown`);
}

input.addEventListener("input", update);
input.addEventListener("focus", () => {
  load().catch(() => undefined);
  if (panel.hidden) void update();
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  await update();
  list.querySelector("a")?.click();
});

form.addEventListener("keydown", (event) => {
  const stops = [input, ...list.querySelectorAll("a")];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) {
    event.preventDefault();
    stops.at((stops.findIndex((stop) => stop === document.activeElement) + step) % stops.length)?.focus();
  } else if (event.key === "Escape") {
    input.focus();
    close();
  }
});

// A result may be on this very page, which is then not loaded again.
list.addEventListener("click", () => setTimeout(close));
for (const type of ["focusin", "pointerdown"]) document.addEventListener(type, ({ target }) => form.contains(target as Node) || close());

const contents = document.getElementById("contents")!;
const revealPage = (): void => {
  contents.scrollTop = (contents.querySelector<HTMLElement>("[aria-current]")?.offsetTop ?? 0) - contents.clientHeight / 3;
};
revealPage();
contents.addEventListener("toggle", revealPage);
contents.addEventListener("click", ({ target }) => target instanceof HTMLAnchorElement && contents.togglePopover(false));
