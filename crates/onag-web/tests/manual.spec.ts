import AxeBuilder from "@axe-core/playwright";

import { readBook } from "../tools/book";
import { expect, test } from "./page";

test("the manual's contents list every page, and no link or anchor is dead", () => {
  expect(readBook().faults).toEqual([]);
});

test("the manual is searched and leafed through, under any base path and on a phone", async ({ page }) => {
  const fetched: string[] = [];
  await page.route("**/*", async (route) => {
    const url = route.request().url();
    fetched.push(url);
    await (url.includes("/some/folder/") ? route.fulfill({ response: await route.fetch({ url: url.replace("/some/folder", "") }) }) : route.abort());
  });
  await page.goto("/some/folder/manual/docs/install.html");
  await page.getByRole("link", { name: "Next" }).click();
  await expect(page.getByRole("navigation", { name: "Contents" }).locator("[aria-current]")).toHaveText("Tutorial");
  expect(fetched.join()).not.toContain("sections.json");

  const [box, results] = [page.getByRole("searchbox"), page.getByRole("list", { name: "Results" }).getByRole("link")];
  for (const [query, first] of [
    ["atomic_weight", "atomic_weight(G)"],
    ["CanonicalForm", "value(G)"],
    ["G.Cool(1)", "cool(G, t)"],
    ["misere quotient", "misere_quotient("],
    ["slurm", "Clusters"],
    ["AtomicWeight", "atomic_weight(G)"],
  ] as const) {
    await box.fill(query);
    await expect(results.first()).toContainText(first);
  }
  const { violations } = await new AxeBuilder({ page }).include("form").withTags(["wcag2a", "wcag2aa", "wcag21aa", "wcag22aa"]).analyze();
  expect(violations).toEqual([]);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { name: "atomic_weight(G)" })).toBeInViewport();

  await page.setViewportSize({ width: 360, height: 700 });
  await page.getByRole("button", { name: "Contents" }).click();
  await page.getByRole("link", { name: "Benchmarks" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Benchmarks");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await box.fill("qqqqqq");
  await expect(page.getByRole("status")).toHaveText("Nothing was found.");
});
