import { button, downloaded, expect, open, run, settled, test } from "./page";

test.beforeEach(({ page }) => open(page, "calculator"));

test("cells share their definitions", async ({ page }) => {
  await run(page, "g := domineering(2,3)");
  await expect((await run(page, "value(g) + 1")).locator(".result code")).toHaveText("{3|1/2}");
});

test("functions and defined names complete", async ({ page }) => {
  await run(page, "my_game := *");
  await settled(page);
  for (const [typed, whole] of [["thermog", "thermograph"], ["my_g", "my_game"]] as const) {
    const field = page.getByRole("textbox", { name: "Expression" }).last();
    await field.clear();
    await field.pressSequentially(typed);
    await expect(page.getByRole("option", { selected: true }).first()).toContainText(whole);
    await page.keyboard.press("Tab");
    await expect(field).toHaveText(whole);
  }
});

test("help is searched, asked for, and tried", async ({ page }) => {
  await page.getByRole("searchbox").fill("nim_mul");
  await page.locator("details[open] .example").first().click();
  await expect(page.locator(".result code")).toHaveText(/\w/);
  await expect((await run(page, "help cool")).locator(".printed")).toContainText("cool(");
});

test("every example beside the cells runs", async ({ page }) => {
  const examples = await page.locator(".entries > p > .example").all();
  for (const example of examples) await example.click();
  await expect(page.locator(".outputs[aria-busy=false]:not(:empty)")).toHaveCount(examples.length);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("an error is marked at its place, also after text that is not ASCII", async ({ page }) => {
  const cell = await run(page, 'print("𝔾 ↑"); 1 + nonsense');
  await expect(cell.getByRole("alert")).toContainText("nonsense");
  await expect(cell.locator(".cm-lintRange-error")).toHaveText("nonsense");
});

test("each kind of picture is drawn, and exports as SVG and TikZ", async ({ page }) => {
  for (const [source, title, label] of [
    ["domineering(2,3)", "board", "domineering(2,3)"],
    ["thermograph({4|{2|-3}})", "thermograph", "mean"],
    ["tree {3/4|*}", "tree", "3/4"],
    ["number_tree(3)", "number tree", "3/2"],
    ['plot octal("0.07"), 100', "nim sequence", "heap"],
  ] as const) {
    const cell = await run(page, source);
    await expect(cell.getByRole("img", { name: title })).toContainText(label);
    const [svg, tikz] = [await downloaded(page, button(cell, `Export the ${title} as SVG`)), await downloaded(page, button(cell, `Export the ${title} as TikZ`))];
    expect(svg).toMatch(/^<svg[^>]*xmlns=/);
    expect(tikz).toMatch(/^\\begin\{tikzpicture\}/);
    expect(svg).toContain(label);
    expect(tikz).toContain(label.replace(/(\d+)\/(\d+)/, "\\frac{$1}{$2}"));
  }
});

test("a file is added and read, and one that is written can be downloaded", async ({ page }) => {
  await page.locator('[data-for="Add file"]').setInputFiles({ name: "g.csv", mimeType: "text/csv", buffer: Buffer.from("from,to\na,b\n") });
  await expect(button(page, "Remove the file g.csv")).toBeVisible();
  await expect((await run(page, 'kernel(read_graph("g.csv"))')).locator(".result code")).toHaveText('["b"]');
  const cell = await run(page, 'save({2|*}, "g.json"); load("g.json")');
  await expect(cell.locator(".result code").last()).toHaveText("{2|*}");
  expect(JSON.parse(await downloaded(page, button(cell, "Download g.json"))).format).toBe("onag-values");
});

test("a file is UTF-8 or UTF-16, and other bytes are refused at their line", async ({ page }) => {
  const add = (name: string, buffer: Buffer) => page.locator('[data-for="Add file"]').setInputFiles({ name, mimeType: "text/csv", buffer });
  await add("old.csv", Buffer.from("a,b\r\nb,é\r\n", "latin1"));
  await expect(page.getByRole("alert")).toHaveText("Can't read old.csv: line 2 is not valid text; save it as UTF-8");
  await expect(button(page, "Remove the file old.csv")).toHaveCount(0);
  for (const encoding of ["utf8", "utf16le"] as const) {
    await add(`${encoding}.csv`, Buffer.from("\ufeffé,è\r\n", encoding));
    await expect(button(page, `Remove the file ${encoding}.csv`)).toBeVisible();
    await expect((await run(page, `vertices(read_graph("${encoding}.csv"))`)).locator(".result code")).toHaveText('["é", "è"]');
  }
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a command may be written as a call, and has help", async ({ page }) => {
  await expect((await run(page, "tree(*2)")).locator("figure")).toBeVisible();
  await expect(await run(page, "help show")).toContainText("Describe a game");
  await expect((await run(page, "tree(x) := x + 1; tree(2)")).locator(".result code")).toHaveText("3");
});

test("a cell takes the commands of the shell, with their options", async ({ page }) => {
  for (const [source, answer] of [
    ["solve domineering(2,3) --first R --stats", "Right, when Right starts"],
    ["refute g >= 0 or g <= 0 --over born_by(2)", "refuted"],
    ["sweep domineering(2,n) --for n=2..3 --column temperature", "3,5/4"],
    ["heap 0.77", "Preperiod"],
    ["play domineering(2,3) --move hint --move b1-b2", "Left wins"],
    ["show +-1 --svg a.svg", "Download a.svg"],
    ["show graph(nim(2))", "winning_move"],
    ["sweep [1] --output t.csv", "needs the command"],
    ["heap 0.77 --checkpoint c", "needs the command"],
  ] as const) {
    await expect(await run(page, source)).toContainText(answer);
  }
  const cell = await run(page, 'tree hackenbush("B") // 𝔾 is a stalk\n, nonsense');
  await expect(cell.locator(".cm-lintRange-error")).toHaveText("nonsense");
  await expect(cell.getByRole("alert")).toContainText("line 2, column 3");
});
