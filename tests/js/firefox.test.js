// The main path through the page, in Firefox. Playwright drives only its own build of Firefox, so
// this uses Puppeteer.
import assert from "node:assert/strict";
import test from "node:test";
import { launch } from "puppeteer-core";
import { pathOf } from "./support.js";

test("a level is edited, mended, undone and reloaded", async (t) => {
  const browser = await launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? pathOf("firefox"),
  });
  t.after(() => browser.close());
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  await page.setViewport({ width: 1280, height: 800 });
  await page.goto(new URL("../../playground.html", import.meta.url).href);
  const says = async (id, pattern) =>
    assert.match(await page.$eval(`#${id}`, (part) => part.innerText), pattern);

  await says("answer", /: 7$/);
  for (const place of ["row 2, column 3", "row 3, column 2"]) {
    await page.focus(`[aria-label^="${place}"]`);
    await page.keyboard.type("#");
  }
  await says("verdict", /Open 1 wall.*then 8/s);
  await page.click("#verdict button");
  await says("answer", /: 8$/);
  await page.click("#undo");
  await says("answer", /No route/);

  await page.type("#paste", "[[-10,1],[30,-5]]");
  await page.click("#use-paste");
  await page.click('[value="own"]');
  for (const move of "RD") await page.click(`[data-move="${move}"]`);
  await page.waitForFunction("location.hash.endsWith('&moves=RD&view=own')");
  await page.reload();
  await says("explanation", /Your route needs 15. The best needs 11/);
  await says("chart", /15/);
  assert.deepEqual(faults, []);
});
