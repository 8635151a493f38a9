// What a teacher does with the page: hide the answer, fill the table step by step, and print.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import test from "node:test";
import { addressOf, open, randomRows } from "./page.js";

const VIEWS = ["Best route", "Needs", "Your route", "Start health"];
const CLASSIC = ["-2 -3 3", "-5 -10 1", "10 30 -5"];

/** All that a person, a screen reader or a glance at the slider can get. */
const everythingOn = (page) =>
  page.locator("main").evaluate((main) => {
    const fields = [...main.querySelectorAll("input")].filter((field) => field.checkVisibility());
    const spoken = fields.map((field) => `${field.ariaLabel} ${field.value}`);
    return [main.innerText, ...spoken].join(" ");
  });

test("while the answer is hidden, no view, example, undo or reload shows it", async (t) => {
  const { page, press, view, go, drawn } = await open(t);
  async function showsNothing() {
    for (const name of VIEWS) {
      await view(name);
      await page.keyboard.press("PageDown");
      assert.doesNotMatch(
        await everythingOn(page),
        /health: \d|4322|needs? \d|♥|★|surviv|makes it|make it|too low|open \d|raise/i,
      );
      assert.match((await drawn("sign")) + (await drawn("note")), /^\|*$/);
    }
  }
  await press("Hide answer");
  await showsNothing();
  for (const name of ["The tempting 1500", "Walled in", "Undo", "The classic grid"]) {
    await press(name);
    await showsNothing();
  }
  await page.waitForURL(/&answer=hidden&view=start$/);
  await page.reload();
  await showsNothing();
  for (const rest of ["", "&start=5", "&cap=5"]) {
    await go(addressOf(["-4321 #", "0 0"], `${rest}&answer=hidden&view=best`));
    await showsNothing();
  }
});

test("a student draws a route, sees what it needs, and then reveals the answer", async (t) => {
  const { page, cell, press, says, drawn, chart } = await open(
    t,
    addressOf(CLASSIC, "&answer=hidden&view=own"),
  );
  await cell(3, 1).click();
  await cell(3, 3).click();
  await says("explanation", /^Your route needs 8.\s*$/);
  assert.equal(await drawn("sign"), "↓|||↓|||→|→|■");
  assert.equal(await chart(), "8, 6, 1, 11, 41, 36");
  await press("Reveal answer");
  await says("answer", /: 7$/);
  await says("explanation", /The best needs 7.*A best route is RRDD/s);
  await page.waitForURL(/&moves=DDRR&view=own$/);
});

test("the table is filled from the exit, forward and back, with each sum", async (t) => {
  const { page, cell, press, says, drawn, rows } = await open(
    t,
    addressOf(CLASSIC, "&answer=hidden&view=needs"),
  );
  const needs = [7, 5, 2, 6, 11, 5, 1, 1, 6];
  async function has(count) {
    const wanted = needs.map((need, index) => (index >= 9 - count ? `need ${need}` : ""));
    assert.equal(await drawn("note"), wanted.join("|"));
    await says("explanation", count ? new RegExp(`max\\(.*\\) = ${needs[9 - count]}\\b`) : /empty/);
    await says("answer", count < 9 ? /: \?$/ : /: 7$/);
    assert.deepEqual(await rows(), CLASSIC);
  }
  const key = (name) => () => page.keyboard.press(name);
  const inCell = (name) => async () => (await cell(2, 2).focus(), page.keyboard.press(name));
  const forward = [
    key("Space"),
    key("ArrowRight"),
    inCell("Space"),
    () => press("Next"),
    key("PageDown"),
  ];
  const back = [inCell("PageUp"), () => press("Back"), key("ArrowLeft")];

  await press("Reveal step by step");
  await has(0);
  for (let count = 1; count <= 10; count++) {
    await forward[(count - 1) % forward.length]();
    await has(Math.min(count, 9));
  }
  for (let count = 8; count >= -1; count--) {
    await back[(8 - count) % back.length]();
    await has(Math.max(count, 0));
  }
  await press("Fill all");
  await has(9);
  await inCell("Space")();
  await says("explanation", /^The cell at row 2, column 2/);
  await press("Start empty");
  await has(0);
});

/** The sheets of a printed page, as text. This needs Poppler's pdftotext. */
async function printed(page, options) {
  const input = await page.pdf(options);
  return execFileSync("pdftotext", ["-raw", "-", "-"], { input, encoding: "utf8" })
    .split("\f")
    .slice(0, -1);
}

test("every cell is printed, whole and on one sheet, with no controls", async (t) => {
  const { page, go } = await open(t);
  for (const [rows, cols, view, options] of [
    [14, 14, "best", { format: "A4" }],
    [14, 14, "needs", { format: "Letter", landscape: true }],
    [3, 3, "start", { format: "A5" }],
    [50, 2, "best", { format: "A4" }],
    [50, 50, "needs", { format: "A4" }],
  ]) {
    // No other number on the sheet is negative.
    let next = -1000;
    const grid = randomRows(rows, cols, () => next--);
    await go(addressOf(grid, `&start=9&view=${view}`));
    const sheets = await printed(page, options);
    assert.equal(sheets.length, 1);
    assert.deepEqual(sheets[0].match(/-\d{1,4}/g).sort(), grid.join(" ").split(" ").sort());
    assert.match(sheets[0], /start health 9.*Least health: \d/s);
    assert.doesNotMatch(sheets[0], /…|Undo|Hide answer|Paste|Best route|classic|Change/);
  }
  await page.emulateMedia({ media: "print" });
  const borderOf = (cell) => globalThis.getComputedStyle(cell).borderTopColor;
  assert.match(await page.locator(".cell").last().evaluate(borderOf), /^rgb\(/);
});

test("an exercise is printed with its rules and without its answer", async (t) => {
  const { page } = await open(t, addressOf(["-4321 1", "2 #"], "&cap=9000&answer=hidden&view=own"));
  const [sheet] = await printed(page, { format: "A4" });
  assert.match(sheet, /cap 9000.*-4321/s);
  assert.doesNotMatch(sheet, /4322|♥|★|→|wall/);
});
