// What the page says is true, and following its advice works.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { addressOf, below, open, randomRows } from "./page.js";

const VIEWS = ["Best route", "Needs", "Your route", "Start health"];
const CLASSIC = ["-2 -3 3", "-5 -10 1", "10 30 -5"];

/** The most health left at the exit, or 0, by playing forward. It does not use the library. */
function play(rows, cap, start) {
  const best = [Math.min(start, cap)];
  for (const row of rows) {
    row.split(" ").forEach((cell, col) => {
      const before = Math.max(best[col] ?? 0, best[col - 1] ?? 0);
      best[col] =
        before > 0 && cell !== "#" ? Math.max(Math.min(before + Number(cell), cap), 0) : 0;
    });
  }
  return best.at(-1);
}

test("on random levels, every view has one verdict, and each remedy does what it says", async (t) => {
  const { page, text, go, view, rows: shownRows, chart } = await open(t);
  const kinds = new Set();
  for (let round = 0; round < 90; round++) {
    const rows = randomRows(1 + below(4), 2 + below(4), () => (below(4) ? below(14) - 8 : "#"));
    const [cap, start] = [below(2) ? 2 + below(14) : "", below(3) ? 1 + below(12) : ""];
    await go(addressOf(rows, `&cap=${cap}&start=${start}&view=best`));
    const [isCapped, isStarted] = [cap || Infinity, start || 999];
    const left = play(rows, isCapped, isStarted);
    const verdicts = new Set();
    for (const name of VIEWS) {
      await view(name);
      verdicts.add(`${await text("result")} ${await text("verdict")} ${await text("problem")}`);
    }
    assert.equal(verdicts.size, 1);
    const actions = await page.locator("#verdict button").allInnerTexts();
    assert.equal(actions.length === 0, left > 0, page.url());
    if (left > 0) {
      if (start) assert.match(await text("explanation"), new RegExp(`at most ${left} left`));
      if (start) assert.equal(Number((await chart()).split(", ").at(-1)), left);
      continue;
    }

    const opened = rows.map((row) => row.replaceAll("#", "0"));
    const offers = (pattern) => actions.some((action) => pattern.test(action));
    assert.equal(offers(/^Start with \d+$/), play(rows, isCapped, 999) > 0);
    assert.equal(offers(/^Raise the cap to \d+$/), play(rows, Infinity, isStarted) > 0);
    assert.equal(offers(/^Open \d+ walls?$/), play(opened, isCapped, isStarted) > 0);
    assert.equal(
      /wall/i.test((await text("verdict")).split(".")[0]),
      play(rows, Infinity, 999) === 0,
    );

    for (const [index, action] of actions.entries()) {
      kinds.add(action.replace(/\d+/g, "N").replace("walls", "wall"));
      const [, least] = /then (\d+)/.exec(
        await page.locator("#verdict div p").nth(index).innerText(),
      );
      const cause = await page.locator("#verdict > p").innerText();
      const [, raisedCap] = /cap to (\d+)/.exec(action) ?? [];
      const [, raisedStart] = /start with (\d+)/i.exec(action) ?? [];
      if (raisedCap)
        assert.match(cause, new RegExp(`cap of ${cap} is too low.*?, by ${raisedCap - cap}\\b`));
      if (raisedStart) assert.match(cause, new RegExp(`(needs|by) ${raisedStart - start}\\b`));
      if (/wall/.test(action)) assert.match(cause, /wall/i);
      await page.locator("#verdict button").nth(index).click();
      assert.equal(await page.locator("#panel:focus").count(), 1);
      const [newCap, newStart] = await Promise.all(
        ["#cap", "#start"].map((id) => page.inputValue(id)),
      );
      const after = (cap, start) => play(mended, Number(cap || Infinity), Number(start || 999));
      const mended = await shownRows();
      assert.ok(after(newCap, newStart) > 0, `${action} at ${page.url()}`);
      assert.ok(after(newCap, least) > 0 && (least === "1" || after(newCap, least - 1) === 0));
      if (/cap to/.test(action)) assert.equal(after(newCap - 1, newStart), 0);
      assert.equal(await text("answer"), `Least health: ${least}`);
      assert.equal(await text("verdict"), "");
      await page.keyboard.press("Control+z");
    }
  }
  assert.ok(kinds.size >= 6, [...kinds].join("; "));
});

test("walls to open are marked with their route, and a button opens them", async (t) => {
  const { go, says, drawn, press, rows, chart } = await open(
    t,
    addressOf(["-2 -3 3", "-5 -10 #", "10 # -5"], "&view=start"),
  );
  await says("verdict", /Walls cut the exit off.*Open 1 wall.*least health is then 8/s);
  await go(addressOf(["-1 # -9", "# # #", "-2 # -1"]));
  assert.equal(await drawn("sign"), "↓|||★↓|||→|★→|■");
  assert.equal(await chart(), "5, 4, 4, 2, 2, 1");
  await press("Open 2 walls");
  assert.deepEqual(await rows(), ["-1 # -9", "0 # #", "-2 0 -1"]);
  await says("answer", /: 5$/);
});

