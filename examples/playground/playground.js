// What the page is showing. Each change goes through here, and is drawn and put in the address.
import { addressOf, pageAt } from "./address.js";
import { all, byId, showText } from "./fields.js";
import { History } from "./history.js";
import { dungeonOf, EXAMPLES } from "./level.js";
import { plainMoves, within } from "./moves.js";
import { drawExplanation, drawVerdict } from "./panel.js";
import { remedied, verdictOf } from "./verdict.js";
import { bestRoute } from "./views/best.js";
import { needs } from "./views/needs.js";
import { ownRoute } from "./views/own.js";
import { NOTHING } from "./views/scene.js";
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
  /** Why the last edit was refused. */
  #refusal = "";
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
   * @param {() => void} action
   * @returns {boolean} whether it succeeded
   */
  change(action) {
    try {
      action();
      this.#refusal = "";
      clearTimeout(this.#addressTimer);
      this.#addressTimer = window.setTimeout(() => this.#saveAddress(), ADDRESS_DELAY_MS);
    } catch (error) {
      this.#refusal = messageOf(error);
    }
    this.draw();
    return this.#refusal === "";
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
      if (addressOf(this) !== before) window.history.pushState(null, "", addressOf(this));
    });
  }

  /** @param {boolean} isFirst whether the page has only just loaded */
  readAddress(isFirst) {
    clearTimeout(this.#addressTimer);
    try {
      const page = location.hash ? pageAt(location.hash, Object.keys(VIEWS)) : EXAMPLES.classic;
      if (isFirst) this.history = new History(page.level);
      else this.history.add(page.level);
      [this.view, this.#refusal] = [page.view, ""];
    } catch (error) {
      // The address stays as it is, to be corrected, until the level is changed.
      this.#refusal = `The address was not read, so this is not its level. ${messageOf(error)}`;
    }
    this.draw();
  }

  #saveAddress() {
    window.history.replaceState(null, "", addressOf(this));
  }

  draw() {
    const { level, view } = this;
    const [rows, cols] = [level.cells.length, level.cells[0].length];
    this.chosen = [Math.min(this.chosen[0], rows - 1), Math.min(this.chosen[1], cols - 1)];
    let [shown, problem] = [NOTHING, this.#refusal];
    /** @type {Scene | null} */
    let scene = null;
    try {
      scene = { ...dungeonOf(level), ...verdictOf(level), level, chosen: this.chosen };
      shown = VIEWS[view](scene);
    } catch (error) {
      problem ||= messageOf(error);
    }
    byId("problem").textContent = problem;
    this.#drawControls(rows, cols);
    if (scene && level !== this.#slidTo) drawSlider(scene);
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
  }

  /**
   * @param {number} rows
   * @param {number} cols
   */
  #drawControls(rows, cols) {
    const { cap, start, moves } = this.level;
    for (const [id, text] of Object.entries({ rows, cols, cap, start, moves }))
      showText(byId(id), String(text));
    for (const choice of all("[name=view]")) choice.checked = choice.value === this.view;
    for (const part of all("[data-view]"))
      part.hidden = !part.dataset.view?.split(" ").includes(this.view);
    for (const button of all("[data-move]")) {
      const further = plainMoves(moves) + button.dataset.move;
      button.disabled = within(further, rows, cols) !== further;
    }
    byId("clear").disabled = moves === "";
    byId("undo").disabled = !this.history.canMove(-1);
    byId("redo").disabled = !this.history.canMove(1);
  }
}

/** @type {(scene: Scene) => void} */
function drawSlider({ rules, best, start }) {
  const [slider, least] = [byId("slider"), best?.minHealth ?? 1];
  slider.max = String(rules.maxHealth ?? Math.max(2 * least, 20, start ?? 0));
  slider.value = String(start ?? least);
}
