// The part of the address after #, such as grid=-2,3;1,%23&cap=9&view=best. People share these, so
// every address that the page has ever written must keep opening.
import { checkedShape, levelOf, quoted } from "./level.js";

/** @import { Page } from "./level.js" */

const SETTINGS = /** @type {const} */ (["cap", "start", "moves"]);
const HIDDEN = "answer=hidden";

/** @type {(text: string) => string} */
const encoded = (text) => encodeURIComponent(text.toWellFormed());

/** @type {(text: string) => string} */
function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    throw new Error(`${quoted(text)} is damaged or cut short.`);
  }
}

/** @type {(page: Page) => string} */
export function addressOf({ level, view, isHidden }) {
  const grid = level.cells.map((row) => row.map(encoded).join(",")).join(";");
  const given = SETTINGS.filter((name) => level[name] !== "");
  const settings = given.map((name) => `&${name}=${encoded(level[name])}`).join("");
  return `#grid=${grid}${settings}${isHidden ? `&${HIDDEN}` : ""}&view=${view}`;
}

/** @type {(address: string, views: string[]) => Page} */
export function pageAt(address, views) {
  const [first, ...rest] = address.split("&");
  if (!first.startsWith("#grid=")) throw new Error("It does not begin with #grid=.");
  // The view is always last, so an address that has it is whole.
  const view = views.find((name) => rest.at(-1) === `view=${name}`);
  if (!view) throw new Error("It may have been cut short: it must end in a view, as &view=best.");
  const rows = first.slice("#grid=".length).split(";");
  let level = levelOf(checkedShape(rows.map((row) => row.split(",").map(decoded))));
  for (const part of rest.slice(0, -1).filter((part) => part !== HIDDEN)) {
    const name = SETTINGS.find((setting) => part.startsWith(`${setting}=`));
    if (!name)
      throw new Error(`${quoted(part)} is not one of ${SETTINGS.join(", ")} or ${HIDDEN}.`);
    level = { ...level, [name]: decoded(part.slice(name.length + 1)) };
  }
  return { level, view, isHidden: rest.includes(HIDDEN) };
}
