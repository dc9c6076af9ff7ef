import { readdirSync, readFileSync } from "node:fs";

import { expect, open, settled, test } from "./page";

const EXAMPLES = new URL("../../../examples/", import.meta.url);
const PAPERS = readdirSync(EXAMPLES).filter((file) => file.endsWith(".onag")).map((file) => file.replace(".onag", ""));

test("the gallery lists a page for each paper's script", async ({ page }) => {
  await open(page, "gallery");
  await expect(page.locator(".papers a")).toHaveCount(PAPERS.length);
  await page.getByRole("link", { name: /Indecomposable/ }).click();
  await expect(page.getByRole("img", { name: "Hasse diagram" })).toBeVisible();
  await page.getByRole("link", { name: "Edit in the calculator" }).click();
  await expect(page.getByRole("textbox", { name: "Expression" }).first()).toHaveText("hasse born_by(2)");
});

for (const paper of PAPERS) {
  test(`${paper} is worked, and its script prints what the command does`, async ({ page }) => {
    await open(page, "gallery", { paper });
    const cells = await page.locator(".cell").count();
    expect(cells).toBeGreaterThan(3);
    await expect(page.locator(".outputs[aria-busy=false]:not(:empty)")).toHaveCount(cells);
    await expect(page.getByRole("alert")).toHaveCount(0);

    await page.getByRole("link", { name: "Check the paper's results" }).click();
    await expect(page.locator(".calculator .outputs")).toBeVisible();
    await settled(page);
    const printed = await page.locator(".outputs").locator("pre, .typeset code").allTextContents();
    const words = (text: string): string[] => text.trim().split(/\s+/);
    expect(words(printed.join(" "))).toEqual(words(readFileSync(new URL(`${paper}.out`, EXAMPLES), "utf8")));
  });
}
