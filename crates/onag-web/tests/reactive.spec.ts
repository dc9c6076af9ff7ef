// What is on the screen follows from the cells and the files on the screen.

import type { Locator, Page } from "@playwright/test";

import { addFile, answers, button, copiedLink, expect, open, run, settled, test } from "./page";

const TABLE = "table([[n, f(n)] for n in 2..3])";
const ENDLESS = "value(domineering(10,10))";

const cell = (page: Page, index: number): Locator => page.locator(".cell").nth(index);
const edit = (page: Page, index: number, source: string): Promise<void> => cell(page, index).getByRole("textbox").fill(source);
const table = (page: Page): Locator => page.locator("td code");

test.describe("with a table of a function", () => {
  test.beforeEach(async ({ page }) => {
    await open(page, "calculator", { run: ["f(n) := n*n", "g := f(5)", TABLE, "1 + 1"] });
    await expect(table(page)).toHaveText(["2", "4", "3", "9"]);
    await settled(page);
  });

  test("an edit marks all that depends on it at once, and then they follow", async ({ page }) => {
    const seen = await page.evaluateHandle(() => {
      const seen: string[] = [];
      const note = (): unknown => seen.push([...document.querySelectorAll(".cell")].map((cell) => Number(cell.matches(".outdated"))).join(""));
      new MutationObserver(note).observe(document.querySelector(".cells")!, { subtree: true, attributeFilter: ["class"] });
      return seen;
    });
    await edit(page, 0, "f(n) := n + 10");
    await expect(table(page)).toHaveText(["2", "12", "3", "13"]);
    expect((await seen.evaluate((seen) => seen)).find((marks) => marks.includes("1"))).toBe("11100");
    await expect(page.locator(".outdated")).toHaveCount(0);
  });

  for (const [what, source] of [["renamed", "h(n) := n*n"], ["deleted", undefined]] as const) {
    test(`once it is ${what}, it no longer answers`, async ({ page }) => {
      await (source ? edit(page, 0, source) : button(cell(page, 0), "Delete the cell").click());
      await expect(page.getByRole("alert")).toHaveText([/unknown name `?f/, /unknown name `?f/]);
      await expect(table(page)).toHaveCount(0);
      await expect((await run(page, "f(2)")).getByRole("alert")).toContainText("unknown name");
    });
  }

  test("once it is mistyped, what needs it waits, and the rest does not", async ({ page }) => {
    await edit(page, 0, "f(n) := n*)");
    await expect(cell(page, 2)).toContainText("Waits for a cell above");
    await expect(cell(page, 2)).toHaveClass(/outdated/);
    const asked = await run(page, "f(2)");
    await expect(asked).toContainText("Waits for a cell above");
    await expect(asked.locator(".result")).toHaveCount(0);
    await expect((await run(page, "2 + 2")).locator(".result code")).toHaveText("4");
  });

  test("a definition below does not reach it, until it is moved above", async ({ page }) => {
    await run(page, "f(n) := 0");
    await expect((await run(page, "[f(2), g]")).locator(".result code")).toHaveText("[0, 25]");
    await button(cell(page, 2), "Run").click();
    await settled(page);
    await expect(table(page)).toHaveText(["2", "4", "3", "9"]);
    for (const index of [4, 3]) await button(cell(page, index), "Move the cell up").click();
    await expect(table(page)).toHaveText(["2", "0", "3", "0"]);
  });

  test("a reload and a link give the same", async ({ page, context }) => {
    await edit(page, 0, "f(n) := -n");
    await expect(table(page)).toHaveText(["2", "-2", "3", "-3"]);
    const other = await context.newPage();
    await other.goto(await copiedLink(page));
    await page.reload();
    for (const each of [page, other]) await expect(table(each)).toHaveText(["2", "-2", "3", "-3"]);
  });
});

test("a function sees the names that are defined where it is called, whatever defines them", async ({ page }) => {
  const cells = ["f(x) := x + k + a + i + m", "k := 1", "(a, b) := (10, 0)", "for i in 100..100 do 0 end", 'import "m.onag"', "f(0)"];
  await open(page, "calculator", { run: cells, file: "m.onag\nm := 1000" });
  await expect(answers(page).last()).toHaveText("1111");
  for (const [index, source, sum] of [[1, "k := 2", "1112"], [2, "[a, b] := (20, 0)", "1122"], [3, "for i in [200] do 0 end", "1222"]] as const) {
    await edit(page, index, source);
    await expect(answers(page).last()).toHaveText(sum);
  }
  await addFile(page, "m.onag", "m := 2000");
  await expect(answers(page).last()).toHaveText("2222");
});

