import { button, downloaded, expect, open, press, settled, test, value } from "./page";

const PUSH = "onag rules 1\npieces: A B\nleft: A . -> . A, east\nright: B . -> . B, west\n";

test("a new game is typed, and played at once", async ({ page }) => {
  await open(page, "rules");
  await page.getByRole("textbox", { name: "Rule file" }).fill(PUSH);
  await page.getByLabel("As text").fill("A...|#.B#");
  await expect(value(page)).toHaveText("2");
  await button(page, "Play the engine").click();
  await settled(page);
  await press(page, "a1", "b1");
  await expect(page.locator(".turn")).toContainText("The engine played c2-b2");
  await settled(page);
  await press(page, "b1", "c1");
  await expect(page.locator(".turn")).toContainText("Right can't move, so you win");
  expect(await downloaded(page, button(page, "Save"))).toBe(PUSH);
});

test("a move that names a square twice is made by pressing it once", async ({ page }) => {
  await open(page, "rules", { mode: "step" });
  await settled(page);
  await press(page, "a1", "b1");
  await expect(button(page, "Left a1-b1/a1")).toBeVisible();
});

test("a slip is marked in the rules, which survive a reload", async ({ page }) => {
  await open(page, "rules", { rules: PUSH, board: "A." });
  await expect(value(page)).toHaveText("1");
  const editor = page.getByRole("textbox", { name: "Rule file" });
  await editor.fill(PUSH.replace("west", "wset"));
  await expect(page.locator(".cm-lintRange-error")).toHaveText("wset");
  await expect(value(page)).toHaveCount(0);
  await page.reload();
  await expect(editor).toContainText("wset");
  await expect(page.getByRole("region", { name: "Rules" }).getByRole("alert")).toContainText("line 4");
});

test("an example's rules give the value of the built-in game", async ({ page }) => {
  await open(page, "board", { game: "clobber" });
  await settled(page);
  const expected = await value(page).innerText();
  await page.getByRole("link", { name: "Rules" }).click();
  await page.getByRole("link", { name: "Clobber", exact: true }).click();
  await expect(page.getByRole("textbox", { name: "Rule file" })).toContainText("name: Clobber");
  await expect(value(page)).toHaveText(expected);
});

test("rules for graphs take an expression, and a grid's board comes back after them", async ({ page }) => {
  await open(page, "rules", { rules: PUSH, board: "A." });
  const editor = page.getByRole("textbox", { name: "Rule file" });
  await editor.fill("onag rules 1\nboard: graph\nleft: edge -> #\n");
  await expect(value(page)).toHaveText("4");
  await page.getByRole("textbox", { name: "Position" }).fill('read_rules("game.rules")(path_graph(3))');
  await expect(value(page)).toHaveText("2");
  await editor.fill(PUSH);
  await expect(value(page)).toHaveText("1");
});
