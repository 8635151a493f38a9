// Between a string of R and D and the cells that it passes through.
import { quoted } from "./level.js";

/** @import { Place } from "./level.js" */

/** @type {(moves: string) => Place[]} */
export function placesOn(moves) {
  let [row, col] = [0, 0];
  return [
    [0, 0],
    ...Array.from(
      moves,
      (move) => /** @type {Place} */ (move === "D" ? [++row, col] : [row, ++col]),
    ),
  ];
}

/** @type {(text: string) => string} */
export const plainMoves = (text) => text.toUpperCase().replace(/\s/g, "");

/**
 * The moves up to the first that would leave a grid of this size.
 * @type {(moves: string, rows: number, cols: number) => string}
 */
export function within(moves, rows, cols) {
  const outside = placesOn(moves).findIndex(([row, col]) => row >= rows || col >= cols);
  return outside < 0 ? moves : moves.slice(0, outside - 1);
}

/**
 * The moves in `text`, which may stop short of the last cell but must stay in the grid.
 * @type {(text: string, rows: number, cols: number) => string}
 */
export function movesIn(text, rows, cols) {
  const moves = plainMoves(text);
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
  const places = placesOn(moves);
  const kept = places.findLastIndex((place) => place[0] <= row && place[1] <= col);
  const [fromRow, fromCol] = places[kept];
  return moves.slice(0, kept) + "R".repeat(col - fromCol) + "D".repeat(row - fromRow);
}
