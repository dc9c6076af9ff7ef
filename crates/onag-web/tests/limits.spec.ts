import { button, expect, open, run, test, value } from "./page";

const HUGE = "value(domineering(10,10))";
const HUGE_BOARD = Array(10).fill(".".repeat(10)).join("|");

test("long work shows its progress and stops, and the definitions are still there", async ({ page }) => {
  await open(page, "calculator");
  await run(page, "x := 3/4");
  const cell = await run(page, HUGE);
  await expect(cell).toContainText(/[\d,]+ positions/);
  await button(cell, "Stop").click();
  await expect(cell).toContainText("Stopped.");
  await expect((await run(page, "x + x")).locator(".result code")).toHaveText("3/2");
});

test("an endless loop stops too", async ({ page }) => {
  await open(page, "calculator", { run: "while true do print(1) end" });
  await expect(page.getByText(/cut after \d+ outputs/)).toBeAttached();
  await button(page, "Stop").click();
  await expect(page.getByText("Stopped.")).toBeVisible();
});

test("a board's analysis stops, and its moves can still be made", async ({ page }) => {
  await open(page, "board", { game: "domineering", board: HUGE_BOARD });
  await expect(page.locator(".moves.of-L button")).toHaveCount(90);
  await button(page, "Stop").click();
  await expect(value(page)).toHaveText("?");
  await page.locator(".moves button").first().click();
  await expect(page.locator(".moves.of-L button")).toHaveCount(88);
});

for (const [what, source] of [["a search", "value(position(n -> [n + 1], 0))"], ["lists", "[(1..100000) + [n] for n in 1..100000]"]] as const) {
  test(`running out of memory in ${what} is a message, and the text survives it and a reload`, async ({ page }) => {
    await open(page, "calculator");
    await page.getByLabel("Memory limit").selectOption("64");
    await run(page, "x := 3/4");
    await expect((await run(page, source)).getByRole("alert")).toContainText("memory limit of 64 MB");
    await expect((await run(page, "x + x")).locator(".result code")).toHaveText("3/2");
    await page.reload();
    await expect(page.getByRole("textbox", { name: "Expression" })).toHaveText(["x := 3/4", source, "x + x", ""]);
    await expect(page.locator(".result code").last()).toHaveText("3/2");
    await expect(page.getByRole("alert")).toHaveCount(0);
  });
}

test("a board that runs out of memory is kept, and the next one is solved", async ({ page }) => {
  // A table only forgets at the limit, but this line of play does not fit.
  const row = "E" + ".".repeat(9000) + "R";
  await open(page, "board", { game: "elephants_and_rhinos", board: "E" });
  await page.getByLabel("Memory limit").selectOption("64");
  await page.getByLabel("As text").fill(row);
  await expect(page.getByRole("alert")).toContainText("memory limit of 64 MB");
  await expect(page.getByLabel("As text")).toHaveValue(row);
  await page.getByLabel("As text").fill("E.R");
  await expect(value(page)).toHaveText("*");
});

test("an engine that can't be fetched is a message", async ({ page }) => {
  await page.route("**/*.wasm", (route) => route.fulfill({ status: 404 }));
  await open(page, "board");
  await expect(page.getByRole("alert")).toContainText("could not be loaded");
});
