// No edit on the page is lost, and nothing bad replaces the level.
import assert from "node:assert/strict";
import test from "node:test";
import { addressOf, below, open, PAGE, randomRows } from "./page.js";

const CLASSIC = ["-2 -3 3", "-5 -10 1", "10 30 -5"];

test("the answer, the route and the health follow each edit", async (t) => {
  const { page, cell, press, says, drawn, chart, rows } = await open(t);
  await says("answer", /^Least health: 7$/);
  assert.equal(await drawn("sign"), "→|→|↓|||↓|||■");
  assert.equal(await drawn("note"), "♥ 5|♥ 2|♥ 5|||♥ 6|||♥ 1");
  assert.equal(await chart(), "7, 5, 2, 5, 6, 1");
  await cell(2, 1).focus();
  await page.keyboard.type("-");
  await says("problem", /^$/);
  await says("answer", /: 7$/);
  await page.keyboard.type("1");
  await says("answer", /: 4$/);
  await press("Wall on or off");
  await says("answer", /: 7$/);
  await press("Wall on or off");
  assert.equal((await rows())[1], "-1 -10 1");
  await cell(1, 1).fill("-");
  await page.keyboard.press("ArrowDown");
  await says("problem", /row 1, column 1 has “-”/);
});

test("every kind of edit is one step to undo and to redo", async (t) => {
  const { page, cell, press, view, enter, paste, rows, button } = await open(t);
  const state = async () => [
    await rows(),
    ...(await Promise.all(["#cap", "#start", "#moves"].map((id) => page.inputValue(id)))),
  ];
  const states = [await state()];
  for (const edit of [
    async () => (await cell(1, 2).focus(), page.keyboard.type("-123")),
    () => press("Wall on or off"),
    () => enter("rows", 2),
    () => enter("cols", 12),
    () => enter("cap", 60),
    () => enter("start", 2),
    async () => (await view("Your route"), press("Down")),
    () => press("Clear"),
    async () => (await view("Start health"), page.getByRole("slider").click()),
    () => paste(page.locator("#paste"), "1 #\n# 4"),
    () => press("Open 1 wall"),
    () => press("Walled in"),
  ]) {
    await edit();
    assert.notDeepEqual(await state(), states.at(-1));
    states.push(await state());
  }
  const undos = [() => press("Undo"), () => page.keyboard.press("Control+z")];
  const redos = [
    () => press("Redo"),
    ...["Control+y", "Control+Shift+z"].map((keys) => () => page.keyboard.press(keys)),
  ];
  for (const [ways, wanted, last] of [
    [undos, states.toReversed().slice(1), "Undo"],
    [redos, states.slice(1), "Redo"],
  ]) {
    for (const [index, next] of wanted.entries()) {
      await ways[index % ways.length]();
      assert.deepEqual(await state(), next);
    }
    assert.ok(await button(last).isDisabled());
  }
});

test("a size applies only if it is valid, and Back returns the cells that it cut", async (t) => {
  const tall = randomRows(10, 2, () => below(9));
  const { page, cell, enter, says, rows } = await open(t, addressOf(tall));
  await enter("rows", 60);
  await says("problem", /kept its size/);
  assert.deepEqual([await rows(), await page.inputValue("#rows")], [tall, "10"]);
  await cell(10, 1).fill("77");
  await enter("rows", 2);
  assert.deepEqual(await rows(), tall.slice(0, 2));
  await page.goBack();
  assert.equal(await cell(10, 1).inputValue(), "77");
  await enter("cap", "1.5");
  await says("problem", /The cap must be a whole number/);
  assert.equal(await page.inputValue("#cap"), "");
});

