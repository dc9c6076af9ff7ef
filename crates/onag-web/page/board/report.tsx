// A position's value, facts, parts and thermograph.

import type { JSX } from "preact";

import { Typeset } from "../typeset";
import { Facts, Figure } from "../widgets";
import type { Analysis } from "./analysis";
import { partTint, placesIn } from "./marks";

/** The most parts that are listed. */
const MAX_PARTS = 100;

/** `hasPlaces` says whether the parts lie on one board, whose places can name them. */
export function Report({ analysis, hasPlaces, isMisere }: { analysis: Analysis; hasPlaces: boolean; isMisere: boolean }): JSX.Element {
  const { value, facts, parts, pictures, done } = analysis;
  const [waiting, title] = [{ text: done ? "?" : "…", tex: null }, isMisere ? "Misère outcome" : "Value"];
  const where = ({ shape, text }: Analysis["parts"][number]): string => {
    if (!hasPlaces) return text;
    const places = placesIn(shape);
    if (shape?.kind === "heaps") return `a heap of ${text.match(/\d+/g)?.at(-1)}`;
    return places.length === 0 ? text : places.length > 6 ? `${places.slice(0, 5).join(" ")} … ${places.at(-1)}` : places.join(" ");
  };
  return (
    <>
      <h2>{title}</h2>
      <output class={(value?.text.length ?? 0) > 40 ? "value long" : "value"} aria-label={title} tabIndex={(value?.text.length ?? 0) > 400 ? 0 : undefined}>
        <Typeset value={value ?? waiting} />
      </output>
      {/* The winning moves are in their lists. */}
      <Facts facts={facts.filter(({ label }) => label !== "Play" && (isMisere || label !== "Value") && !/wins by|Winning/.test(label))} />
      {parts.length > 1 && (
        <>
          <h2>Parts</h2>
          <ul class="parts" aria-label="Parts" tabIndex={parts.length > 8 ? 0 : undefined}>
            {parts.slice(0, MAX_PARTS).map((part, index) => (
              <li class={partTint(index)}>
                <Typeset value={part.value ?? waiting} /> <span class="muted">{where(part)}</span>
              </li>
            ))}
          </ul>
          {parts.length > MAX_PARTS && <p class="muted">and {parts.length - MAX_PARTS} more</p>}
        </>
      )}
      {pictures.thermograph && (
        <>
          <h2>Thermograph</h2>
          <Figure picture={pictures.thermograph} />
        </>
      )}
    </>
  );
}
