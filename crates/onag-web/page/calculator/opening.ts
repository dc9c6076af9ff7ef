// Which notebook a link to the calculator opens.

import { field, type Fields } from "../link";
import { fromLink, type Written } from "./formats";
import { list, Stored, unused } from "./store";

export type Opened = [Stored, Written];

/** Stores a new notebook beside the others. If that fails, it can still be worked in. */
export async function create(notebook: Written, origin?: string): Promise<Opened> {
  const [stored, name] = [new Stored(), unused(notebook.name, await list().catch(() => []))];
  await stored.keep({ ...notebook, name }, origin);
  return [stored, { ...notebook, name }];
}

/** Returns a notebook, or why there is none. A link that is followed again finds its notebook, unless that was edited. */
export async function open(fields: Fields): Promise<Opened | string> {
  const [id, origin, all] = [field(fields, "notebook"), JSON.stringify(fields), await list().catch(() => [])];
  const found = fields.length === 0 ? all[0] : all.find((each) => (id === undefined ? each.origin === origin : each.id === id));
  if (found) return Stored.read(found).catch((error: unknown) => `This notebook can't be read: ${(error as Error).message}`);
  if (id === undefined) return create(fromLink(fields), origin);
  return "This address names a notebook that is not in this browser. To share one, use Copy link.";
}
