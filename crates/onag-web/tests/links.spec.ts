import { copiedLink, expect, open, run, settled, test, value } from "./page";

test("a copied link opens the same position in a new tab", async ({ page, context }) => {
  await open(page, "board", { game: "domineering", board: "...|..." });
  await page.locator(".moves.of-L .wins").click();
  await expect(value(page)).toHaveText("2");
  const link = await copiedLink(page);
  expect(new URL(link).hash).toBe("#v=1&view=board&game=domineering&board=...%7C...&mode=step&move=L+b1-b2");
  const other = await context.newPage();
  await other.goto(link);
  await expect(value(other)).toHaveText("2");
});

test("cells, run or not, survive a reload and a visit to another view", async ({ page }) => {
  await open(page, "calculator");
  await run(page, "^ + ^");
  await settled(page);
  await page.getByRole("textbox", { name: "Expression" }).last().fill("half a thou");
  await page.reload();
  await expect(page.locator(".result code")).toHaveText("^^");
  await page.getByRole("link", { name: "Gallery" }).click();
  await expect(page.locator(".papers")).toBeVisible();
  await page.getByRole("link", { name: "Calculator" }).click();
  await expect(page.getByRole("textbox", { name: "Expression" })).toHaveText(["^ + ^", "half a thou"]);
  await expect(page.locator(".result code")).toHaveText("^^");
});

test("a link that can't be followed says why", async ({ page }) => {
  for (const [fragment, message] of [
    ["v=2&view=board", "version 2"],
    ["view=board", "no version"],
    ["v=1&view=nowhere", "“nowhere”"],
    ["v=1&view=board&game=constructor", "no game called “constructor”"],
    ["v=1&view=board&game=nim&board=1&move=L+cheat", 'no move "cheat"'],
    ["v=1&view=gallery&paper=%E0%A4%A", "no paper called"],
  ] as const) {
    await page.goto(`/#${fragment}`);
    await expect(page.getByRole("alert")).toContainText(message);
  }
});
