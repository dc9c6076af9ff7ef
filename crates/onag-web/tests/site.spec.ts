import { readFileSync } from "node:fs";
import { brotliCompressSync } from "node:zlib";

import AxeBuilder from "@axe-core/playwright";

import { GAMES } from "../page/board/games";
import { answers, button, expect, open, run, settled, test, value } from "./page";

test("a value is typeset, and its text is a click away", async ({ page }) => {
  await open(page, "calculator", { run: ["{2|-1/2}", "[^^*, Tiny(2), omega^2/3]", "table([[1, 3/4]])", "show +-1/2"] });
  await expect(page.locator(".result").first().locator("mfrac")).toBeVisible();
  await expect(page.locator(".result").nth(1).locator("math")).toContainText("⇑");
  await expect(page.locator("td mfrac")).toBeVisible();
  await expect(page.locator("dd mfrac").first()).toBeVisible();
  await expect(answers(page).first()).toBeHidden();
  await button(page, "{2|-1/2}").click();
  await expect(answers(page).first()).toBeVisible();
});

test("help finds a command, and commands run anywhere in a cell, with brackets too", async ({ page }) => {
  await open(page, "calculator");
  for (const command of ["explain", "plot"]) {
    await page.getByRole("searchbox").fill(command);
    await expect(page.locator(".entries .example").first()).toContainText(command);
  }
  const cell = await run(page, 'g := ^\nexplain(g > 0); plot(octal("0.07"), 50)\ng + g');
  await expect(cell).toContainText("^ > 0");
  await expect(cell.getByRole("img", { name: "nim sequence" })).toBeVisible();
  await expect(cell.locator(".result code")).toHaveText("^^");
});

test("the list of completions closes on Enter", async ({ page }) => {
  await open(page, "calculator");
  await page.getByRole("textbox", { name: "Expression" }).pressSequentially("1 + on");
  await expect(page.getByRole("listbox")).toBeVisible();
  await page.keyboard.press("Enter");
  await expect(answers(page)).toHaveText(["on"]);
  await expect(page.getByRole("listbox")).toHaveCount(0);
});

for (const [view, fields, answer] of [["board", { board: "..|.." }, value], ["calculator", { run: "+-1" }, answers]] as const) {
  test(`in the ${view}, Try again fetches an engine that failed`, async ({ page }) => {
    await page.route("**/*.wasm", (route) => route.fulfill({ status: 503 }));
    await open(page, view, fields);
    await expect(page.getByRole("alert")).toContainText("could not be loaded");
    await page.unrouteAll();
    await button(page, "Try again").click();
    await expect(answer(page)).toHaveText("+-1");
  });
}

test("the page leads to the manual and to the licences", async ({ page }) => {
  await open(page, "gallery");
  await page.getByRole("link", { name: "Manual" }).click();
  await page.getByRole("link", { name: "Scoring games" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Scoring games");
  await page.getByRole("link", { name: "Licences" }).click();
  for (const name of ["preact", "temml", "dashu-int", "serde_json"]) await expect(page.locator("summary", { hasText: name })).toHaveCount(1);
});

test("every view meets WCAG AA, in light and in dark colours", async ({ page }) => {
  const check = async (): Promise<void> => {
    await settled(page);
    // Only the colours differ in the dark, so only the rules about them are run again.
    for (const [colorScheme, axe] of [
      ["light", new AxeBuilder({ page }).withTags(["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"])],
      ["dark", new AxeBuilder({ page }).withRules(["color-contrast", "link-in-text-block"])],
    ] as const) {
      await page.emulateMedia({ colorScheme });
      // The page has no frames, for whose sake axe would open another tab each time.
      const { violations } = await axe.setLegacyMode().analyze();
      const faults = violations.flatMap(({ id, nodes }) => nodes.slice(0, 3).map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`));
      expect.soft(faults, `${colorScheme} ${page.url()}`).toEqual([]);
    }
  };
  for (const [view, fields] of [
    ["board", { move: "L a1-a2", later: "R b1-c1", tree: "1" }],
    ["board", { game: "hackenbush" }],
    ["board", { game: "kayles", mode: "play" }],
    ["rules", {}],
    ["gallery", {}],
    ["gallery", { paper: "holden" }],
    ["calculator", { run: ["x := 1/2", "show {x|0}", "table([[x, 2]])", "1 + oops"] }],
  ] as [string, Record<string, string | string[]>][]) {
    await open(page, view, fields);
    await check();
  }
  await page.getByRole("textbox", { name: "Expression" }).first().fill("x := )");
  await expect(page.getByText("Waits for a cell above")).toHaveCount(2);
  await check();
  await page.goto("/manual/docs/explorer.html");
  await check();
});

test("under 1.5 MB by Brotli gives a first answer in normal play, and the rest comes when it is needed", async ({ page, context }) => {
  const paths = new Set<string>();
  context.on("request", (request) => paths.add(new URL(request.url()).pathname.replace(/^\/$/, "/index.html")));
  await open(page, "board");
  for (const game of GAMES.keys()) {
    await page.getByLabel("Game").selectOption(game);
    await expect(page).toHaveURL(new RegExp(`game=${game}\\b`));
    await settled(page);
  }
  await open(page, "rules");
  await settled(page);
  await open(page, "calculator", { run: ["{1|0} + ^*", "f(n) := temperature(domineering(2,n)); [f(n) for n in 1..5]", "show nim([1,2])"] });
  await settled(page);
  // The typesetter is fetched after an answer.
  const files = [...paths].filter((path) => !path.includes("temml")).map((path) => readFileSync(new URL(`../dist${path}`, import.meta.url)));
  expect([...paths].join()).not.toContain("second");
  expect(files.reduce((total, file) => total + brotliCompressSync(file).length, 0)).toBeLessThan(1_500_000);

  await context.route("**/second*.wasm", (route) => route.fulfill({ status: 503 }));
  const cell = await run(page, "sqrt(omega) + 1");
  await expect(cell.getByRole("alert")).toContainText("could not be loaded");
  await context.unrouteAll();
  await button(cell, "Try again").click();
  await expect(cell.locator(".result code")).toHaveText("omega^(1/2)+1");
});
