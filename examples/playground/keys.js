// The keys that work anywhere on the page. `board.js` has those that move between cells.
import { dropDraft } from "./fields.js";

/** @import { Playground } from "./playground.js" */

/**
 * A presenter's remote sends the arrows or the page keys.
 * @type {Record<string, number>}
 */
const STEPS = { " ": 1, ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };

/** @type {(page: Playground, event: KeyboardEvent) => void} */
export function onKey(page, event) {
  const { key, target } = event;
  if (!(target instanceof HTMLElement) || event.altKey) return;
  if (event.ctrlKey || event.metaKey) return undoOrRedo(page, event, target);
  if (key === "Escape") {
    dropDraft(target);
    page.messages.dismiss();
  } else if (page.view === "needs" && !page.isHidden && isFreeToStep(key, target)) {
    event.preventDefault();
    page.step(STEPS[key]);
  }
}

/** @type {(key: string, target: HTMLElement) => boolean} */
function isFreeToStep(key, target) {
  if (!Object.hasOwn(STEPS, key) || target.closest("#level")) return false;
  if (key === " ") return !target.matches("button, summary");
  return !(key.startsWith("Arrow") && target.matches("input"));
}

/** @type {(page: Playground, event: KeyboardEvent, target: HTMLElement) => void} */
function undoOrRedo(page, event, target) {
  // Where the layout has no Latin letters, a shortcut goes by the place of its key.
  const isLatin = /^[\p{ASCII}\p{Script=Latin}]+$/u.test(event.key);
  const letter = (isLatin ? event.key : event.code.replace("Key", "")).toLowerCase();
  const hasOwnUndo = target instanceof HTMLTextAreaElement && target.value !== "";
  if (!["z", "y"].includes(letter) || hasOwnUndo) return;
  event.preventDefault();
  if (!dropDraft(target)) page.travel(letter === "y" || event.shiftKey ? 1 : -1);
  // The next key then replaces the text that came back, as it does on entering a cell.
  if (target instanceof HTMLInputElement) target.select();
}
