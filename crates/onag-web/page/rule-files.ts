// The repository's example rule files, by name.

const byName = (found: Record<string, string>): Record<string, string> =>
  Object.fromEntries(Object.entries(found).map(([path, text]) => [path.split("/").at(-1), text]));

export const EXAMPLE_RULES = byName(import.meta.glob<string>("../../../examples/{rules,scoring-rules}/*.rules", { query: "?raw", import: "default", eager: true }));
export const GRAPH_RULES = byName(import.meta.glob<string>("../../../examples/graph-rules/*.rules", { query: "?raw", import: "default", eager: true }));