test("addresses that 1.4.0 wrote open whole, bad text too, and text stays text", async (t) => {
  const written =
    "#grid=%E2%88%922,%23;%3Cimg%20src%3Dx%20onerror%3Dalert(1)%3E,&cap=x%26y&start=0&moves=r%20L&view=own";
  const { page, rows, says, go, cell, view } = await open(t, written);
  assert.deepEqual(await rows(), ["−2 #", "<img src=x onerror=alert(1)> "]);
  assert.deepEqual(
    await Promise.all(["#cap", "#start", "#moves"].map((id) => page.inputValue(id))),
    ["x&y", "0", "r L"],
  );
  await says("problem", /row 2, column 1 has “<img/);
  await view("Needs");
  await page.waitForURL(PAGE + written.replace("=own", "=needs"));

  await go("#grid=-2,-3,3;-5,-10,1;10,30,-5&cap=20&start=9&moves=DD&view=start");
  await says("result", /Least health: 7\s+Starting with 9, he makes it/);
  await cell(1, 1).fill("-4");
  await page.waitForURL(/#grid=-4,-3,3;.*&cap=20&start=9&moves=DD&view=start$/);
  await page.reload();
  await says("answer", /: 9$/);
});

test("an address that is cut anywhere, or damaged, gets a message and stays as it is", async (t) => {
  const { page, go, says, rows } = await open(t);
  const whole = "#grid=1,%23;3,4&cap=25&view=start";
  const cuts = Array.from({ length: whole.length - 2 }, (_, index) => whole.slice(0, index + 2));
  const damaged = ["#grid=1,2;3&view=best", "#grid=%E0&view=best", "#grid=1&wall=2&view=best"];
  for (const address of [...cuts, ...damaged, addressOf(Array(51).fill("1"))]) {
    await go(address);
    await says("problem", /The address was not read/);
    assert.deepEqual([await rows(), page.url()], [CLASSIC, PAGE + address]);
  }
});

test("it works from the keyboard alone", async (t) => {
  const { page, says } = await open(t);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await page.getByRole("radio", { name: "Best route" }).focus();
  await press("Tab", "Tab", "ArrowDown", "-", "1");
  await says("answer", /: 4$/);
  await page.getByRole("radio", { name: "Best route" }).focus();
  await press(
    "ArrowRight",
    "ArrowRight",
    "Tab",
    "Tab",
    "Tab",
    "Tab",
    "Tab",
    "ArrowDown",
    "Enter",
    "ArrowRight",
    "ArrowRight",
    "Space",
  );
  await says("explanation", /Yours is a best route/);
});

test("Enter moves on, Escape cancels, and what undo restores is selected", async (t) => {
  const { page, cell, rows, says, button } = await open(t);
  await cell(1, 2).focus();
  await page.keyboard.type("7\n8\n9");
  assert.deepEqual(await rows(), ["-2 7 8", "9 -10 1", CLASSIC[2]]);
  await page.keyboard.type("9x");
  await page.keyboard.press("Escape");
  assert.equal((await rows())[1], CLASSIC[1]);
  await says("problem", /^$/);
  assert.ok(await button("Redo").isDisabled());
  await page.keyboard.press("Escape");
  await page.keyboard.type("44");
  await page.keyboard.press("Control+z");
  await page.keyboard.type("6");
  assert.deepEqual(await rows(), ["-2 7 8", "6 -10 1", CLASSIC[2]]);
  await page.locator("#cap").fill("3");
  await page.keyboard.press("Escape");
  assert.equal(await page.inputValue("#cap"), "");
});

test("undo goes by the letter, or by the key's place where the letters are not Latin", async (t) => {
  const { page, cell, rows } = await open(t);
  await cell(1, 1).fill("5");
  for (const [key, code, first] of [
    [";", "KeyZ", "5"],
    ["я", "KeyZ", "-2"],
    ["н", "KeyY", "5"],
    ["z", "KeyY", "-2"],
  ]) {
    await page.dispatchEvent("body", "keydown", { key, code, ctrlKey: true });
    assert.equal((await rows())[0], `${first} -3 3`);
  }
});

test("the slider reaches the least health by dragging, on any scale", async (t) => {
  const { page, go } = await open(t);
  for (const [rows, rest, least] of [
    [CLASSIC, "&cap=1000000000&start=3", 7],
    [["-123456 5"], "&cap=999999999999&start=1", 123457],
    [["-123456 5"], "&cap=130000&start=1", 123457],
  ]) {
    await go(addressOf(rows, `${rest}&view=start`));
    const { x, y, width, height } = await page.getByRole("slider").boundingBox();
    const seen = new Set();
    await page.mouse.move(x + 8, y + height / 2);
    await page.mouse.down();
    for (let across = 8; across < width && !seen.has(least); across += 4) {
      await page.mouse.move(x + across, y + height / 2);
      seen.add(Number(await page.inputValue("#start")));
    }
    await page.mouse.up();
    assert.ok(seen.has(least), rest);
    await page.keyboard.press("ArrowLeft");
    assert.equal(await page.inputValue("#start"), String(least - 1));
  }
});
