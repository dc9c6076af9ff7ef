// Cuts the engine in two, so that the first answer waits for less.
//
// Both halves number their functions as the whole does, and share one memory, stack and table. A large
// function has its body in one half, and in the other a stub that calls it through the table. Where a
// function goes affects only when the second half is fetched. The encoding is that of the
// WebAssembly Core Specification, chapter 5.

import { readFileSync } from "node:fs";

/** The modules of the second half, as Rust's symbols spell them. The first has short games in normal play. */
const LATER = new RegExp(
  ["transfinite", "surreals", "ordinals", "nim_closure", "loopy", "misere", "scoring", "universe", "universes", "positional", "census", "censuses"]
    .concat(["decomposition", "forcing", "periodic_forcing", "periodic_sets", "stage", "compounds", "coins", "borages", "sprouts", "variant"])
    .concat(["sweep", "refute", "explain", "proof", "onag_verify", "certificate", "saved", "compile", "user_game", "cgsuite_rulesets", "graph_text"])
    .map((name) => `(?<!\\d)${name.length}${name}`)
    .concat(["onag_formats5graph(?!10play_graph)", "onag_commands4play", "onag_commands4heap", "onag_commands5graph", "rule_file5graph", "impartial5graph", "onag_lang7library"])
    .concat(["heap4code", "solve10partitions", "solve7triples", "heap6saltus", "onag_commands4draw(?!ing)", "onag_commands5hasse", "onag_draw5hasse", "thermograph6shared"])
    .join("|"),
);
/** Their functions that any game meets, on the way to finding that it is none of theirs. */
const ASKED_OF_ALL = /as_scoring|is_loopy|describe7scoring8describe|infinite_heap|functions7forcing5table|5proof8question|(Scoring|Plain)Rules4read|graph5parse(5entry|4word)|cgsuite_rulesets5alias/;
/** A function of fewer bytes is in both halves. */
const LEAST_MOVED = 160;

const SECTION = { custom: 0, types: 1, imports: 2, functions: 3, tables: 4, memories: 5, globals: 6, exports: 7, elements: 9, code: 10, data: 11 };
const [TABLE, MEMORY, GLOBAL] = [1, 2, 3];
const [I32, FUNCREF, CALL, END] = [0x7f, 0x70, 0x10, 0x0b];

class Reader {
  private at = 0;

  constructor(private readonly all: Buffer) {}

  get isDone(): boolean {
    return this.at === this.all.length;
  }

  number(): number {
    const byte = this.all[this.at++] ?? 0;
    return byte < 128 ? byte : byte - 128 + 128 * this.number();
  }

  bytes(length = this.number()): Buffer {
    return this.all.subarray(this.at, (this.at += length));
  }

  rest(): Buffer {
    return this.bytes(this.all.length - this.at);
  }

  list<T>(item: (reader: Reader) => T): T[] {
    return Array.from({ length: this.number() }, () => item(this));
  }

  /** Reads numbered sections up to the end. */
  sections(): [number, Buffer][] {
    const all: [number, Buffer][] = [];
    while (!this.isDone) all.push([this.number(), this.bytes()]);
    return all;
  }
}

type Bytes = Buffer | number[];

const joined = (parts: Bytes[]): Buffer => Buffer.concat(parts.map((part) => Buffer.from(part)));
const unsigned = (n: number): number[] => (n < 128 ? [n] : [128 | n % 128, ...unsigned(n >> 7)]);
const signed = (n: number): number[] => (n < 64 ? [n] : [128 | n % 128, ...signed(n >> 7)]);
const constant = (n: number): number[] => [0x41, ...signed(n)];
const sized = (bytes: Bytes): Buffer => joined([unsigned(bytes.length), bytes]);
const list = (items: Bytes[]): Buffer => joined([unsigned(items.length), ...items]);
const entry = (names: string[], ...rest: number[]): Buffer => joined([...names.map((name) => sized(Buffer.from(name))), rest]);

/** Returns a list with more items at its end. */
function extended(items: Buffer, more: Bytes[]): Buffer {
  const reader = new Reader(items);
  return joined([unsigned(reader.number() + more.length), reader.rest(), ...more]);
}

/**
 * Returns the functions that are reached from some without passing through a later module. Any byte
 * that might be a call counts as one, which can only make the first half larger.
 */
function reached(roots: number[], body: (index: number) => Buffer | undefined, name: (index: number) => string): Set<number> {
  const isLater = (index: number): boolean => body(index)!.length >= LEAST_MOVED && LATER.test(name(index)) && !ASKED_OF_ALL.test(name(index));
  // The compiler merges equal functions of a library, whose names then tell nothing of who calls them.
  const isOwn = (index: number): boolean => /^[^C]*C(s[0-9a-zA-Z]+_)?\d+onag/.test(name(index));
  const found = new Set(roots.filter((index) => body(index) && !isLater(index)));
  for (const index of found) {
    const code = body(index)!;
    for (let at = code.indexOf(CALL); at >= 0; at = code.indexOf(CALL, at + 1)) {
      const callee = new Reader(code.subarray(at + 1)).number();
      if (body(callee) && !(isOwn(callee) && isLater(callee))) found.add(callee);
    }
  }
  return found;
}

