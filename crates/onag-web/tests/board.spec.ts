import { GAMES } from "../page/board/games";
import { button, centre, drag, expect, open, press, settled, test, value } from "./page";

test("the bare address opens on a solved board", async ({ page }) => {
  await page.goto("/");
  await expect(page.getByRole("img", { name: "thermograph" })).toBeVisible();
  await expect(value(page)).toHaveText(/^\{.*\}$/);
});

test("every game opens with a value, and a listed move leads to the value on its label", async ({ page }) => {
  await open(page, "board");
  for (const name of GAMES.keys()) {
    await test.step(name, async () => {
      await button(page, "Draw").click();
      await page.getByLabel("Game").selectOption(name);
      await settled(page);
      const move = page.locator(".moves button").first();
      const label = await move.locator(".leaves").innerText();
      await move.click();
      await expect(page.getByRole("list", { name: "Moves made" }).getByRole("listitem")).toHaveCount(2);
      await expect(value(page)).toHaveText(label);
      await expect(page.getByRole("alert")).toHaveCount(0);
    });
  }
});

test("parts, value and thermograph follow the mouse", async ({ page }) => {
  await open(page, "board", { game: "domineering", board: "....|...." });
  await expect(value(page)).toHaveText("Miny(2)");
  await drag(page, "c1", "c2");
  await expect(page.getByLabel("As text")).toHaveValue("..#.|..#.");
  await expect(value(page)).toHaveText("{2|0}");
  await expect(page.getByRole("list", { name: "Parts" }).locator("code")).toHaveText(["+-1", "1"]);
  await expect(page.getByRole("img", { name: "thermograph" })).toContainText("mean 1");
  await press(page, "d1");
  await expect(value(page)).toHaveText("+-1");
  await expect(page.getByRole("img", { name: "thermograph" })).toContainText("mean 0");
});

test("an old answer is gone by the time an edit shows", async ({ page }) => {
  await open(page, "board", { game: "domineering", board: "..|.." });
  await expect(value(page)).toHaveText("+-1");
  await settled(page);
  // An observer sees every state of the page, where polling would miss a brief one.
  const seen = await page.evaluateHandle(() => {
    const seen = new Set<string>();
    const note = (): unknown => seen.add(`${document.querySelectorAll("[data-place]").length}: ${document.querySelector("output code")?.textContent}`);
    new MutationObserver(note).observe(document.body, { subtree: true, childList: true, characterData: true });
    return seen;
  });
  await page.getByLabel("As text").fill(Array(10).fill(".".repeat(10)).join("|"));
  await expect(page.getByRole("progressbar")).toBeVisible();
  await expect(page.getByRole("img", { name: "thermograph" })).toHaveCount(0);
  await page.getByLabel("As text").fill("...|...");
  await expect(value(page)).toHaveText("{2|-1/2}");
  // The first board is seen too if its value is typeset late.
  expect(await seen.evaluate((seen) => [...seen].filter((state) => state !== "4: +-1"))).toEqual(["100: …", "6: …", "6: {2|-1/2}"]);
});

test("every move has its value, and the winning ones are marked", async ({ page }) => {
  await open(page, "board", { game: "domineering", board: "...|..." });
  const left = page.getByRole("region", { name: "Left's moves" });
  await expect(left.locator(".leaves")).toHaveText(["+-1", "2", "+-1"]);
  await expect(left.locator(".wins .name")).toHaveText(["b1-b2"]);
  await expect(page.getByRole("region", { name: "Right's moves" }).locator(".wins .leaves")).toHaveText(Array(4).fill("-1/2"));
});

test("one steps down the tree and back", async ({ page }) => {
  await open(page, "board", { game: "domineering", board: "...|...", mode: "step" });
  await button(page, "1 move").click();
  await expect(page.getByRole("img", { name: "tree" })).toContainText("b1-b2");
  await press(page, "b1");
  await expect(page.locator(".moves.of-L .name")).toHaveText(["b1-b2"]);
  await press(page, "b2");
  await expect(value(page)).toHaveText("2");
  await button(page, "Undo").click();
  await expect(value(page)).toHaveText("{2|-1/2}");
});

