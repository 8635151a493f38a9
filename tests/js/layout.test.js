// What matters on the page is in view, and no control moves while it is in use.
import assert from "node:assert/strict";
import test from "node:test";
import { addressOf, below, open, PHONE, randomRows } from "./page.js";

const VIEWS = ["Best route", "Needs", "Your route", "Start health"];
const leetCode = () => below(1300) - 1000;

/** Whether the element is what is seen at its own centre. */
const isSeen = (locator) =>
  locator.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(element.ownerDocument.elementFromPoint(x + width / 2, y + height / 2));
  });
const overflowOf = (locator) =>
  locator.evaluate((part) => [
    part.scrollWidth - part.clientWidth,
    part.scrollHeight - part.clientHeight,
  ]);

test("a 12x12 level fits a 1280x800 window whole, in every view", async (t) => {
  const { page, view } = await open(t, addressOf(randomRows(12, 12, leetCode)));
  for (const name of VIEWS) {
    await view(name);
    for (const part of ["html", "#scroller"])
      assert.deepEqual(await overflowOf(page.locator(part)), [0, 0], name);
  }
});

test("the largest grid has numbers, scrolls to the cell in question, and fits a phone", async (t) => {
  const rows = randomRows(50, 50, () => -1 - below(9));
  const { page, view, cell, press, says } = await open(t, addressOf(rows), PHONE);
  await says("explanation", /lowest at row 50, column 50/);
  await page.locator("#scroller").scrollIntoViewIfNeeded();
  assert.ok(await isSeen(cell(50, 50)));
  for (const number of await page.locator("#board b", { hasText: /^50$/ }).all())
    assert.ok(await isSeen(number));
  for (const name of VIEWS) {
    await view(name);
    assert.equal((await overflowOf(page.locator("html")))[0], 0);
  }
  await view("Your route");
  await page.getByLabel("Moves").fill("RD".repeat(20));
  await press("Down");
  await page.locator("#scroller").scrollIntoViewIfNeeded();
  assert.ok((await isSeen(cell(22, 21))) && (await isSeen(page.locator("#answer"))));
});

test("two clicks on the Rows arrow add two rows", async (t) => {
  const { page, rows } = await open(t, addressOf(["1 2"]));
  const { x, y, width, height } = await page.locator("#rows").boundingBox();
  for (let i = 0; i < 2; i++) await page.mouse.click(x + width - 18, y + height / 2 - 5);
  assert.deepEqual(await rows(), ["1 2", "0 0", "0 0"]);
});

for (const [device, options] of [
  ["a desktop", undefined],
  ["a phone", PHONE],
]) {
  test(`on ${device}, no control moves when the level changes`, async (t) => {
    const { page, enter, cell } = await open(t, addressOf(["-5 #", "# 4"], "&view=start"), options);
    if (options === PHONE) await page.getByText("Change the level").click();
    const places = () =>
      page
        .locator(":is(header, #level, #views, #tools) :is(button, input):visible")
        .evaluateAll((controls) =>
          controls.map((control) =>
            [control.offsetLeft, control.offsetTop, control.offsetWidth].join(),
          ),
        );
    const before = await places();
    for (const edit of [
      () => enter("rows", 30),
      () => enter("cols", 30),
      () => enter("start", 1),
      () => enter("cap", 0),
      () => cell(1, 2).fill("123456789"),
    ]) {
      await edit();
      assert.deepEqual(await places(), before);
    }
  });
}

test("the slider keeps its scale under a finger, and the answer stays in view", async (t) => {
  const { page } = await open(t, addressOf(["-2 -3", "-5 1"], "&start=100&view=start"), PHONE);
  const slider = page.getByRole("slider");
  await slider.evaluate((element) => element.scrollIntoView({ block: "center" }));
  const { x, y, width, height } = await slider.boundingBox();
  const touch = await page.context().newCDPSession(page);
  const send = (type, ...parts) =>
    touch.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: parts.map((part) => ({ x: x + part * width, y: y + height / 2 })),
    });
  await send("touchStart", 0.98);
  for (const part of [0.9, 0.8, 0.7, 0.6, 0.5]) await send("touchMove", part);
  await send("touchEnd");
  await page.waitForURL(/start=(49|50|51)&/);
  assert.equal((await slider.boundingBox()).y, y);
  assert.ok(await isSeen(page.locator("#answer")));
  await page.getByRole("button", { name: "Undo" }).click();
  assert.equal(await page.inputValue("#start"), "100");
});

