// WebAssembly can't grow its stack, and a worker's is small, so these run in the browser.

import type { Page } from "@playwright/test";

import { addFile, expect, open, settled, test } from "./page";

const DEPTH = 100_000;

function nested(before: string, middle: string, after: string): string {
  return before.repeat(DEPTH) + middle + after.repeat(DEPTH);
}

/** Runs a script as a file, since it is too long for a link, and returns the last of what it says. */
async function answer(page: Page, script: string): Promise<string> {
  await addFile(page, "deep.onag", script);
  await page.getByRole("button", { name: "Run all afresh" }).click();
  await expect(page.locator(".outputs[data-milliseconds]")).toBeVisible();
  await settled(page);
  return page.locator(".outputs").locator(".result code, .failure").last().evaluate((element) => element.textContent);
}

const ladder = "ladder(n, who) := if n < 0 then [] else if who == R then [n - 1] else if n > 0 then [-1] else []";

const CASES: [name: string, script: string, expected: string | RegExp][] = [
  ["braces", `answer := ${nested("{", "0", "|}")}`, String(DEPTH)],
  ["brackets, signs and calls", `answer := ${nested("(-abs(", "1", "))")}`, "-1"],
  ["sums and conditions", `answer := ${nested("1 + (if true then ", "0", " else 2)")}`, String(DEPTH)],
  ["functions", `answer := ${nested("(x -> ", "x", ")(1)")}`, "1"],
  ["recursion", `f(n) := if n == 0 then 0 else {f(n - 1)|}; answer := f(${DEPTH})`, String(DEPTH)],
  ["a value too long to print", `answer := ${nested("{1|", "0", "}")}`, /^<a value with 1000/],
  ["a literal form", `answer := formal_birthday(form(${nested("{0|", "0", "}")}))`, String(DEPTH)],
  [
    "a search, with its sums, comparisons and file",
    `${ladder}; g := value(position(ladder, ${DEPTH})); lower := value(position(ladder, ${DEPTH - 2})); save(g, "g.json")
     answer := [birthday(g), outcome(g + *), g + * - * == g, g <> g + *, g > lower, load("g.json") == g, g == ${nested("{0|", "-1", "}")}]`,
    `[${DEPTH + 1}, L, true, true, true, true, true]`,
  ],
  ["a graph", `answer := grundy(at(graph([[n, n - 1] for n in 1..${DEPTH}]), ${DEPTH - 1}))`, "1"],
  ["searches within searches", "f(n) := [grundy(position(f, n))]; answer := grundy(position(f, 0))", /at most 32 deep/],
  ["lists", `answer := ${nested("[", "1", "]")}`, /at most 200 deep/],
  ["endless recursion", "f(n) := 1 + f(n); answer := f(0)", /deep/],
];

for (const [name, script, expected] of CASES) {
  test(`deep input: ${name}`, async ({ page }) => {
    await open(page, "calculator", { draft: 'import "deep.onag"; answer' });
    expect(await answer(page, script)).toEqual(typeof expected === "string" ? expected : expect.stringMatching(expected));
  });
}
