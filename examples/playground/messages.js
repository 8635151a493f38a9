// The messages that float over the page, clear of the field that they are about, for a while.
import { all, byId } from "./fields.js";

const FLOATING_MS = 10_000;

export class Messages {
  /** What came of the last action. It passes. */
  #outcome = { refusal: "", news: "" };
  /** What is wrong with the level or the address. It stays beside the grid until it is put right. */
  #fault = "";
  #timer = 0;

  /** @param {{refusal?: string, news?: string}} outcome */
  tell({ refusal = "", news = "" }) {
    this.#outcome = { refusal, news };
    if (refusal || news) this.#float();
  }

  /** @param {string} fault */
  draw(fault) {
    if (fault && fault !== this.#fault) this.#float();
    this.#fault = fault;
    for (const [id, text] of Object.entries({
      problem: this.#outcome.refusal || fault,
      news: this.#outcome.news,
    })) {
      // A screen reader would say it again.
      if (byId(id).textContent !== text) byId(id).textContent = text;
    }
    this.place();
  }

  /** Puts them in the half of the window that the field in question is not in. */
  place() {
    const [field] = [...all("#board [aria-invalid=true]"), ...all(":is(input, textarea):focus")];
    const isLow = field !== undefined && field.getBoundingClientRect().bottom > innerHeight / 2;
    byId("messages").classList.toggle("high", isLow);
  }

  dismiss() {
    this.#outcome = { refusal: "", news: "" };
    byId("messages").classList.remove("floating");
    this.draw(this.#fault);
  }

  #float() {
    byId("messages").classList.add("floating");
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.dismiss(), FLOATING_MS);
  }
}