test("the engine wins a game that it should", async ({ page }) => {
  await open(page, "board", { game: "nim", board: "1,2,3", mode: "play" });
  const turn = page.locator(".turn");
  await expect(value(page)).toHaveCount(0);
  for (let made = 2; !(await turn.innerText()).includes("can't move"); made += 2) {
    await page.locator(".moves button").first().click();
    await expect(page.locator(".line li")).toHaveCount(made + 1);
    await settled(page);
  }
  await expect(turn).toContainText("Left can't move, so the engine wins");
});

test("on a board too large to solve, the engine says that it guessed", async ({ page }) => {
  await open(page, "board", { game: "domineering", board: Array(14).fill(".".repeat(14)).join("|"), mode: "play", side: "R" });
  await expect(page.locator(".turn")).toContainText("a guess");
});

test("a strip is painted with a brush", async ({ page }) => {
  await open(page, "board", { game: "stalk", board: "BB" });
  await expect(value(page)).toHaveText("2");
  await button(page, "red R").click();
  await press(page, "b1");
  await expect(value(page)).toHaveText("1/2");
});

test("heaps are set up and taken from", async ({ page }) => {
  await open(page, "board", { game: "nim", board: "3,4" });
  await expect(value(page)).toHaveText("*7");
  await button(page, "Add a heap").click();
  await page.getByLabel("Heap 3", { exact: true }).fill("5");
  await expect(value(page)).toHaveText("*2");
  await button(page, "Step through").click();
  await expect(page.locator(".moves.of-L .wins .name")).toHaveText(["take 2 from heap 1"]);
  await page.locator(".counter").nth(1).click();
  await expect(value(page)).toHaveText("0");
});

test("Hackenbush is drawn by dragging, and cut by clicking", async ({ page }) => {
  await open(page, "board", { game: "hackenbush", board: "" });
  await drag(page, "c7", "c5");
  await expect(value(page)).toHaveText("1");
  await button(page, "red").click();
  await drag(page, "c5", "c3");
  await expect(value(page)).toHaveText("1/2");
  await button(page, "Step through").click();
  await expect(page.locator(".halo")).toHaveCount(1);
  await button(page, "Right moves").click();
  await expect(page.locator(".halo")).toHaveCount(0);
  await page.mouse.click(...(await centre(page, "c4")));
  await expect(value(page)).toHaveText("1");
});

test("Snort is drawn and played on", async ({ page }) => {
  await open(page, "board", { game: "snort", board: "" });
  await press(page, "b2", "d2");
  await expect(value(page)).toHaveText("+-1");
  await button(page, "Step through").click();
  await expect(page.locator("[data-place].wins")).toHaveCount(2);
  await press(page, "b2");
  await expect(value(page)).toHaveText("1");
});

test("a bad board is a message, and its text stays", async ({ page }) => {
  for (const [game, board] of [["domineering", "..?"], ["nim", "3,x"], ["snort", "a1-z9"]] as const) {
    await open(page, "board", { game, board });
    await expect(page.getByRole("alert")).toBeVisible();
    await expect(page.getByLabel("As text")).toHaveValue(board);
    await expect(value(page)).toHaveCount(0);
  }
});

test("what one position defines does not reach the next", async ({ page }) => {
  await open(page, "board", { game: "expression", board: "nim(h) := *7; nim(1)" });
  await expect(value(page)).toHaveText("*7");
  await page.getByRole("combobox", { name: "Game" }).selectOption("nim");
  await page.getByRole("textbox", { name: "As text" }).fill("1,2");
  await expect(value(page)).toHaveText("*3");
});

test("a board too large for a value says who wins", async ({ page }) => {
  await open(page, "board", { board: Array(8).fill("........").join("|") });
  await expect(page.getByRole("region", { name: "Analysis" })).toContainText("whoever starts wins");
});

test("clearing can be undone, and Calculate leaves the user's notebook alone", async ({ page }) => {
  await open(page, "calculator", { run: "mine := 3" });
  await page.getByRole("link", { name: "Board" }).click();
  const text = page.getByRole("textbox", { name: "As text" });
  await text.fill("#.|..");
  await button(page, "Clear").click();
  await button(page, "Undo edit").click();
  await expect(text).toHaveValue("#.|..");
  await page.getByRole("link", { name: "Calculate" }).click();
  await expect(page.getByRole("textbox", { name: "Expression" }).first()).toContainText("p := domineering");
  await expect(page.getByText("Other notebooks (1)")).toBeVisible();
});
