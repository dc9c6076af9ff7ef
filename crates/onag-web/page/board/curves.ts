// Where the edges of a drawn graph lie, in units of the lattice. The screen, the pointer and exports share them.

import type { Edge, Graph } from "../engine/protocol";
import { ROWS } from "./graph-text";

export type Spot = [x: number, y: number];

const SEGMENTS = 24;
/** How near a press must be to the middle of a vertex, and to an edge. */
const [VERTEX_REACH, EDGE_REACH] = [0.3, 0.22];

export function centre(name: string): Spot {
  return [name.charCodeAt(0) - 96.5, Number(name[1]) - 0.5];
}

export function joins({ ends }: Edge, [a, b]: Edge["ends"]): boolean {
  return (ends[0] === a && ends[1] === b) || (ends[0] === b && ends[1] === a);
}

/** The `repeat`ed edges between two points bow, and so do those along the ground. */
function curve({ ends }: Edge, repeat: number, hasGround: boolean): Spot[] {
  const [[x, y], [farX, farY]] = ends.toSorted().map(centre) as [Spot, Spot];
  const bow = (repeat + Number(hasGround && Math.min(y, farY) > ROWS - 1)) * 0.6;
  const [across, down, isLoop] = [farX - x, farY - y, ends[0] === ends[1]];
  const at = (t: number): Spot => {
    const arch = t * (1 - t);
    return isLoop ? [x + 3 * arch * (2 * t - 1), y - (3 + repeat) * arch] : [x + t * across + arch * bow * down, y + t * down - arch * bow * across];
  };
  return bow === 0 && !isLoop ? [at(0), at(1)] : Array.from({ length: SEGMENTS + 1 }, (_, step) => at(step / SEGMENTS));
}

export function curves({ edges }: Graph, hasGround: boolean): [Edge, Spot[]][] {
  return edges.map((edge, index) => [edge, curve(edge, edges.slice(0, index).filter((each) => joins(each, edge.ends)).length, hasGround)]);
}

function distance([x, y]: Spot, [fromX, fromY]: Spot, [toX, toY]: Spot): number {
  const [across, down] = [toX - fromX, toY - fromY];
  const along = Math.max(0, Math.min(1, ((x - fromX) * across + (y - fromY) * down) / (across ** 2 + down ** 2 || 1)));
  return Math.hypot(x - fromX - along * across, y - fromY - along * down);
}

/** Returns the nearest edge that a press is on, unless it is on a vertex. */
export function edgeAt(graph: Graph, hasGround: boolean, spot: Spot): Edge | undefined {
  if (graph.vertices.some(({ name }) => distance(spot, centre(name), centre(name)) < VERTEX_REACH)) return undefined;
  const far = (points: Spot[]): number => Math.min(...points.slice(1).map((point, index) => distance(spot, points[index]!, point)));
  const near = curves(graph, hasGround).map(([edge, points]) => [edge, far(points)] as const).filter(([, gap]) => gap < EDGE_REACH);
  return near.sort(([, a], [, b]) => a - b)[0]?.[0];
}
