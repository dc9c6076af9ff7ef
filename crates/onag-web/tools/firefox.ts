// Takes the page's main paths in an ordinary Firefox, which Playwright can't drive. `FIREFOX` may name it.

import assert from "node:assert/strict";

import { launch } from "puppeteer-core";
import { preview } from "vite";

const server = await preview({ preview: { port: 0 }, logLevel: "error" });
const browser = await launch({ browser: "firefox", executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr" });
const [page, faults] = [await browser.newPage(), [] as unknown[]];
page.on("pageerror", (error) => faults.push(error));
page.setDefaultTimeout(60_000);
await page.setViewport({ width: 1200, height: 1000 });

async function open(fields: Record<string, string>): Promise<void> {
  await page.goto("about:blank");
  await page.goto(`${server.resolvedUrls!.local[0]}#${new URLSearchParams({ v: "1", ...fields })}`);
}

/** Waits until the engine is idle, and some elements have these texts. */
async function shows(selector: string, ...texts: string[]): Promise<void> {
  const holds = (selector: string, texts: string[]): boolean =>
    !document.querySelector("[aria-busy=true]") && String([...document.querySelectorAll(selector)].map((each) => each.textContent)) === String(texts);
  await page.waitForFunction(holds, {}, selector, texts).catch((cause: unknown) => {
    throw new Error(`${selector} does not show ${texts}`, { cause });
  });
}

try {
  await open({ view: "board", game: "domineering", board: "...|..." });
  await shows("output code", "{2|-1/2}");
  await page.waitForSelector("output mfrac", { visible: true });
  for (const place of ["c1", "c2"]) await page.click(`[data-place=${place}]`);
  await shows("output code", "+-1");
  await page.click("::-p-text(Play the engine)");
  await shows(".turn", "Your move.");
  for (const place of ["a1", "a2"]) await page.click(`[data-place=${place}]`);
  await shows(".turn", "Right can't move, so you win.");

  await open({ view: "rules", rules: "options(n) := [n - k for k in [1, 3, 4] if k <= n]" });
  await shows("output code", "*");

  await open({ view: "calculator", run: "x := 2" });
  await shows(".stored", "Stored in this browser");
  await page.click(".cell + .cell .cm-content");
  await page.keyboard.type("x * omega\nvalue(domineering(10,10))\n");
  await page.locator(".cell:nth-child(4) .busy button").click();
  await shows(".result code", "omega*2");
  await page.click(".cm-content");
  await page.keyboard.type("0");
  await shows(".result code", "omega*20");
  await page.reload();
  await shows(".cm-content", "x := 20", "x * omega", "value(domineering(10,10))", "");
  await shows(".result code", "omega*20");
  assert.deepEqual(faults, []);
  console.log(`The main paths work in ${await browser.version()}.`);
} finally {
  await browser.close();
  await server.close();
}
