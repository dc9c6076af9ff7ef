// What the tests of the page share.

import { readFile } from "node:fs/promises";

import { test as base, expect, type Locator, type Page } from "@playwright/test";

/** Every test also fails on an uncaught error, a dialog, or a request to another host. */
export const test = base.extend({
  page: async ({ page, context, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", (dialog) => (dialog.type() === "beforeunload" ? dialog.accept() : (faults.push(`dialog: ${dialog.message()}`), dialog.dismiss())));
    page.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
    context.on("request", (request) => new URL(request.url()).origin !== baseURL && faults.push(request.url()));
    await use(page);
    expect(faults).toEqual([]);
  },
});

export { expect };

export async function open(page: Page, view: string, fields: Record<string, string | string[]> = {}): Promise<void> {
  const pairs = Object.entries(fields).flatMap(([name, values]) => [values].flat().map((value) => [name, value]));
  // Within one document, the old view would still be there for a moment.
  await page.goto("about:blank");
  await page.goto(`/#${new URLSearchParams([["v", "1"], ["view", view], ...pairs])}`);
  await expect(page.locator("main > *").first()).toBeVisible();
}

/** Waits until the engine has nothing more to do. */
export async function settled(page: Page): Promise<void> {
  await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
}

export function button(within: Page | Locator, name: string): Locator {
  return within.getByRole("button", { name, exact: true });
}

export function value(page: Page): Locator {
  return page.getByRole("status", { name: "Value" }).locator("code");
}

/** Returns the middle of a square or point of the board. */
export async function centre(page: Page, place: string): Promise<[x: number, y: number]> {
  const target = page.locator(`[data-place=${place}]`);
  await target.scrollIntoViewIfNeeded();
  const { x, y, width, height } = (await target.boundingBox())!;
  return [x + width / 2, y + height / 2];
}

export async function press(page: Page, ...places: string[]): Promise<void> {
  for (const place of places) await page.mouse.click(...(await centre(page, place)));
}

export async function drag(page: Page, from: string, to: string): Promise<void> {
  await page.mouse.move(...(await centre(page, from)));
  await page.mouse.down();
  await page.mouse.move(...(await centre(page, to)), { steps: 6 });
  await page.mouse.up();
}

/** Types into the calculator's last cell, runs it, and returns the cell. */
export async function run(page: Page, source: string): Promise<Locator> {
  const cells = page.locator(".cell");
  const cell = cells.nth((await cells.count()) - 1);
  await cell.getByRole("textbox").fill(source);
  await page.keyboard.press("Enter");
  await expect(cell.locator(".outputs")).toBeAttached();
  return cell;
}

/** Presses a button, and returns the text of the file that it gives. */
export async function downloaded(page: Page, trigger: Locator): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent("download"), trigger.click()]);
  return readFile(await download.path(), "utf8");
}

/** Returns the text of every result in the calculator. */
export function answers(page: Page): Locator {
  return page.locator(".result code");
}

export async function addFile(page: Page, name: string, text: string): Promise<void> {
  const input = page.locator('[data-for="Add file"]');
  await input.setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  await expect(input).toHaveValue("");
}

export async function copiedLink(page: Page): Promise<string> {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await button(page, "Copy link").click();
  await expect(button(page, "Copied")).toBeVisible();
  return page.evaluate(() => navigator.clipboard.readText());
}
