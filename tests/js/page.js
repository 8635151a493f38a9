// Opens playground.html from disk, as a person would, and gives short ways to use it.
import assert from "node:assert/strict";
import { after, before } from "node:test";
import { launchBrowser } from "./support.js";

export const PAGE = new URL("../../playground.html", import.meta.url).href;
export const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };

let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser.close());

let state = 174;
export const below = (bound) => (state = (state * 48271) % 2147483647) % bound;

/** An address for rows such as "1 # 3". */
export const addressOf = (rows, rest = "&view=best") =>
  `#grid=${rows.join(";").replaceAll(" ", ",").replaceAll("#", "%23")}${rest}`;

export const randomRows = (rows, cols, cell) =>
  Array.from({ length: rows }, () => Array.from({ length: cols }, cell).join(" "));

/** The test fails if the page throws, opens a dialog, or asks for any other file. */
export async function open(t, address = "", options = { viewport: { width: 1280, height: 800 } }) {
  const page = await browser.newPage(options);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  page.on("dialog", (dialog) => (faults.push(dialog.message()), dialog.dismiss()));
  page.on("request", (request) => request.url().startsWith(PAGE) || faults.push(request.url()));
  t.after(async () => (await page.close(), assert.deepEqual(faults, [])));
  await page.goto(PAGE + address);
  const text = (id) => page.locator(`#${id}`).innerText();
  const valuesOf = (lines) =>
    lines.map((line) => [...line.querySelectorAll("input")].map((input) => input.value).join(" "));
  return {
    page,
    text,
    cell: (row, col) => page.getByLabel(new RegExp(`^row ${row}, column ${col}(;|$)`)),
    button: (name) => page.getByRole("button", { name }),
    press: (name) => page.getByRole("button", { name }).click(),
    view: (name) => page.getByRole("radio", { name }).check(),
    says: async (id, pattern) => assert.match(await text(id), pattern),
    /** The signs or the notes of the cells, row after row. */
    drawn: async (part) => (await page.locator(`.cell .${part}`).allTextContents()).join("|"),
    rows: () => page.locator("#board > div + div").evaluateAll(valuesOf),
    chart: () => page.getByRole("img").getAttribute("aria-label"),
    async enter(id, typed) {
      await page.locator(`#${id}`).fill("");
      await page.keyboard.type(`${typed}\n`);
    },
    async go(next) {
      await page.evaluate(
        (hash) =>
          new Promise((done) => {
            globalThis.addEventListener("hashchange", () => done(), { once: true });
            globalThis.location.hash = hash;
          }),
        next,
      );
    },
    /** Pastes through the real clipboard. */
    async paste(field, copied) {
      await field.focus();
      await page.evaluate((copied) => {
        const copy = (event) => (
          event.clipboardData.setData("text/plain", copied),
          event.preventDefault()
        );
        globalThis.document.addEventListener("copy", copy, { once: true });
        globalThis.document.execCommand("copy");
      }, copied);
      await page.keyboard.press("Control+v");
    },
  };
}
