// Times an expression in the built page, in Chromium: `node tools/dist/bench.js EXPRESSION`.
//
// Prints its result, and then the median milliseconds of its first run in a new browser and of
// later runs. Every run has a new engine, but the later ones find its code optimised.

import { chromium, type Page } from "@playwright/test";
import { preview } from "vite";

import { LAUNCH } from "./chromium";

const [BROWSERS, REPEATS] = [5, 5];

function median(times: number[]): number {
  return times.toSorted((a, b) => a - b)[Math.floor(times.length / 2)]!;
}

/** Presses a button, and returns the result and time of the run that it starts. */
async function timed(page: Page, button: string): Promise<[string, number]> {
  // The browser's own work, of starting and of drawing, should not share the cores with the run.
  await page.waitForTimeout(1000);
  await page.getByRole("button", { name: button, exact: true }).first().click();
  await page.waitForTimeout(1000);
  const milliseconds = await page.locator("[data-milliseconds]").getAttribute("data-milliseconds");
  return [await page.locator(".result code").evaluate((code) => code.textContent), Number(milliseconds)];
}

const server = await preview({ preview: { port: 0 }, logLevel: "error" });
const link = new URLSearchParams({ v: "1", view: "calculator", draft: process.argv[2]! });
const [results, first, later] = [new Set<string>(), [] as number[], [] as number[]];
for (let launched = 0; launched < BROWSERS; launched++) {
  const browser = await chromium.launch(LAUNCH);
  const page = await browser.newPage();
  await page.goto(`${server.resolvedUrls!.local[0]}#${link}`);
  for (let run = 0; run <= REPEATS; run++) {
    const [result, milliseconds] = await timed(page, "Run all afresh");
    results.add(result);
    (run === 0 ? first : later).push(milliseconds);
  }
  await browser.close();
}
await server.close();
if (results.size !== 1) throw new Error("the runs gave different results");
console.log([...results, median(first), median(later)].join("\n"));
