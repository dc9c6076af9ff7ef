// The line of moves, a field for the next, and the state of a game against the engine.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { Player } from "../engine/protocol";
import { Choice } from "../widgets";
import { opponent, PLAYERS, type State } from "./state";

const SIDES = Object.entries(PLAYERS) as [Player, string][];

interface Props {
  state: State;
  mover: Player;
  isOver: boolean;
  /** Whether the engine's last move was chosen without a finished search. */
  guessed: boolean;
  /** The name of some move, to show how one is typed. */
  example?: string;
  update: (change: Partial<State>) => void;
  setMover: (player: Player) => void;
  attempt: (name: string) => void;
}

export function Line({ state, mover, isOver, guessed, example, update, setMover, attempt }: Props): JSX.Element {
  const { mode, line, made, side, first, hints, play } = state;
  const [typed, setTyped] = useState("");
  const [last, isEngines] = [line[made - 1], (index: number): boolean => mode === "play" && line[index]?.[0] === opponent(side)];
  const back = line.findLastIndex((_, index) => index < made && !isEngines(index));
  // The engine would only answer again.
  const goTo = (count: number): void => update({ made: isEngines(count) ? count + 1 : count });
  const reply = isEngines(made - 1) && `The engine played ${last![1]}${guessed ? ", a guess, since its search was cut short" : ""}. `;
  const ending = `${PLAYERS[mover]} can't move, so ${(mover === side) === (play === "misere") ? "you win" : "the engine wins"}.`;
  return (
    <>
      <div class="toolbar">
        {mode === "step" ? (
          <Choice label="Who moves on the board" options={SIDES.map(([player, name]) => [player, `${name} moves`])} value={mover} onChange={setMover} />
        ) : (
          <>
            <Choice label="Your side" options={SIDES.map(([player, name]) => [player, `You are ${name}`])} value={side} onChange={(side) => update({ side, made: 0 })} />
            <Choice label="Who starts" options={SIDES.map(([player, name]) => [player, `${name} starts`])} value={first} onChange={(first) => update({ first, made: 0 })} />
            <button aria-pressed={hints} onClick={() => update({ hints: !hints })}>Hints</button>
          </>
        )}
        <button aria-disabled={back < 0} onClick={() => back >= 0 && update({ made: back })}>Undo</button>
        <button aria-disabled={made === line.length} onClick={() => made < line.length && goTo(made + 1)}>Redo</button>
        <input
          aria-label="Type a move"
          placeholder={example ? `such as ${example}` : "a move"}
          enterKeyHint="go"
          autocapitalize="off"
          value={typed}
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
          onKeyDown={({ key }) => key === "Enter" && typed.trim() !== "" && (attempt(typed.trim()), setTyped(""))}
        />
      </div>
      {mode === "play" && (
        <p class={isOver ? "turn over" : "turn"} role="status">
          {reply}
          {isOver ? ending : mover === side ? "Your move." : "The engine's move."}
        </p>
      )}
      <ol class="line" aria-label="Moves made">
        <li><button class="quiet" onClick={() => goTo(0)}>start</button></li>
        {line.map(([player, name], index) => (
          <li class={index < made ? "" : "later"}>
            <button class={`quiet of-${player}`} aria-label={`${PLAYERS[player]} ${name}`} aria-current={index + 1 === made ? "step" : undefined} onClick={() => goTo(index + 1)}>
              {name}
            </button>
          </li>
        ))}
      </ol>
    </>
  );
}
