// The main path through the page, in Firefox and in WebKit. Playwright drives only its own builds of
// those, so this uses Puppeteer and plain WebDriver.
import assert from "node:assert/strict";
import test from "node:test";
import { setTimeout } from "node:timers/promises";
import { launch } from "puppeteer-core";
import { pathOf } from "./support.js";
import { openInWebKit } from "./webkit.js";

const PAGE = new URL("../../playground.html", import.meta.url).href;

/** `page` has the few methods of Puppeteer's that `webkit.js` has too. */
async function followMainPath(page) {
  await page.evaluate("void addEventListener('error', (event) => (window.fault = event.message))");
  const text = (id) => page.evaluate(`document.getElementById("${id}").innerText`);
  async function says(id, pattern) {
    while ((await text("answer")) === "Loading…") await setTimeout(50);
    assert.match(await text(id), pattern);
  }

  await says("answer", /: 7$/);
  const width = await page.evaluate("document.getElementById('board').offsetWidth");
  assert.ok(width > 400 && width < 900, `the grid is ${width} pixels wide`);
  for (const place of ["row 2, column 3", "row 3, column 2"]) {
    await page.focus(`[aria-label^="${place}"]`);
    await page.keyboard.type("#");
  }
  await says("verdict", /Open 1 wall.*then 8/s);
  await page.click("#verdict button");
  await says("answer", /: 8$/);
  await page.click("#undo");
  await says("answer", /No route/);

  await page.focus("#paste");
  await page.keyboard.type("[[-10,1],[30,-5]]");
  await page.click("#use-paste");
  await says("news", /Read 2 rows and 2 columns/);
  await page.click('[value="needs"]');
  await page.click("#empty");
  await page.keyboard.type("  ");
  await says("explanation", /row 2, column 1 needs 1/);

  await page.click("#hide");
  for (const move of "RD") await page.click(`[data-move="${move}"]`);
  const isSaved = "location.hash.endsWith('&moves=RD&answer=hidden&view=own')";
  while (!(await page.evaluate(isSaved))) await setTimeout(50);
  assert.equal(await page.evaluate("window.fault ?? ''"), "");
  await page.reload();
  await says("explanation", /^Your route needs 15.\s*$/);
  await page.click("#hide");
  await says("explanation", /Your route needs 15. The best needs 11/);
  await says("chart", /15/);
}

test("in Firefox", { timeout: 120_000 }, async (t) => {
  const executablePath = process.env.FIREFOX ?? pathOf("firefox");
  const browser = await launch({ browser: "firefox", executablePath });
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.setViewport({ width: 1280, height: 800 });
  await page.goto(PAGE);
  await followMainPath(page);
});

test("in WebKit", { timeout: 120_000 }, async (t) => {
  await followMainPath(await openInWebKit(t, PAGE));
});