test("chart labels neither overlap nor leave the chart", async (t) => {
  const { page, go } = await open(t, "", PHONE);
  for (let round = 0; round < 40; round++) {
    const [side, scale] = [2 + below(6), [1, 1, 1e3, 1e10][below(4)]];
    const rows = randomRows(side, side, () => (below(20) - 12) * scale);
    await go(addressOf(rows, `&moves=${"RD".repeat(side - 1)}&view=${["own", "best"][below(2)]}`));
    const [frame, ...labels] = await page
      .locator("#chart :is(svg, text)")
      .evaluateAll((parts) => parts.map((part) => part.getBoundingClientRect().toJSON()));
    assert.ok(labels.length > 4);
    for (const [index, a] of labels.entries()) {
      assert.ok(
        a.left >= frame.left &&
          a.right <= frame.right &&
          a.top >= frame.top &&
          a.bottom <= frame.bottom,
      );
      assert.ok(
        labels
          .slice(0, index)
          .every(
            (b) => a.right <= b.left || b.right <= a.left || a.bottom <= b.top || b.bottom <= a.top,
          ),
      );
    }
  }
});

test("on a projector the grid and its text grow to fill the window", async (t) => {
  const viewport = { width: 1920, height: 1080 };
  const { page, go } = await open(t, "", { viewport });
  for (const [side, leastPixels] of [
    [3, 40],
    [8, 20],
    [14, 12],
  ]) {
    await go(
      addressOf(
        randomRows(side, side, () => below(20) - 12),
        "&view=needs",
      ),
    );
    assert.ok((await page.locator("#board").boundingBox()).height > 0.65 * viewport.height);
    assert.deepEqual(await overflowOf(page.locator("#scroller")), [0, 0]);
    const sizeOf = (note) => parseFloat(globalThis.getComputedStyle(note).fontSize);
    assert.ok((await page.locator(".note").first().evaluate(sizeOf)) >= leastPixels);
  }
});

test("no number is cut, whether or not its cell has the focus", async (t) => {
  for (const options of [undefined, PHONE]) {
    const { page, cell, view } = await open(t, "", options);
    const cut = () =>
      page
        .locator(".cell :is(input, .note)")
        .evaluateAll((parts) => parts.filter((part) => part.scrollWidth > part.clientWidth).length);
    for (const typed of ["-1000000", "888888888888888"]) {
      await cell(1, 1).focus();
      await page.keyboard.type(`${typed}\n`);
      assert.equal(await cut(), 0);
      for (const name of VIEWS) {
        await view(name);
        assert.equal(await cut(), 0, name);
      }
    }
  }
});

test("on a small phone the grid is on the first screen, in every view", async (t) => {
  const { view, cell } = await open(t, "", { ...PHONE, viewport: { width: 375, height: 667 } });
  for (const name of VIEWS) {
    await view(name);
    assert.ok((await isSeen(cell(1, 1))) && (await isSeen(cell(3, 3))), name);
  }
});

test("on a phone a message is clear of its cell, and stops floating", async (t) => {
  const { page, cell, paste, says } = await open(t, addressOf(randomRows(8, 3, leetCode)), PHONE);
  await page.clock.install();
  for (const block of ["end", "center", "start"]) {
    await cell(7, 2).fill(block);
    await cell(7, 2).evaluate((input, block) => input.scrollIntoView({ block }), block);
    await page.keyboard.type("x");
    const [a, b] = [await cell(7, 2).boundingBox(), await page.locator("#problem").boundingBox()];
    assert.ok(a.y + a.height <= b.y || b.y + b.height <= a.y, block);
  }
  await page.clock.runFor(11_000);
  const [message, grid] = await Promise.all(
    ["#problem", "#scroller"].map((id) => page.locator(id).boundingBox()),
  );
  assert.ok(message.y > grid.y + grid.height);
  await cell(7, 2).fill("1");
  await paste(cell(7, 2), "2,5");
  await says("problem", /one number/);
  await page.clock.runFor(11_000);
  await says("problem", /^$/);
});