test("the cause is named, with how much more he needs", async (t) => {
  const { go, says } = await open(t);
  for (const [address, cause] of [
    [addressOf(["# 1", "1 1"]), /^The first cell is a wall/],
    [addressOf(["1 1", "1 #"]), /^The last cell is a wall/],
    [
      addressOf(CLASSIC, "&cap=5&view=start"),
      /^The cap of 5 is too low, by 2.*Raise the cap to 7/s,
    ],
    [addressOf(["-2 -3 3", "-5 # 1", "10 30 -5"], "&start=2&view=own"), /^He needs 5 more health/],
    [
      "#grid=0,10,-12;-6,-50,0;0,0,0&cap=5&start=3&view=best",
      /^The cap of 5 is too low for a start health of 3, by 8.*Raise the cap to 13/s,
    ],
    [
      addressOf(["-6 #", "# 0"], "&cap=5&start=3&view=best"),
      /^Walls cut the exit off, and the cap of 5 is too low, by 2, and the start health of 3 is too low, by 4/,
    ],
  ]) {
    await go(address);
    await says("verdict", cause);
  }
});

test("the chart follows the route that is drawn and named", async (t) => {
  const { says, drawn, chart, enter } = await open(t, addressOf(CLASSIC, "&start=20&view=start"));
  await says("explanation", /at most 48 left, by the route DDRR/);
  assert.equal(await chart(), "20, 18, 13, 23, 53, 48");
  assert.equal(await drawn("sign"), "↓|○|○|↓|○|○|→|→|■");
  await enter("start", 7);
  await says(
    "explanation",
    /Live cells.*: 5.*Chokepoints.*not counting the first and last cells: 3/s,
  );
  await enter("start", 6);
  await says("explanation", /no further than row 2, column 3/);
});

test("each need is shown, and how the chosen one comes about", async (t) => {
  const { cell, says, drawn, enter } = await open(t, addressOf(CLASSIC, "&view=needs"));
  assert.equal((await drawn("note")).replaceAll("need ", ""), "7|5|2|6|11|5|1|1|6");
  await says("explanation", /max\(1, min\(5, 6\) \+ 2\) = 7/);
  await cell(2, 2).click();
  await enter("cap", 8);
  await says("explanation", /row 2, column 2 has no way on.*is above the cap of 8/s);
});

test("a route of one's own is scored beside the best", async (t) => {
  const { page, press, button, cell, says } = await open(t);
  await press("The tempting 1500");
  await says("explanation", /Your route needs 24. The best needs 5.*A best route is DDRRR/s);
  assert.ok((await button("Right").isDisabled()) && (await button("Down").isDisabled()));
  await press("Clear");
  await cell(3, 1).click();
  await says("explanation", /needs 5 so far.*3 moves to go/s);
  assert.ok((await button("Down").isDisabled()) && (await button("Right").isEnabled()));
  await cell(3, 4).click();
  await says("explanation", /Yours is a best route/);
  await says("tools", /Choose cells to lead him/);
  await page.getByLabel("Moves").fill("DDD");
  await says("problem", /Move 3 would leave the grid/);
});

test("the cell that stops him is marked, also on an unfinished route", async (t) => {
  const { go, says, drawn } = await open(t);
  for (const [rows, rest, why] of [
    [["-2 # 3", "-5 -10 1"], "", /A wall stops him at row 1, column 2/],
    [
      ["-2 -9 3", "-5 -1 1"],
      "&cap=10",
      /Even starting at the cap of 10, he dies at row 1, column 2/,
    ],
    [["-2 -9 #", "-5 -1 1"], "&start=9", /Starting with 9, he dies at row 1, column 2/],
  ]) {
    await go(addressOf(rows, `${rest}&moves=RR&view=own`));
    await says("explanation", why);
    assert.equal((await drawn("sign")).split("|")[1], "✕");
  }
});

test("a route fails for the cause that the command gives", async (t) => {
  const { go, text } = await open(t);
  const cases = JSON.parse(readFileSync(new URL("../route_failures.json", import.meta.url)));
  for (const { grid, moves, start = "", cap = "", why, at } of cases) {
    await go(addressOf([grid], `&cap=${cap}&start=${start}&moves=${moves}&view=own`));
    const [said] = (await text("explanation")).split("\n");
    const cause = /wall/.test(said) ? "wall" : /cap/.test(said) ? "cap" : "start_health";
    assert.equal(cause, why, said);
    assert.ok(said.endsWith(`at row ${at[0] + 1}, column ${at[1] + 1} on your route.`), said);
  }
});

test("each statement says which route and which start health it is about", async (t) => {
  const { page, press, says, chart, drawn } = await open(t);
  await press("The tempting 1500");
  await page.locator("#start").fill("20");
  await page.keyboard.press("Enter");
  await says("outcome", /^Starting with 20, he makes it by the best route/);
  await says("explanation", /^Starting with 20, he dies at row 2, column 2 on your route/);

  await press("Walled in");
  for (const start of [5, 9, 3]) {
    await page.getByRole("slider").fill(String(start));
    assert.ok((await chart()).startsWith(`${start}, ${start - 1},`));
    assert.ok((await drawn("note")).startsWith(`♥ ${start - 1}|`));
    assert.deepEqual(
      new Set((await page.locator("main").innerText()).match(/(?<=start(?:ing|s) with )\d+/gi)),
      new Set([String(start)]),
    );
  }
});
