import type { Locator, Page } from "@playwright/test";

import { button, centre, expect, open, settled, test, value } from "./page";

async function tabTo(page: Page, target: Locator): Promise<void> {
  for (let presses = 0; presses < 40 && !(await target.evaluate((element) => element === document.activeElement)); presses++) {
    await page.keyboard.press("Tab");
  }
  await expect(target).toBeFocused();
}

async function keys(page: Page, ...names: string[]): Promise<void> {
  for (const name of names) await page.keyboard.press(name);
}

test("a grid is drawn and played by keyboard alone", async ({ page }) => {
  await open(page, "board", { game: "domineering", board: "...|..." });
  await tabTo(page, page.locator("[data-place=a1]"));
  await keys(page, "ArrowRight", "ArrowRight", "Enter", "ArrowDown", "#");
  await expect(value(page)).toHaveText("+-1");
  await tabTo(page, button(page, "Step through"));
  await keys(page, "Enter");
  await settled(page);
  await tabTo(page, page.locator("[data-place=a1]"));
  await keys(page, "Enter", "ArrowDown", "Enter");
  await expect(value(page)).toHaveText("1");
  await tabTo(page, page.locator(".moves button").first());
  await keys(page, "Enter");
  await expect(value(page)).toHaveText("0");
});

test("a graph is drawn by keyboard alone", async ({ page }) => {
  await open(page, "board", { game: "snort", board: "" });
  await tabTo(page, page.locator("[data-place=a1]"));
  await keys(page, "Enter", "ArrowRight", "Enter");
  await expect(value(page)).toHaveText("+-1");
  await keys(page, "Delete");
  await expect(value(page)).toHaveText("*");
});

test("the keyboard moves between cells, and no editor traps it", async ({ page }) => {
  await open(page, "calculator");
  await expect(page.getByRole("textbox", { name: "Expression" })).toBeFocused();
  await keys(page, "1", "Enter");
  await expect(page.getByRole("textbox", { name: "Expression" }).nth(1)).toBeFocused();
  await keys(page, "ArrowUp");
  await expect(page.getByRole("textbox", { name: "Expression" }).first()).toBeFocused();
  await tabTo(page, page.getByRole("searchbox"));
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 700 }, hasTouch: true });

  test("no view is wider than the screen", async ({ page }) => {
    for (const [view, fields] of [
      ["board", { game: "domineering", board: `${".".repeat(16)}|${".".repeat(16)}`, tree: "1" }],
      ["board", { game: "hackenbush", mode: "play" }],
      ["board", { game: "nim", board: "30,2" }],
      ["calculator", { run: ['plot octal("0.07"), 400', "value(domineering(4,5))", "table([1..60])"] }],
      ["rules", {}],
      ["gallery", { paper: "holshouser-reiter" }],
    ] as [string, Record<string, string | string[]>][]) {
      await open(page, view, fields);
      await settled(page);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), JSON.stringify(fields)).toBe(360);
    }
  });

  test("a finger paints", async ({ page }) => {
    await open(page, "board", { game: "domineering", board: "..|.." });
    await page.touchscreen.tap(...(await centre(page, "b2")));
    await expect(value(page)).toHaveText("*");
  });
});

test("the page and its pictures follow the colour scheme", async ({ page }) => {
  await open(page, "board");
  const brightness = (selector: string, property: string): Promise<number> =>
    page.locator(selector).first().evaluate((element, property) => {
      const [red, green, blue] = getComputedStyle(element).getPropertyValue(property).match(/\d+/g)!.map(Number);
      return (red! + green! + blue!) / 3 / 255;
    }, property);
  for (const [colorScheme, paper, ink] of [["light", 1, 0], ["dark", 0, 1]] as const) {
    await page.emulateMedia({ colorScheme });
    expect(await brightness("body", "background-color")).toBeCloseTo(paper, 0);
    expect(await brightness("body", "color")).toBeCloseTo(ink, 0);
    expect(await brightness(".drawing rect", "fill")).toBeCloseTo(paper, 0);
    expect(await brightness(".drawing text[fill=black]", "fill")).toBeCloseTo(ink, 0);
  }
});
