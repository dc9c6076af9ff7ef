// The board explorer, for a built-in game or for that of a rule file.

import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

import { FILES } from "../engine/generated";
import type { Move, Play, Player, Square, Task } from "../engine/protocol";
import { intoCalculator, save, type Fields } from "../link";
import { Busy, Choice, FailureNote, Figure } from "../widgets";
import { useAnalysis, type BoardJob } from "./analysis";
import { expression, FIRST_BOARDS, GAMES, GROUPS, kindOf, movesOnEdges, ownGame, type Game } from "./games";
import { Line } from "./line";
import { marks } from "./marks";
import { Moves } from "./moves";
import { fitting, placesOf } from "./places";
import { Report } from "./report";
import { RuleEditor } from "./rules";
import { Drawing, Playing } from "./stage";
import { opponent, PLAYERS, read, write, type Mode, type Played, type State } from "./state";

/** How long the engine thinks about one move, in milliseconds. */
const THINKING = 5000;

const MODES: [Mode, string][] = [["draw", "Draw"], ["step", "Step through"], ["play", "Play the engine"]];
const PLAYS: [Play, string][] = [["normal", "Normal"], ["misere", "Misère"], ["loopy", "Loopy"]];
const ENDINGS: Record<Play, string> = { normal: "Whoever can't move loses.", misere: "Whoever can't move wins.", loopy: "Whoever can't move loses, and endless play is a draw." };
const DEPTHS: [string, string][] = [["0", "none"], ["1", "1 move"], ["2", "2 moves"], ["3", "3 moves"]];

function jobFor({ game: name, board, rules, play }: State, game: Game | undefined, line: Played[], task: Task): BoardJob | string {
  if (!game) return `there is no game called “${name}”`;
  try {
    const own = rules === undefined ? {} : kindOf(rules) === "script" ? { script: rules } : { rules };
    return { type: "board", source: expression(name, game, board), ...own, play, line: line.map(([player, name]) => [player, name]), task };
  } catch (error) {
    return (error as SyntaxError).message;
  }
}

/** Returns the link to a notebook that starts from a position. */
function calculation({ rules }: State, position: string): string {
  if (rules === undefined) return intoCalculator("Position", [`p := ${position}; p`]);
  if (kindOf(rules) === "script") return intoCalculator("Game", [rules, `p := ${position}; p`]);
  return intoCalculator("Game", [`game := read_rules("${FILES.rules}")`, `p := ${position}; p`], { [FILES.rules]: rules });
}

/** What lasts only as long as the position does. */
interface Moment {
  picked?: string[];
  previewed?: Move;
  mover?: Player;
  /** Whether the engine has given up searching for its move. */
  hurried?: true;
  guessed?: true;
  /** Why a move was not made. */
  refusal?: string;
  /** The line before a move that the engine has yet to check. */
  unchecked?: Pick<State, "line" | "made">;
}

