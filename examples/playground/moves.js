// Moves that are typed or chosen, which may stop short of the last cell.
import { cellsOn } from "libdungeon";
import { quoted } from "./level.js";

/** @import { Place } from "./level.js" */

/** @type {(text: string) => string} */
const tidied = (text) => text.toUpperCase().replace(/\s/g, "");

/**
 * The moves in `text`, up to any other letter. An address may hold any text.
 * @type {(text: string) => string}
 */
export const plainMoves = (text) => tidied(text).replace(/[^RD].*/s, "");

/**
 * The moves up to the first that would leave a grid of this size.
 * @type {(moves: string, rows: number, cols: number) => string}
 */
export function within(moves, rows, cols) {
  const outside = cellsOn(moves).findIndex(([row, col]) => row >= rows || col >= cols);
  return outside < 0 ? moves : moves.slice(0, outside - 1);
}

/**
 * The moves in `text`, which may stop short of the last cell but must stay in the grid.
 * @type {(text: string, rows: number, cols: number) => string}
 */
export function movesIn(text, rows, cols) {
  const moves = tidied(text);
  const [other] = /[^RD]/u.exec(moves) ?? [];
  if (other) throw new Error(`A move is R for right or D for down, not ${quoted(other)}.`);
  const { length } = within(moves, rows, cols);
  if (length < moves.length) throw new Error(`Move ${length + 1} would leave the grid.`);
  return moves;
}

/**
 * The moves, cut back until `place` lies ahead, and then led on to it: right first, and then down.
 * @type {(moves: string, place: Place) => string}
 */
export function ledTo(moves, [row, col]) {
  const places = cellsOn(moves);
  const kept = places.findLastIndex((place) => place[0] <= row && place[1] <= col);
  const [fromRow, fromCol] = places[kept];
  return moves.slice(0, kept) + "R".repeat(col - fromCol) + "D".repeat(row - fromRow);
}
