// Ties each control to the edit that it makes.
import { Board } from "./board.js";
import { snapSlider } from "./controls.js";
import { all, byId, dropDraft } from "./fields.js";
import { onKey } from "./keys.js";
import {
  EXAMPLES,
  healthIn,
  levelOf,
  MAX_SIDE,
  numberIn,
  resized,
  withCell,
  withWallToggled,
} from "./level.js";
import { ledTo, movesIn, plainMoves, within } from "./moves.js";
import { readingInCell, readingOf, reportOf } from "./paste/index.js";
import { Playground } from "./playground.js";

/**
 * @import { Level } from "./level.js"
 * @import { Reading } from "./paste/index.js"
 */

const page = new Playground(
  new Board(byId("board"), {
    type: (place, text) => page.edit((level) => withCell(level, place, text), String(place)),
    cancel: (place) => page.change(() => page.history.cancel(String(place))),
    paste: (text) => pasteGrid(() => readingInCell(text)),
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

/** @type {(read: () => Reading) => boolean} */
function pasteGrid(read) {
  let news = "";
  const isRead = page.replace(() => {
    const reading = read();
    news = reportOf(reading);
    return levelOf(reading.cells);
  });
  if (isRead) page.messages.tell({ news });
  page.draw();
  return isRead;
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
slider.oninput = () => {
  snapSlider(Number(page.level.start || slider.dataset.least));
  page.edit(withHealth("start", slider.value), slider);
};
slider.onchange = () => page.history.endGesture();

moves.oninput = () => setMoves(moves.value, moves);
moves.onblur = () => dropDraft(moves);
for (const button of all("[data-move]"))
  button.onclick = () => setMoves(page.level.moves + button.dataset.move);
byId("clear").onclick = () => setMoves("");

byId("wall").onclick = () => page.edit((level) => withWallToggled(level, page.chosen));

byId("hide").onclick = () =>
  page.change(() => {
    page.isHidden = !page.isHidden;
    page.filled = Infinity;
    if (page.isHidden) page.view = "own";
  });

for (const id of ["empty", "reveal-by-steps"]) {
  byId(id).onclick = () => {
    page.isHidden = false;
    page.step(-Infinity);
    byId("next").focus();
  };
}
byId("back").onclick = () => page.step(-1);
byId("next").onclick = () => page.step(1);
byId("fill").onclick = () => page.step(Infinity);

// Text that has been used is taken out of the box, so that it cannot be applied a second time.
function usePasteBox() {
  if (pasteGrid(() => readingOf(paste.value))) paste.value = "";
}
byId("use-paste").onclick = () => (paste.value === "" ? paste.focus() : usePasteBox());
paste.onpaste = (event) => {
  event.preventDefault();
  paste.value = event.clipboardData?.getData("text/plain") ?? "";
  usePasteBox();
};

for (const choice of all("[name=view]"))
  choice.onchange = () => page.change(() => (page.view = choice.value));
for (const button of all("[data-example]")) {
  const { level, view } = EXAMPLES[String(button.dataset.example)];
  button.onclick = () =>
    page.isHidden
      ? page.replace(() => ({ ...level, moves: "" }), "own")
      : page.replace(() => level, page.view === "needs" && page.filled < Infinity ? "needs" : view);
}

byId("undo").onclick = () => page.travel(-1);
byId("redo").onclick = () => page.travel(1);
document.onkeydown = (event) => onKey(page, event);
document.addEventListener("focusin", () => page.history.endGesture());
document.addEventListener("scroll", () => page.messages.place(), { capture: true });

// On a phone the level's fields are folded away, so that the grid is on the first screen.
function unfoldIfThereIsRoom() {
  if (!byId("unfold").offsetHeight) byId("change").setAttribute("open", "");
}
window.onresize = () => {
  unfoldIfThereIsRoom();
  page.draw();
};
window.onhashchange = () => page.readAddress(false);
unfoldIfThereIsRoom();
page.readAddress(true);