export function BoardView({ view, fields }: { view: "board" | "rules"; fields: Fields }): JSX.Element {
  const [first] = useState(() => read(view, fields));
  const [state, setState] = useState(first);
  const [moment, setMoment] = useState<Moment>({});
  const [attempt, setAttempt] = useState(0);
  /** The pieces of the last rules that could be read, so that a slip does not empty the palette. */
  const pieces = useRef<Square[]>([]);
  type Position = Pick<State, "board" | "line" | "made">;
  /** The positions of the games that the user has turned away from. */
  const left = useRef(new Map<string, Position>());
  /** Those that were drawn before this one. */
  const earlier = useRef<Position[]>([]);
  const lists = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => save({ view, fields: write(state) }, state !== first), [state]);
  const update = (change: Partial<State>, next: Moment = {}): void => {
    setState((state) => ({ ...state, ...change }));
    setMoment(next);
  };

  const { mode, board, side, depth, play, rules } = state;
  const line = state.line.slice(0, mode === "draw" ? 0 : state.made);
  const last = line.at(-1);
  const mover = moment.mover ?? (last ? opponent(last[0]) : state.first);
  const [isReplying, hasValues] = [mode === "play" && mover !== side, mode !== "play" || (state.hints && mover === side)];
  const task: Task = isReplying ? { type: "reply", player: mover, search: !moment.hurried } : hasValues ? { type: "analyse", depth } : { type: "list" };
  const gameNow = (): Game | undefined => (rules === undefined ? GAMES.get(state.game) : ownGame(rules, pieces.current));
  const [analysis, stop] = useAnalysis(jobFor(state, gameNow(), line, task), attempt);
  pieces.current = analysis.pieces ?? pieces.current;
  const game = gameNow();

  // The moves that were stepped back over stay, for as long as the same ones are made.
  const move = (played: Played, next?: Moment): void => {
    const isSame = String(state.line[line.length]?.slice(0, 2)) === String(played.slice(0, 2));
    update({ mode: mode === "draw" ? "step" : mode, line: isSame ? state.line.with(line.length, played) : [...line, played], made: line.length + 1 }, next);
  };
  const { reply, refusal, done, pictures, position } = analysis;
  const hurry = (): void => setMoment({ hurried: true });
  const isSearching = isReplying && !moment.hurried;
  useEffect(() => {
    if (refusal) return update(moment.unchecked ?? { made: refusal.made }, { refusal: refusal.message, mover: moment.unchecked && mode === "step" ? last?.[0] : undefined });
    if (reply) return move([mover, reply], { guessed: moment.hurried });
    if (!isSearching) return;
    if (analysis.failure) return hurry();
    const timer = done ? undefined : setTimeout(hurry, THINKING);
    return () => clearTimeout(timer);
  }, [analysis, reply, refusal, done]);

  const list = mode === "draw" || isReplying ? undefined : analysis.moves?.[mover];
  const [names, picked, onEdges] = [list?.names ?? [], moment.picked ?? [], movesOnEdges(state.game)];
  const open = picked.length > 0 ? fitting(names, picked) : names;
  /** Returns the moves of which all the places are picked. An edge takes both its ends, even if they are one. */
  const whole = (chosen: string[]): string[] =>
    chosen.length > Number(onEdges) ? fitting(names, chosen).filter((name) => placesOf(name).every((place) => chosen.includes(place))) : [];
  const pick = (places: string[], afresh?: true): void => {
    const chosen = [afresh ? places : [...picked, ...places], places].find((each) => fitting(names, each).length > 0) ?? [];
    const [only] = whole(chosen);
    if (only && fitting(names, chosen).length === 1) move([mover, only]);
    else setMoment({ ...moment, refusal: undefined, picked: String(chosen) === String(picked) ? [] : chosen });
  };
  const tryMove = (wanted: string, where?: string): void => {
    const plain = (name: string): string => name.replace(/\s/g, "").toLowerCase();
    const name = names.find((name) => name === wanted) ?? names.find((name) => plain(name) === plain(wanted));
    if (name) move([mover, name, where]);
    else if (list?.unlisted) move([mover, wanted.replace(/\s+/g, " ").replace(/^[A-Z][a-z]+/, plain), where], { unchecked: { line: state.line, made: state.made } });
    else if (list) setMoment({ mover: moment.mover, refusal: `${PLAYERS[mover]} has no move “${wanted}” here` });
  };
  const present: Position = { board, line: state.line, made: state.made };
  const turnTo = (from: string, to: string, board: string): Position => {
    left.current.set(from, present);
    earlier.current = [];
    return left.current.get(to) ?? { board, line: [], made: 0 };
  };
  const choose = (name: string): void => update({ game: name, ...turnTo(state.game, name, GAMES.get(name)!.board) });
  const changeRules = (next: string): void => {
    // A board of one kind means nothing to another, but is kept for a change back.
    const [from, to] = [kindOf(rules ?? ""), kindOf(next)];
    update({ rules: next, ...(from !== to && turnTo(from, to, FIRST_BOARDS[to])) });
  };
  const redraw = (next: string): void => {
    if (next === board) return;
    earlier.current.push(present);
    update({ board: next, line: [], made: 0 });
  };

  const winning = open.filter((name) => analysis.wins[mover]?.has(name));
  const stage = game && { game, board, analysis, marks: marks({ analysis, line, winning: onEdges ? [] : winning, mover, picked, previewed: moment.previewed }) };
  const isInRules = Object.values<string | null | undefined>(FILES).includes(analysis.failure?.place?.file);
  // The expression for a board that is drawn is the page's own, and no place in it would help.
  const failure = analysis.failure && !isInRules && game?.kind !== "expression" ? { ...analysis.failure, place: null } : analysis.failure;
  const isOver = analysis.moves?.[mover].names.length === 0 && !analysis.moves[mover].unlisted;
  return (
    <div class="explorer">
      {rules !== undefined && <RuleEditor text={rules} failure={isInRules ? failure : undefined} onChange={changeRules} />}
      <section class="card stage" aria-label="Board">
        <div class="toolbar">
          {view === "board" && (
            <select aria-label="Game" value={state.game} onChange={({ currentTarget }) => choose(currentTarget.value)}>
              {Object.entries(GROUPS).map(([group, games]) => (
                <optgroup label={group}>
                  {Object.entries(games).map(([name, { title }]) => <option value={name}>{title}</option>)}
                </optgroup>
              ))}
            </select>
          )}
          <Choice label="Mode" options={MODES} value={mode} onChange={(mode) => update({ mode })} />
          <select aria-label="Play" value={play} onChange={({ currentTarget }) => update({ play: currentTarget.value as Play })}>
            {PLAYS.map(([each, title]) => <option value={each}>{title} play</option>)}
          </select>
        </div>
        {game && <p class="muted">{game.rule} {ENDINGS[play]}</p>}
        {hasValues && <p class="glance" aria-hidden="true">{play === "misere" ? "Outcome" : "Value"} <code>{analysis.value?.text ?? (done ? "?" : "…")}</code></p>}
        {stage && mode === "draw" && <Drawing key={state.game} {...stage} onChange={redraw} />}
        {stage && mode !== "draw" && (
          <>
            <Playing key={state.game} {...stage} {...{ line, mover, pick }} winningEdges={onEdges ? winning : undefined} attempt={tryMove} />
            {whole(picked).length > 0 && (
              <div class="toolbar choices" role="group" aria-label="Which move?">
                {whole(picked).map((name) => <button onClick={() => move([mover, name])}>{name.replace(/.* west$/, "← $&").replace(/ east$/, "$& →")}</button>)}
              </div>
            )}
            <Line {...{ state, mover, isOver, update }} guessed={Boolean(moment.guessed)} example={names[0] ?? [...(analysis.wins[mover] ?? [])][0]} setMover={(mover) => setMoment({ mover })} attempt={tryMove} />
          </>
        )}
        {moment.refusal && <p class="failure" role="alert">{moment.refusal}</p>}
        <div class="position">
          {(view === "board" || game?.kind === "expression") && <code>{position?.text}</code>}
          {mode === "draw" && earlier.current.length > 0 && <button class="quiet" onClick={() => update(earlier.current.pop()!)}>Undo edit</button>}
          {position && <a class="quiet" href={calculation(state, position.text)}>Calculate</a>}
        </div>
      </section>

      <section class="card report" aria-label="Analysis" aria-busy={!done}>
        {!done && !isSearching && <Busy key={analysis} doing="Working" progress={analysis.progress} stop={stop} />}
        {!done && isSearching && <Busy key={analysis} doing="Thinking" progress={analysis.progress} stop={hurry} stopLabel="Move now" />}
        {failure && <FailureNote failure={failure} marked={isInRules || (game?.kind === "expression" && mode === "draw")} />}
        {failure && failure.kind !== "input" && <button onClick={() => setAttempt(attempt + 1)}>Try again</button>}
        {hasValues ? failure?.kind === "input" && !position ? null : <Report analysis={analysis} hasPlaces={game?.kind !== "expression"} isMisere={play === "misere"} /> : <p class="muted">Values are hidden while you play. Hints shows them on your turn.</p>}
      </section>

      <div class="card lists" ref={lists} tabIndex={-1}>
        {(mode === "play" ? (isReplying ? [] : [side]) : (["L", "R"] as const)).map((player) => (
          <Moves
            {...{ player, analysis, hasValues }}
            only={player === mover && picked.length > 0 ? open : undefined}
            // The button is about to go, and the keyboard should not lose its place with it.
            onMove={(chosen) => (lists.current?.focus({ preventScroll: true }), move(chosen))}
            onPreview={(previewed) => setMoment((moment) => ({ ...moment, previewed }))}
          />
        ))}
      </div>

      {hasValues && (
        <section class="card tree" aria-label="Tree">
          <div class="toolbar">
            <h2>Tree</h2>
            <Choice label="Depth of the tree" options={DEPTHS} value={String(depth)} onChange={(depth) => update({ depth: Number(depth) })} />
          </div>
          {pictures.tree && <Figure picture={pictures.tree} />}
        </section>
      )}
    </div>
  );
}
