// The board does what is pressed.

import type { Locator, Page } from "@playwright/test";

import { TEMPLATES } from "../page/engine/generated";
import { button, centre, downloaded, drag, expect, open, press, settled, test, value } from "./page";

const made = (page: Page): Locator => page.locator(".line li:not(.later) button:not(:text-is('start'))");
const text = (page: Page): Locator => page.getByLabel("As text");
const rows = (page: Page): Promise<string[]> => page.locator(".heaps .row").evaluateAll((rows) => rows.map((row) => [...row.querySelectorAll(".size")].map((size) => size.textContent).join("+")));
const counter = (page: Page, heap: number, index: number): Locator => page.locator(".heap").nth(heap).locator(".counter").nth(index);

async function type(page: Page, move: string): Promise<void> {
  await settled(page);
  await page.getByLabel("Type a move").fill(move);
  await page.keyboard.press("Enter");
}

for (const [game, board] of [["hackenbush", "c7-c5:B c5-e5:B c5-e4:B"], ["arc_kayles", "c7-c5 c5-e5 c5-e4"]] as const) {
  test(`in ${game}, a vertex plays no edge, and an edge plays itself and not the one beside it`, async ({ page }) => {
    await open(page, "board", { game, board, mode: "step" });
    await settled(page);
    for (const vertex of ["c5", "e5", "c7"]) {
      await press(page, vertex);
      await expect(page.locator(`[data-place=${vertex}]`)).toHaveClass(/lit-L/);
      await press(page, vertex);
    }
    await expect(made(page)).toHaveCount(0);
    const [[x, y], [farX]] = [await centre(page, "c5"), await centre(page, "d5")];
    await page.mouse.click(x + 0.36 * (farX - x), y);
    await expect(made(page)).toHaveText([/c5-e5/]);
  });
}

test("erasing a vertex erases it, and erasing an edge leaves its ends", async ({ page }) => {
  await open(page, "board", { game: "snort", board: "b2-d2 d2-f2 f2-h2" });
  await button(page, "erase").click();
  await press(page, "d2");
  await expect(text(page)).toHaveValue("f2-h2 b2");
  await press(page, "g2");
  await expect(text(page)).toHaveValue("f2 h2 b2");
});

test("a drag after a click starts where the drag does", async ({ page }) => {
  await open(page, "board", { game: "snort", board: "" });
  await press(page, "a1");
  await drag(page, "c3", "e3");
  await expect(text(page)).toHaveValue("c3-e3 a1");
});

test("a drag makes one move, or none", async ({ page }) => {
  await open(page, "board", { game: "snort", board: "b2 d2", mode: "step" });
  await settled(page);
  await drag(page, "b2", "d2");
  await press(page, "d2");
  await expect(made(page)).toHaveText(["d2"]);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 500 }, hasTouch: true });

  for (const mode of ["draw", "step"]) {
    test(`a scroll that starts on the board changes nothing in ${mode}`, async ({ page, context }) => {
      await open(page, "board", { game: "clobber", board: "LR.L|R..L|RL.R|....", mode });
      await settled(page);
      const [[x, y], session] = [await centre(page, "b3"), await context.newCDPSession(page)];
      const [address, top] = [page.url(), await page.evaluate(() => scrollY)];
      await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
      for (let step = 1; step <= 8; step++) await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x, y: y - 15 * step }] });
      await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(top);
      expect(page.url()).toBe(address);
      await expect(page.locator(".lit-L")).toHaveCount(0);
    });
  }

  test("Stop is in view", async ({ page }) => {
    await open(page, "board", { game: "domineering", board: Array(10).fill(".".repeat(10)).join("|") });
    await expect(button(page, "Stop")).toBeInViewport();
  });
});

