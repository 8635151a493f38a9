// Reads a grid as LeetCode prints it, with or without the words of the example around it.
import { checkedShape, MAX_SIDE } from "./level.js";

const MAX_CHARACTERS = 100_000;

/** @type {(text: string) => string[][]} */
export function cellsIn(text) {
  if (text.length > MAX_CHARACTERS) {
    throw new Error(`That is too long for a grid within the limit of ${MAX_SIDE} × ${MAX_SIDE}.`);
  }
  const list = text.slice(text.indexOf("["), text.lastIndexOf("]") + 1);
  const row = /\[([^[\]]*)\]/g;
  if (!/^\[R(,R)*,?\]$/.test(list.replaceAll("R", "?").replace(row, "R").replace(/\s/g, ""))) {
    throw new Error("Paste one grid, as rows in brackets: [[1,-2],[3,4]].");
  }
  const rows = Array.from(list.matchAll(row), ([, cells]) => cells.split(","));
  return checkedShape(rows.map((cells) => cells.map((cell) => cell.trim())));
}
