// What the page is showing. Each change goes through here, and is drawn and put in the address.
import { addressOf, pageAt } from "./address.js";
import { drawControls, drawSlider } from "./controls.js";
import { byId } from "./fields.js";
import { History } from "./history.js";
import { areaOf, dungeonOf, EXAMPLES } from "./level.js";
import { Messages } from "./messages.js";
import { drawExplanation, drawVerdict } from "./panel.js";
import { remedied, verdictOf, withheld } from "./verdict.js";
import { bestRoute } from "./views/best.js";
import { needs, placeFilledAt } from "./views/needs.js";
import { ownRoute } from "./views/own.js";
import { HIDDEN, NOTHING } from "./views/scene.js";
import { startHealth } from "./views/start.js";

/**
 * @import { Board } from "./board.js"
 * @import { Level, Place } from "./level.js"
 * @import { Scene, Shown } from "./views/scene.js"
 */

/** Browsers limit how often a page may change its address. */
const ADDRESS_DELAY_MS = 150;
/** @type {Record<string, (scene: Scene) => Shown>} */
const VIEWS = { best: bestRoute, needs, own: ownRoute, start: startHealth };
const TO_OPEN = { kind: "own", label: "a wall to open" };

/** @type {(error: unknown) => string} */
const messageOf = (error) => (error instanceof Error ? error.message : String(error));

export class Playground {
  history = new History(EXAMPLES.classic.level);
  view = EXAMPLES.classic.view;
  /** @type {Place} */
  chosen = [0, 0];
  /** Whether the answer is kept back, so that a student can try first. */
  isHidden = false;
  /** How many needs the table has so far, counted from the last cell. */
  filled = Infinity;
  messages = new Messages();
  /** Why the address was not read. */
  #addressFault = "";
  /**
   * The level that the slider made last. The slider keeps its scale for that one.
   * @type {Level | undefined}
   */
  #slidTo;
  #addressTimer = 0;
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
  }

  get level() {
    return this.history.level;
  }

  /**
   * Runs `action`. If that throws, it must have changed nothing, and its message is shown.
   * @param {() => unknown} action
   * @returns {boolean} whether it succeeded
   */
  change(action) {
    let refusal = "";
    try {
      action();
      this.#addressFault = "";
      clearTimeout(this.#addressTimer);
      this.#addressTimer = window.setTimeout(() => this.#saveAddress(), ADDRESS_DELAY_MS);
    } catch (error) {
      refusal = messageOf(error);
    }
    this.messages.tell({ refusal });
    this.draw();
    return refusal === "";
  }

  /**
   * @param {(level: Level) => Level} edit
   * @param {unknown} [gesture] see `History.add`
   */
  edit(edit, gesture) {
    return this.change(() => {
      this.history.add(edit(this.level), gesture);
      if (gesture === byId("slider")) this.#slidTo = this.level;
    });
  }

  /**
   * An edit that loses cells. The browser's Back button undoes it too.
   * @param {(level: Level) => Level} edit
   * @param {string} [view]
   */
  replace(edit, view = this.view) {
    return this.change(() => {
      const [level, before] = [edit(this.level), addressOf(this)];
      this.#saveAddress();
      this.history.add(level);
      this.view = view;
      if (this.filled < Infinity) this.filled = 0;
      if (addressOf(this) !== before) window.history.pushState(null, "", addressOf(this));
    });
  }

  /** @param {number} step -1 to undo, and 1 to redo */
  travel(step) {
    this.change(() => this.history.move(step));
  }

  /** @param {number} count how many needs to add to the table, or if negative to take away */
  step(count) {
    const area = areaOf(this.level);
    if (count > 0 && this.filled >= area) return;
    this.change(() => {
      this.filled = Math.max(0, Math.min(this.filled, area) + count);
      this.chosen = placeFilledAt(this.level, Math.max(1, Math.min(this.filled, area)));
      if (this.filled >= area) this.filled = Infinity;
    });
    this.#board.moveFocus(this.chosen);
  }

  /** @param {boolean} isFirst whether the page has only just loaded */
  readAddress(isFirst) {
    clearTimeout(this.#addressTimer);
    try {
      const page = location.hash ? pageAt(location.hash, Object.keys(VIEWS)) : EXAMPLES.classic;
      if (isFirst) this.history = new History(page.level);
      else this.history.add(page.level);
      [this.view, this.isHidden, this.filled] = [page.view, Boolean(page.isHidden), Infinity];
      this.#addressFault = "";
    } catch (error) {
      // The address stays as it is, to be corrected, until the level is changed.
      this.#addressFault = `The address was not read, so this is not its level. ${messageOf(error)}`;
    }
    this.messages.tell({});
    this.draw();
  }

  #saveAddress() {
    window.history.replaceState(null, "", addressOf(this));
  }

  draw() {
    const { level, view } = this;
    const [rows, cols] = [level.cells.length, level.cells[0].length];
    this.chosen = [Math.min(this.chosen[0], rows - 1), Math.min(this.chosen[1], cols - 1)];
    let [shown, fault] = [NOTHING, this.#addressFault];
    /** @type {Scene | null} */
    let scene = null;
    try {
      scene = this.#scene();
      shown = this.isHidden && view !== "own" ? HIDDEN : VIEWS[view](scene);
    } catch (error) {
      fault ||= messageOf(error);
    }
    drawControls(this);
    if (scene && level !== this.#slidTo) drawSlider(scene, shown.lines[0]?.start);
    drawVerdict(level, scene, (remedy) => this.edit((level) => remedied(level, remedy)));
    drawExplanation(level, shown);

    const toOpen = new Set(scene?.remedies.flatMap(({ walls }) => walls.map(String)));
    /** @type {Shown["lookAt"]} */
    const lookAt = (place) => {
      const look = shown.lookAt(place);
      return toOpen.has(String(place))
        ? { ...look, ...TO_OPEN, sign: `★${look.sign ?? ""}` }
        : look;
    };
    this.#board.draw(level.cells, lookAt, this.chosen, view === "own");
    this.#board.reveal(shown.named);
    this.messages.draw(fault);
  }

  /**
   * While the answer is kept back, a view is not given it, and so cannot show it.
   * @returns {Scene}
   */
  #scene() {
    const { level, chosen, filled, isHidden } = this;
    let verdict = verdictOf(level);
    if (isHidden) verdict = withheld(verdict, "The answer is hidden.");
    else if (this.view === "needs" && filled < areaOf(level))
      verdict = withheld(verdict, `The table has ${filled} of its ${areaOf(level)} needs.`);
    return { ...dungeonOf(level), ...verdict, level, chosen, filled };
  }
}
