// Ties each control to the edit that it makes.
import { Board } from "./board.js";
import { all, byId, dropDraft } from "./fields.js";
import {
  EXAMPLES,
  healthIn,
  isWall,
  levelOf,
  MAX_SIDE,
  numberIn,
  resized,
  WALL,
  withCell,
} from "./level.js";
import { ledTo, movesIn, plainMoves, within } from "./moves.js";
import { cellsIn } from "./paste.js";
import { Playground } from "./playground.js";

/** @import { Level } from "./level.js" */

const page = new Playground(
  new Board(byId("board"), {
    type: (place, text) => page.edit((level) => withCell(level, place, text), String(place)),
    paste: pasteGrid,
    choose(place) {
      page.chosen = place;
      page.draw();
    },
    press(place) {
      page.history.endGesture();
      if (page.view === "own") setMoves(ledTo(plainMoves(page.level.moves), place));
    },
  }),
);

/** @type {(text: string) => boolean} */
function pasteGrid(text) {
  return page.replace(() => levelOf(cellsIn(text)));
}

/** @type {(text: string, gesture?: unknown) => boolean} */
function setMoves(text, gesture) {
  return page.edit(
    (level) => ({ ...level, moves: movesIn(text, level.cells.length, level.cells[0].length) }),
    gesture,
  );
}

/** @type {(name: "cap" | "start", text: string) => (level: Level) => Level} */
const withHealth = (name, text) => (level) => ({
  ...level,
  [name]: String(healthIn(text, name === "cap" ? "The cap" : "The start health") ?? ""),
});

/** @type {(level: Level) => Level} */
function withTypedSize(level) {
  const [rows, cols] = ["rows", "cols"].map((id) => numberIn(byId(id).value));
  return { ...resized(level, rows, cols), moves: within(plainMoves(level.moves), rows, cols) };
}

/**
 * A field is applied on Enter, on leaving it, or by its arrows. It then shows what the level has.
 * @type {(id: string, apply: (text: string) => void) => void}
 */
function onCommit(id, apply) {
  const field = byId(id);
  field.onchange = () => {
    apply(field.value);
    dropDraft(field);
  };
}

for (const id of ["rows", "cols"]) {
  byId(id).max = String(MAX_SIDE);
  onCommit(id, () => page.replace(withTypedSize));
}
onCommit("cap", (text) => page.edit(withHealth("cap", text)));
onCommit("start", (text) => page.edit(withHealth("start", text)));

const [slider, moves, paste] = ["slider", "moves", "paste"].map(byId);
slider.oninput = () => page.edit(withHealth("start", slider.value), slider);
slider.onchange = () => page.history.endGesture();

moves.oninput = () => setMoves(moves.value, moves);
moves.onblur = () => dropDraft(moves);
for (const button of all("[data-move]"))
  button.onclick = () => setMoves(page.level.moves + button.dataset.move);
byId("clear").onclick = () => setMoves("");

byId("wall").onclick = () =>
  page.edit((level) => {
    const [row, col] = page.chosen;
    return withCell(level, page.chosen, isWall(level.cells[row][col]) ? "0" : WALL);
  });

// Text that has been used is taken out of the box, so that it cannot be applied a second time.
function usePasteBox() {
  if (pasteGrid(paste.value)) paste.value = "";
}
byId("use-paste").onclick = usePasteBox;
paste.onpaste = (event) => {
  event.preventDefault();
  paste.value = event.clipboardData?.getData("text/plain") ?? "";
  usePasteBox();
};

for (const choice of all("[name=view]"))
  choice.onchange = () => page.change(() => (page.view = choice.value));
for (const button of all("[data-example]")) {
  const { level, view } = EXAMPLES[String(button.dataset.example)];
  button.onclick = () => page.replace(() => level, view);
}

/** @type {(step: number) => boolean} */
const travel = (step) => page.change(() => page.history.move(step));
byId("undo").onclick = () => travel(-1);
byId("redo").onclick = () => travel(1);
document.onkeydown = (event) => {
  const key = (event.ctrlKey || event.metaKey) && !event.altKey ? event.key.toLowerCase() : "";
  if (!["z", "y"].includes(key) || (event.target === paste && paste.value !== "")) return;
  event.preventDefault();
  if (!dropDraft(event.target)) travel(key === "y" || event.shiftKey ? 1 : -1);
};

document.addEventListener("focusin", () => page.history.endGesture());
window.onhashchange = () => page.readAddress(false);
window.onresize = () => page.draw();
page.readAddress(true);
