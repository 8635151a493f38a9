// The words beside the grid: the answer, the verdict with its remedies, and what the view says.
import { drawChart } from "./chart.js";
import { byId } from "./fields.js";
import { adviceOf } from "./verdict.js";

/**
 * @import { Level } from "./level.js"
 * @import { Remedy, Verdict } from "./verdict.js"
 * @import { Shown } from "./views/scene.js"
 */

/** @type {(name: string, textContent: string) => HTMLElement} */
const element = (name, textContent) => Object.assign(document.createElement(name), { textContent });

let drawnVerdict = "";

/** @type {(level: Level, verdict: Verdict | null, apply: (remedy: Remedy) => void) => void} */
export function drawVerdict(level, verdict, apply) {
  const { best, outcome = "", cause = "", remedies = [] } = verdict ?? {};
  const noRoute = verdict?.isWithheld ? "Least health: ?" : "No route survives";
  const noAnswer = verdict ? noRoute : "No answer yet";
  byId("answer").textContent = best ? `Least health: ${best.minHealth}` : noAnswer;
  byId("outcome").textContent = outcome || cause;

  const advice = remedies.map((remedy) => ({ remedy, ...adviceOf(level, remedy) }));
  // A button that is replaced between the press and the release would lose the click.
  if (drawnVerdict === JSON.stringify([cause, advice])) return;
  drawnVerdict = JSON.stringify([cause, advice]);
  const offers = advice.map(({ remedy, action, effect }) => {
    const [offer, button] = [element("div", ""), element("button", action)];
    // The second click of a double click would land on another remedy.
    button.onclick = (event) => void (event.detail <= 1 && apply(remedy));
    const printed = Object.assign(element("b", `${action}.`), { className: "printed" });
    offer.append(button, printed, element("p", effect));
    return offer;
  });
  const lead = offers.length > 1 ? "Any one of these lets him through:" : "This lets him through:";
  // The button that had the focus is about to go.
  if (byId("verdict").contains(document.activeElement))
    byId("panel").focus({ preventScroll: true });
  byId("verdict").replaceChildren(...(cause ? [element("p", `${cause} ${lead}`), ...offers] : []));
}

/** @type {(level: Level, shown: Shown) => void} */
export function drawExplanation({ cells }, { says, key, lines }) {
  byId("explanation").replaceChildren(...says.filter(Boolean).map((text) => element("p", text)));
  byId("key").textContent = key;
  drawChart(byId("chart"), lines, cells.length + cells[0].length - 1);
}
