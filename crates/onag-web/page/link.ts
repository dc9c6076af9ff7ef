// Links, which hold a view's whole state after their `#`, where no server sees it.
// `docs/formats.md` gives the format.

import { recall, remember } from "./settings";

const VERSION = "1";
/** The most characters in a link. Firefox opens none of over 2^20. */
const MAX_LINK = 1_000_000;
export const VIEWS = ["board", "calculator", "rules", "gallery"] as const;

export type View = (typeof VIEWS)[number];
export type Fields = [name: string, value: string][];

export interface Link {
  view: View;
  fields: Fields;
}

/** Returns the link that a fragment spells, or why there is none. */
export function parse(fragment: string): Link | string {
  const all = new URLSearchParams(fragment.replace(/^#/, ""));
  if (all.size === 0) return { view: "board", fields: [] };
  const [version, view] = [all.get("v"), VIEWS.find((view) => view === all.get("view"))];
  if (version === null) return "This link has no version, so it was not made by the explorer.";
  if (version !== VERSION) return `This link is of version ${version}, and this explorer reads version ${VERSION}.`;
  if (!view) return `This link asks for the view “${all.get("view") ?? ""}”, and there is none.`;
  return { view, fields: [...all].filter(([name]) => name !== "v" && name !== "view") };
}

export function spell({ view, fields }: Link): string {
  return `#${new URLSearchParams([["v", VERSION], ["view", view], ...fields])}`;
}

export function field(fields: Fields, wanted: string): string | undefined {
  return fields.find(([name]) => name === wanted)?.[1];
}

/** Each view as it was last edited in this tab, and as it was last seen. */
const [edited, seen] = [new Map<View, string>(), new Map<View, string>()];
let shared: (() => Link) | undefined;
let retry: number | undefined;
/** A fragment that the address bar has not taken yet, and the one that it holds instead. */
let refused: { fragment: string; before: string } | undefined;

/**
 * Puts a view's state in the address bar, and keeps it for when the user comes back to the view. To
 * pass through an older state in the browser's history is no edit, and does not replace the last.
 */
export function save(link: Link, isEdit: boolean): void {
  const fragment = spell(link);
  (isEdit ? edited : seen).set(link.view, fragment);
  for (const key of isEdit ? ["current", link.view] : ["current"]) remember(() => sessionStorage, key, fragment);
  clearTimeout(retry);
  // Browsers refuse an address that changes too often: some silently, and some by throwing.
  const before = location.hash;
  try {
    history.replaceState(null, "", fragment);
  } catch {
    // It is tried again below.
  }
  refused = location.hash === fragment ? undefined : { fragment, before };
  if (refused) retry = window.setTimeout(() => location.hash === before && save(link, isEdit), 1000);
}

/** Says what Copy link is to give, where the address does not hold it all. */
export function share(link: (() => Link) | undefined): void {
  shared = link;
}

/** Returns a link to what is on the screen, even if the address bar lags. It throws if that is too long. */
export function currentLink(): string {
  const link = shared?.();
  const isShort = (link?.fields ?? []).reduce((total, [, value]) => total + value.length, 0) <= MAX_LINK;
  const fragment = link ? isShort && spell(link) : refused?.before === location.hash ? refused.fragment : location.hash;
  if (fragment === false || fragment.length > MAX_LINK) throw new Error("This is too long for a link. Save it, and send the files.");
  return new URL(fragment, location.href).href;
}

/** Returns the link to a view as the user left it in this tab. */
export function lastLink(view: View): string {
  return edited.get(view) ?? recall(() => sessionStorage, view) ?? seen.get(view) ?? spell({ view, fields: [] });
}

/** Returns the link to a new notebook. */
export function intoCalculator(name: string, sources: string[], files: Record<string, string> = {}): string {
  const fields = [...sources.map((source) => ["run", source]), ...Object.entries(files).map((file) => ["file", file.join("\n")])] as Fields;
  return spell({ view: "calculator", fields: [["name", name], ...fields] });
}

/** Returns the fragment to start from. After a reload, the address may lag behind what was saved. */
export function opening(): string {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const saved = navigation?.type === "reload" && recall(() => sessionStorage, "current");
  return saved || location.hash;
}

/** Notes that the user has gone to another address. */
export function arrive(fragment: string): void {
  remember(() => sessionStorage, "current", fragment);
}
