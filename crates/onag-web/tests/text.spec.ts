// Whatever a link, a name or a rule file says, it is shown and exported as text.

import type { Page } from "@playwright/test";

import { button, downloaded, expect, open, settled, test } from "./page";

const MARKUP = "<b id=x>&amp;</b>";

async function expectAsText(page: Page): Promise<void> {
  await settled(page);
  await expect(page.locator("main")).toContainText(MARKUP);
  await expect(page.locator("#x")).toHaveCount(0);
}

test("markup in a link stays text", async ({ page }) => {
  const links: [view: string, fields?: Record<string, string | string[]>][] = [
    [MARKUP],
    ["gallery", { paper: MARKUP }],
    ["board", { game: MARKUP }],
    ["board", { game: "nim", move: `L ${MARKUP}` }],
    ["board", { game: "expression", board: `snort([["${MARKUP}", "b"]])`, tree: "1" }],
    ["calculator", { run: [`print("${MARKUP}")`, `table([["${MARKUP}"]])`, `assert(false, "${MARKUP}")`], file: `${MARKUP}\n`, name: MARKUP }],
    ["rules", { rules: `onag rules 1\n${MARKUP}` }],
  ];
  for (const link of links) {
    await open(page, ...link);
    await expectAsText(page);
  }
});

test("a vertex's name stays text in a picture and its exports", async ({ page }) => {
  await open(page, "calculator", { run: String.raw`graph([["<b>&", "\\x{%}"]])` });
  const picture = page.locator(".drawing");
  await expect(picture).toContainText("<b>&");
  await expect(picture.locator("b")).toHaveCount(0);
  expect(await downloaded(page, page.getByRole("button", { name: "as SVG" }))).toContain("&lt;b&gt;&amp;");
  const tikz = await downloaded(page, page.getByRole("button", { name: "as TikZ" }));
  expect(tikz).toContain(String.raw`\symbol{92}x\symbol{123}\symbol{37}\symbol{125}`);
});

test("a rule file's name and pieces stay text on the board and in its exports", async ({ page }) => {
  await open(page, "rules", { rules: `onag rules 1\nname: ${MARKUP}\npieces: % &\nleft: % . -> . %\n`, board: "%.&" });
  await expect(page.locator(".piece")).toHaveText(["%", "&"]);
  await expectAsText(page);
  const svg = await downloaded(page, button(page, "Export the board as SVG"));
  const labels = await page.evaluate((svg) => {
    const document = new DOMParser().parseFromString(svg, "image/svg+xml");
    return document.querySelector("parsererror, b") ? [] : [...document.querySelectorAll("text")].map((text) => text.textContent.trim());
  }, svg);
  expect(labels).toEqual(expect.arrayContaining(["%", "&"]));
  expect(await downloaded(page, button(page, "Export the board as TikZ"))).not.toMatch(/[%&]/);
});
