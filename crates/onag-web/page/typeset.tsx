// A value in the books' notation, with its text a click away.

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

import type { Written } from "./engine/protocol";

/** Fetched once there is something to set, so that it does not hold up the first answer. */
let typesetter: Promise<typeof import("temml")> | undefined;

export function Typeset({ value: { text, tex } }: { value: Written }): JSX.Element {
  const frame = useRef<HTMLButtonElement>(null);
  /** The TeX that the frame shows. */
  const [set, setSet] = useState<string>();
  const [wantsText, setWantsText] = useState(false);
  useEffect(() => {
    if (!tex || tex === text) return;
    let isCurrent = true;
    (typesetter ??= import("temml"))
      .then(({ default: temml }) => {
        if (!isCurrent) return;
        temml.render(tex, frame.current!, { throwOnError: true, wrap: "tex" });
        setSet(tex);
      })
      // The text stays, and says the same.
      .catch(() => (typesetter = undefined));
    return () => void (isCurrent = false);
  }, [tex]);
  const isSet = set === tex && !wantsText;
  return (
    <span class="typeset">
      {tex && <button ref={frame} class="math" hidden={!isSet} aria-label={text} title="Show the text" onClick={() => setWantsText(true)} />}
      <code hidden={isSet}>{text}</code>
      {wantsText && set === tex && <button class="quiet" onClick={() => setWantsText(false)}>typeset</button>}
    </span>
  );
}
