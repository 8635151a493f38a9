// Ties the page's controls to the level, and draws everything again after each change.
import { route } from "libdungeon";
import { addressOf, levelAt } from "./address.js";
import { Board } from "./board.js";
import { drawChart } from "./chart.js";
import { dungeonOf, EXAMPLES, isWall, levelOf, MAX_SIDE, numberIn, WALL } from "./level.js";
import { ledTo, plainMoves } from "./moves.js";
import { cellsIn } from "./paste.js";
import { bestRoute } from "./views/best.js";
import { needs } from "./views/needs.js";
import { ownRoute } from "./views/own.js";
import { startHealth, startOf } from "./views/start.js";

/**
 * @import { Level, Place } from "./level.js"
 * @import { Scene, Shown } from "./views/scene.js"
 */

/** Browsers limit how often a page may change its address. */
const ADDRESS_DELAY_MS = 150;
/** @type {Record<string, (scene: Scene) => Shown>} */
const VIEWS = { best: bestRoute, needs, own: ownRoute, start: startHealth };
const TYPED = /** @type {const} */ (["cap", "start", "moves"]);

/** @type {(selector: string) => HTMLInputElement[]} */
const all = (selector) => Array.from(document.querySelectorAll(selector));
/** @type {(id: string) => HTMLInputElement} */
const byId = (id) => all(`#${id}`)[0];
/** @type {(error: unknown) => string} */
const messageOf = (error) => (error instanceof Error ? error.message : String(error));

let level = EXAMPLES.classic();
/** @type {Place} */
let chosen = [0, 0];
/**
 * What was typed in cells that are now under a wall or outside the grid, by their place.
 * @type {Record<"walled" | "cutOff", Map<string, string>>}
 */
const hidden = { walled: new Map(), cutOff: new Map() };
let addressTimer = 0;

const board = new Board(byId("board"), {
  type: ([row, col], text) => change(() => (level.cells[row][col] = text)),
  choose(place) {
    chosen = place;
    draw();
  },
  press(place) {
    if (level.view === "own") setMoves(ledTo(plainMoves(level.moves), place));
  },
});

/** @type {(problem?: string) => void} */
function draw(problem = "") {
  /** @type {Shown} */
  let shown = { says: [], key: "", lookAt: () => ({}), lines: [] };
  let answer = "No answer yet";
  try {
    const dungeon = dungeonOf(level);
    const scene = { ...dungeon, level, chosen, best: route(dungeon.grid, dungeon.rules) };
    answer = scene.best ? `Least health: ${scene.best.minHealth}` : "No route survives";
    shown = VIEWS[level.view](scene);
    if (level.view === "start") drawSlider(scene);
  } catch (error) {
    problem ||= messageOf(error);
  }
  byId("answer").textContent = answer;
  byId("problem").textContent = problem;
  byId("key").textContent = shown.key;
  byId("explanation").replaceChildren(
    ...shown.says.map((textContent) => Object.assign(document.createElement("p"), { textContent })),
  );
  for (const controls of all("[data-view]")) {
    controls.hidden = !controls.dataset.view?.split(" ").includes(level.view);
  }
  board.draw(level.cells, shown.lookAt, chosen, level.view === "own");
  drawChart(byId("chart"), shown.lines);
}

/** @type {(scene: Scene) => void} */
function drawSlider(scene) {
  const [slider, start] = [byId("slider"), startOf(scene)];
  const usual = scene.rules.maxHealth ?? Math.max(2 * (scene.best?.minHealth ?? 0), 20);
  // While it is being moved, its scale must hold still.
  if (document.activeElement !== slider) slider.max = String(Math.max(usual, start));
  slider.value = byId("start").placeholder = String(start);
}

/** @type {(edit: () => unknown) => void} */
function change(edit) {
  edit();
  draw();
  clearTimeout(addressTimer);
  addressTimer = window.setTimeout(
    () => history.replaceState(null, "", addressOf(level)),
    ADDRESS_DELAY_MS,
  );
}

