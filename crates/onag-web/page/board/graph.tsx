// Graphs on a lattice of points, to draw and to play on.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { Colour, Edge, Graph } from "../engine/protocol";
import { Choice } from "../widgets";
import { curves, edgeAt, joins, type Spot } from "./curves";
import type { GraphGame } from "./games";
import { COLUMNS, ROWS, writeGraph } from "./graph-text";
import { Lattice, type Point } from "./lattice";
import type { Marks } from "./marks";

type Handlers = Pick<Parameters<typeof Lattice>[0], "onPress" | "onDrop" | "onKey">;

interface BoardProps extends Handlers {
  game: GraphGame;
  /** The graph as it was drawn, and what is left of it. */
  drawn: Graph;
  left: Graph;
  marks: Marks;
  onEdge?: (edge: Edge) => void;
  /** Whether to move on an edge wins, in games whose moves are edges. */
  wins?: (edge: Edge) => boolean;
}

export function GraphBoard({ game, drawn, left, marks, onEdge, onPress, wins, ...handlers }: BoardProps): JSX.Element {
  const hasGround = game.coloured === "edges";
  const place = ({ name }: Point) => {
    const [vertex, was] = [left, drawn].map(({ vertices }) => vertices.find((each) => each.name === name));
    const neighbours = left.edges.flatMap(({ ends: [a, b], colour }) => (a === name || b === name ? `${a === name ? b : a} ${colour ?? ""}`.trim() : []));
    return {
      classes: `${vertex ? `vertex ${vertex.colour ?? ""}` : was ? "gone" : ""} ${marks(name)}`,
      label: vertex ? `${vertex.colour ?? "a"} vertex, joined to ${neighbours.join(", ") || "none"}` : "empty",
    };
  };
  const lines = (graph: Graph): [Edge, string][] => curves(graph, hasGround).map(([edge, points]) => [edge, `M${points.join("L")}`]);
  const press = (point: Point, spot?: Spot): void => {
    const edge = onEdge && spot && edgeAt(left, hasGround, spot);
    if (edge) onEdge(edge);
    else onPress(point);
  };
  const lit = ({ ends }: Edge): boolean => ends.every((end) => marks(end).includes("lit-"));
  return (
    <Lattice rows={ROWS} columns={COLUMNS} kind="points" place={place} onPress={press} {...handlers}>
      <svg viewBox={`0 0 ${COLUMNS} ${ROWS}`} aria-hidden="true">
        {hasGround && <rect class="ground" y={ROWS - 0.5} width={COLUMNS} height="0.5" />}
        {drawn !== left && lines(drawn).map(([, d]) => <path class="edge gone" d={d} />)}
        {lines(left).map(([edge, d]) => (
          <g>
            {wins?.(edge) && <path class="edge halo" d={d} />}
            <path class={`edge ${edge.colour ?? ""} ${lit(edge) ? "lit" : ""}`} d={d} />
          </g>
        ))}
      </svg>
    </Lattice>
  );
}

type Tool = Colour | "edge" | "erase";

const TOOLS: Record<"edges" | "vertices" | "plain", [Tool, string][]> = {
  edges: [["blue", "blue"], ["red", "red"], ["green", "green"], ["erase", "erase"]],
  vertices: [["edge", "draw"], ["blue", "only Left's"], ["red", "only Right's"], ["erase", "erase"]],
  plain: [["edge", "draw"], ["erase", "erase"]],
};

interface EditorProps {
  game: GraphGame;
  graph: Graph;
  marks: Marks;
  onChange: (board: string) => void;
}

export function GraphEditor({ game, graph, marks, onChange }: EditorProps): JSX.Element {
  const tools = TOOLS[game.coloured ?? "plain"];
  const [tool, setTool] = useState(tools[0]![0]);
  /** The point that the next edge starts from. */
  const [from, setFrom] = useState<string>();
  const { vertices, edges } = graph;
  // In Hackenbush a vertex is only the end of an edge.
  const change = (next: Partial<Graph>): void => onChange(writeGraph({ ...graph, ...next, ...(game.coloured === "edges" && { vertices: [] }) }));
  const without = (name: string): Graph["vertices"] => vertices.filter((each) => each.name !== name);
  const erase = (name: string): void => change({ vertices: without(name), edges: edges.filter(({ ends }) => !ends.includes(name)) });
  const colour = tool === "edge" || tool === "erase" ? null : tool;
  const join = (ends: Edge["ends"]): void => {
    const others = edges.filter((edge) => !joins(edge, ends));
    change({ edges: edges.some((edge) => joins(edge, ends) && edge.colour === colour) ? others : [...others, { ends, colour }] });
    setFrom(undefined);
  };
  const onPress = ({ name }: Point): void => {
    const vertex = vertices.find((each) => each.name === name);
    if (tool === "erase") return erase(name);
    if (colour && game.coloured === "vertices") return change({ vertices: [...without(name), { name, colour: vertex?.colour === colour ? null : colour }] });
    if (from && from !== name) return join([from, name]);
    if (!vertex) change({ vertices: [...vertices, { name, colour: null }] });
    setFrom(from ? undefined : name);
  };
  const onKey = (key: string, { name }: Point): boolean => {
    if (key === "Delete" || key === "Backspace") erase(name);
    else if (key !== "Escape") return false;
    setFrom(undefined);
    return true;
  };
  return (
    <>
      <div class="toolbar">
        <Choice label="Tool" options={tools} value={tool} onChange={(tool) => (setTool(tool), setFrom(undefined))} />
        <button onClick={() => onChange("")}>Clear</button>
      </div>
      <GraphBoard
        game={game}
        drawn={graph}
        left={graph}
        marks={(name) => `${marks(name)} ${name === from ? "lit-L" : ""}`}
        onPress={onPress}
        onDrop={(start, end) => (tool === "edge" || (colour && game.coloured === "edges")) && join([start.name, end.name])}
        onKey={onKey}
        onEdge={tool === "erase" ? (edge) => change({ edges: edges.filter((each) => each !== edge) }) : undefined}
      />
      <p class="muted">Press two points, or drag the mouse between them, to draw an edge; again removes it. Arrows and Enter do the same, and Delete erases.</p>
    </>
  );
}
