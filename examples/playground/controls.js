// Makes each control show the state of the page.
import { all, byId, showText } from "./fields.js";
import { areaOf } from "./level.js";
import { plainMoves, within } from "./moves.js";

/**
 * @import { Playground } from "./playground.js"
 * @import { Scene } from "./views/scene.js"
 */

/** @type {(page: Playground) => void} */
export function drawControls({ level, view, isHidden, filled, history }) {
  const { cells, cap, start, moves } = level;
  const [rows, cols] = [cells.length, cells[0].length];
  for (const [id, text] of Object.entries({ rows, cols, cap, start, moves }))
    showText(byId(id), String(text));
  const rules = [`${rows} × ${cols}`, cap && `cap ${cap}`, start && `start health ${start}`];
  byId("rules").textContent = rules.filter(Boolean).join(", ");
  byId("hide").textContent = isHidden ? "Reveal answer" : "Hide answer";

  for (const choice of all("[name=view]")) choice.checked = choice.value === view;
  const shown = isHidden && view !== "own" ? `hidden-${view}` : view;
  for (const part of all("[data-view]")) {
    const names = String(part.dataset.view).split(" ");
    part.hidden = !names.includes(shown) && !(names.includes("editing") && view !== "own");
  }
  for (const button of all("[data-move]")) {
    const further = plainMoves(moves) + button.dataset.move;
    button.disabled = within(further, rows, cols) !== further;
  }
  byId("clear").disabled = moves === "";
  byId("undo").disabled = !history.canMove(-1);
  byId("redo").disabled = !history.canMove(1);
  // A button that is really disabled loses the focus, and then the keys that step would do nothing.
  byId("back").ariaDisabled = String(filled === 0);
  for (const id of ["next", "fill"]) byId(id).ariaDisabled = String(filled >= areaOf(level));
}

/**
 * `shownStart` is the start health of the route that is drawn, if there is one.
 * @type {(scene: Scene, shownStart?: number) => void}
 */
export function drawSlider({ rules, best, start }, shownStart) {
  const [slider, least] = [byId("slider"), best?.minHealth ?? shownStart ?? 1];
  slider.max = String(Math.min(rules.maxHealth ?? Infinity, Math.max(2 * least, 20, start ?? 0)));
  slider.value = String(start ?? least);
  slider.dataset.least = String(least);
}

/**
 * On a long scale a drag skips most numbers, so one that ends near the least health takes that.
 * The arrow keys move by 1, and are left alone.
 * @type {(before: number) => void}
 */
export function snapSlider(before) {
  const slider = byId("slider");
  const [health, least] = [Number(slider.value), Number(slider.dataset.least)];
  const isNear = Math.abs(health - least) < Number(slider.max) / 100 - 1;
  if (isNear && Math.abs(health - before) > 1) slider.value = String(least);
}