test("a file that is replaced reaches what read it, and Stop changes nothing", async ({ page }) => {
  await open(page, "calculator", { run: ['g := read_graph("g.csv")', "kernel(g)"], file: "g.csv\na,b" });
  await expect(answers(page)).toHaveText(['["b"]']);
  await addFile(page, "g.csv", "a,c");
  await expect(answers(page)).toHaveText(['["c"]']);
  await button(await run(page, ENDLESS), "Stop").click();
  await expect((await run(page, "vertices(g)")).locator(".result code")).toHaveText('["a", "c"]');
  await button(page, "Remove the file g.csv").click();
  await expect(cell(page, 0).getByRole("alert")).toContainText("no such file");
});

test("a file that a cell writes reaches the cells below", async ({ page }) => {
  await open(page, "calculator", { run: ['save(*, "v.json")', 'load("v.json")'] });
  await expect(answers(page)).toHaveText(["*"]);
  await edit(page, 0, 'save(*2, "v.json")');
  await expect(answers(page)).toHaveText(["*2"]);
});

test("a cell that turns slow waits to be asked, and the cells after it go on", async ({ page }) => {
  await open(page, "calculator", { run: ["n := 2", "value(domineering(n,n))", "n + 1"] });
  await expect(answers(page)).toHaveText(["+-1", "3"]);
  await edit(page, 0, "n := 10");
  await expect(cell(page, 1)).toContainText("waits for Run");
  await expect(answers(page).last()).toHaveText("11");
  await edit(page, 0, "n := 1");
  await expect(answers(page).last()).toHaveText("2");
  await expect(cell(page, 1)).toHaveClass(/outdated/);
  await button(cell(page, 1), "Run").click();
  await expect(answers(page)).toHaveText(["0", "2"]);
});

test("a definition that no longer fits the memory troubles only what needs it", async ({ page }) => {
  await open(page, "calculator", { run: "big := [(1..100000) + [n] for n in 1..60]" });
  await settled(page);
  await expect(page.getByRole("alert")).toHaveCount(0);
  await page.getByLabel("Memory limit").selectOption("64");
  await expect((await run(page, "1 + 1")).locator(".result code")).toHaveText("2");
  await expect((await run(page, "len(big)")).getByRole("alert")).toContainText("memory limit of 64 MB");
  await expect((await run(page, "2 + 2")).locator(".result code")).toHaveText("4");
});

test("cells that have run stay so in a link and a visit, while they wait their turn", async ({ page }) => {
  await open(page, "calculator", { run: [ENDLESS, "1 + 1"] });
  await button(page, "Run all afresh").click();
  await expect(page.getByRole("progressbar")).toBeVisible();
  expect(new URLSearchParams(new URL(await copiedLink(page)).hash).getAll("run")).toEqual([ENDLESS, "1 + 1"]);
  await page.getByRole("link", { name: "Gallery" }).click();
  await page.getByRole("link", { name: "Calculator" }).click();
  await button(page, "Stop").click();
  await expect(answers(page)).toHaveText(["2"]);
});

test("a cell that has not run borrows no answer, and comments and parameters name nothing", async ({ page }) => {
  await open(page, "calculator", { run: ["n := 1/0", "f(n) := n + 1 # of n", "f(2)", "a := 0", "(a, # left (see above\n b) := (1, 2)", "a"] });
  await expect(answers(page)).toHaveText(["3", "1"]);
  await edit(page, 6, "f(2)");
  await page.waitForTimeout(800);
  await expect(answers(page)).toHaveText(["3", "1"]);
});

test("a reload does not start an edit that was too slow to finish", async ({ page }) => {
  await open(page, "calculator", { run: ["1", "1 + 1"] });
  await expect(answers(page)).toHaveText(["1", "2"]);
  await edit(page, 0, ENDLESS);
  await expect(page.getByText("it waits for Run")).toBeVisible();
  await page.reload();
  await expect(answers(page)).toHaveText(["2"]);
});