for (const [game, board] of [["kayles", "9,4,7"], ["nim", "5,0,3"]] as const) {
  test(`each heap of ${game} ${board} has the colour of its own part`, async ({ page }) => {
    for (const mode of ["draw", "step"]) {
      await open(page, "board", { game, board, mode });
      await settled(page);
      for (const [index, size] of board.split(",").entries()) {
        if (size === "0") continue;
        const tint = /part-\d/.exec((await page.locator(".heap").nth(index).getAttribute("class"))!)![0];
        await expect(page.locator(`.parts .${tint}`)).toContainText(`a heap of ${size}`);
      }
    }
  });
}

test("a heap is split where it is pressed, and all keep their rows, in a link too", async ({ page }) => {
  await open(page, "board", { game: "kayles", board: "9,4,9", mode: "step" });
  await settled(page);
  for (const index of [5, 6]) await counter(page, 2, index).click();
  await expect.poll(() => rows(page)).toEqual(["9", "4", "5+2"]);
  await settled(page);
  await counter(page, 1, 0).dblclick();
  await expect(made(page)).toHaveText(["9 to 2+5", "4 to 3"]);
  await page.reload();
  await expect.poll(() => rows(page)).toEqual(["9", "3", "5+2"]);
  await open(page, "board", { game: "grundys_game", board: "6", mode: "step" });
  await settled(page);
  await page.locator(".gap").nth(2).click();
  await expect(page.getByRole("alert")).toContainText("no move “6 to 3+3”");
  await page.locator(".gap").nth(3).click();
  await expect.poll(() => rows(page)).toEqual(["4+2"]);
});

test("a domino is toppled by a drag, or by a press and its way", async ({ page }) => {
  await open(page, "board", { game: "toppling_dominoes", board: "RLLRLRR", mode: "step" });
  await settled(page);
  await drag(page, "b1", "a1");
  await expect(page.locator(".piece")).toHaveText([..."LRLRR"]);
  await settled(page);
  await press(page, "d1");
  await page.getByRole("group", { name: "Which move?" }).getByRole("button", { name: "east" }).click();
  await expect(page.locator(".piece")).toHaveText([..."LRL"]);
});

test("large heaps are played by typing, against the engine too", async ({ page }) => {
  await open(page, "board", { game: "nim", board: "1000000000000,1000000000007", mode: "play" });
  await type(page, "take 2000000000000 from heap 1");
  await expect(page.getByRole("alert")).toContainText("no move");
  await type(page, "take 7 from heap 2");
  await expect.poll(() => rows(page)).toEqual(["1000000000000", "999999999999"]);
  await type(page, "take 500 from heap 1");
  await expect.poll(() => rows(page)).toEqual(["999999999500", "999999999500"]);
  await open(page, "board", { game: "kayles", board: "1000000", mode: "step" });
  await type(page, "1000000 to 499999+499999");
  await expect(value(page)).toHaveText("0");
});

test("the line of moves survives Draw, a comment in the rules, stepping back and a reload", async ({ page }) => {
  const rules = "onag rules 1\nboth: . -> #\n";
  await open(page, "rules", { rules, board: "...", move: ["L a1", "R b1"] });
  await expect(value(page)).toHaveText("*");
  await button(page, "Draw").click();
  await button(page, "Step through").click();
  await page.getByRole("textbox", { name: "Rule file" }).fill(`${rules}// a comment`);
  await expect(made(page)).toHaveText(["a1", "b1"]);
  await button(page, "start").click();
  await page.reload();
  await button(page, "Redo").click();
  await expect(value(page)).toHaveText("0");
  await button(page, "Right b1").click();
  await expect(made(page)).toHaveText(["a1", "b1"]);
});

test("pieces have their colours in any of their letters", async ({ page }) => {
  for (const [game, board] of [["clobber", "xo"], ["clobber", "lr"], ["toads_and_frogs", "LR"], ["stalk", "lr"]] as const) {
    await open(page, "board", { game, board });
    await expect(page.locator(".piece")).toHaveClass([/blue/, /red/]);
  }
  await open(page, "rules", { rules: "onag rules 1\npieces: A=x B\nleft: A . -> . A", board: "Xb" });
  await expect(page.locator(".piece")).toHaveClass([/blue/, /red/]);
});

