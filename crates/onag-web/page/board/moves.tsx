// A player's moves, each with the value that it leaves.

import type { JSX } from "preact";

import type { Move, Player } from "../engine/protocol";
import type { Analysis } from "./analysis";
import { PLAYERS } from "./state";

interface Props {
  player: Player;
  analysis: Analysis;
  /** The moves that fit what is picked on the board, if anything is. */
  only?: string[];
  hasValues: boolean;
  onMove: (move: Move) => void;
  onPreview: (move?: Move) => void;
}

export function Moves({ player, analysis, only, hasValues, onMove, onPreview }: Props): JSX.Element {
  const [list, wins] = [analysis.moves?.[player], analysis.wins[player]];
  // Where the moves are too many to list, those that win are still known.
  const moves = (list?.unlisted ? [...(wins ?? [])] : (list?.names ?? [])).map((name, index) => ({ name, value: analysis.values[player][index] }));
  const leave = (): void => onPreview();
  return (
    <section class={`moves of-${player}`} aria-label={`${PLAYERS[player]}'s moves`}>
      <h3>
        {PLAYERS[player]}'s moves{" "}
        <span class="muted">
          {list && !list.unlisted && (moves.length || "none")}
          {wins && !list?.unlisted && `, of which ${wins.size || "none"} ${wins.size > 1 ? "win" : "wins"}`}
        </span>
      </h3>
      {list?.unlisted && <p class="muted">Not all listed: {list.unlisted}. A move can still be typed.</p>}
      <ul>
        {moves
          .filter(({ name }) => !only || only.includes(name))
          .map(({ name, value }) => {
            const enter = (): void => onPreview([player, name]);
            return (
              <li key={name}>
                <button
                  class={wins?.has(name) ? "wins" : ""}
                  onClick={({ detail }) => detail > 1 || onMove([player, name])}
                  {...{ onMouseEnter: enter, onFocus: enter, onMouseLeave: leave, onBlur: leave }}
                >
                  <span class="name">{name}</span>
                  {hasValues && !list?.unlisted && <span class="leaves" title={value}>{value ?? (analysis.done ? "" : "…")}</span>}
                  {wins?.has(name) && <span class="badge">wins</span>}
                </button>
              </li>
            );
          })}
      </ul>
    </section>
  );
}
