// The notebooks in the browser's own database.

import { openDB, type DBSchema, type IDBPDatabase } from "idb";

import { recall, remember } from "../settings";
import { newId, type Written } from "./formats";

/** The version of the database, and so of what it holds. */
const VERSION = 1;

export interface Entry extends Omit<Written, "files"> {
  id: string;
  files: { id: string; name: string }[];
  /** How often it has been written, by which a tab tells that another has changed it. */
  revision: number;
  updated: number;
  /** The link that it was opened from, until it is edited. */
  origin?: string;
}

interface Schema extends DBSchema {
  notebooks: { key: string; value: Entry };
  /** Each text is written once, apart from the cells, which are written at every keystroke. */
  files: { key: [notebook: string, file: string]; value: string };
}

let connection: Promise<IDBPDatabase<Schema>> | undefined;

async function database(): Promise<IDBPDatabase<Schema>> {
  connection ??= openDB<Schema>("onag", VERSION, {
    upgrade(database) {
      database.createObjectStore("notebooks", { keyPath: "id" });
      database.createObjectStore("files");
    },
    terminated: () => (connection = undefined),
  });
  return connection.catch((error: unknown) => {
    connection = undefined;
    throw error;
  });
}

const filesOf = (id: string): IDBKeyRange => IDBKeyRange.bound([id], [id, []]);

/** Returns the notebooks, the latest first. */
export async function list(): Promise<Entry[]> {
  return (await (await database()).getAll("notebooks")).sort((a, b) => b.updated - a.updated);
}

export async function remove(id: string): Promise<void> {
  const transaction = (await database()).transaction(["notebooks", "files"], "readwrite");
  await Promise.all([transaction.objectStore("notebooks").delete(id), transaction.objectStore("files").delete(filesOf(id)), transaction.done]);
}

/** Returns a name that no other notebook has. */
export function unused(name: string, others: Entry[]): string {
  let free = name;
  for (let count = 2; others.some((other) => other.name === free); count++) free = `${name} ${count}`;
  return free;
}

/** One notebook, which is written whenever it changes. */
export class Stored {
  /** Why the last change is not stored, or where it went if not to this notebook. */
  failure?: string;
  note?: string;
  onChange = (): void => undefined;
  private waiting?: Written;
  private writing?: Promise<void>;

  constructor(public id = newId(), private revision = 0) {}

  static async read({ id, name, cells, files, revision }: Entry): Promise<[Stored, Written]> {
    const texts = (await database()).transaction("files").store;
    const whole = await Promise.all(files.map(async (file) => ({ ...file, text: (await texts.get([id, file.id])) ?? "" })));
    // A reload may come between a keystroke and the end of its write.
    const late = JSON.parse(recall(() => sessionStorage, `late.${id}`) || "null") as Pick<Entry, "name" | "cells" | "revision"> | null;
    const [stored, notebook] = [new Stored(id, revision), { name, cells, files: whole }];
    if (!late || late.revision + 1 < revision) return [stored, notebook];
    const latest = { ...notebook, name: late.name, cells: late.cells };
    return [stored, (await stored.keep(latest), latest)];
  }

  get isStored(): boolean {
    return this.revision > 0;
  }

  get isBusy(): boolean {
    return this.writing !== undefined;
  }

  keep(notebook: Written, origin?: string): Promise<void> {
    this.waiting = notebook;
    this.noteLate();
    return (this.writing ??= this.writeAll(origin));
  }

  private noteLate(): void {
    const late = this.waiting && JSON.stringify({ name: this.waiting.name, cells: this.waiting.cells, revision: this.revision });
    remember(() => sessionStorage, `late.${this.id}`, late ?? "");
  }

  private async writeAll(origin?: string): Promise<void> {
    try {
      for (let notebook; (notebook = this.waiting); origin = undefined) {
        await this.write(notebook, origin);
        if (this.waiting === notebook) this.waiting = undefined;
        this.noteLate();
      }
      this.failure = undefined;
    } catch (error) {
      this.failure = (error as Error).name === "QuotaExceededError" ? "the browser has no room" : (error as Error).message;
    }
    this.writing = undefined;
    this.onChange();
  }

  private async write({ name, cells, files }: Written, origin?: string): Promise<void> {
    const transaction = (await database()).transaction(["notebooks", "files"], "readwrite");
    const [notebooks, texts] = [transaction.objectStore("notebooks"), transaction.objectStore("files")];
    const put = async (): Promise<[string, number]> => {
      const isChanged = ((await notebooks.get(this.id))?.revision ?? this.revision) !== this.revision;
      const [id, revision] = [isChanged ? newId() : this.id, this.revision + 1];
      const kept = (await texts.getAllKeys(filesOf(id))).map(([, file]) => file);
      for (const file of kept.filter((each) => !files.some(({ id }) => id === each))) await texts.delete([id, file]);
      for (const file of files.filter(({ id }) => !kept.includes(id))) await texts.put(file.text, [id, file.id]);
      await notebooks.put({ id, name, cells, files: files.map(({ id, name }) => ({ id, name })), revision, updated: Date.now(), origin });
      return [id, revision];
    };
    // Half a change must not be kept.
    const undo = (error: unknown): never => {
      if (!transaction.error) transaction.abort();
      throw error;
    };
    const [[id, revision]] = await Promise.all([put().catch(undo), transaction.done]);
    if (id !== this.id) {
      remember(() => sessionStorage, `late.${this.id}`, "");
      this.note = "Another tab has changed this notebook, so yours goes on as a second one.";
    }
    [this.id, this.revision] = [id, revision];
  }
}