/** Returns the halves of the module at a path, which must have its functions' names. */
export function split(path: string | URL): { first: Buffer<ArrayBuffer>; second: Buffer<ArrayBuffer> } {
  const whole = readFileSync(path);
  const all = new Reader(whole.subarray(8)).sections();
  const section = (id: number): Buffer => all.find(([each]) => each === id)![1];
  const read = (id: number): Reader => new Reader(section(id));

  const arities = read(SECTION.types).list((type) => (type.number(), [type.bytes(), type.bytes()][0]!.length));
  const imports = read(SECTION.imports).list((each) => [each.bytes(), each.bytes(), each.number(), each.number()][1]!.toString());
  const [types, bodies] = [read(SECTION.functions).list((each) => each.number()), read(SECTION.code).list((each) => each.bytes())];
  const [pointers] = read(SECTION.tables).list((table) => (table.bytes(2), table.number()));
  const custom = all.filter(([id]) => id === SECTION.custom).map(([, bytes]) => new Reader(bytes)).find((each) => String(each.bytes()) === "name")!;
  const names = new Map(new Reader(new Map(custom.sections()).get(1)!).list((each) => [each.number(), String(each.bytes())]));
  // The stack pointer is the first global, and the linker's others are constants.
  const globals = read(SECTION.globals).list((each) => joined([each.bytes(2), constant((each.bytes(1), each.number())), each.bytes(1)]));

  const exported = read(SECTION.exports).list((each) => [each.bytes(), each.number(), each.number()] as const).flatMap(([, kind, index]) => (kind === 0 ? index : []));
  const [pointed] = read(SECTION.elements).list((each) => (each.bytes(4), each.list((item) => item.number())));
  const inFirst = reached([...exported, ...pointed!], (index) => bodies[index - imports.length], (index) => names.get(index) ?? "");
  const large = [...bodies.keys()].filter((index) => bodies[index]!.length >= LEAST_MOVED);
  const [early, late] = [true, false].map((isEarly) => large.filter((index) => inFirst.has(imports.length + index) === isEarly)) as [number[], number[]];
  const slots = new Map([...early, ...late].map((index, place) => [index, pointers! + place]));
  const elements = (own: number[]): Buffer => joined([[0, ...constant(slots.get(own[0]!)!), END], list(own.map((index) => unsigned(imports.length + index)))]);
  const code = (stubbed: number[], fetches: boolean): Buffer => {
    const stub = (index: number): number[] => {
      const [slot, type] = [constant(slots.get(index)!), types[index]!];
      // If the slot is empty, call the page; then pass on the parameters.
      const fetch = fetches ? [...slot, 0x25, 0, 0xd1, 0x04, 0x40, CALL, imports.indexOf("on_missing"), END] : [];
      return [0, ...fetch, ...Array.from({ length: arities[type]! }, (_, local) => [0x20, ...unsigned(local)]).flat(), ...slot, 0x11, ...unsigned(type), 0, END];
    };
    const moved = new Set(stubbed);
    return list(bodies.map((body, index) => sized(moved.has(index) ? stub(index) : body)));
  };
  const module = (changes: Record<number, Buffer | undefined>): Buffer<ArrayBuffer> => {
    const sections = all.map(([id, bytes]) => [id, id === SECTION.custom ? undefined : id in changes ? changes[id] : bytes] as const);
    return Buffer.concat([whole.subarray(0, 8), ...sections.flatMap(([id, bytes]) => (bytes ? [Buffer.of(id), sized(bytes)] : []))]);
  };
  return {
    first: module({
      [SECTION.tables]: list([[FUNCREF, 0, ...unsigned(pointers! + slots.size)]]),
      [SECTION.exports]: extended(section(SECTION.exports), [entry(["table"], TABLE, 0), entry(["stack"], GLOBAL, 0)]),
      [SECTION.elements]: extended(section(SECTION.elements), [elements(early)]),
      [SECTION.code]: code(late, true),
    }),
    second: module({
      [SECTION.imports]: extended(section(SECTION.imports), [
        entry(["first", "table"], TABLE, FUNCREF, 0, 0),
        entry(["first", "memory"], MEMORY, 0, 0),
        entry(["first", "stack"], GLOBAL, I32, 1),
      ]),
      [SECTION.tables]: undefined,
      [SECTION.memories]: undefined,
      [SECTION.globals]: list(globals.slice(1)),
      [SECTION.exports]: undefined,
      [SECTION.elements]: list([elements(late)]),
      [SECTION.code]: code(early, false),
      [SECTION.data]: undefined,
    }),
  };
}