/** @type {(moves: string) => void} */
const setMoves = (moves) => change(() => (byId("moves").value = level.moves = moves));

/** @type {(next: Level, problem?: string) => void} */
function show(next, problem) {
  clearTimeout(addressTimer);
  [level, chosen] = [next, [0, 0]];
  for (const texts of Object.values(hidden)) texts.clear();
  for (const name of TYPED) byId(name).value = level[name];
  for (const choice of all("[name=view]")) choice.checked = choice.value === level.view;
  byId("rows").value = String(level.cells.length);
  byId("cols").value = String(level.cells[0].length);
  draw(problem);
}

/**
 * Shows another level. The browser's Back button returns to this one.
 * @type {(next: Level) => void}
 */
function replaceLevel(next) {
  history.replaceState(null, "", addressOf(level));
  if (addressOf(next) !== addressOf(level)) history.pushState(null, "", addressOf(next));
  show(next);
}

function readAddress() {
  try {
    show(location.hash ? levelAt(location.hash, Object.keys(VIEWS)) : EXAMPLES.classic());
  } catch (error) {
    // The address stays as it is, to be mended, until the level is changed.
    show(level, `The address was not read, so this is not its level. ${messageOf(error)}`);
  }
}

function resize() {
  const [rows, cols] = ["rows", "cols"].map((id) => numberIn(byId(id).value));
  if (![rows, cols].every((side) => side >= 1 && side <= MAX_SIDE)) {
    return draw(
      `Rows and columns must each be from 1 to ${MAX_SIDE}, so the grid has kept its size.`,
    );
  }
  level.cells.forEach((texts, row) =>
    texts.forEach((text, col) => hidden.cutOff.set(`${row},${col}`, text)),
  );
  chosen = [Math.min(chosen[0], rows - 1), Math.min(chosen[1], cols - 1)];
  /** @type {(row: number) => string[]} */
  const rowAt = (row) =>
    Array.from({ length: cols }, (_, col) => hidden.cutOff.get(`${row},${col}`) ?? "0");
  change(() => (level.cells = Array.from({ length: rows }, (_, row) => rowAt(row))));
}

function toggleWall() {
  const [texts, col] = [level.cells[chosen[0]], chosen[1]];
  if (!isWall(texts[col])) hidden.walled.set(String(chosen), texts[col]);
  change(
    () => (texts[col] = isWall(texts[col]) ? (hidden.walled.get(String(chosen)) ?? "0") : WALL),
  );
}

function paste() {
  const text = byId("paste").value;
  byId("paste-problem").textContent = "";
  try {
    if (text.trim()) replaceLevel({ ...levelOf(cellsIn(text)), cap: level.cap, view: level.view });
  } catch (error) {
    byId("paste-problem").textContent = messageOf(error);
  }
}

for (const name of TYPED) byId(name).oninput = () => change(() => (level[name] = byId(name).value));
for (const choice of all("[name=view]"))
  choice.onchange = () => change(() => (level.view = choice.value));
for (const button of all("[data-move]"))
  button.onclick = () => setMoves(level.moves + button.dataset.move);
for (const button of all("[data-example]")) {
  button.onclick = () => replaceLevel(EXAMPLES[String(button.dataset.example)]());
}
for (const side of all("#rows, #cols")) Object.assign(side, { max: MAX_SIDE, oninput: resize });
byId("slider").oninput = () =>
  change(() => (byId("start").value = level.start = byId("slider").value));
byId("undo").onclick = () => setMoves(level.moves.slice(0, -1));
byId("wall").onclick = toggleWall;
byId("paste").oninput = paste;
byId("limit").textContent = `${MAX_SIDE} × ${MAX_SIDE}`;
window.onhashchange = readAddress;
window.onresize = () => draw(byId("problem").textContent);
readAddress();
