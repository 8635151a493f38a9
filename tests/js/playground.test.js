// The page, used in Chromium as a person would use it.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import test, { after, before } from "node:test";
import { launchBrowser, ROOT } from "./support.js";

let browser, server, url;
before(async () => {
  server = spawn(process.execPath, ["examples/playground/serve.mjs", "0"], { cwd: ROOT });
  [url] = /http:\S+/.exec(await once(server.stdout, "data"));
  browser = await launchBrowser();
});
after(() => (server.kill(), browser.close()));

/** Opens the page. The test fails if the page throws, or opens a dialog. */
async function open(t, address = "", options = {}) {
  const page = await browser.newPage(options);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  page.on("dialog", (dialog) => (faults.push(dialog.message()), dialog.dismiss()));
  t.after(async () => (await page.close(), assert.deepEqual(faults, [])));
  await page.goto(url + address);
  return {
    page,
    cell: (row, col) => page.getByLabel(new RegExp(`^row ${row}, column ${col}(;|$)`)),
    press: (name) => page.getByRole("button", { name }).click(),
    view: (name) => page.getByRole("radio", { name }).check(),
    says: async (id, pattern) => assert.match(await page.locator(`#${id}`).innerText(), pattern),
    /** The signs or the notes of the cells, row after row. */
    drawn: async (part) => (await page.locator(`.cell .${part}`).allTextContents()).join("|"),
  };
}

test("the answer, the route and the health follow each edit", async (t) => {
  const { page, cell, press, says, drawn } = await open(t);
  await says("answer", /^Least health: 7$/);
  assert.equal(await drawn("sign"), "→|→|↓|||↓|||■");
  assert.equal(await drawn("note"), "♥ 5|♥ 2|♥ 5|||♥ 6|||♥ 1");
  assert.equal(await page.getByRole("img").getAttribute("aria-label"), "7, 5, 2, 5, 6, 1");

  await cell(2, 1).fill("−1");
  await says("answer", /: 4$/);
  assert.equal(await drawn("sign"), "↓|||↓|||→|→|■");
  await press("Wall on or off");
  await says("answer", /: 7$/);
  await cell(1, 2).fill("#");
  await says("answer", /No route/);
  await says("explanation", /Walls cut the exit off/);
  await cell(2, 1).click();
  await press("Wall on or off");
  await says("answer", /: 4$/);
  await page.getByLabel("Cap on health").fill("5");
  await says("explanation", /cap of 5 is too low. The least that would do is 6/);
});

test("resizing keeps what was typed, and stops at the limit", async (t) => {
  const { page, cell, says } = await open(t);
  const [rows, cols] = ["Rows", "Columns"].map((name) => page.getByLabel(name, { exact: true }));
  await rows.fill("1");
  await says("answer", /: 6$/);
  await rows.fill("4");
  assert.deepEqual([await cell(3, 2).inputValue(), await cell(4, 3).inputValue()], ["30", "0"]);
  await cols.fill("51");
  await says("problem", /from 1 to 50/);
  assert.deepEqual([await page.locator(".cell").count(), await cols.inputValue()], [12, "51"]);
});

test("a pasted example is read, and a bad one is kept", async (t) => {
  const { page, says } = await open(t);
  const box = page.getByLabel("paste a grid");
  await box.fill("Input: dungeon = [[-10,1],\n [30,-5]]\nOutput: 11");
  await says("answer", /: 11$/);
  for (const [text, message] of [
    ["[[1,2],[3]]", /Row 2 is not as long/],
    ["[[1]] [[2]]", /one grid/],
    ["[[1],2]", /one grid/],
    [`[[${Array(51).fill(0)}]]`, /limit is 50 × 50/],
    ["[".repeat(100_001), /too long/],
  ]) {
    await box.fill(text);
    await says("paste-problem", message);
    await says("answer", /: 11$/);
    assert.equal(await box.inputValue(), text);
  }
  await page.goBack();
  await page.getByText("Least health: 7").waitFor();
});

test("each need is shown, and how the chosen one comes about", async (t) => {
  const { page, cell, view, says, drawn } = await open(t);
  await view("Needs");
  assert.equal((await drawn("note")).replaceAll("need ", ""), "7|5|2|6|11|5|1|1|6");
  await cell(1, 2).click();
  await says(
    "explanation",
    /right needs 2. The cell below needs 11.*max\(1, min\(2, 11\) \+ 3\) = 5/s,
  );
  await cell(3, 3).click();
  await says("explanation", /last cell.*max\(1, 1 \+ 5\) = 6/s);
  await page.getByLabel("Cap on health").fill("10");
  await cell(2, 2).click();
  await says("explanation", /has no way on.*max\(1, min\(5, 1\) \+ 10\) is above the cap of 10/s);
});