test("an export has the layout and the dominoes of the screen, and no expression", async ({ page }) => {
  const exported = async (selector: string, read: (element: SVGGraphicsElement) => unknown): Promise<unknown[]> => {
    await settled(page);
    const [svg, tikz] = [await downloaded(page, button(page, "Export the board as SVG")), await downloaded(page, button(page, "Export the board as TikZ"))];
    for (const text of [svg, tikz]) expect(text).not.toMatch(/snort|domineering/);
    await page.goto("about:blank");
    await page.setContent(svg);
    return Promise.all((await page.locator(selector).all()).map((shape) => shape.evaluate(read)));
  };
  await open(page, "board", { game: "snort", board: "a1-e1 e1-e3" });
  const [a, b, c] = (await exported("circle[fill=black]", (dot) => [dot.getBBox().x, dot.getBBox().y])) as [number, number][];
  expect([b![0] - a![0], b![1] - a![1], c![0] - b![0], c![1] - b![1]].map(Math.round)).toEqual([128, 0, 0, 64]);
  await open(page, "board", { game: "domineering", board: "...|...", move: ["L a1-a2", "R b1-c1"] });
  expect(await exported("polygon", (piece) => [piece.getAttribute("fill"), piece.getBBox().width > piece.getBBox().height])).toEqual(
    expect.arrayContaining([["#1f5fcc", false], ["#cc2929", true]]),
  );
});

test("Rules takes an options function, and marks a slip in it", async ({ page }) => {
  await open(page, "rules");
  const editor = page.getByRole("textbox", { name: "Rule file" });
  await editor.fill("options(n) := [n - k for k in [1, 3, 4] if k <= n]");
  await expect(value(page)).toHaveText("*");
  await page.locator(".moves.of-L .wins").first().click();
  await expect(value(page)).toHaveText("0");
  await editor.fill("options(n) := [n - oops]");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("oops");
});

test("Rules plays loopy and misère games, and quotes no expression of its own", async ({ page }) => {
  await open(page, "rules", { rules: "onag rules 1\npieces: L\nleft: L . -> . L, horizontal", board: "L." });
  await expect(page.getByRole("alert")).toContainText("choose Loopy play");
  await expect(page.locator("main")).not.toContainText("read_rules");
  await page.getByLabel("As text").fill("L?");
  await expect(page.getByRole("alert")).not.toContainText(/game\(|read_rules/);
  await page.getByLabel("As text").fill("L.");
  await page.getByLabel("Play", { exact: true }).selectOption("loopy");
  await expect(value(page)).toHaveText("on");
  await button(page, "Step through").click();
  await settled(page);
  await press(page, "a1", "b1");
  await expect(made(page)).toHaveText(["a1-b1"]);
  await open(page, "rules", { rules: "onag rules 1\nboth: . -> #", board: "..", play: "misere", mode: "play", hints: "1" });
  await expect(page.getByRole("status", { name: "Misère outcome" })).toHaveText("N");
  await settled(page);
  await press(page, "a1");
  await expect(page.locator(".turn")).toContainText("Left can't move, so you win");
});

test("every game of the library, and every example, opens as a template with a value", async ({ page }) => {
  await open(page, "rules");
  const titles = await page.locator(".primer a").allInnerTexts();
  expect(titles).toEqual(expect.arrayContaining(TEMPLATES.map(([name]) => name.replaceAll("_", " "))));
  for (const title of titles) {
    await test.step(title, async () => {
      const editor = page.getByRole("textbox", { name: "Rule file" });
      const before = await editor.textContent();
      await page.getByRole("link", { name: title, exact: true }).click();
      await expect(editor).not.toHaveText(before!);
      await settled(page);
      await expect(page.getByRole("alert")).toHaveCount(0);
      await expect(value(page)).not.toHaveText(/^[?…]$/);
    });
  }
});
