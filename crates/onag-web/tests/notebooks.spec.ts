// Nothing typed is lost.

import { readFileSync, writeFileSync } from "node:fs";

import type { Locator, Page } from "@playwright/test";

import { fromScript } from "../page/calculator/formats";
import { addFile, answers, button, downloaded, expect, open, run, settled, test } from "./page";

const sources = (page: Page): Locator => page.getByRole("textbox", { name: "Expression" });
const link = (page: Page, name: string): Promise<void> => page.getByRole("link", { name, exact: true }).click();

test("the browser's history loses no cell", async ({ page }) => {
  await open(page, "calculator");
  await run(page, "1");
  await link(page, "Gallery");
  await link(page, "Calculator");
  await expect(sources(page)).toHaveCount(2);
  await run(page, "2");
  await run(page, "3");
  await page.goBack();
  await page.goBack();
  await expect(answers(page)).toHaveText(["1", "2", "3"]);
  await page.goForward();
  await link(page, "Calculator");
  await expect(answers(page)).toHaveText(["1", "2", "3"]);
});

test("nor does it lose typed rules", async ({ page }) => {
  await open(page, "rules");
  await link(page, "Gallery");
  await link(page, "Rules");
  await page.getByRole("textbox", { name: "Rule file" }).fill("onag rules 1\nboth: . -> #");
  await page.goBack();
  await page.goBack();
  await expect(page.getByRole("textbox", { name: "Rule file" })).toContainText("Bulldozers");
  await page.goForward();
  await link(page, "Rules");
  await expect(page.getByRole("textbox", { name: "Rule file" })).toContainText("both: . -> #");
});

test("a link or a gallery page is a new notebook, which shares no name with another", async ({ page }) => {
  await open(page, "calculator");
  await page.getByLabel("Notebook's name").fill("Mine");
  await run(page, "x := 1");
  await page.goto("/#v=1&view=calculator&name=Mine&run=x");
  await expect(page.getByLabel("Notebook's name")).toHaveValue("Mine 2");
  await expect(page.getByRole("alert")).toContainText("unknown name");
  await link(page, "Gallery");
  await page.getByRole("link", { name: /Indecomposable/ }).click();
  await link(page, "Edit in the calculator");
  await page.getByText("Other notebooks (2)").click();
  await button(page, "Delete Mine 2").click();
  await button(page, "Delete for good").click();
  await expect(page.getByText("Other notebooks (1)")).toBeVisible();
  await link(page, "Mine");
  await expect(sources(page)).toHaveText(["x := 1", ""]);
});

test("two tabs do not write over each other", async ({ page, context }) => {
  await open(page, "calculator", { run: "1" });
  await settled(page);
  const other = await context.newPage();
  await other.goto(page.url());
  await expect(answers(other)).toHaveText(["1"]);
  await expect((await run(other, "2")).locator(".result code")).toHaveText("2");
  await run(page, "3");
  await expect(page.getByRole("alert")).toContainText("Another tab");
  for (const [each, last] of [[page, "3"], [other, "2"]] as const) {
    await each.reload();
    await expect(answers(each)).toHaveText(["1", last]);
  }
});

test("a file of 100 MB and the cells after it survive a reload, but make no link", async ({ page }, info) => {
  await open(page, "calculator");
  writeFileSync(info.outputPath("big.csv"), "a,b\n".repeat(25_000_000));
  await page.locator('[data-for="Add file"]').setInputFiles(info.outputPath("big.csv"));
  await expect(button(page, "Remove the file big.csv")).toBeVisible();
  await run(page, "1 + 1");
  await expect(page.getByText("Stored in this browser")).toBeVisible();
  await page.reload();
  await expect(answers(page)).toHaveText(["2"]);
  expect((await downloaded(page, button(page, "Download the file big.csv"))).length).toBe(100_000_000);
  await button(page, "Copy link").click();
  await expect(page.getByRole("alert")).toContainText("too long for a link");
});

test("storage that fails is told of, and the work outlasts a change of view", async ({ page }) => {
  await open(page, "calculator");
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await run(page, "1 + 1");
  await expect(page.getByRole("alert")).toContainText("not stored: the browser has no room");
  await link(page, "Gallery");
  await link(page, "Calculator");
  await expect(answers(page)).toHaveText(["2"]);
});

test("a double click deletes one cell, and Undo goes back through every edit", async ({ page }) => {
  await open(page, "calculator", { run: ["1", "2", "3"] });
  await expect(answers(page)).toHaveCount(3);
  const [first, second] = [page.locator(".cell").first(), page.locator(".cell").nth(1)];
  const states = [["1", "2", "3", ""], ["2", "3", ""], ["3", "2", ""], ["3", "", "2", ""], ["3", "4", "2", ""], ["4", "2", ""]];
  const edits = [
    () => button(first, "Delete the cell").dblclick(),
    () => button(first, "Move the cell down").click(),
    () => button(second, "Add a cell above").click(),
    () => page.keyboard.type("4"),
    () => button(first, "Delete the cell").click(),
  ];
  for (const [index, edit] of edits.entries()) {
    await edit();
    await expect(sources(page)).toHaveText(states[index + 1]!);
  }
  await addFile(page, "a.csv", "a,b");
  for (const state of states.toReversed()) {
    await button(page, "Undo").click();
    await expect(sources(page)).toHaveText(state);
    await expect(button(page, "Remove the file a.csv")).toHaveCount(0);
  }
  await expect(answers(page)).toHaveText(["1", "2", "3"]);
  await sources(page).first().press("ControlOrMeta+Shift+Z");
  await expect(sources(page)).toHaveText(states[1]!);
});

test("a cell is added after one that was stopped", async ({ page }) => {
  await open(page, "calculator", { run: "value(domineering(10,10))" });
  await button(page, "Stop").click();
  await button(page.locator(".cell").last(), "Delete the cell").click();
  await button(page, "Add a cell").click();
  await expect((await run(page, "1 + 1")).locator(".result code")).toHaveText("2");
});

const CELLS = ["x := 1", "-1", "[x, 2]", "# %% is no mark here.\n^ + ^", "g := *; solve(g) --first L\n+-1"];

test("a notebook is saved as a script, and opened again", async ({ page }) => {
  await open(page, "calculator", { name: "Mine", run: CELLS, draft: "half a\nthou" });
  const script = await downloaded(page, button(page, "Save script"));
  // The manual has the command run this file.
  expect(script).toBe(readFileSync(new URL("../../../docs/examples/notebook.onag", import.meta.url), "utf8"));
  await page.locator('[data-for="Open script"]').setInputFiles({ name: "Mine.onag", mimeType: "text/plain", buffer: Buffer.from(script.replaceAll("\n", "\r\n")) });
  await expect(page.getByLabel("Notebook's name")).toHaveValue("Mine 2");
  await expect(answers(page)).toHaveText(["-1", "[1, 2]", "^^", "+-1"]);
  expect(await downloaded(page, button(page, "Save script"))).toBe(script);
  expect(fromScript("a.onag", script).cells.map(({ source }) => source)).toEqual([...CELLS, "half a\nthou"]);
  expect(() => fromScript("a.onag", "# onag notebook 2\n1")).toThrow("version 2");
});