test("a route of one's own is scored beside the best", async (t) => {
  const { page, cell, press, view, says } = await open(t);
  await view("Your route");
  await press("Down");
  await says("explanation", /3 moves to go/);
  await cell(2, 2).click();
  await cell(3, 3).click();
  await says("explanation", /Your route needs 22. The best needs 7/);
  await cell(1, 3).click();
  await cell(3, 3).click();
  await says("explanation", /Yours is a best route/);
  await press("Right");
  await says("problem", /Move 5 leaves the grid/);
  await press("Undo");
  await says("explanation", /needs 7/);
  await page.getByLabel("Moves").fill("LUDD");
  await says("problem", /not “L”/);
  await press("The tempting 1500");
  await says("explanation", /Your route needs 24. The best needs 5/);
});

test("a start health shows the live cells, or where he dies and what to open", async (t) => {
  const { page, cell, press, view, says, drawn } = await open(t);
  await view("Start health");
  assert.equal(await drawn("sign"), "○|◆|◆|||◆|||○");
  const slider = page.getByRole("slider");
  await slider.press("ArrowRight");
  assert.equal(await drawn("sign"), "○|○|○|○||○|○|○|○");
  await slider.fill("6");
  await says("explanation", /does not make it.*no further than row 2, column 3/s);
  await page.getByLabel("Cap on health").fill("5");
  await says("problem", /cannot start with 6/);
  await press("Walled in");
  await says("explanation", /Opening the wall at .*row 2, column 3/);
  await cell(2, 3).fill("0");
  await says("explanation", /he makes it/);
});

test("the address holds the level, bad text too, and text stays text", async (t) => {
  const markup = '<img src=x onerror="alert(1)">,;&%';
  const first = await open(t);
  await first.page.getByLabel("Cap on health").fill("9");
  await first.cell(1, 3).fill("#");
  await first.view("Needs");
  await first.cell(2, 2).fill(markup);
  await first.says("problem", /row 2, column 2 has “<img src=x/);
  await first.page.waitForURL(/onerror/);

  const { page, cell, says } = await open(t, new URL(first.page.url()).hash);
  assert.equal(await cell(2, 2).inputValue(), markup);
  assert.equal(await page.locator("img").count(), 0);
  await says("answer", /No answer/);
  for (const text of ["1.5", "", "9007199254740993"]) {
    await cell(2, 2).fill(text);
    await says("problem", /whole number/);
  }
  await cell(2, 2).fill("-10");
  await says("answer", /: 8$/);
  await says("explanation", /above the cap of 9/);
});

test("a bad address gets a message, and stays as it is", async (t) => {
  for (const [address, message] of [
    ["#grid=1,2;3", /Row 2 is not as long/],
    ["#grid=1,%2", /damaged/],
    ["#grid=1&view=constructor", /no view/],
    ["#grid=1&cap=0", /cap must be/],
    ["#grid=1&limit=3", /not one of/],
    ["#grid=-9007199254740991,-9", /beyond 2\^53/],
    [`#grid=${"1;".repeat(20_000)}1`, /limit is 50/],
    ["#level", /does not begin/],
  ]) {
    const { page, says } = await open(t, address);
    await says("problem", message);
    assert.equal(page.url(), url + address);
  }
});

test("it works from the keyboard alone", async (t) => {
  const { page, says } = await open(t);
  const keys = async (names) => {
    for (const name of names.split(" ")) await page.keyboard.press(name);
  };
  await keys("Tab Tab ArrowDown - 1");
  await says("answer", /: 4$/);
  await keys("Tab Enter");
  await says("answer", /: 7$/);
  await keys("Shift+Tab Shift+Tab ArrowRight ArrowRight Tab ArrowRight ArrowUp Enter");
  await keys("ArrowDown ArrowDown Enter ArrowRight Space");
  await says("explanation", /Your route needs 16/);
});

test("the largest grid is solved, and fits a phone in every view", async (t) => {
  const phone = { viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true };
  const { page, cell, view, says } = await open(t, "", phone);
  await page.getByLabel("paste a grid").fill(JSON.stringify(Array(50).fill(Array(50).fill(-1))));
  await page.locator(".cell input").first().tap();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type("-901");
  assert.equal(await cell(1, 1).inputValue(), "-901");
  for (const name of ["Needs", "Your route", "Start health", "Best route"]) {
    await view(name);
    await says("answer", /: 1000$/);
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 320);
  }
});

test("the server gives out the page and the package, and nothing else", async () => {
  const statusOf = async (path) => (await fetch(new URL(path, url))).status;
  const paths = [
    "/",
    "/bindings/js/index.js",
    "/Cargo.toml",
    "/.git/config",
    "..%2f..%2fREADME.md",
  ];
  assert.deepEqual(await Promise.all(paths.map(statusOf)), [200, 200, 404, 404, 404]);
});
