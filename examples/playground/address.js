// A level in the part of the address after #, such as grid=-2,3;1,%23&cap=9.
import { checkedShape, levelOf, quoted } from "./level.js";

/** @import { Level } from "./level.js" */

const SETTINGS = /** @type {const} */ (["cap", "start", "moves", "view"]);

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

/** @type {(level: Level) => string} */
export function addressOf(level) {
  const grid = level.cells.map((row) => row.map(encoded).join(",")).join(";");
  const given = SETTINGS.filter((name) => level[name] !== "");
  return `#grid=${grid}${given.map((name) => `&${name}=${encoded(level[name])}`).join("")}`;
}

/** @type {(address: string, views: string[]) => Level} */
export function levelAt(address, views) {
  const [first, ...rest] = address.split("&");
  if (!first.startsWith("#grid=")) throw new Error("It does not begin with #grid=.");
  const rows = first.slice("#grid=".length).split(";");
  const level = levelOf(checkedShape(rows.map((row) => row.split(",").map(decoded))));
  for (const part of rest) {
    const name = SETTINGS.find((setting) => part.startsWith(`${setting}=`));
    if (!name) throw new Error(`${quoted(part)} is not one of ${SETTINGS.join(", ")}.`);
    level[name] = decoded(part.slice(name.length + 1));
  }
  if (!views.includes(level.view)) throw new Error(`There is no view ${quoted(level.view)}.`);
  return level;
}
